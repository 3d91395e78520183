import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tonewright.projects.limits import MAX_SECONDS
from tonewright.world.clock import Clock

LOOPS = st.integers(1, 6000).map(lambda tenths: tenths / 10)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(frame=st.integers(-9000, 9000), loop=LOOPS, laps=st.integers(1, 50))
def test_whole_loops_later_is_the_very_same_moment(frame, loop, laps):
    time = frame / 30
    assert Clock(time + laps * loop, loop).seconds == Clock(time, loop).seconds
    assert 0 <= Clock(time, loop).seconds < loop


@settings(derandomize=True, deadline=None, max_examples=100)
@given(rate=st.floats(1e-4, 50), loop=LOOPS)
def test_a_fitted_rate_is_the_nearest_with_whole_cycles_that_still_moves(rate, loop):
    cycles = Clock(0, loop).fitted(rate) * loop
    assert cycles == pytest.approx(round(cycles))
    assert abs(cycles - max(rate * loop, 1)) <= 0.5 + 1e-9


def test_with_no_loop_time_and_rates_are_unchanged():
    assert (Clock(1234.5).seconds, Clock(0).fitted(0.37)) == (1234.5, 0.37)


def test_what_is_still_stays_still_in_a_loop():
    assert Clock(0, 4).fitted(0) == 0


def test_a_very_late_time_stays_small_enough_for_a_shader():
    assert Clock(MAX_SECONDS + 0.25).seconds < 2**17
    assert Clock(MAX_SECONDS + 0.25).seconds % 1 == 0.25
