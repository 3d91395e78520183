"""Flocks that wheel over the land, as a function of time."""

import numpy as np

from tonewright.projects.settings.life import SPRITE_NAMES, Birds
from tonewright.world.arrays import Array, Floats
from tonewright.world.clock import Clock
from tonewright.world.habitats import sprite_kind
from tonewright.world.land import Land
from tonewright.world.noise import hashed, stream
from tonewright.world.scatter import INSTANCE

_FLOCK = 3
_RADIUS = 16.0


def flying_birds(seed: int, birds: Birds, count: int, land: Land, clock: Clock) -> tuple[Array, Floats]:
    """Instances for `count` birds, and the direction (x, z) that each is heading in."""
    bird = np.arange(count)
    flock, key = bird // _FLOCK, stream(seed, "birds")
    bearing, start, sense = hashed(key + np.arange(3)[:, None], flock, 0)
    lag, lane, quirk = hashed(key + np.arange(3)[:, None], bird, 1)

    rate = clock.fitted(birds.speed / (2 * np.pi * _RADIUS))
    radius = birds.speed / (2 * np.pi * rate) if rate else _RADIUS  # a short loop tightens the circle
    turn = np.where(sense < 0.5, -1, 1)
    angle = 2 * np.pi * (start + turn * rate * clock.seconds) - turn * (bird % _FLOCK + 0.5 * lag) * 0.13
    spread = np.minimum(13 * np.sqrt(flock + 0.5), land.high[0] * 0.8)
    centre_x, centre_z = (spread * wave(2.4 * flock + bearing) for wave in (np.cos, np.sin))
    reach = radius + min(3, radius) * (lane - 0.5)
    height = land.surface_at(centre_x, centre_z) / 2 + land.levels.max() * land.step / 2 + birds.height

    instances = np.zeros(count, INSTANCE)
    x, z = centre_x + reach * np.cos(angle), centre_z + reach * np.sin(angle)
    instances["position"] = np.stack([x, height + 0.6 * np.sin(2 * angle + 6 * lag), z], 1)
    instances["kind"], instances["quirk"] = sprite_kind(SPRITE_NAMES.index("bird")), quirk
    instances["size"] = 1
    return instances, np.stack([-np.sin(angle), np.cos(angle)], 1) * turn[:, None]
