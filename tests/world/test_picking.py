import numpy as np
import pytest

from tonewright.world.colour.daylight import compass
from tonewright.world.land.grid import CELL, WATER_RISE, Land
from tonewright.world.land.picking import surface_hit

LEVELS = np.repeat([[0] * 5 + [2] * 10 + [6] * 6], 21, 0)  # a lake, a shelf and a plateau, from west to east
LAND = Land(LEVELS, np.zeros_like(LEVELS), np.zeros((21, 21, 2)), (-10, -10), 1.5)
CLIFF_X = 4.5 * CELL


def looking(yaw, pitch):
    return -np.array(compass(yaw, pitch))


@pytest.mark.parametrize(("x", "level"), [(-12, WATER_RISE), (0, 2), (12, 6)], ids=["water", "shelf", "plateau"])
@pytest.mark.parametrize(("yaw", "pitch"), [(0, 90), (0, 15), (270, 30), (200, 60)])
def test_a_point_in_plain_view_is_hit_from_anywhere_along_the_line(x, level, yaw, pitch):
    target, forward = np.array([x, level * LAND.step, 1.0]), looking(yaw, pitch)
    for distance in (-200, 0, 200):
        np.testing.assert_allclose(surface_hit(LAND, target + distance * forward, forward), target, atol=0.05)


def test_a_cliff_face_is_hit():
    target = np.array([CLIFF_X, 6, 0])
    np.testing.assert_allclose(surface_hit(LAND, target, looking(270, 30)), target, atol=0.05)


def test_a_plateau_hides_the_ground_behind_it():
    hit = surface_hit(LAND, np.array([CLIFF_X - 1, 3, 0]), looking(90, 45))
    np.testing.assert_allclose(hit, (CLIFF_X + 5, 9, 0), atol=0.05)


def test_a_line_past_the_edge_of_the_world_hits_nothing():
    assert surface_hit(LAND, np.array([30.0, 0, 0]), looking(0, 30)) is None
