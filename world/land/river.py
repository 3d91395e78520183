"""The river's course."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.land import River
from tonewright.world.arrays import Floats, Ints
from tonewright.world.noise import generator, stream, value_noise

_SEGMENT = 3.0  # metres of polyline
_REACH = 6  # segments searched up and down stream of a point
_FALL_SPACING = 25.0


@dataclass(frozen=True)
class Course:
    """Where each corner lies in relation to the river."""

    distance: Floats
    inland: Floats  # signed distance, positive on the bank that faces the default camera
    along: Floats
    flow: Floats
    falls_ahead: Ints


def trace_course(seed: int, river: River, x: Floats, z: Floats) -> Course:
    random = generator(seed, "river")
    # It runs near the middle and toward the default camera, so that it is in view and its falls show their faces.
    mirrored = random.random() < 0.5
    heading = np.radians(random.uniform(-8, 24))
    down = np.array([np.cos(heading), np.sin(heading)])
    side = np.array([np.sin(heading), -np.cos(heading)])
    if mirrored:
        down, side = down[::-1], side[::-1]
    along, across = x * down[0] + z * down[1], x * side[0] + z * side[1]

    knots = np.arange(np.floor(along.min()) - _SEGMENT * _REACH, along.max() + _SEGMENT * _REACH + 1)
    wander = value_noise(stream(seed, "meander"), knots / 30, np.zeros_like(knots)) - 0.5
    bends = np.sin(knots / random.uniform(7.5, 9.5) + random.uniform(0, 2 * np.pi) + 2 * wander)
    offsets = river.meander * (10 * bends + 10 * wander) - 2

    nearest = np.full(x.shape, np.inf)
    station = along.copy()
    start = np.interp(along - _REACH * _SEGMENT, knots, offsets) - across
    for index in range(-_REACH, _REACH):
        end = np.interp(along + (index + 1) * _SEGMENT, knots, offsets) - across
        rise = end - start
        t = np.clip(-(index * _SEGMENT**2 + start * rise) / (_SEGMENT**2 + rise**2), 0, 1)
        distance = np.hypot((index + t) * _SEGMENT, start + t * rise)
        station = np.where(distance < nearest, along + (index + t) * _SEGMENT, station)
        nearest = np.minimum(distance, nearest)
        start = end

    slope = np.interp(station, knots, np.gradient(offsets))[..., None]
    falls = (np.arange(river.falls) - (river.falls - 1) / 2) * _FALL_SPACING + random.uniform(-6, 2)
    return Course(
        distance=nearest,
        inland=nearest * np.sign(across - np.interp(along, knots, offsets)),
        along=along,
        flow=(down + slope * side) / np.hypot(1, slope),
        falls_ahead=river.falls - np.searchsorted(falls, station),
    )
