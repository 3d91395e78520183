"""Banded light. shaders/lib/bands.glsl is its twin."""

import numpy as np

from tonewright.projects.settings.light import Bands
from tonewright.world.arrays import Floats

SHADE_TONES, SUN_TONES = 2.0, 1.0  # how far down and up its ramp the bands move a surface
AMBIENT_FORM = 0.34  # the share of the bands that is left with no sun
BOUNCE = 0.21  # light that the ground throws onto walls; without it a side sun leaves most of them one tone


def band_edges(bands: Bands) -> tuple[float, ...]:
    """The responses at which the bands begin. Three even bands begin at 2/3, 1 and 4/3."""
    if len(bands.edges) == bands.count:
        return bands.edges
    return tuple(1 / 3 + 4 / 3 * (band + 1) / (bands.count + 1) for band in range(bands.count))


def response(diffuse: Floats, bands: Bands) -> Floats:
    return np.clip(diffuse, 0, 1) * bands.gain + bands.offset


def band_level(diffuse: Floats, bands: Bands) -> Floats:
    """From 0 in the shade to 1 in the brightest band."""
    width = max(bands.softness * 4 / 3 / (bands.count + 1), 1e-6)
    passed = np.clip(
        (response(diffuse, bands)[..., None] - band_edges(bands)) / width + (0.5 if bands.softness else 1), 0, 1
    )
    return np.asarray(passed.sum(-1) / bands.count)


def tone_shift(level: Floats) -> Floats:
    return level * (SHADE_TONES + SUN_TONES) - SHADE_TONES
