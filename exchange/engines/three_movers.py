"""What moves in a three.js kit, as the tables that three/movers.js and three/actors.js play."""

import math

import numpy as np

from tonewright.exchange.engines.three_binary import Entry
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.world.animation.actors import Actors
from tonewright.world.arrays import Floats
from tonewright.world.land.grid import Land
from tonewright.world.life.birds import Flocks
from tonewright.world.life.routes import Routes
from tonewright.world.scene.build import Scene
from tonewright.world.sprites.habitats import sprite_kind

_FINEST_STEP, _MOST_STEPS = 0.01, 100_000  # metres between the places where the ground is measured, and how many
_LAP_STEPS, _GLANCE = 192, 1e-3  # and seconds


def _footing(routes: Routes, land: Land) -> tuple[Floats, Floats]:
    """Times on the line; and at each the ground's height, whether it is water, and whether it is within the land."""
    walked = np.cumsum(np.abs(np.diff(routes.points, prepend=routes.points[0])))
    steps = np.arange(0, walked[-1], max(walked[-1] / _MOST_STEPS, _FINEST_STEP))
    times = np.union1d(routes.line, np.interp(steps, walked, routes.line))
    points = np.asarray(np.interp(times, routes.line, routes.points))
    found = np.stack([*land.footing_at(points.real, points.imag), land.contains(points.real, points.imag)], 1)
    changes = np.r_[True, np.diff(found, axis=0).any(1), True]
    is_kept = changes[:-1] | changes[1:]
    return times[is_kept], found[is_kept]


def routes_entry(routes: Routes | None, land: Land | None) -> Entry | None:
    if routes is None:
        return None
    return {
        **{name: getattr(routes, name) for name in ("starts", "lengths", "offsets", "line")},
        "isRecorded": routes.is_recorded,
        "points": np.stack([routes.points.real, routes.points.imag, routes.headings], 1),
        "footing": land and _footing(routes, land),
    }


def creatures_entry(scene: Scene) -> Entry | None:
    if (routes := scene.routes) is None:
        return None
    return {
        "routes": routes_entry(routes, scene.world.land),
        "kinds": routes.sprites + sprite_kind(0),
        "sizes": routes.sizes,
        "lifts": routes.lifts,
        "flies": routes.sprites == SPRITE_NAMES.index("bird"),
        "radii": scene.atlas.table[routes.sprites, 0, 2] / SPRITE_TEXELS_PER_METRE / 2 * routes.sizes,
        "haveShadows": not scene.world.land.is_absent,
    }


def birds_entry(flocks: Flocks | None) -> Entry | None:
    """One lap, which takes them all as long: for each step and bird, its place and its heading."""
    if flocks is None:
        return None
    (spots, before), (_, after) = flocks.at(0), flocks.at(_GLANCE)
    turn = abs(np.angle(complex(*after[0]) / complex(*before[0])))
    seconds = 2 * math.pi * _GLANCE / turn if turn else 0.0
    steps = (flocks.at(seconds * step / _LAP_STEPS) for step in range(_LAP_STEPS + 1))
    lap = np.array([np.hstack([each["position"], headings]) for each, headings in steps], np.float32)
    return {"spots": spots, "seconds": seconds, "lap": lap}


def actors_entry(actors: Actors) -> Entry:
    return {
        **{name: getattr(actors, name) for name in ("rows", "owners", "anchors", "places", "lifts", "reaches")},
        "snapped": actors.snapped,
        "walkers": actors.walkers,
        "radii": actors.radii[actors.walkers],
        "routes": routes_entry(actors.routes, actors.land),
        "playback": vars(actors.playback),
        "carried": vars(actors.carried),
    }
