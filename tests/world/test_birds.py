import numpy as np
import pytest

from tonewright.projects.settings.land import Terrain
from tonewright.projects.settings.life import SPRITE_NAMES, Birds
from tonewright.world.clock import Clock
from tonewright.world.land.terrain import generate_land
from tonewright.world.life.birds import Flocks
from tonewright.world.sprites.habitats import sprite_kind

LAND = generate_land(3, Terrain())


def flock(time, loop=0, speed=4, count=12):
    return Flocks(3, Birds(speed=speed), count, LAND, loop).at(Clock(time, loop).seconds)


def places(*arguments, **options):
    return flock(*arguments, **options)[0]["position"]


@pytest.mark.parametrize("loop", [2, 7.3, 60])
def test_birds_come_round_to_where_they_began_without_a_jump(loop):
    np.testing.assert_array_equal(places(0.4 + loop, loop), places(0.4, loop))
    np.testing.assert_allclose(places(loop - 1e-4, loop), places(0, loop), atol=0.01)
    assert np.abs(places(0.4 * loop, loop) - places(0, loop)).max() > 1


@pytest.mark.parametrize("loop", [0, 30])
def test_birds_fly_the_way_they_face_at_about_the_speed_set(loop):
    velocity = (places(1.01, loop) - places(1, loop))[:, ::2] / 0.01
    speed = np.linalg.norm(velocity, axis=1, keepdims=True)
    np.testing.assert_allclose(velocity / speed, flock(1, loop)[1], atol=0.02)
    np.testing.assert_allclose(speed, 4, rtol=0.25)


def test_birds_never_fly_backwards_in_a_short_loop():
    velocity = (places(0.501, 1, count=60) - places(0.5, 1, count=60))[:, ::2]
    assert ((velocity * flock(0.5, 1, count=60)[1]).sum(1) > 0).all()


def test_birds_stay_above_the_land():
    for time in range(0, 30, 3):
        x, y, z = places(time, count=60).T
        assert (y > LAND.surface_at(x, z)).all()


def test_birds_with_no_speed_hang_still():
    assert np.isfinite(places(0, 4, speed=0)).all()
    np.testing.assert_array_equal(places(1, 4, speed=0), places(0, 4, speed=0))


@pytest.mark.parametrize("count", [0, 1, 5])
def test_more_birds_do_not_move_those_already_flying(count):
    np.testing.assert_array_equal(flock(2, count=count)[0], flock(2, count=30)[0][:count])


def test_birds_are_drawn_with_the_bird_sprite():
    assert set(flock(0)[0]["kind"]) == {sprite_kind(SPRITE_NAMES.index("bird"))}
