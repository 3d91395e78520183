import numpy as np
import pytest

from tonewright.projects.settings.land import River
from tonewright.world.land.river import trace_course

X, Z = np.meshgrid(*[np.arange(-60.0, 61)] * 2)


@pytest.fixture(scope="module", params=[(0, 0.0), (1, 0.5), (2, 1.0), (3, 1.0)], ids=str)
def course(request):
    seed, meander = request.param
    return trace_course(seed, River(meander=meander, falls=3), X, Z)


def test_distance_grows_a_metre_for_each_metre_from_the_river(course):
    slope = np.hypot(*np.gradient(course.distance))
    on_the_banks = (course.distance > 2) & (course.distance < 15)
    assert np.median(slope[on_the_banks]) == pytest.approx(1, abs=0.02)
    assert slope[course.distance < 15].max() < 1.2  # farther out, it is only an estimate


def test_the_current_is_a_unit_vector_along_the_banks(course):
    np.testing.assert_allclose(np.linalg.norm(course.flow, axis=-1), 1)
    dz, dx = np.gradient(course.inland)
    across = course.flow[..., 0] * dx + course.flow[..., 1] * dz
    assert np.abs(across[course.distance < 2]).mean() < 0.1


def test_falls_are_passed_one_by_one_going_downstream(course):
    midstream = course.distance < 0.5
    falls_ahead = course.falls_ahead[midstream]
    places = [course.along[midstream][falls_ahead == count].mean() for count in (3, 2, 1, 0)]
    assert (np.diff(places) > 0).all()


def test_a_river_with_no_meander_runs_straight():
    flow = trace_course(5, River(meander=0), X, Z).flow
    assert np.ptp(flow, axis=(0, 1)).max() < 1e-9


def test_the_course_does_not_depend_on_how_much_land_is_traced():
    part = np.s_[50:70, 45:80]
    whole, small = trace_course(5, River(), X, Z), trace_course(5, River(), X[part], Z[part])
    np.testing.assert_allclose(small.distance, whole.distance[part], atol=1e-6)
    np.testing.assert_array_equal(small.falls_ahead, whole.falls_ahead[part])
