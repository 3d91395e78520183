import numpy as np
import pytest
from PIL import Image
from puppets import puppets

import tonewright
from browsing import browse

PAGE = """<link rel="icon" href="data:,"><script src="/node_modules/%s/dist/phaser.js"></script><script>
new Phaser.Game({ type: Phaser.CANVAS, width: 32, height: 32,
  antialias: false, roundPixels: false, banner: false, audio: { noAudio: true },
  scene: {
    preload() { this.load.aseprite("hero", "hero.png", "hero.json"); },
    create() { this.anims.createFromAseprite("hero"); window.scene = this; window.demo = {}; },
  },
});</script>"""
# Plays a tag once on a clock of 1 ms, and notes each frame's name and time, and what is on the screen.
PLAY = """
const game = scene.game, key = scene.anims.anims.keys()[%d];
const sprite = scene.add.sprite(0, 0, "hero").setOrigin(0).play(key);
game.loop.stop();
const shown = [];
for (let time = 0; sprite.anims.isPlaying; time++) {
  if (shown.at(-1)?.name !== sprite.frame.name) {
    game.renderer.preRender(); game.scene.render(game.renderer); game.renderer.postRender();
    shown.push({ name: sprite.frame.name, time: 0, pixels: [...game.context.getImageData(0, 0, 32, 32).data] });
  }
  shown.at(-1).time++;
  sprite.anims.update(time, 1);
}
sprite.destroy();
return [key, shown, scene.textures.get("hero").getFrameNames()];
"""


def played(folder, phaser, setup, tag):
    """What Phaser shows, and the frames as Tonewright numbers them."""
    project = puppets(folder, changes={"export.sheets.hero": {"frame": 32, "directions": 4, "numbered": True} | setup})
    tonewright.export(project, "sheets", game := folder / "game")
    (game / "index.html").write_text(PAGE % phaser)
    ((name, shown, names),) = browse(game, "", PLAY % tag)
    for file, frame in zip(sorted(game.glob(f"hero_{name}_*.png")), shown, strict=True):
        assert np.array_equal(np.reshape(frame["pixels"], (32, 32, 4))[..., :3], np.asarray(Image.open(file))[..., :3])
    return name, [frame["name"] for frame in shown], [frame["time"] for frame in shown], names


@pytest.mark.parametrize("phaser", ["phaser", "phaser3"])
@pytest.mark.parametrize("layout", ["grid", "packed"])
def test_phaser_plays_a_clip_with_its_frames_and_durations(tmp_path, phaser, layout):
    setup = {"clips": ["Idle", "Walk"], "frames": 5, "layout": layout, "padding": 1}
    name, frames, times, _ = played(tmp_path, phaser, setup, 5)
    assert (name, frames) == ("Walk_90", ["25", "26", "27", "28", "29"])
    np.testing.assert_allclose(times, 200, atol=1)


@pytest.mark.parametrize("phaser", ["phaser", "phaser3"])
def test_phaser_turns_a_still_model_and_keeps_its_frames_names(tmp_path, phaser):
    name, frames, times, names = played(tmp_path, phaser, {}, 0)
    assert (name, frames) == ("turn", ["0", "1", "2", "3"]) and "puppet 90" in names
    np.testing.assert_allclose(times, 100, atol=1)
