"""Each example's export, run in Godot 4 beside `render`. They share a launch, which compiles shaders once."""

import numpy as np
import pytest
from PIL import Image
from running_godot import run_godot

import tonewright
from tonewright.exchange.engines.lookup import pixel_palette
from tonewright.exchange.linking import Linker
from tonewright.render.camera import Framing, Shot

SIZE, SCALE = (480, 270), 2
EXAMPLES = ("valley", "crypt", "moor", "frontier", "empty", "stage", "village", "meadow")
WINTER = {"theme.preset": "winter"}
STORM = {
    "light.hour": 19.0,
    "weather.rain": 0.7,
    "weather.snowfall": 0.3,
    "wind.strength": 1.0,
    "wind.direction": 200.0,
}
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
    if example == "valley":
        await get_tree().physics_frame
        var hit: Dictionary = main.look.pick(Vector2(100, 60))
        say("picked", [hit.collider.name, hit.position.x, hit.position.y, hit.position.z])
        for property in {live}:
            main.look.set(property[0], property[1])
        await shoot("stormy", 1)
        for property in {live}:
            main.look.set(property[0], -1.0)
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
    live = list(
        map(list, zip(("hour", "rain", "snowfall", "wind_strength", "wind_direction"), STORM.values(), strict=True))
    )
    script = SCRIPT.format(live=live, scale=SCALE, examples=list(EXAMPLES), first=EXAMPLES[0])
    return run_godot(folder / EXAMPLES[0], script, SIZE, ["--time=1"])


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_agrees_with_render_in_two_themes_at_two_times(example, shots, draw, tmp_path):
    shares = []
    for name, changes, time in ((example, {}, 1), (f"{example} in winter", WINTER, 3.5)):
        wanted = draw(changes, SIZE, SCALE, Linker(print).linked(tonewright.load(example)), time=time)
        Image.fromarray(np.hstack([wanted, shots[name]])).save(tmp_path / f"{name}.png")
        shares.append((np.abs(shots[name].astype(int) - wanted).max(-1) <= 8).mean())
    print(example, *(f"{share:.2%}" for share in shares))
    assert min(shares) >= 0.98


@pytest.mark.parametrize("example", ["valley", "crypt", "stage", "village"])
def test_the_pixel_look_is_on_the_palette_and_a_pan_is_a_shift(example, shots):
    colours = np.unique(shots[example].reshape(-1, 3), axis=0)
    assert set(map(bytes, colours)) <= set(map(bytes, pixel_palette(Linker(print).linked(tonewright.load(example)))))
    moved = (shots[example][:-5, 7:] != shots[f"{example} panned"][5:, :-7]).any(-1)
    print(f"{example}: a pan changes {moved.sum()} pixels")
    assert moved.mean() < 0.001


def test_the_hour_the_wind_and_the_weather_change_at_run_time(shots, draw):
    share = (np.abs(shots["stormy"].astype(int) - draw(STORM, SIZE, SCALE, time=1)).max(-1) <= 8).mean()
    print(f"stormy {share:.2%}")
    assert share >= 0.95


def test_a_click_finds_the_land(shots, valley):
    name, *place = shots["picked"]
    pixel = Framing.of(valley, Shot(SIZE, scale=SCALE)).pixel_of(np.array(place))
    assert name == "Land" and pixel == pytest.approx((100, 60), abs=1)
