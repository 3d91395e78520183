import colorsys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tonewright.projects.settings.theme import BUILT_IN_THEMES, Ramp, Theme
from tonewright.world.colour.ramps import (
    COOL_HUE,
    HIGHEST_TONE,
    LOWEST_TONE,
    WARM_HUE,
    ramp_colours,
    theme_ramps,
    with_variants,
)
from tonewright.world.colour.spaces import luma, to_bytes, to_hex


def ramp(**changes):
    return Ramp(**{"hue": 120, "saturation": 0.5, "dark": 0.2, "light": 0.8, "steps": 5} | changes)


def hsl(colours):
    hue, lightness, saturation = np.array([colorsys.rgb_to_hls(*colour) for colour in colours]).T
    return hue * 360, saturation, lightness


def turn(start, end):
    return (end - start + 180) % 360 - 180


@settings(derandomize=True, deadline=None, max_examples=60)
@given(hue=st.floats(0, 360), drift=st.floats(0, 60))
def test_the_middle_keeps_its_hue_and_the_ends_turn_the_short_way_up_to_the_cap(hue, drift):
    hues, _, _ = hsl(ramp_colours(ramp(hue=hue), drift))
    turns = turn(hue, hues)
    assert turns[2] == pytest.approx(0, abs=1e-6)
    for end, halfway, pole in ((0, 1, COOL_HUE), (4, 3, WARM_HUE)):
        assert abs(turns[end]) <= drift + 1e-6
        assert abs(turn(hues[end], pole)) == pytest.approx(max(abs(turn(hue, pole)) - drift, 0), abs=1e-6)
        assert turns[halfway] == pytest.approx(turns[end] / 2, abs=1e-6)


@pytest.mark.parametrize("steps", [4, 5])
def test_lightness_rises_evenly_as_saturation_falls(steps):
    _, saturation, lightness = hsl(ramp_colours(ramp(steps=steps), 26))
    np.testing.assert_allclose(lightness, np.linspace(0.2, 0.8, steps))
    assert saturation[0] > 0.5 > saturation[-1]
    assert (np.diff(saturation) < 0).all()


def test_the_middle_keeps_its_saturation():
    assert hsl(ramp_colours(ramp(), 26))[1][2] == pytest.approx(0.5)


def test_a_fully_saturated_ramp_from_black_to_white_stays_in_gamut():
    colours = with_variants(ramp_colours(ramp(saturation=1, dark=0, light=1), 60))
    assert -1e-9 <= colours.min() <= colours.max() <= 1 + 1e-9


@pytest.mark.parametrize("limit", [0, 9, 30])
def test_the_seed_moves_a_hue_either_way_as_far_as_the_theme_allows(limit):
    theme = Theme.model_validate({"seed_shift": limit, "ramps": {"ground": ramp()}})
    shifts = np.array([turn(120, hsl(theme_ramps(theme, seed)["ground"])[0][2]) for seed in range(40)])
    assert np.abs(shifts).max() <= limit + 1e-6
    assert np.ptp(shifts) >= 1.5 * limit


def test_a_locked_step_ignores_the_seed_while_its_neighbours_move():
    theme = Theme.model_validate({"seed_shift": 20, "ramps": {"ground": ramp(locked={1: "#123456"})}})
    grounds = [to_bytes(theme_ramps(theme, seed)["ground"]) for seed in range(5)]
    assert {to_hex(steps[1]) for steps in grounds} == {"#123456"}
    assert len({to_hex(steps[2]) for steps in grounds}) > 1


def test_a_lock_beyond_a_shortened_ramp_is_ignored():
    locked, plain = ramp(steps=4, locked={4: "#123456"}), ramp(steps=4)
    np.testing.assert_array_equal(ramp_colours(locked, 26), ramp_colours(plain, 26))


@pytest.mark.parametrize("base", BUILT_IN_THEMES)
def test_every_built_in_ramp_brightens_from_its_shaded_variant_to_its_sunlit_one(base):
    for name, steps in theme_ramps(Theme.model_validate({"base": base}), 7).items():
        tones = with_variants(steps)
        assert len(tones) == HIGHEST_TONE - LOWEST_TONE + 1
        np.testing.assert_array_equal(tones[-1 - len(steps) : -1], steps)
        assert (np.diff(luma(steps)) > 0).all(), name
        assert (np.diff(luma(tones)) >= 0).all(), name
