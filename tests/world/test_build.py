import numpy as np
import pytest

from tonewright.projects.edits import value_at, with_value, with_values
from tonewright.projects.schema import all_settings
from tonewright.projects.settings.project import MAX_SEED, Project
from tonewright.world.build import Blueprint, Superseded, WorldBuilder
from tonewright.world.land.chunks import CHUNK_CELLS

PROJECT = with_value(Project(), "terrain.cells", CHUNK_CELLS + 4)
TERRAIN_NUMBERS = [
    spec for spec in all_settings(("terrain",)) if spec.kind in ("int", "float") and spec.path != "terrain.cells"
]


def built(builder, changes):
    return builder.build(Blueprint.of(with_values(PROJECT, changes)))


def assert_sound(world):
    assert np.isfinite(world.bounds).all()
    for chunk in world.chunks:
        assert len(chunk.ground) > 0
        assert np.isfinite(chunk.fields).all()
        for part in (chunk.ground, chunk.water, chunk.spots):
            assert all(np.isfinite(part[field]).all() for field in part.dtype.names)
            assert (part["position"] >= world.bounds[0] - 1e-3).all()
            assert (part["position"] <= world.bounds[1] + 1e-3).all()


@pytest.fixture
def builder():
    return WorldBuilder()


def test_colour_light_camera_and_density_edits_rebuild_nothing(builder):
    world, builds = built(builder, {}), builder.cache.builds.copy()
    changes = {
        "theme.preset": "winter",
        "themes.temperate.ramps.ground.hue": 1,
        "scatter.density": 0.125,
        "sprites.oak.density": 0.125,
        "sprites.oak.drawing": [["0123"]],
    }
    for section in ("light", "camera", "look", "birds", "wind", "time", "output"):
        for spec in all_settings((section,)):
            if spec.kind in ("int", "float"):
                changes[spec.path] = spec.low if value_at(PROJECT, spec.keys) != spec.low else spec.high
    for path, value in changes.items():
        assert built(builder, {path: value}) is world, path
    assert builder.cache.builds == builds


def test_a_grove_edit_keeps_the_land(builder):
    before, after = (built(builder, {"scatter.woodland": share}) for share in (0.2, 0.8))
    assert after.land is before.land
    assert not np.array_equal(after.chunks[0].spots, before.chunks[0].spots)


@pytest.mark.parametrize(
    "changes", [{"seed": 99}, {"terrain.step": 0.5}, {"terrain.cells": 20}, {"scatter.grove_size": 50}], ids=str
)
def test_a_rebuild_gives_what_a_fresh_builder_would(builder, changes):
    before, after, fresh = built(builder, {}), built(builder, changes), built(WorldBuilder(), changes)
    assert after is not before
    assert after.land == fresh.land
    for ours, theirs in zip(after.chunks, fresh.chunks, strict=True):
        for part in ("ground", "water", "spots", "fields"):
            np.testing.assert_array_equal(getattr(ours, part), getattr(theirs, part))


def test_chunks_are_kept_when_an_edit_leaves_their_land_as_it_was(builder):
    before, after = (built(builder, {"terrain.river.width": 0, "terrain.river.falls": falls}) for falls in (1, 2))
    assert after.generated is not before.generated
    assert all(new is old for new, old in zip(after.chunks, before.chunks, strict=True))


def test_an_abandoned_build_resumes_where_it_stopped(builder):
    def after_two_chunks():
        if builder.chunk_cache.builds["build_chunk"] == 2:
            raise Superseded

    with pytest.raises(Superseded):
        builder.build(Blueprint.of(PROJECT), after_two_chunks)
    assert len(built(builder, {}).chunks) == 4
    assert builder.cache.builds + builder.chunk_cache.builds == {
        "generate_land": 1,
        "levelled": 1,
        "build_chunk": 4,
        "joined_tiles": 1,
        "is_steep": 1,
        "with_map": 1,
    }


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize("spec", TERRAIN_NUMBERS, ids=lambda spec: spec.path)
def test_each_terrain_setting_builds_at_its_extremes(builder, spec, end):
    assert_sound(built(builder, {"terrain.cells": 24, spec.keys: getattr(spec, end)}))


@pytest.mark.parametrize("end", ["low", "high"])
@pytest.mark.parametrize("seed", [0, MAX_SEED])
def test_all_the_extremes_build_together(builder, seed, end):
    specs = TERRAIN_NUMBERS + [spec for spec in all_settings(("scatter",)) if spec.kind == "float"]
    assert_sound(built(builder, {"seed": seed, "terrain.cells": 16} | {s.keys: getattr(s, end) for s in specs}))
