"""Where creatures are, as a function of time."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.things import Creatures, Thing
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.clock import Clock
from tonewright.world.noise import generator

_CLOSING_DISTANCE = 2.5  # metres; a path that ends this near its start goes round, and any other goes there and back
_GLANCE, _CRAWL = 0.02, 0.03  # seconds over which a pace is measured, and the least that counts, in metres a second
_RABBIT_SIZE = 0.7
_EPSILON_SECONDS = 2.0**-20  # so that a route of one point has a length to divide by
_MOST_SPEED_UP = 1.4  # the most that fitting a loop may speed a creature up; past that it walks only part of its path


def is_closed(thing: Thing) -> bool:
    return (
        len(thing.path) > 2
        and not thing.times
        and np.hypot(*np.subtract(thing.path[0], thing.path[-1])) < _CLOSING_DISTANCE
    )


def route_of(thing: Thing) -> tuple[Floats, Floats]:
    """Points in the world, and the time at each."""
    points = np.add(thing.path, (thing.x, thing.z))
    if thing.times:
        return points, np.array(thing.times)
    points = np.concatenate([points, points[:1] if is_closed(thing) else points[-2::-1]])
    if len(points) > 2:
        for _ in range(2):  # Chaikin's corner cutting
            cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], 1)
            points = np.concatenate([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return points, np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T)) / thing.speed


def _wanderers(creatures: Creatures, seed: int) -> list[Thing]:
    angles = np.linspace(0, 2 * np.pi, 13)
    things = []
    for bearing, far, turn, size, pace, start in generator(seed, "wanderers").random((creatures.wanderers, 6)):
        eight = (
            (np.sin(angles + 6 * start) + 0.5j * np.sin(2 * angles + 12 * start)) * np.exp(6j * turn) * (2 + 2 * size)
        )
        centre = creatures.range * np.sqrt(far) * np.exp(2j * np.pi * bearing)
        path = tuple(zip(eight.real.tolist(), eight.imag.tolist(), strict=True))
        things.append(
            Thing(kind="rabbit", size=_RABBIT_SIZE, x=centre.real, z=centre.imag, speed=0.7 + 0.8 * pace, path=path)
        )
    return things


@dataclass(frozen=True, eq=False)
class Routes:
    """Every mover's route laid end to end on one line of time, so that one interpolation moves them all."""

    sprites: Ints
    sizes: Floats
    lifts: Floats
    is_recorded: Mask
    starts: Floats  # the true time of its first point
    lengths: Floats  # seconds
    offsets: Floats  # of its first point on the line
    line: Floats
    points: Array  # x + z × i
    headings: Floats  # degrees from +z, at each point; where it waits, those that it last had

    def _on_line(self, clock: Clock, seconds: Floats) -> Floats:
        seconds, length, loop = np.asarray(seconds, float)[:, None], self.lengths, clock.loop
        along = np.where(self.is_recorded, seconds - self.starts, seconds % length)
        if loop:
            laps = np.maximum(np.rint(loop / length), 1)
            goes_round = ~self.is_recorded & (laps * length < loop * _MOST_SPEED_UP)
            there_and_back = (loop / 2 - np.abs(seconds % loop - loop / 2)) - np.where(self.is_recorded, self.starts, 0)
            along = np.where(goes_round, seconds * laps / loop % 1 * length, there_and_back)
        return np.asarray(self.offsets + np.minimum(np.maximum(along, 0), length - _EPSILON_SECONDS))

    def at(self, clock: Clock, seconds: Floats) -> Floats:
        """Each mover's position at each of `seconds`, as [moment, mover, (x, z)]."""
        return np.asarray(np.interp(self._on_line(clock, seconds), self.line, self.points))[..., None].view(float)

    def strides(self, clock: Clock) -> tuple[Floats, Floats, Mask]:
        """Each mover's position, the way that it faces, and whether it is on the move."""
        before, now, after = times = self._on_line(clock, clock.time + np.array([-_GLANCE, 0, _GLANCE]))
        last, here, ahead = np.interp(times, self.line, self.points)
        is_retracing = (after < now) & (now < before)  # as a loop too short for its path makes it do
        is_moving = np.maximum(np.abs(ahead - here), np.abs(here - last)) > _CRAWL * _GLANCE
        return (
            here[:, None].copy().view(float),
            np.interp(now, self.line, self.headings) + 180 * is_retracing,
            is_moving,
        )


def _headings(points: Floats) -> Floats:
    steps = np.diff(points, axis=0)
    moving = np.flatnonzero(np.hypot(*steps.T) > 1e-6)
    if not len(moving):
        return np.zeros(len(points))
    angles = np.unwrap(np.degrees(np.arctan2(*steps[moving].T)), period=360)
    held = angles[np.maximum(np.searchsorted(moving, np.arange(len(steps)), "right") - 1, 0)]
    return np.concatenate([held[:1], (held[:-1] + held[1:]) / 2, held[-1:]])


def routes(things: tuple[Thing, ...], creatures: Creatures, seed: int) -> Routes | None:
    movers = [*(thing for thing in things if thing.moves), *_wanderers(creatures, seed)]
    if not movers:
        return None
    points, times = zip(*map(route_of, movers), strict=True)
    lengths = np.array([np.ptp(each) + _EPSILON_SECONDS for each in times])
    offsets = np.cumsum(lengths + 1) - lengths
    return Routes(
        sprites=np.array([SPRITE_NAMES.index(each.kind) if each.is_sprite else -1 for each in movers]),
        sizes=np.array([each.size for each in movers]),
        lifts=np.array([each.height for each in movers]),
        is_recorded=np.array([bool(each.times) for each in movers]),
        starts=np.array([each[0] for each in times]),
        lengths=lengths,
        offsets=offsets,
        line=np.concatenate([each - each[0] + offset for each, offset in zip(times, offsets, strict=True)]),
        points=np.concatenate(points) @ (1, 1j),
        headings=np.concatenate([*map(_headings, points)]),
    )


@lru_cache(64)
def own_route(thing: Thing) -> Routes | None:
    return routes((thing,), Creatures(), 0)


def place_at(thing: Thing, clock: Clock) -> Floats:
    route = own_route(thing) if thing.moves else None
    return route.at(clock, np.array([clock.seconds]))[0, 0] if route else np.array([thing.x, thing.z])
