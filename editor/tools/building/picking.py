"""Finds the things at a point of the view, or within a box."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF

from tonewright.editor.tools.base import ViewMapping
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Creatures
from tonewright.world.arrays import Floats, Ints
from tonewright.world.clock import Clock
from tonewright.world.life.routes import routes
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import boxes_crossed, thing_hit

MARKER_RADIUS = 9  # pixels
_SLACK = 3  # pixels added around a sprite, so that the smallest can be clicked
_FOOT = 0.93  # how far down its card a sprite meets the ground


def as_seen(project: Project, layout: Layout, mapping: ViewMapping) -> Layout:
    return layout.at(Clock(mapping.framing.shot.time, project.time.loop), project.creatures.rate)


def feet_of(project: Project, layout: Layout, indices: Ints, mapping: ViewMapping) -> Floats:
    """Where they are now: a creature is somewhere along its path. For models, the layout must be `as_seen`."""
    feet, moves = layout.origins[indices], layout.rows["moves"][indices] & layout.rows["is_sprite"][indices]
    if moving := routes(tuple(layout.things[index] for index in indices[moves].tolist()), Creatures(), 0):
        clock = Clock(mapping.framing.shot.time, project.time.loop)
        x, z = moving.at(clock, np.array([clock.stepped(project.creatures.rate)]))[0].T
        feet[moves] = np.stack([x, layout.land.surface_at(x, z) + layout.rows["lift"][indices[moves]], z], 1)
    return feet


def cards_of(layout: Layout, indices: Ints, feet: Floats, mapping: ViewMapping) -> Floats:
    """The left, top, width and height of some sprites, in the widget."""
    metres = np.where(mapping.is_ahead(feet), mapping.metres_per_pixel(feet), np.inf)
    size = layout.rows["size"][indices, :2] / metres[:, None]
    return np.hstack([mapping.places(feet) - size * (0.5, _FOOT), size])


def _lamp_at(layout: Layout, mapping: ViewMapping, place: Floats) -> int | None:
    lamps = np.flatnonzero(layout.rows["is_lamp"] & layout.is_free)
    points = layout.origins[lamps]
    distances = np.where(mapping.is_ahead(points), np.hypot(*(mapping.places(points) - place).T), np.inf)
    return int(lamps[distances.argmin()]) if distances.min(initial=np.inf) <= MARKER_RADIUS else None


def thing_under(project: Project, layout: Layout, mapping: ViewMapping, position: QPointF) -> int | None:
    """A lamp's marker, or else what is seen there. A locked model is not picked, and still hides what is behind it."""
    if not project.show_things:
        return None
    layout = as_seen(project, layout, mapping)
    place, ray, rows = np.array([position.x(), position.y()]), mapping.ray(position), layout.rows
    if (lamp := _lamp_at(layout, mapping, place)) is not None:
        return lamp
    hit = thing_hit(layout, ray)
    sprites = np.flatnonzero(rows["is_sprite"] & layout.is_free)
    feet = feet_of(project, layout, sprites, mapping)
    cards = cards_of(layout, sprites, feet, mapping)
    offsets = np.abs(place - cards[:, :2] - cards[:, 2:] / 2)
    is_near = (offsets <= cards[:, 2:] / 2 + _SLACK).all(1) & (cards[:, 2] > 0)
    if hit:  # a card stands upright, so depth is compared along the ground
        is_near &= (feet - hit.point) @ (ray.direction * (1, 0, 1)) <= rows["size"][sprites, 0] / 2
    if is_near.any():
        return int(sprites[is_near][np.hypot(*offsets[is_near].T).argmin()])
    if hit and hit.thing is not None:
        return hit.thing if layout.is_free[hit.thing] else None
    glades = boxes_crossed(layout, ray, layout.is_free & ~(rows["is_sprite"] | rows["is_solid"] | rows["is_lamp"]))[0]
    return int(glades[0]) if len(glades) else None


def things_within(project: Project, layout: Layout, mapping: ViewMapping, box: QRectF) -> Ints:
    """Those whose middles are in it, seen or not."""
    layout = as_seen(project, layout, mapping)
    indices = np.flatnonzero(layout.is_free & project.show_things)
    middles = feet_of(project, layout, indices, mapping) + layout.rows["middle"][indices]
    x, y = mapping.places(middles).T
    is_inside = (box.left() <= x) & (x <= box.right()) & (box.top() <= y) & (y <= box.bottom())
    return np.asarray(indices[is_inside & mapping.is_ahead(middles)])


def group_of(layout: Layout, index: int) -> list[int]:
    """The free things of its group, with itself last."""
    group = layout.things[index].group
    others = [each for each, thing in enumerate(layout.things) if thing.group == group] if group else []
    return [*(each for each in others if each != index and layout.is_free[each]), index]
