"""Lamps as flat discs, for prints and the flat renderer. shaders/lib/pools.glsl is the twin."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.things import Creatures, Thing
from tonewright.world.arrays import Floats, Ints, Mask, smoothstep
from tonewright.world.clock import Clock
from tonewright.world.colour.lamplight import LAMP_LEVELS
from tonewright.world.life.routes import Routes, routes

MAX_POOLS = 16
POOL_GAIN, POOL_SHOULDER = 0.95, 2.3
SOLID_GLOW = (0.45, 0.85)  # the light and focus that buildings keep in a print, or night would swallow them
_ON_LEVEL_GROUND = 3.8  # about the level that a lamp gives at its foot
_FIRE_FLICKER = 0.03
_WALKER_GLOW = 26.0  # metres
_FOCUS_REACH = 2.0  # times a light's radius, so that its dots are crisp to the rim


@dataclass(frozen=True, eq=False)
class Pools:
    rows: Floats  # for each: x, z, the radius of its light, that of its focus, and its tint or -1 if it is off
    flicker: Floats  # by what share its light swells
    carried: Ints  # those that move, in the order of `routes`
    routes: Routes | None
    is_on_model: Mask  # for each that moves

    @classmethod
    def of(cls, carriers: tuple[tuple[int, Thing], ...], hour: float, tints: dict[str, int]) -> "Pools":
        things = tuple(thing for _, thing in carriers)
        rows = [
            (
                *(t.x, t.z, t.light),
                _WALKER_GLOW if t.kind == "walker" else _FOCUS_REACH * t.light,
                tints.get(t.light_colour, -1) if t.shines_at(hour) else -1,
            )
            for t in things
        ]
        flicker = np.array([_FIRE_FLICKER if thing.kind == "campfire" else 0.0 for thing in things])
        carried = np.flatnonzero([thing.moves for thing in things])
        return cls(
            rows=np.reshape(rows, (-1, 5)),
            flicker=flicker,
            carried=carried,
            routes=routes(things, Creatures(), 0) if len(carried) else None,
            is_on_model=np.array([thing.kind == "model" for thing in things if thing.moves], bool),
        )

    def at(self, clock: Clock, target: tuple[float, float], models_move: bool = True) -> Floats:
        """The rows of those nearest a place, as they are now."""
        if not len(self.rows):
            return self.rows
        rows = self.rows.copy()
        rows[:, 2] *= 1 + self.flicker * np.sin(2 * math.pi * clock.fitted(1.7) * clock.stepped(7) + rows[:, 0])
        if self.routes:
            moves = ~self.is_on_model | models_move
            rows[self.carried[moves], :2] = self.routes.at(clock, np.array([clock.seconds]))[0][moves]
        distances = np.hypot(rows[:, 0] - target[0], rows[:, 1] - target[1])
        return np.asarray(rows[distances.argsort(kind="stable")[:MAX_POOLS]])


def pool_exposure(grey: Floats, light: Floats, day: float) -> Floats:
    """What a lamp adds to a print's exposure. Pale ground gains least, which leaves paper for the flame."""
    return (1 - day) * light * POOL_GAIN / (1 + POOL_SHOULDER * grey)


def glow_at(lights: Floats, x: Floats, z: Floats) -> tuple[Floats, Floats]:
    """Light and focus, each from 0 to 1."""
    light = focus = np.zeros(np.broadcast_shapes(x.shape, z.shape))
    for lamp_x, lamp_z, radius, reach, _ in lights:
        distance = np.hypot(x - lamp_x, z - lamp_z)
        light, focus = (
            np.maximum(light, 1 - distance / max(radius, 1e-3)),
            np.maximum(focus, 1 - smoothstep(0.3 * reach, reach, distance)),
        )
    return light, focus


def levels_at(lights: Floats, x: Floats, z: Floats) -> Ints:
    """Of lamplight, from 0 for none."""
    return np.asarray(np.ceil(glow_at(lights, x, z)[0] * _ON_LEVEL_GROUND - 0.25).clip(0, LAMP_LEVELS), int)
