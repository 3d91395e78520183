"""Lights in the view: where a lamp lands, how far a light reaches, and where a spot points."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.schema import describe
from tonewright.projects.settings.things import LAMP, Thing
from tonewright.world.arrays import Floats, Mask
from tonewright.world.colour.daylight import compass
from tonewright.world.scene.arranging import Things, changed, snapped, standing_at
from tonewright.world.scene.lamps import light_height
from tonewright.world.scene.landing import landed
from tonewright.world.scene.layout import Layout
from tonewright.world.scene.raycast import UP, Ray, first_hit

LAMP_GAP = 0.4  # metres from a wall, a ceiling or a table; any nearer, and its light would only graze them
_LAMP_HEIGHT, _SPOT_HEIGHT = 1.5, 3.0  # above the ground or a floor
_LEVEL = 0.35  # a face whose normal rises more than this is not a wall
_OVERSHOOT = 1.5  # a light fades out at its reach, so that must be well past what it is aimed at


def _bearing(direction: Floats) -> float:
    return round(float(np.degrees(np.arctan2(direction[0], direction[2]))), 1) % 360


def set_down(layout: Layout, pieces: Layout, ray: Ray, among: Mask, grid: float = 0, lead: int = 0) -> Things | None:
    """As `landed`, except that a lone lamp keeps clear of the surface, and a spot faces away from a wall."""
    if [thing.kind for thing in pieces.things] != [LAMP]:
        return landed(layout, pieces, ray, among, grid, lead)
    if (hit := first_hit(layout, ray, among)) is None:
        return None
    lamp, point = pieces.things[0], hit.point.copy()
    is_spot = lamp.light_cone < 360
    if hit.thing is not None and hit.normal[1] < _LEVEL:
        if is_spot and hit.normal[1] > -_LEVEL:
            pieces = pieces.with_things([changed(lamp, turn=_bearing(hit.normal))])
        return standing_at(pieces, (point + hit.normal * LAMP_GAP)[None])
    point[::2] = snapped(point[::2], grid)
    is_ground = hit.thing is None or layout.is_floor[hit.thing]
    return standing_at(
        pieces, (point + UP * ((_SPOT_HEIGHT if is_spot else _LAMP_HEIGHT) if is_ground else LAMP_GAP))[None]
    )


def source_of(pieces: Layout, index: int) -> Floats:
    """Where a thing's light comes from."""
    thing = pieces.things[index]
    return np.asarray(pieces.origins[index] + UP * (light_height(thing, pieces.project.models) - thing.height))


def cone_rim(thing: Thing, source: Floats, floor: float, circle: Floats) -> Floats:
    """Where the edge of a spot's beam ends, at its reach or on a level floor."""
    axis, across = np.array(compass(thing.turn, -thing.light_pitch)), np.array(compass(thing.turn + 90))
    half = np.radians(thing.light_cone / 2)
    edges = axis * np.cos(half) + circle @ (across, np.cross(axis, across)) * np.sin(half)
    drop = source[1] - floor if source[1] > floor else np.inf
    return np.asarray(source + edges * np.minimum(drop / np.maximum(-edges[:, 1:2], 1e-6), thing.light))


@dataclass(frozen=True, eq=False)
class Beam:
    """A spot's axis, from its source to what it falls on."""

    thing: Thing
    source: Floats
    target: Floats
    layout: Layout
    among: Mask  # what it can fall on

    @classmethod
    def of(cls, layout: Layout, index: int) -> "Beam | None":
        """None unless the thing has a spot that can be aimed. A walker's follows its path."""
        thing = layout.things[index]
        if not thing.light or thing.light_cone >= 360 or thing.moves:
            return None
        source, axis = source_of(layout, index), np.array(compass(thing.turn, -thing.light_pitch))
        among = layout.is_shown.copy()
        among[index] = False
        hit = first_hit(layout, Ray(source + axis * LAMP_GAP, axis), among)  # from beyond the lantern round it
        length = min(float(np.linalg.norm(hit.point - source)), thing.light) if hit else thing.light
        return cls(thing, source, source + axis * length, layout, among)

    def aimed(self, ray: Ray) -> Thing | None:
        """At what a line of sight meets. Its reach grows if it would fall short."""
        if (hit := first_hit(self.layout, ray, self.among)) is None:
            return None
        way = hit.point - self.source
        pitch = round(float(np.degrees(np.arctan2(-way[1], np.hypot(*way[::2])))), 1)
        needed = min(round(_OVERSHOOT * float(np.linalg.norm(way)), 1), describe(("light",), Thing).high or 0)
        return changed(self.thing, turn=_bearing(way), light_pitch=pitch, light=max(self.thing.light, needed))
