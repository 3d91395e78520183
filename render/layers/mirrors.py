"""How much must be drawn above a picture, for its water to mirror what is just out of sight."""

import math

import numpy as np

from tonewright.render.camera import Framing, Frustum, Pair
from tonewright.render.layers.visibility import Mirroring
from tonewright.world.land.chunks import Chunk
from tonewright.world.scene.build import Scene

MOST_ROWS, PUDDLE_ROWS, _STEP = 192, 40, 32


def has_puddles(scene: Scene) -> bool:
    return scene.settings.has_weather("rain") and scene.settings.weather.puddles > 0


def reflection_reach(scene: Scene, framing: Framing) -> Pair:
    """The most rows between a thing and its image, in open water and in puddles."""
    rows = 2 * scene.settings.water.reflection_height * framing.texels_per_metre * framing.directions[1][1]
    reach = min(math.ceil(rows) + 1, MOST_ROWS)
    return reach, min(reach, PUDDLE_ROWS)


def highest_water(pieces: tuple[tuple[Mirroring, Chunk], ...], frustum: Frustum) -> float | None:
    """The top row of the texel grid that water could fill, or None if none is in view."""
    rows, (left, bottom, right, top) = [], frustum.edges
    for mirroring, chunk in pieces:
        if len(chunk.water) and frustum.convergence:
            return top
        points = chunk.water["position"] * (mirroring[0], 1, mirroring[1]) + (mirroring[2], 0, mirroring[3])
        x, y = (points @ np.transpose(frustum.directions[:2]) * frustum.texels_per_metre).T.reshape(2, -1, 3)
        is_seen = (x.max(1) >= left) & (x.min(1) <= right) & (y.max(1) >= bottom) & (y.min(1) <= top)
        if is_seen.any():
            rows.append(y[is_seen].max().item())
    return max(rows, default=None)


def headroom(framing: Framing, reach: Pair, water: float | None, has_puddles: bool) -> int:
    """In steps, so that a pan seldom resizes the frame."""
    below_top = math.inf if water is None else max(framing.buffer_origin[1] + framing.buffer_size[1] - water, 0)
    wanted = max(reach[0] - below_top, reach[1] * has_puddles, 0)
    return min(math.ceil(wanted / _STEP) * _STEP, reach[0])
