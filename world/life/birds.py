"""Flocks that wheel over the land, as a function of time."""

import numpy as np

from tonewright.projects.settings.life import SPRITE_NAMES, Birds
from tonewright.world.arrays import Array, Floats
from tonewright.world.clock import Clock
from tonewright.world.land.grid import Land
from tonewright.world.noise import hashed, stream
from tonewright.world.sprites.habitats import sprite_kind
from tonewright.world.sprites.scatter import INSTANCE

_FLOCK = 3
_RADIUS = 16.0


class Flocks:
    def __init__(self, seed: int, birds: Birds, count: int, land: Land, loop: float) -> None:
        bird = np.arange(count)
        flock = bird // _FLOCK
        key = stream(seed, "birds")
        bearing, self._start, sense = hashed(key + np.arange(3)[:, None], flock, 0)
        self._lag, lane, random = hashed(key + np.arange(3)[:, None], bird, 1)

        self._rate = rate = Clock(0, loop).fitted(birds.speed / (2 * np.pi * _RADIUS))
        radius = birds.speed / (2 * np.pi * rate) if rate else _RADIUS  # a short loop tightens the circle
        self._turn = np.where(sense < 0.5, -1, 1)
        self._behind = self._turn * (bird % _FLOCK + 0.5 * self._lag) * 0.13
        spread = np.minimum(13 * np.sqrt(flock + 0.5), land.high[0] * 0.8)
        x, z = (spread * wave(2.4 * flock + bearing) for wave in (np.cos, np.sin))
        self._centre, self._reach = x + 1j * z, radius + min(3, radius) * (lane - 0.5)
        self._height = land.surface_at(x, z) / 2 + land.levels.max() * land.step / 2 + birds.height
        self._instances = np.zeros(count, INSTANCE)
        self._instances["kind"], self._instances["random"] = sprite_kind(SPRITE_NAMES.index("bird")), random
        self._instances["size"] = 1

    @property
    def period(self) -> float:
        """Seconds to wheel once round; any will do for birds that keep still."""
        return 1 / (self._rate or 1)

    def at(self, seconds: float) -> tuple[Array, Floats]:
        """An instance for each bird, and the direction (x, z) that it is heading in."""
        angle = 2 * np.pi * (self._start + self._turn * (self._rate * seconds)) - self._behind
        instances = self._instances.copy()
        outward = np.exp(1j * angle)
        position = instances["position"]
        position[:, ::2] = (self._centre + self._reach * outward)[:, None].view(float)
        position[:, 1] = self._height + 0.6 * np.sin(2 * angle + 6 * self._lag)
        return instances, (1j * outward * self._turn)[:, None].view(float)
