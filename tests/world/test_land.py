from dataclasses import replace

import numpy as np
import pytest

from tonewright.world.land.grid import CELL, WATER_RISE, Land

LEVELS = np.random.default_rng(0).integers(0, 4, (6, 9))
LAND = Land(LEVELS, np.ones_like(LEVELS), np.zeros((6, 9, 2)), (-4, 2), 2.0)
X, Z = np.meshgrid((np.arange(9) - 4) * CELL, (np.arange(6) + 2) * CELL)


def test_the_surface_at_a_corner_is_its_level_or_the_water_over_it():
    np.testing.assert_allclose(LAND.surface_at(X, Z), np.where(LAND.wet, 1 + WATER_RISE, LEVELS) * 2)


def test_land_contains_its_corners_and_nothing_beyond():
    assert LAND.contains(X, Z).all()
    x = np.array([X.min() - 0.01, X.max() + 0.01, 0, 0])
    z = np.array([Z.mean(), Z.mean(), Z.min() - 0.01, Z.max() + 0.01])
    assert not LAND.contains(x, z).any()


def test_sampling_interpolates_inside_and_holds_the_edge_outside():
    x, z = np.random.default_rng(1).uniform(-15, 15, (2, 200))
    expected = 2 * np.clip(x, X.min(), X.max()) - np.clip(z, Z.min(), Z.max())
    np.testing.assert_allclose(LAND.sample(2 * X - Z, x, z), expected, atol=1e-9)


def test_a_window_keeps_its_place_in_the_world():
    window = LAND.window(slice(1, 4), slice(3, 8))
    x, z = np.random.default_rng(2).uniform(window.low, window.high, (200, 2)).T
    np.testing.assert_array_equal(window.surface_at(x, z), LAND.surface_at(x, z))


@pytest.mark.parametrize(
    "change", [{"levels": LEVELS + 1}, {"water": LEVELS}, {"flow": LAND.flow + 1}, {"first": (0, 0)}, {"step": 1.0}]
)
def test_lands_are_equal_only_when_all_their_content_is(change):
    assert replace(LAND, levels=LEVELS.copy()) == LAND
    assert replace(LAND, **change) != LAND


@pytest.mark.parametrize("shape", [(), (2,), (2, 3)])
def test_a_few_points_stand_where_they_would_among_many(shape):
    levels = LEVELS.repeat(4, 0).repeat(4, 1)
    land = Land(levels, np.ones_like(levels), np.zeros((*levels.shape, 2)), (0, 0), 2.0)
    x, z = np.random.default_rng(1).uniform(0, 20 * CELL, (2, 200, *shape))
    np.testing.assert_array_equal([land.surface_at(*each) for each in zip(x, z, strict=True)], land.surface_at(x, z))
