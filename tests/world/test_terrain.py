import numpy as np
import pytest
from scipy import ndimage

from tonewright.projects.edits import with_values
from tonewright.projects.schema import all_settings
from tonewright.projects.settings.land import River, Terrain
from tonewright.projects.settings.project import Project
from tonewright.world.land.terrain import generate_land, without_huts

SIDES = np.array([[0, 1, 0], [1, 0, 1], [0, 1, 0]], bool)


def random_terrain(seed):
    random, changes = np.random.default_rng(seed), {}
    for spec in all_settings(("terrain",)):
        if spec.kind in ("int", "float"):
            value = random.uniform(spec.low, spec.high)
            changes[spec.keys] = round(value) if spec.kind == "int" else value
    return with_values(Project(), changes | {("terrain", "cells"): 48}).terrain


def lone_corners(levels):
    """Huts and pits: corners above or below all four of their neighbours."""
    highest = ndimage.maximum_filter(levels, footprint=SIDES, mode="nearest")
    lowest = ndimage.minimum_filter(levels, footprint=SIDES, mode="nearest")
    return np.count_nonzero((levels > highest) | (levels < lowest))


def crosses_the_land(wet):
    labels, _ = ndimage.label(wet)
    rim = np.concatenate([labels[0], labels[:, -1], labels[-1, ::-1], labels[::-1, 0]])
    mouths = rim[(rim > 0) & (rim != np.roll(rim, 1))]
    return len(set(mouths)) < len(mouths)


@pytest.fixture(scope="module")
def valleys():
    return [generate_land(seed, Terrain()) for seed in range(30)]


def test_no_seed_raises_huts(valleys):
    assert [lone_corners(land.levels) for land in valleys] == [0] * len(valleys)


def test_no_settings_raise_huts_or_leave_the_range_of_levels():
    for seed in range(60):
        terrain = random_terrain(seed)
        levels = generate_land(seed, terrain).levels
        assert lone_corners(levels) == 0, (seed, terrain)
        assert 0 <= levels.min() <= levels.max() < terrain.levels, (seed, terrain)


def test_huts_are_cleared_even_from_pure_noise():
    for seed in range(20):
        noise = np.random.default_rng(seed).integers(0, 9, (30, 30))
        assert lone_corners(noise) > 100
        assert lone_corners(without_huts(noise)) == 0


def test_clearing_huts_keeps_a_cliff_sheer():
    cliff = np.repeat([[1, 1, 1, 5, 5, 5]], 6, 0)
    np.testing.assert_array_equal(without_huts(cliff), cliff)


def test_the_seed_alone_decides_the_land(valleys):
    assert generate_land(3, Terrain()) == valleys[3]
    assert len({land.levels.tobytes() for land in valleys}) == len(valleys)


def test_the_river_is_one_body_of_water_from_edge_to_edge(valleys):
    for seed, land in enumerate(valleys):
        assert ndimage.label(land.wet)[1] == 1, seed
        assert crosses_the_land(land.wet), seed


@pytest.mark.parametrize("width", [0.1, 3, 8, 24])
def test_a_river_of_any_width_is_not_dammed_at_its_falls(width):
    terrain = Terrain(cells=64, river=River(width=width, falls=4))
    assert [seed for seed in range(25) if not crosses_the_land(generate_land(seed, terrain).wet)] == []


def test_the_river_never_flows_uphill(valleys):
    for seed, land in enumerate(valleys):
        rows, columns = np.nonzero(land.wet[1:-1, 1:-1])
        here = rows + 1, columns + 1
        dx, dz = np.rint(land.flow[here]).astype(int).T
        ahead = here[0] + dz, here[1] + dx
        rise = (land.water[ahead] - land.water[here])[land.wet[ahead]]
        assert rise.max() <= 0, seed


@pytest.mark.parametrize("falls", range(4))
def test_the_river_drops_one_level_at_each_fall(falls):
    land = generate_land(1, Terrain(cells=96, levels=9, river=River(falls=falls)))
    assert set(land.water[land.wet]) == set(range(falls + 1))


def test_a_river_of_no_width_leaves_the_land_dry():
    assert not generate_land(1, Terrain(river=River(width=0))).wet.any()
