"""Where a view turns, and where a new thing can stand."""

from collections.abc import Callable

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE, Thing
from tonewright.world.arrays import Floats
from tonewright.world.land.grid import Land
from tonewright.world.land.picking import surface_hit
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.models import prop_extent

_SPRITE_RADIUS = 0.9  # metres
_ROUND = np.array([f(np.arange(16)[:, None] * np.pi / 8) for f in (np.cos, np.sin)])
_STEP_COST = 8  # metres that it is worth going, to avoid a metre's step or a shore
_TRIES, _GOLDEN_ANGLE = 400, 2.39996


def radius_of(project: Project, thing: Thing) -> float:
    return _SPRITE_RADIUS * thing.size if thing.is_sprite else prop_extent(project.models, thing)[0]


def pivot(project: Project, land: Land, target: Floats, forward: Floats) -> Floats | None:
    """What the middle of an orthographic view is on: the axis of a model or a prop, or else the ground."""
    hit = surface_hit(land, target, forward)
    found = [] if hit is None else [hit]
    for thing in (each for each in project.shown_things if each.is_solid and not each.hidden):
        (radius, height), foot = prop_extent(project.models, thing), np.array([thing.x, thing.z])
        passing = target + forward * ((foot - target[::2]) @ forward[::2]) / max(forward[::2] @ forward[::2], 1e-9)
        if np.hypot(*(passing[::2] - foot)) <= radius:
            above = passing[1] - land.surface_at(foot[:1], foot[1:])[0]
            if 0 <= above <= thing.height + height + radius:
                found.append(passing)
    return min(found, key=lambda point: point @ forward, default=None)


def room_finder(project: Project, land: Land) -> Callable[[Floats, Floats], Floats]:
    """A function of x and z, which gives how far each place is from the nearest placed thing that stands still."""
    standing = [thing for thing in project.things if not thing.moves and thing.kind != GLADE]
    middles, radii = Layout.of(project, land, standing).centres, [radius_of(project, thing) for thing in standing]

    def room_at(x: Floats, z: Floats) -> Floats:
        gaps = np.hypot(x[:, None] - middles[:, 0], z[:, None] - middles[:, 2]) - radii
        return np.asarray(gaps.min(1, initial=np.inf))

    return room_at


def nearest_site(project: Project, land: Land, wanted: Floats, radius: float, behind: Floats) -> list[float]:
    """The x and z of clear, dry and level land near `wanted`. Places `behind` it, being hidden, come last."""
    index = np.arange(_TRIES)
    away = (
        0.3 * max(radius, 2) * np.sqrt(index) * np.array([np.cos(index * _GOLDEN_ANGLE), np.sin(index * _GOLDEN_ANGLE)])
    )
    x, z = wanted[:, None] + away
    height, is_wet = land.footing_at(x, z)
    cost = np.hypot(*away) + np.maximum(behind @ away, 0) + 2 * np.abs(height - height[0])
    round_it, is_by_water = land.footing_at(x + radius * _ROUND[0], z + radius * _ROUND[1])
    cost += _STEP_COST * np.ptp(round_it, axis=0) + _STEP_COST * is_by_water.any(0)
    room = room_finder(project, land)(x, z)
    cost += 1e2 * (room < radius + 1) + 1e3 * is_wet + 1e4 * (room < radius) + 1e5 * ~land.contains(x, z)
    return [round(float(each[cost.argmin()]), 2) for each in (x, z)]
