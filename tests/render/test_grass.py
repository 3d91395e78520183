from itertools import pairwise

import numpy as np
import pytest

import tonewright
from tonewright.render.camera import Framing, Shot
from tonewright.render.passes.grass import blade_states
from tonewright.render.passes.order import draw_scene
from tonewright.shaders.constants import OBJECTS
from tonewright.world.build import Blueprint

SIZE = (320, 200)
LAWN = {
    "terrain.cells": 32, "terrain.levels": 2, "terrain.hills": 160, "things": [], "creatures.wanderers": 0,
    "grass.blades": 9000, "grass.radius": 30, "grass.patch_size": 3, "light.clouds.cover": 0, "sky.fog": 0,
    "grass.height": 0.9, "grass.wake": 3.5, "grass.furrow": 0, "camera.projection": "orthographic",
    "camera.pitch": 35, "camera.texels_per_metre": 16, "camera.target": (0, 1.7, 0),
}  # fmt: skip
CALM = {"wind.strength": 0, "wind.sway": 0}


@pytest.fixture
def lawn(draw, meadow):
    return lambda changes, **shot: draw(LAWN | changes, SIZE, project=meadow, **shot).astype(int)


@pytest.fixture
def blades(renderer, meadow):
    """Which texels of the buffer a blade covers, and the framing."""

    def blades(changes, project=meadow, size=SIZE, time=0):
        project = tonewright.change(project, changes)
        state = renderer.state(project, Shot(size, time, 1), renderer.builder.build(Blueprint.of(project)))
        gbuffer = draw_scene(state)
        objects = np.frombuffer(gbuffer.depth.read(), np.float32).reshape(*gbuffer.size[::-1], 2)[..., 1]
        return objects[2:-3, 2:-3][::-1] == OBJECTS.index("grass"), state

    return blades


def changed(first, second):
    return (first != second).any(-1)


@pytest.mark.parametrize(("direction", "sign"), [(90, 1), (270, -1)])
def test_a_gust_travels_downwind(lawn, direction, sign):
    scene = {"wind.direction": direction, "wind.gust_speed": 4, "camera.texels_per_metre": 8, "grass.sheen": 1}
    calm = lawn(scene | CALM)
    before, after = ((lawn(scene, time=time) - calm)[40:160].sum((0, 2)) for time in (2, 2.5))
    match = [np.corrcoef(before[40:-40], np.roll(after, -shift)[40:-40])[0, 1] for shift in range(-30, 31)]
    assert sign * (np.argmax(match) - 30) == pytest.approx(4 * 0.5 * 8, abs=5)


@pytest.mark.parametrize("rate", [2, 7])
def test_one_blade_holds_still_between_its_steps(lawn, rate):
    scene = {
        "grass.blades": 1,
        "grass.rate": rate,
        "grass.flowers": 0,
        "camera.texels_per_metre": 48,
        "wind.sway": 1,
        "wind.strength": 1,
    }
    frames = [lawn(scene, time=1 + tick / 28) for tick in range(29)]
    moves = np.flatnonzero([changed(*pair).any() for pair in pairwise(frames)])
    assert len(moves) == rate and set(np.diff(moves)) == {28 // rate}


def test_the_whole_frame_changes_evenly(draw, meadow):
    frames = [draw({"light.clouds.cover": 0.5}, SIZE, project=meadow, time=2 + tick / 60) for tick in range(11)]
    amounts = [np.abs(first.astype(int) - second).mean() for first, second in pairwise(frames)]
    assert 0 < max(amounts) < 1.6 * min(amounts)


@pytest.mark.parametrize(("example", "least"), [("meadow", 0.25), ("valley", 0.05)])
def test_blades_visibly_texture_the_frame(draw, example, least):
    project = tonewright.load(example, {"grass.blades": 54000})
    grassy, bald = (draw({"grass.density": share}, project=project).astype(int) for share in (1, 0))
    assert (np.abs(grassy - bald).max(-1) > 8).mean() > least


def test_the_shear_vanishes_across_the_wind(lawn):
    def sheared(direction):
        return changed(*(lawn({"wind.direction": direction, "grass.foreshortening": each}) for each in (0, 1))).mean()

    assert sheared(90) < 0.0005 and sheared(0) > 0.05


def standing(kind="rabbit", x=0, z=0, size=1.5):
    return {"kind": kind, "x": x, "z": z, "size": size, "path": [(0, 0)]}


@pytest.mark.parametrize("yaw", [0, 90, 180, 270])
def test_the_wake_opens_away_from_a_mover(blades, yaw):
    """A lone blade stands at the centre, with a hidden mover to its left and then its right."""
    right = np.array([np.cos(np.radians(yaw)), -np.sin(np.radians(yaw))])
    scene = (
        LAWN
        | CALM
        | {"camera.yaw": yaw, "grass.blades": 1, "sprites.rabbit.enabled": False, "camera.texels_per_metre": 48}
    )
    middles = [
        np.nonzero(blades(scene | {"things": things})[0])[1].mean()
        for things in ([standing("rabbit", *(-0.7 * right))], [], [standing("rabbit", *(0.7 * right))])
    ]
    assert middles[0] > middles[1] + 3 and middles[2] < middles[1] - 3


def test_the_two_hundredth_mover_parts_grass_like_the_first(lawn):
    far = [standing(x=200, z=index) for index in range(199)]
    scene = CALM | {"sprites.rabbit.enabled": False}
    first, last = (lawn(scene | {"things": things}) for things in ([standing(), *far], [*far, standing()]))
    assert np.array_equal(first, last) and changed(first, lawn(scene)).sum() > 300


def test_grass_closes_behind_a_walker(lawn):
    walker = {"kind": "walker", "path": [(0, 0), (0, 0), (40, 0)], "times": [0, 1, 1.5]}
    plain = lawn(CALM)
    parted = [changed(lawn(CALM | {"things": [walker]}, time=time), plain).sum() for time in (1.6, 4.4, 5.1)]
    assert parted[0] > 500 and parted[0] > parted[1] > parted[2] == 0


@pytest.mark.parametrize("patches", [-1, 1])
def test_gaps_match_the_blades(blades, lawn, patches):
    scene = CALM | {"grass.patches": patches, "grass.blades": 2500}
    covered, picture = blades(LAWN | scene)[0], lawn(scene)
    assert 0.1 < covered.mean() < 0.9
    assert np.abs(np.median(picture[covered], 0) - np.median(picture[~covered], 0)).max() <= 6
    assert (
        np.abs(np.median(picture[covered], 0) - np.median(lawn(scene | {"grass.patches": -patches})[covered], 0)).max()
        > 15
    )


def test_a_prop_clears_its_hole_and_a_glade_is_short(blades):
    scene = LAWN | CALM | {"camera.pitch": 90, "grass.height": 0.4, "grass.width": 0.4, "grass.blades": 60000}
    scene |= {"scatter.avoids_things": False}  # so that the hole is a circle
    distance = np.hypot(*(np.indices(SIZE[::-1]) - np.array([100, 160])[:, None, None])) / 16
    everywhere = blades(scene)[0]
    holed = blades(scene | {"things": [{"kind": "standing_stone", "size": 4}]})[0]
    assert everywhere[distance < 2.9].mean() > 0.3 and not holed[distance < 2.9].any()
    assert np.array_equal(holed[distance > 6], everywhere[distance > 6])
    glade = blades(scene | {"things": [{"kind": "glade"}]})[0]
    assert 0 < glade[distance < 2].mean() < 0.7 * everywhere[distance < 2].mean()


def test_on_terraces_blades_keep_off_water_and_cliffs(blades, renderer, valley):
    _, state = blades({"grass.blades": 54000}, valley)
    x, y, z, height = np.frombuffer(blade_states(state).texture.read(), np.float32).reshape(-1, 4)[:2000].T
    x, y, z, land = x[height > 0], y[height > 0], z[height > 0], state.scene.world.land
    assert 1000 < len(x) < 1950 and not land.is_wet_at(x, z).any()
    for dx, dz in ((0, 0), (0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1)):
        assert np.allclose(land.surface_at(x + dx, z + dz), y, atol=0.01)


@pytest.mark.parametrize("changes", [{"camera.yaw": 45}, {"camera.yaw": 120}, {"terrain.shape": "smooth"}])
def test_a_grassy_valley_still_pans_purely(draw, changes):
    scene = changes | {
        "grass.blades": 54000,
        "creatures.wanderers": 9,
        "sky.fog": 0.6,
        "things": [{"kind": "standing_stone", "x": -8}],
    }
    before, after = (draw(scene, (640, 400), 2, time=3, pan=pan) for pan in ((0, 0), (37, 21)))
    assert changed(before[121:321, 197:517], after[100:300, 160:480]).mean() <= 0.0005


@pytest.mark.parametrize(("example", "loop"), [("meadow", 3), ("meadow", 25), ("valley", 4)])
def test_a_loop_has_no_seam(draw, example, loop):
    project = tonewright.load(example, {"time.loop": loop, "water.rate": 0})

    def step(start):
        return np.abs(
            np.diff([draw({}, SIZE, project=project, time=start + each).astype(int) for each in (-0.02, 0.02)], axis=0)
        ).mean()

    assert np.array_equal(*(draw({}, SIZE, project=project, time=time) for time in (0.7, loop + 0.7)))
    assert step(loop) < 1.3 * max(step(loop * share) for share in (0.2, 0.5, 0.8))


def test_perspective_puts_things_where_the_framing_says(draw, meadow):
    scene = tonewright.change(
        meadow, {"things": [], "grass.density": 0, "creatures.wanderers": 0, "light.shadows": 0, "camera.yaw": 70}
    )
    framing = Framing.of(scene, Shot(SIZE, scale=1))
    for x, z in ((8, 2), (-9, -14)):
        rows, columns = np.nonzero(
            changed(draw({}, SIZE, project=tonewright.place(scene, "saguaro", x, z)), draw({}, SIZE, project=scene))
        )
        point, sight = framing.ray_through(columns.mean(), rows.max())
        foot = point + sight * (2 - point[1]) / sight[1]
        assert np.hypot(foot[0] - x, foot[2] - z) < 0.25 * np.linalg.norm(foot - point)
        assert framing.pixel_of(np.array([x, 2, z]))[0] == pytest.approx(columns.mean(), abs=3)


def test_too_many_blades_are_refused(meadow):
    with pytest.raises(tonewright.SettingError, match=r"grass.blades: 5000001 is out of range.*5000000"):
        tonewright.change(meadow, {"grass.blades": 5_000_001})
