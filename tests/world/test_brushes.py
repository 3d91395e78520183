import numpy as np
import pytest

import tonewright
from tonewright.projects.paintmap import Box
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.world.arrays import grown
from tonewright.world.brushes.brush import TOOL_NAMES
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.land.grid import CELL
from tonewright.world.land.painted import LandPaint, with_paint
from tonewright.world.land.terrain import generate_land
from tonewright.world.sprites.habitats import sprite_kind

DRY = np.array(-14.0), np.array(-7.0)


def land_of(project):
    return with_paint(generate_land(project.seed, project.terrain), LandPaint.of(project.paint))


def scribbled(project, random, strokes):
    for _ in range(strokes):
        points = random.uniform(-70, 70, 2) + random.uniform(-15, 15, (3, 2))
        options = {"size": random.uniform(2, 25), "strength": random.uniform(0.1, 1), "softness": random.random()}
        project = tonewright.paint(project, str(random.choice(TOOL_NAMES)), points, **options)
        yield project


@pytest.mark.parametrize("tool", ["raise", "flatten", "flood", "setting", "scatter", "erase"])
def test_a_fast_stroke_equals_a_slow_one(valley, tool):
    slow = tonewright.paint(valley, tool, np.linspace((-30, -8), (10, -25), 60), size=3)
    fast = tonewright.paint(valley, tool, [(-30, -8), (10, -25)], size=3)
    assert fast.paint.layers and fast == slow


def test_the_smallest_dab_always_shows(valley):
    before = land_of(valley).levels
    for point in np.random.default_rng(0).uniform(-40, 40, (20, 2)):
        assert (land_of(tonewright.paint(valley, "raise", [point], size=2, softness=1)).levels > before).any()


def test_pressure_and_strength_scale_a_stroke(valley):
    def rise(pressure, strength):
        painted = tonewright.paint(valley, "raise", [(*DRY, pressure)], strength=strength)
        return land_of(painted).level_at(*DRY) - land_of(valley).level_at(*DRY)

    assert [rise(1, 1), rise(0.5, 1), rise(1, 0.25), rise(0, 1)] == [4, 2, 1, 0]


def test_paint_survives_a_new_seed_and_size(valley):
    raised = tonewright.paint(valley, "raise", [DRY], strength=0.5)
    flat = tonewright.paint(valley, "flatten", [DRY], level=12)
    for changes in ({"seed": 2}, {"terrain.cells": 201}, {"terrain.cells": 30}):
        plain = land_of(tonewright.change(valley, changes)).level_at(*DRY)
        assert land_of(tonewright.change(raised, changes)).level_at(*DRY) == plain + 2
        assert land_of(tonewright.change(flat, changes)).level_at(*DRY) == 12


def test_a_layer_fades_and_hides(valley):
    raised, plain = tonewright.paint(valley, "raise", [DRY]), land_of(valley)
    assert (
        land_of(tonewright.change(raised, {"paint.layers.land.opacity": 0.5})).level_at(*DRY)
        == plain.level_at(*DRY) + 2
    )
    for changes in ({"paint.layers.land.visible": False}, {"paint.visible": False}, {"paint.opacity": 0}):
        assert land_of(tonewright.change(raised, changes)) == plain
    assert tonewright.paint(raised, "rub_out", [DRY], size=30) == valley


def test_smoothing_spreads_a_cliff(valley):
    tower = tonewright.paint(valley, "raise", [DRY], size=14, softness=0)
    near = Box(-17, -12, -3, 2)
    steepest = [
        np.abs(np.diff(land_of(each).part(near).levels)).max()
        for each in (tower, tonewright.paint(tower, "smooth", [DRY], size=30))
    ]
    assert steepest[0] >= 4 and steepest[1] <= 2


def test_a_river_is_unbroken_and_never_climbs(valley):
    line = np.linspace((-45, -30), (40, -35), 200)
    land = land_of(tonewright.paint(valley, "river", line[[0, -1]], size=4))
    assert land.is_wet_at(*line.T).all()
    assert (np.diff(land.surface_at(*line.T)) <= 0).all()


def test_water_is_held_by_its_banks_on_any_seed(valley):
    *_, painted = scribbled(valley, np.random.default_rng(3), 40)
    for seed in range(4):
        project = tonewright.change(painted, {"seed": seed})
        land, plain = land_of(project), generate_land(seed, project.terrain)
        spills = [~each.wet & (each.levels <= grown(np.where(each.wet, each.water, -1), 1)) for each in (land, plain)]
        assert not (spills[0] & ~spills[1]).any()


def test_a_local_rebuild_equals_a_full_one(valley):
    builder = WorldBuilder()
    for project in scribbled(valley, np.random.default_rng(1), 25):
        world = builder.build(Blueprint.of(project))
    fresh = WorldBuilder().build(world.blueprint)
    assert world.land == fresh.land != world.generated
    for kept, built in zip(world.chunks, fresh.chunks, strict=True):
        assert all(
            getattr(kept, part).tobytes() == getattr(built, part).tobytes() for part in ("ground", "water", "spots")
        )


@pytest.mark.parametrize(("tool", "rebuilt"), [("raise", 1), ("scatter", 1), ("setting", 0)])
def test_a_dab_rebuilds_only_its_chunk(valley, tool, rebuilt):
    builder, large = WorldBuilder(), tonewright.change(valley, {"terrain.cells": 96})
    before = builder.build(Blueprint.of(large))
    after = builder.build(Blueprint.of(tonewright.paint(large, tool, [(0, 0)])))
    assert sum(old is not new for old, new in zip(before.chunks, after.chunks, strict=True)) == rebuilt


def test_scattered_sprites_stand_on_the_ground_within_the_stroke(valley):
    world = WorldBuilder().build(Blueprint.of(tonewright.paint(valley, "scatter", [DRY], sprite="agave", size=16)))
    spots = np.concatenate([chunk.spots for chunk in world.chunks])
    x, y, z = spots["position"][spots["kind"] == sprite_kind(SPRITE_NAMES.index("agave"))].T
    assert len(x) > 8 and np.hypot(x - DRY[0], z - DRY[1]).max() < 8 + CELL
    assert np.allclose(y, world.land.surface_at(x, z)) and not world.land.is_wet_at(x, z).any()


@pytest.mark.parametrize("tool", TOOL_NAMES)
def test_a_stroke_beyond_the_world_does_nothing(valley, tool):
    assert tonewright.paint(valley, tool, [(400, 0), (400, -300)]) == valley


@pytest.mark.parametrize(
    ("points", "options", "message"),
    [
        ([(0, 0)], {"tool": "rase"}, "did you mean raise"),
        ([(0, 0)], {"sise": 3}, "did you mean size"),
        ([(0, 0)], {"size": 999}, "from 2 to 120"),
        ([(0, 0)], {"parameter": "light.hour"}, "cannot be painted"),
        ([(0, 0)], {"value": 50}, "out of range"),
        ([(0, np.nan)], {}, "points"),
        ([], {}, "at least one"),
    ],
)
def test_a_bad_stroke_is_refused(valley, points, options, message):
    with pytest.raises(tonewright.SettingError, match=message):
        tonewright.paint(valley, points=points, **{"tool": "setting"} | options)
