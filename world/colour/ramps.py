"""Generates a theme's colour ramps."""

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.theme import MAX_STEPS, Ramp, Theme
from tonewright.world.arrays import Floats
from tonewright.world.colour.spaces import from_hex, from_hsl
from tonewright.world.noise import generator

WARM_HUE, COOL_HUE = 48.0, 254.0
_DARK_SATURATION, _LIGHT_SATURATION = 1.3, 0.68

# A tone is a place on a ramp: its steps end at tone 4, with a shaded variant below them and a sunlit one above.
LOWEST_TONE, HIGHEST_TONE = -1, MAX_STEPS
NO_RAMP = 2**13 - 1  # in place of a row, for a colour that has none
_SHADE, _SHADE_LIFT = np.array([0.62, 0.64, 0.74]), np.array([0.01, 0.01, 0.04])
_SUNLIGHT, _SUNLIT_SHARE = np.array([1.0, 0.98, 0.84]), 0.36


def ramp_colours(ramp: Ramp, hue_drift: float, hue_shift: float = 0) -> Floats:
    """The steps, dark to light."""
    place = np.linspace(-1, 1, ramp.steps)
    hue = ramp.hue + hue_shift
    to_pole = (np.where(place > 0, WARM_HUE, COOL_HUE) - hue + 180) % 360 - 180
    turn = np.clip(to_pole, -hue_drift, hue_drift) * np.abs(place)
    saturation = ramp.saturation * np.interp(place, [-1, 0, 1], [_DARK_SATURATION, 1, _LIGHT_SATURATION])
    colours = from_hsl(hue + turn, np.minimum(saturation, 1), np.linspace(ramp.dark, ramp.light, ramp.steps))
    for step, colour in ramp.locked.items():
        if step < ramp.steps:
            colours[step] = from_hex(colour)
    return colours


def theme_ramps(theme: Theme, seed: int) -> dict[str, Floats]:
    shifts = generator(seed, "hues").uniform(-1, 1, len(RAMP_NAMES)) * theme.seed_shift
    return {
        name: ramp_colours(getattr(theme.ramps, name), theme.hue_drift, shift)
        for name, shift in zip(RAMP_NAMES, shifts, strict=True)
    }


def ramp_row(index: int) -> int:
    """Ramps come in pages as long as a theme's, and each page is followed by the second theme's version of it."""
    return index + index // len(RAMP_NAMES) * len(RAMP_NAMES)


def with_variants(steps: Floats) -> Floats:
    """The colour of every whole tone. A short ramp repeats its shaded variant."""
    shaded = steps[0] * _SHADE + _SHADE_LIFT
    sunlit = steps[-1] + np.maximum(_SUNLIGHT - steps[-1], 0) * _SUNLIT_SHARE
    return np.array([*[shaded] * (MAX_STEPS + 1 - len(steps)), *steps, sunlit])
