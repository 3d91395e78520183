"""Ramps that stand in for colours that have none, so that under lamps those too climb a palette in order."""

import math

import numpy as np

from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.colouring import TONE_RATIO, TONES
from tonewright.world.colour.spaces import LUMA, luma, with_brightness

HUES, HUE_REACH, DARKEST_HUE = 11, 1.2, 0.06  # steps of red and of blue, their lean from grey, and the least luma
HUE_COLUMNS_PER_TONE = (len(TONES) - 1) * math.log(TONE_RATIO[1]) / -math.log(DARKEST_HUE)
_SHADES = np.arange(-3, 1)  # columns that light and shade move a colour by
_WEIGHT = 4.0  # of each colour, as `ramp_weights` counts


def hue_ramps() -> Floats:
    """[row, column, rgb], by day."""
    steps = np.linspace(-1, 1, HUES)
    red, blue = (each.ravel() for each in np.meshgrid(*[1 + HUE_REACH * steps * abs(steps)] * 2, indexing="ij"))
    hues = np.stack([red, (1 - LUMA[0] * red - LUMA[2] * blue) / LUMA[1], blue], -1).clip(0)
    return with_brightness(hues[:, None], np.geomspace(DARKEST_HUE, 1, len(TONES))[None])


def hue_weights(colours: Bytes) -> Floats:
    """By how many of the colours fall on each place, in light or in shade. The twin of `placeAmongHues`."""
    grey = np.maximum(luma(colours / 255), DARKEST_HUE)[:, None]
    lean = (colours[:, ::2] / 255 - grey) / (grey * HUE_REACH)
    red, blue = ((np.sign(lean) * np.sqrt(abs(lean))).clip(-1, 1) * (HUES - 1) / 2 + HUES / 2).astype(int).T
    columns = np.rint((len(TONES) - 1) * (1 - np.log(grey) / np.log(DARKEST_HUE))).astype(int)
    weights = np.zeros((HUES**2, len(TONES)))
    np.add.at(weights, ((red * HUES + blue)[:, None], np.maximum(columns + _SHADES, 0)), _WEIGHT)
    return weights
