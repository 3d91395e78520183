"""Reflections, weather and sway, and what must still hold with them all on."""

import numpy as np
import pytest
from houses import PALETTE, colours_in, street

import tonewright
from tonewright.exchange.linking import Linker
from tonewright.render.camera import Shot
from tonewright.world.cache import Cache
from tonewright.world.scene.colours import colouring_of

SIZE = (240, 160)
KINDS = ("rain", "snowfall", "leaves", "fireflies", "mist")
EMITTERS = [
    {"kind": kind, "x": x, "amount": 1} for x, kind in zip((-4, 0, 4), ("smoke", "embers", "sparkles"), strict=True)
]
LAMPS = [
    {"kind": "lamp", "x": x, "z": 3, "lift": 2, "light": 9, "light_flicker": 1, "light_colour": colour}
    for x, colour in ((-7, "#ffb45a"), (6, "#60b0ff"))
]
CALM = {
    "light.clouds.cover": 0,
    "light.rays.strength": 0,
    "birds.count": 0,
    "scatter.animals": 0,
    "water.speed": 0,
    "wind.trees": 0,
}


@pytest.fixture
def stormy(tmp_path):
    changes = {"light.hour": 19, "weather": dict.fromkeys(KINDS, 0.5), "camera.texels_per_metre": 8}
    return street(tmp_path, changes, [{"x": 3, "z": -6}, *LAMPS, *EMITTERS], "valley")


@pytest.fixture(scope="module")
def grassy():
    changes = {"camera.projection": "orthographic", "light.hour": 19, "weather.rain": 0.5, "things": LAMPS}
    return tonewright.load("meadow", changes)


@pytest.fixture(scope="module")
def village():
    return Linker(pytest.fail).linked(tonewright.load("village", {"weather.rain": 0.5}))


@pytest.mark.parametrize("pixel", [{"colours": 8}, {"colours": 60}, {"palette": PALETTE}])
def test_every_pixel_is_on_a_palette_within_the_limit(draw, stormy, pixel):
    project = tonewright.change(stormy, {"look.pixel": pixel})
    palette = colouring_of(project, Cache()).palette
    assert len(palette) <= pixel.get("colours", len(PALETTE))
    assert {*map(tuple, colours_in(draw({}, SIZE, project=project, time=3)))} <= {*map(tuple, palette)}


@pytest.mark.parametrize("look", ["plain", "print"])
@pytest.mark.parametrize("projection", ["orthographic", "perspective"])
def test_it_all_shows_in_every_look_and_projection(draw, stormy, look, projection):
    changes = {"look.kind": look, "look.print.cells": 40, "camera.projection": projection}
    bare = changes | {"weather": dict.fromkeys(KINDS, 0), "things": []}
    assert (draw(changes, SIZE, project=stormy) != draw(bare, SIZE, project=stormy)).any(-1).mean() > 0.1


@pytest.mark.parametrize("pan", [(7, 4), (-61, 45), (30, -90)])
@pytest.mark.parametrize("scene", ["stormy", "village", "grassy"])
@pytest.mark.sampled(2)
def test_a_pan_is_a_pure_shift(draw, request, scene, pan):
    project, (x, y) = request.getfixturevalue(scene), pan
    before, after = (draw({}, SIZE, project=project, time=2, pan=each) for each in ((0, 0), pan))
    rows, columns = (np.arange(max(-by, 0), side - max(by, 0)) for by, side in ((y, SIZE[1]), (x, SIZE[0])))
    changed = (after[np.ix_(rows, columns)] != before[np.ix_(rows + y, columns + x)]).any(-1).sum()
    assert changed <= (scene == "grassy")  # the depth test may flip a texel where a blade crosses the ground


@pytest.mark.parametrize("scene", ["stormy", "village"])
def test_tiles_have_no_seams(draw, request, monkeypatch, scene):
    project = request.getfixturevalue(scene)
    whole = draw({}, SIZE, project=project, time=2)
    monkeypatch.setattr("tonewright.render.renderer.TILE", 90)
    assert np.array_equal(draw({}, SIZE, project=project, time=2), whole)


@pytest.mark.parametrize("loop", [2, 3.7, 12])
def test_a_loop_closes_with_no_jump(draw, stormy, loop):
    """The step over the seam changes no more than any other does."""
    project = tonewright.change(stormy, {"time.loop": loop, "weather.rain": 0})
    frames = [
        draw({}, SIZE, project=project, time=time)
        for time in (loop - 0.002, 0.002, loop / 2 - 0.002, loop / 2 + 0.002, loop + 0.002)
    ]
    seam, middle = ((frames[at] != frames[at + 1]).any(-1).sum() for at in (0, 2))
    assert seam <= 1.5 * middle + 40 and np.array_equal(frames[1], frames[4])


@pytest.mark.parametrize("loop", [0, 2, 3.7])
@pytest.mark.parametrize("kind", [*KINDS, "smoke", "embers", "sparkles"])
def test_each_kind_shows_moves_and_passes_smoothly_over_the_seam(draw, kind, loop):
    own = {f"weather.{kind}": 1} if kind in KINDS else {"things": [{"kind": kind, "amount": 1}]}
    bare = tonewright.load(
        "stage", CALM | {"grass.blades": 0, "things": [], "time.loop": loop, "look.kind": "plain", "weather.puddles": 0}
    )
    first, later, last = (draw(own, SIZE, project=bare, time=time) for time in (1e-4, 0.9, loop - 1e-4))
    moved = (first != later).any(-1).sum()
    assert (first != draw({}, SIZE, project=bare)).any() and moved > 3
    if loop:
        assert (first != last).any(-1).sum() <= (0.4 if kind == "rain" else 0.05) * moved  # splashes move in steps


@pytest.mark.parametrize("kind", KINDS)
def test_weather_keeps_to_where_it_is_painted(draw, kind):
    bare = tonewright.load("stage", CALM | {"grass.blades": 0, "look.kind": "plain", "wind.strength": 0, "things": []})
    bare = tonewright.change(bare, {"camera": {"yaw": 0, "pitch": 60, "texels_per_metre": 8}})
    painted = tonewright.paint(bare, "setting", [(-9, -9), (-9, 9)], parameter=f"weather.{kind}", value=1, size=5)
    changed = sum(
        (draw({}, SIZE, project=painted, time=time) != draw({}, SIZE, project=bare)).any(-1) for time in range(0, 30, 5)
    )
    assert changed[:, :110].any() and not changed[:, 130:].any()


def test_water_mirrors_a_thing_straight_below_it_and_upside_down(draw):
    lake = {
        "terrain": {"sea": 0.9},
        "water": {"ripples": 0, "reflection": 1, "glints": 0, "speed": 0},
        "look.kind": "plain",
    }
    project = tonewright.load(
        "stage", CALM | lake | {"grass.blades": 0, "camera.texels_per_metre": 8, "light.shadows": 0, "things": []}
    )
    project = tonewright.paint(project, "flood", [(-12, 0), (12, 0)], size=40)
    fire = {"things": [{"kind": "saguaro"}]}
    bare, dry, wet = (
        draw(each, SIZE, project=project).astype(int) for each in ({}, fire | {"water.reflection": 0}, fire)
    )
    thing = (dry != draw({"water.reflection": 0}, SIZE, project=project)).any(-1)
    image = (wet != bare).any(-1) & ~thing
    foot = np.flatnonzero(thing.any(1)).max()
    flipped = max(
        (np.roll(thing[::-1], 2 * foot - len(thing) + shift, 0) for shift in range(-3, 4)),
        key=lambda each: (each & image).sum(),
    )
    assert (flipped & image).sum() > 0.75 * thing.sum() and (flipped & image).sum() > 0.85 * image.sum()


def test_trees_sway_by_whole_rows_and_keep_their_feet(draw):
    project = tonewright.load(
        "stage", CALM | {"grass.blades": 0, "things": [{"kind": "pine"}], "camera.texels_per_metre": 8}
    )
    still = draw({}, SIZE, project=project, view="ramps")
    is_tree = (still != draw({"things": []}, SIZE, project=project, view="ramps")).any(-1)
    frames = [draw({"wind.trees": 1}, SIZE, project=project, view="normals", time=time) for time in np.arange(6) * 0.7]
    rest = draw({}, SIZE, project=project, view="normals")
    masks = [(each == (128, 128, 255)).all(-1) for each in (rest, *frames)]
    rows = np.flatnonzero(masks[0].any(1))
    assert is_tree[masks[0]].all() and any((each != masks[0]).any() for each in masks)
    for mask in masks:
        assert np.array_equal(mask[rows[-3:]], masks[0][rows[-3:]])
        assert all(any(np.array_equal(np.roll(masks[0][row], by), mask[row]) for by in range(-7, 8)) for row in rows)


def test_what_is_off_runs_no_pass(renderer, valley):
    project = tonewright.change(valley, {"water.reflection": 0, "light.hour": 23})
    renderer.forget()
    renderer.image(project, Shot(SIZE))
    targets = {key[1] for key in renderer.caches["still"]._unused if isinstance(key, tuple)}
    assert "G-buffer" in targets and not targets & {"lamplit", "halos", "wet", "reflections", "lamplit palette"}
