"""Fits the sun's shadow map to the scene, or in a large one to the view."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.render.camera import Framing, axes_facing, projected_span
from tonewright.world.arrays import Floats
from tonewright.world.colour.daylight import Daylight

SHADOW_SIZE = 2048
STOPS = 8  # a window moves by this fraction of its size: whole texels, so that shadows never crawl
WHOLE_WORLD = 200.0  # metres; a world no wider than this is always covered whole
_HEADROOM = 8.0  # metres; heights are rounded up to this, so that reshaping the land seldom refits the map


@dataclass(frozen=True)
class ShadowFit:
    """A box along the sun's axes."""

    azimuth: float
    elevation: float
    low: tuple[float, ...]
    high: tuple[float, ...]
    heights: tuple[float, ...]  # the least and greatest in the world that can cast or catch a shadow

    @classmethod
    def whole(cls, bounds: Floats, sun: Daylight) -> "ShadowFit":
        box = bounds + np.array([[-4, 0, -4], [4, 0, 4]])
        box[:, 1] = min(box[0, 1], -_HEADROOM), (box[1, 1] // _HEADROOM + 2) * _HEADROOM
        low, high = projected_span(box, axes_facing(sun.azimuth, sun.elevation))
        return cls(sun.azimuth, sun.elevation, tuple(low.tolist()), tuple(high.tolist()), tuple(box[:, 1].tolist()))

    @property
    def axes(self) -> Floats:
        return axes_facing(self.azimuth, self.elevation)

    def matrix(self) -> tuple[float, ...]:
        """From the world to the map's clip space, column by column."""
        low, high, matrix = np.array(self.low), np.array(self.high), np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = self.axes * (2 / (high - low))[:, None], -(high + low) / (high - low)
        return tuple(matrix.T.ravel().tolist())

    def narrowed_to(self, framing: Framing) -> "ShadowFit":
        low, high = list(self.low), list(self.high)
        if max(high[0] - low[0], high[1] - low[1]) <= WHOLE_WORLD:
            return self
        for axis, seen in enumerate((self.axes[:2] @ framing.corners_between(*self.heights).T).tolist()):
            size = math.ceil(round(max(seen) - min(seen), 3) * (1 + 2 / STOPS) / 16) * 16
            if size and high[axis] - low[axis] > max(size, WHOLE_WORLD):
                middle = round(sum(seen) / len(seen) / size * STOPS) * size / STOPS
                low[axis], high[axis] = middle - size / 2, middle + size / 2
        return ShadowFit(self.azimuth, self.elevation, tuple(low), tuple(high), self.heights)
