"""Finds what a line of sight lands on."""

import numpy as np

from tonewright.world.arrays import Floats
from tonewright.world.land import WATER_RISE, Land

_STRIDE = 0.02  # metres


def surface_hit(land: Land, point: Floats, forward: Floats) -> Floats | None:
    """The first point of land or water along the downward line through `point`, or None if it misses the world."""
    top = (max(int(land.levels.max()), int(land.water.max())) + WATER_RISE) * land.step + _STRIDE
    start = point + forward * (top - point[1]) / forward[1]
    path = start + np.arange(0, (top + 1) / -forward[1], _STRIDE)[:, None] * forward
    x, y, z = path.T
    struck = land.contains(x, z) & (y <= land.surface_at(x, z))
    hit: Floats = path[struck.argmax()]
    return hit if struck.any() else None
