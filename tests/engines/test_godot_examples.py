"""Each example's export, run in Godot 4 beside `render`. They share a launch, which compiles shaders once."""

import numpy as np
import pytest
from PIL import Image
from running_godot import run_godot

import tonewright
from tonewright.exchange.engines.lookup import pixel_palette

SIZE, SCALE = (480, 270), 2
EXAMPLES = ("valley", "crypt", "moor", "frontier", "empty", "stage", "village", "meadow")
WINTER = {"theme.preset": "winter"}
SCRIPT = """main.look.pixels_to_a_texel = {scale}
for example in {examples}:
    if example != "{first}":
        main.look.get_node("Scene").free()
        main.look.data = load("res://%s.tres" % example)
        main.look.add_child(load("res://%s.tscn" % example).instantiate())
    await shoot(example, 1)
    if main.look.setting("has_palette"):
        main.look.pan = Vector2i(7, -5)
        await shoot(example + " panned", 1)
        main.look.pan = Vector2i.ZERO
    main.look.variant = "winter"
    main.look.time = 3.5
    await shoot(example + " in winter", 1)
    main.look.variant = ""
    main.look.time = 1.0"""


@pytest.fixture(scope="module")
def shots(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    for example in EXAMPLES:
        tonewright.export(tonewright.load(example, {"variants": {"winter": WINTER}}), "godot", folder / example)
    for example in EXAMPLES[1:]:
        (folder / example / "scene.tscn").rename(folder / EXAMPLES[0] / f"{example}.tscn")
        (folder / example / "addons/tonewright/look.tres").rename(folder / EXAMPLES[0] / f"{example}.tres")
    script = SCRIPT.format(scale=SCALE, examples=list(EXAMPLES), first=EXAMPLES[0])
    return run_godot(folder / EXAMPLES[0], script, SIZE, ["--time=1"])


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_agrees_with_render_in_two_themes_at_two_times(example, shots, draw, tmp_path):
    shares = []
    for name, changes, time in ((example, {}, 1), (f"{example} in winter", WINTER, 3.5)):
        wanted = draw(changes, SIZE, SCALE, tonewright.load(example), time=time)
        Image.fromarray(np.hstack([wanted, shots[name]])).save(tmp_path / f"{name}.png")
        shares.append((np.abs(shots[name].astype(int) - wanted).max(-1) <= 8).mean())
    print(example, *(f"{share:.2%}" for share in shares))
    assert min(shares) >= 0.95


@pytest.mark.parametrize("example", ["valley", "crypt", "stage", "village"])
def test_the_pixel_look_is_on_the_palette_and_a_pan_is_a_shift(example, shots):
    colours = np.unique(shots[example].reshape(-1, 3), axis=0)
    assert set(map(bytes, colours)) <= set(map(bytes, pixel_palette(tonewright.load(example))))
    moved = (shots[example][:-5, 7:] != shots[f"{example} panned"][5:, :-7]).any(-1)
    print(f"{example}: a pan changes {moved.sum()} pixels")
    assert moved.mean() < 0.001
