"""The actors at one moment, and which of them could show."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.render.camera import Framing, Frustum
from tonewright.world.animation.actors import Actors
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.daylight import Daylight

_CULLING_STEP = 32  # texels
_CELL = 0.5  # metres to which places are rounded for culling, so that it is not done again at every step
_LOWEST_PITCH = 10  # degrees; any lower, and a texel is too far over the ground to snap to


@dataclass(frozen=True, eq=False)
class Posed:
    rows: Array
    owners: Ints
    places: Floats  # for each, roughly that of the thing that it is or that carries it
    reaches: Floats
    is_near: Mask  # it or its shadow may be in view


def _near(places: Floats, cast: Floats, frustum: Frustum) -> Mask:
    return np.asarray((places @ frustum.planes[:, :3].T + frustum.planes[:, 3]).min(1) >= -cast)


def _with_attachments(actors: Actors, cells: bytes, sun: Daylight) -> tuple[Floats, Floats, Floats]:
    """The place and the reach of each, and how far its shadow can fall."""
    places = np.frombuffer(cells).reshape(-1, 3) * _CELL
    every = np.concatenate([np.arange(len(places)), actors.carried.carriers])
    reaches = actors.reaches[every] + _CELL * 3**0.5 / 2
    return places[every], reaches, reaches * (1 + 1 / math.tan(math.radians(sun.elevation))) + abs(actors.lifts[every])


def posed(actors: Actors, framing: Framing, sun: Daylight, clock: Clock, stepping: Clock, cache: Cache) -> Posed:
    snaps = framing.camera.snap and not framing.is_perspective and framing.camera.pitch >= _LOWEST_PITCH
    rows, places = actors.at(clock, stepping, framing.axes[:2] * framing.texels_per_metre if snaps else None, cache)
    places, reaches, cast = cache.run(_with_attachments, actors, np.rint(places / _CELL, dtype=float).tobytes(), sun)
    is_near = cache.run(_near, places, cast, framing.frustum(_CULLING_STEP))
    return Posed(rows, actors.owners, places, reaches, is_near)
