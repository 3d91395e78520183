import numpy as np
import pytest

from tonewright.projects.settings.light import DayColours, Sun
from tonewright.world.colour.daylight import SUNRISE, SUNSET, built_in_keys, compass, daylight, graded, hour_grade
from tonewright.world.colour.spaces import luma

SUN = Sun(azimuth=200, elevation=60)
HOURS = np.linspace(0, 24, 481)
COLOURS = np.random.default_rng(0).random((50, 3))


def test_the_compass_matches_the_cameras_yaw():
    np.testing.assert_allclose([compass(90), compass(0, 90), compass(0)], np.eye(3), atol=1e-9)


def test_at_noon_the_sun_stands_where_it_was_put():
    noon = daylight(12, SUN, 1)
    assert (noon.azimuth, noon.elevation, noon.presence, noon.is_day) == (200, 60, 1, True)
    assert daylight(12, SUN, 0.5).elevation == 30


def test_morning_and_evening_mirror_each_other():
    morning, evening = daylight(8, SUN, 1), daylight(16, SUN, 1)
    assert morning.elevation == pytest.approx(evening.elevation)
    assert morning.elevation < 60
    assert morning.azimuth - 200 == pytest.approx(200 - evening.azimuth)
    assert morning.azimuth != evening.azimuth


def test_light_always_comes_from_above_and_bands_from_no_lower():
    for hour in HOURS:
        light = daylight(hour, Sun(elevation=10), 0.2)
        assert np.linalg.norm([light.direction, light.band_direction], axis=1) == pytest.approx(1)
        assert light.band_direction[1] >= light.direction[1] > 0
        assert light.is_day == (SUNRISE <= hour <= SUNSET)


def test_light_never_jumps_as_sun_and_moon_change_places_or_midnight_passes():
    lights = [daylight(hour, SUN, 1) for hour in np.linspace(0, 24, 2401)]
    shining = np.array([np.multiply(light.direction, light.presence) for light in lights])
    assert np.abs(shining - np.roll(shining, 1, 0)).max() < 0.1


@pytest.mark.parametrize("hour", [9, 12, 15])
def test_in_the_middle_of_the_day_colours_are_as_picked(hour):
    np.testing.assert_allclose(graded(COLOURS, hour_grade(hour)), COLOURS, atol=1e-9)


def test_night_is_darker_and_bluer():
    night = graded(COLOURS, hour_grade(0))
    assert luma(night).mean() < luma(COLOURS).mean()
    assert night[:, 2].sum() / night.sum() > COLOURS[:, 2].sum() / COLOURS.sum()


def test_the_grade_stays_in_gamut_and_changes_smoothly_round_the_clock():
    day = np.array([graded(COLOURS, hour_grade(hour)) for hour in HOURS])
    assert 0 <= day.min() <= day.max() <= 1
    assert np.abs(day - np.roll(day, 1, 0)).max() < 0.1


@pytest.mark.parametrize("strip", DayColours.model_fields)
def test_the_built_in_day_can_be_written_as_keys(strip):
    keyed = DayColours(**{strip: built_in_keys(strip)})
    for hour in np.linspace(0, 24, 97):
        assert np.abs(graded(COLOURS, hour_grade(hour, keyed)) - graded(COLOURS, hour_grade(hour))).max() < 0.025, hour


@pytest.mark.parametrize(
    ("strip", "hour", "tints"),
    [
        ("sun", 12, (0, 1)),
        ("sun", 0, (0, 0)),
        ("moon", 0, (0, 1)),
        ("moon", 12, (0, 0)),
        ("shadow", 12, (1, 0)),
        ("ambient", 0, (1, 1)),
    ],
)
def test_each_strip_tints_its_own_end_of_a_ramp_at_its_own_hours(strip, hour, tints):
    greys, red = np.array([[0.12] * 3, [0.8] * 3]), DayColours(**{strip: [(3, "#ff4040")]})
    assert tuple((graded(greys, hour_grade(hour, red)) != graded(greys, hour_grade(hour))).any(1)) == tints
