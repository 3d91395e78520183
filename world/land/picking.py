"""Finds what a line of sight lands on."""

import numpy as np

from tonewright.world.arrays import Floats
from tonewright.world.land.grid import WATER_RISE, Land

_COARSE, _FINE = 0.1, 0.01  # metres


def surface_hit(land: Land, point: Floats, forward: Floats, from_point: bool = False) -> Floats | None:
    """The first land or water on the line through `point`, or on the ray from it; None if it misses the world."""
    if land.is_absent:
        distance = -point[1] / forward[1] if forward[1] < 0 else None
        return None if distance is None or (from_point and distance < 0) else np.asarray(point + distance * forward)
    top = (max(land.levels.max(), land.water.max()) + WATER_RISE) * land.step + _COARSE
    corners = np.array([(land.low[0], -1, land.low[1]), (land.high[0], top, land.high[1])])
    entry, leaving = np.sort((corners - point) / np.where(forward == 0, 1e-12, forward), axis=0)
    near = max(entry.max(), 0) if from_point else entry.max()
    distances = np.arange(near, max(leaving.min(), near), _COARSE)
    for _ in range(2):
        x, y, z = (point + distances[:, None] * forward).T
        if not (struck := land.contains(x, z) & (y <= land.surface_at(x, z))).any():
            return None
        found = distances[struck.argmax()]
        distances = found + np.arange(-_COARSE / _FINE, 1) * _FINE
    return np.asarray(point + found * forward)
