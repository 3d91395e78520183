import numpy as np
import pytest
from houses import street
from PIL import Image
from puppets import puppets, rigged_scenes

import tonewright
from browsing import PICTURE, browse, node
from tonewright.exchange.exports.palettes import palette_of
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker
from tonewright.world.assets.posing import pose
from tonewright.world.colour.spaces import packed_colours

SIZE, QUERY = (640, 360), "size=640x360&scale=2&time=0"
STILL = {"grass.blades": 0, "water.speed": 0, "light.rays.strength": 0, "output": {"width": 640, "height": 360}}
CRATE = """mtllib crate.mtl
v -1 0 -1\nv 1 0 -1\nv 1 0 1\nv -1 0 1\nv 0 2 0\nvt 0 0\nvt 2 0\nvt 1 2
usemtl striped\nf 2/1 1/2 5/3\nf 3/1 2/2 5/3\nf 4/1 3/2 5/3\nusemtl red\nf 1 4 5
"""


def staged(folder):
    (folder / "crate.obj").write_text(CRATE)
    (folder / "crate.mtl").write_text("newmtl striped\nmap_Kd stripes.png\nnewmtl red\nKd 0.8 0.1 0.1\n")
    Image.fromarray(np.array([[(240, 200, 40), (40, 60, 200)], [(20, 20, 20), (250, 250, 250)]], np.uint8)).save(
        folder / "stripes.png"
    )
    return tonewright.import_file(tonewright.load("stage"), folder / "crate.obj")


def painted(_folder):
    project = tonewright.load("valley", {"theme.second": "winter"})
    project = tonewright.paint(project, "setting", [(-6, 0), (6, 4)], parameter="theme.blend", value=1, size=14)
    return tonewright.place(tonewright.paint(project, "raise", [(4, -8)], size=9), "willow", -9, -9)


def posed(folder, example="valley"):
    placing = {"tilt": 20, "roll": -25, "turn": 40, "stretch": (1.6, 0.7, 1), "lift": 2}
    others = [
        {"kind": "cottage", "x": -8, **placing},
        {"kind": "oak", "z": 7, "lift": 3},
        {"x": 4, "z": 4, "hidden": True},
    ]
    things = [placing, {"x": 7, "z": -7, "size": 2, "levels_land": True}, *others]
    return street(folder, {"camera.texels_per_metre": 8, "scatter.woodland": 1}, things, example)


SCENES = {
    name: lambda _, name=name: Linker(pytest.fail).linked(tonewright.load(name))
    for name in ("valley", "meadow", "frontier", "moor")
}
SCENES |= {"stage": staged, "painted": painted, "posed": posed, "no land": lambda folder: posed(folder, "empty")}
SCENES["actors at rest"] = lambda folder: puppets(
    folder,
    [{"attachments": [{"model": "ball", "bone": "Hand"}]}, {"x": -3, "clip": "Walk", "clip_speed": 0}],
    example="stage",
)


def alike(first, second, within=0):
    return (np.abs(first.astype(int) - second).max(-1) <= within).mean()


@pytest.mark.parametrize("scene", SCENES)
def test_the_validator_finds_nothing(scene, tmp_path):
    tonewright.export(SCENES[scene](tmp_path), "gltf", tmp_path / "scene.glb")
    issues = node("validate.cjs", tmp_path / "scene.glb")
    assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), issues["messages"][:9]


def test_the_validator_finds_nothing_in_rigs(tmp_path):
    for name, project in (rigged_scenes(tmp_path) | {"village": tonewright.load("village")}).items():
        tonewright.export(project, "gltf", tmp_path / "scene.glb")
        issues = node("validate.cjs", tmp_path / "scene.glb")
        assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), (name, issues["messages"][:9])


def test_plain_three_plays_an_exported_clip(kit, tmp_path):
    project = rigged_scenes(tmp_path)["carrying"]
    tonewright.export(project, "gltf", kit / "rigged.glb")
    (box,) = browse(
        kit,
        QUERY,
        """
        const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
        const { scene, animations } = await new GLTFLoader().loadAsync("rigged.glb");
        const mixer = new THREE.AnimationMixer(scene);
        mixer.clipAction(THREE.AnimationClip.findByName(animations, "Walk")).play();
        mixer.setTime(0.4);
        scene.updateMatrixWorld(true);
        const { min, max } = new THREE.Box3().setFromObject(scene, true);
        return [min.toArray(), max.toArray()];""",
    )
    asset = read_model(kit / "rigged.glb").asset
    assert np.array(box) == pytest.approx(pose(asset, asset.clip_named("Walk"), 0.4).bounds(), abs=1e-3)


@pytest.mark.parametrize("scene", SCENES)
def test_the_demo_matches_the_render_in_every_look(scene, draw, tmp_path):
    project, kinds = tonewright.change(SCENES[scene](tmp_path), STILL | {"overlays": []}), ("pixel", "print", "plain")
    tonewright.export(project, "kit", tmp_path / "kit")
    pictures = browse(tmp_path / "kit", QUERY, *(f"look.kind = '{kind}'; draw(0); {PICTURE}" for kind in kinds))
    for kind, picture in zip(kinds, pictures, strict=True):
        ours = draw({"look.kind": kind}, SIZE, 2, project)
        Image.fromarray(np.vstack([ours, picture])).save(tmp_path / f"{kind}.png")
        print(f"{scene}, {kind}: {(share := alike(picture, ours, 0 if kind == 'pixel' else 2)):.1%}")
        assert share >= 0.9
    palette = palette_of(tonewright.change(project, {"look.kind": "pixel"})).colours
    assert np.isin(packed_colours(pictures[0]), packed_colours(palette)).all()


@pytest.fixture(scope="module")
def kit(tmp_path_factory, valley):
    folder = tmp_path_factory.mktemp("kit") / "<b>'kit' & co"
    tonewright.export(tonewright.change(valley, STILL), "kit", folder)
    return folder


def test_a_pan_changes_no_texel_unless_the_snap_is_off(kit):
    moves = [(0, 0), (7, 3), (-41, 18)]
    scripts = [
        f"look.camera.snap = {snap}; look.camera.pan.set{move}; draw(0); {PICTURE}"
        for snap in ("true", "false")
        for move in moves
    ]
    pictures = browse(kit, QUERY, *scripts)

    def kept(first, second, move):
        return alike(first[60 + move[1] : 300 + move[1], 60 + move[0] : 580 + move[0]], second[60:300, 60:580])

    print(shares := [kept(pictures[0], picture, move) for picture, move in zip(pictures, moves, strict=False)])
    assert min(shares) >= 0.9995
    assert kept(pictures[3], pictures[4], moves[1]) < 0.9


def test_plain_three_loads_the_scene_and_sees_it_through_its_camera(kit, draw, valley, tmp_path):
    picture, title = browse(
        kit,
        QUERY,
        """
        const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
        const { scene, cameras } = await new GLTFLoader().loadAsync("scene.glb");
        renderer = new THREE.WebGLRenderer();
        renderer.setSize(640, 360);
        renderer.render(scene.add(new THREE.AmbientLight()), cameras[0]);"""
        + PICTURE,
        "return document.title;",
    )
    Image.fromarray(picture).save(tmp_path / "plain.png")
    ours = draw(STILL, SIZE, None)
    coarse = [np.asarray(Image.fromarray(each).reduce(8), float) for each in (picture, ours)]
    assert np.corrcoef(*((each[..., 2] - each[..., 1]).ravel() for each in coarse))[0, 1] > 0.85
    assert title == kit.name


def test_a_games_own_mesh_takes_the_look_and_casts_a_shadow(kit, valley):
    before, placed, moved = browse(
        kit,
        QUERY,
        f"draw(0); {PICTURE}",
        """
        window.ball = new THREE.Mesh(new THREE.SphereGeometry(2), new THREE.MeshStandardMaterial({ color: "white" }));
        look.scene.add(look.scene.adopt(ball));
        ball.position.copy(look.camera.target).y += 9;
        draw(0);"""
        + PICTURE,
        f"ball.position.y += 500; draw(0); {PICTURE}",
    )
    change = placed.sum(-1, int) - before.sum(-1, int)
    assert (change > 90).sum() > 1000 and (change < -40).sum() > 1000
    assert np.isin(packed_colours(placed), packed_colours(palette_of(valley).colours)).all()
    assert np.array_equal(moved, before)


def test_a_games_own_mesh_keeps_its_emission(kit):
    def ball(emission):
        return f"""
        look.kind = "plain";
        const pen = new OffscreenCanvas(2, 2).getContext("2d");
        pen.fillStyle = "#f00";
        pen.fillRect(0, 0, 2, 2);
        const red = new THREE.CanvasTexture(pen.canvas);
        const material = new THREE.MeshStandardMaterial({{ color: "black", {emission} }});
        const ball = new THREE.Mesh(new THREE.SphereGeometry(2), material);
        look.scene.add(look.scene.adopt(ball));
        ball.position.copy(look.camera.target).y += 9;
        draw(0);
        ball.removeFromParent();
        {PICTURE}"""

    pictures = browse(kit, QUERY, ball(""), ball("emissive: 0xff00ff"), ball("emissive: 0xff00ff, emissiveMap: red"))
    for picture, colour in zip(pictures, [(0, 0, 0), (255, 0, 255), (255, 0, 0)], strict=True):
        assert (np.abs(picture.astype(int) - colour).max(-1) < 40).sum() > 1000


def test_any_texture_can_be_stylized(kit, valley):
    across, up = np.meshgrid(np.arange(320), np.arange(180))
    source = np.dstack([across * 255 // 319, up[::-1], across * 0 + 90]).astype(np.uint8)
    (picture,) = browse(
        kit,
        QUERY,
        """
        const codes = new Uint8Array(320 * 180 * 4);
        for (let at = 0; at < 320 * 180; at++) codes.set([((at % 320) * 255) / 319, at / 320, 90, 255], at * 4);
        look.stylize(renderer, Object.assign(new THREE.DataTexture(codes, 320, 180), { needsUpdate: true }));"""
        + PICTURE,
    )
    expected = tonewright.stylize(Image.fromarray(source.repeat(2, 0).repeat(2, 1)), valley, 2)
    assert alike(picture, np.asarray(expected)) > 0.97
