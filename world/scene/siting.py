"""Where a view turns, and where a new thing can stand."""

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE, Thing
from tonewright.world.arrays import Floats, Mask
from tonewright.world.land.grid import Land
from tonewright.world.land.picking import surface_hit
from tonewright.world.scene.models import prop_extent

_SPRITE_RADIUS = 0.9  # metres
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


def is_clear(project: Project, x: Floats, z: Floats, radius: float) -> Mask:
    """Of every placed thing that stands still."""
    standing = [thing for thing in project.things if not thing.moves and thing.kind != GLADE]
    rows = np.reshape([(thing.x, thing.z, radius_of(project, thing)) for thing in standing], (-1, 3))
    return np.asarray((np.hypot(x[:, None] - rows[:, 0], z[:, None] - rows[:, 1]) >= rows[:, 2] + radius).all(1))


def nearest_site(project: Project, land: Land, wanted: Floats, radius: float, behind: Floats) -> list[float]:
    """The x and z of clear, dry and level land near `wanted`. Places `behind` it, being hidden, come last."""
    index = np.arange(_TRIES)
    away = (
        0.3 * max(radius, 2) * np.sqrt(index) * np.array([np.cos(index * _GOLDEN_ANGLE), np.sin(index * _GOLDEN_ANGLE)])
    )
    x, z = wanted[:, None] + away
    height, is_wet = land.footing_at(x, z)
    cost = np.hypot(*away) + np.maximum(behind @ away, 0) + 2 * np.abs(height - height[0])
    cost += 1e3 * is_wet + 1e4 * ~is_clear(project, x, z, radius) + 1e5 * ~land.contains(x, z)
    return [round(float(each[cost.argmin()]), 2) for each in (x, z)]
