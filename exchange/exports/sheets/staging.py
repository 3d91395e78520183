"""One scale and one pivot for every frame of a sheet."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from tonewright.render.camera import Pair, axes_facing
from tonewright.world.arrays import Floats

_SPARE = 3  # texels round the drawing, for lines and for limbs that steadying has moved


def view_axes(yaw: float, pitch: float) -> Floats:
    """Right, up, and toward the eye."""
    return axes_facing(yaw, pitch) * [[1], [1], [-1]]


@dataclass(frozen=True, eq=False)
class Stage:
    angles: tuple[float, ...]  # by which the subject is turned, anticlockwise
    pitch: float
    half_width: float  # these are in metres from the pivot, over every pose and direction
    low: float
    high: float
    radius: float
    ground: float | None  # the height of its shadow, if it has one
    zoom: float = 1  # texels to a metre

    @classmethod
    def round(cls, points: Iterable[Floats], angles: tuple[float, ...], pitch: float, ground: float | None) -> "Stage":
        across, up, _ = np.stack([view_axes(-angle, pitch) for angle in angles], 1).astype(np.float32)
        half_width = low = high = radius = 0.0
        for some in points:
            if ground is not None:
                some = np.concatenate([some, some * (1, 0, 1) + (0, ground, 0)])
            heights = up @ some.T
            half_width = max(half_width, float(np.abs(across @ some.T).max()))
            low, high = min(low, float(heights.min())), max(high, float(heights.max()))
            radius = max(radius, math.sqrt(np.einsum("ni,ni->n", some, some).max()))
        return cls(angles, pitch, half_width, low, high, radius, ground)

    @classmethod
    def joined(cls, stages: Sequence["Stage"]) -> "Stage":
        half_width, depth, high, radius = np.max([(s.half_width, -s.low, s.high, s.radius) for s in stages], 0).tolist()
        return replace(stages[0], half_width=half_width, low=-depth, high=high, radius=radius)

    def room_round(self, part: "Stage") -> float:
        return min(self.half_width - part.half_width, part.low - self.low, self.high - part.high)

    def fitted(self, texels: float) -> "Stage":
        return replace(self, zoom=texels / max(2 * self.half_width, self.high - self.low, 1e-9))

    @property
    def pivot(self) -> Pair:
        """A corner between texels of the canvas, from its upper left."""
        return math.ceil(self.half_width * self.zoom) + _SPARE, math.ceil(self.high * self.zoom) + _SPARE

    @property
    def canvas(self) -> Pair:
        return 2 * self.pivot[0], self.pivot[1] + math.ceil(-self.low * self.zoom) + _SPARE

    @property
    def reach(self) -> float:
        """In texels. The depth sheet spans twice this."""
        return self.radius * self.zoom + _SPARE
