"""The actors at one moment, and which of them could show."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.render.camera import Framing
from tonewright.world.animation.actors import Actors
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.daylight import Daylight

_LOWEST_PITCH = 10  # degrees; any lower, and a texel is too far over the ground to snap to


@dataclass(frozen=True, eq=False)
class Posed:
    rows: Array
    owners: Ints
    places: Floats  # for each, that of the thing that it is or that carries it
    reaches: Floats
    is_near: Mask  # it or its shadow may be in view

    @property
    def boxes(self) -> Floats:
        """Of those that are near."""
        return np.asarray(self.places[self.is_near, None] + self.reaches[self.is_near, None, None] * [[-1], [1]])


def posed(actors: Actors, framing: Framing, sun: Daylight, clock: Clock, stepping: Clock, cache: Cache) -> Posed:
    snaps = framing.camera.snap and not framing.is_perspective and framing.camera.pitch >= _LOWEST_PITCH
    rows, places = actors.at(clock, stepping, framing.axes[:2] * framing.texels_per_metre if snaps else None, cache)
    every = np.concatenate([np.arange(len(places)), actors.carried.carriers])
    places, reaches, planes = places[every], actors.reaches[every], framing.frustum().planes
    cast = reaches * (1 + 1 / math.tan(math.radians(sun.elevation))) + np.abs(actors.lifts[every])
    return Posed(rows, actors.owners, places, reaches, (places @ planes[:, :3].T + planes[:, 3]).min(1) >= -cast)
