"""Finds the triangle that a ray meets first: spheres, then boxes, then the triangles of the few things left."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.things import Thing
from tonewright.world.animation.sighting import posed_points
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.assets.model import NO_TEXTURE, Model, _wrapped
from tonewright.world.land.grid import Land
from tonewright.world.land.picking import surface_hit
from tonewright.world.scene.layout import Layout, shape_of
from tonewright.world.scene.models import shown_model

UP = np.array([0.0, 1.0, 0.0])
_SLACK = 1e-4  # metres round a box, so that a flat one has a thickness
_SUNK = 0.03  # metres by which a face may lie behind the land and still count, since the land is found in steps


@dataclass(frozen=True, eq=False)
class Ray:
    point: Floats
    direction: Floats  # of unit length
    start: float = 0  # an orthographic line of sight starts at minus infinity

    def at(self, distance: float) -> Floats:
        return self.point + distance * self.direction


@dataclass(frozen=True, eq=False)
class Hit:
    point: Floats
    normal: Floats  # on the ray's side
    distance: float
    thing: int | None = None  # its index; None for the land
    triangle: int = 0  # of a model, an index into the triangles of its `shown_model`
    shares: Floats | None = None  # of that triangle's three corners


def boxes_crossed(layout: Layout, ray: Ray, among: Mask) -> tuple[Ints, Floats]:
    """Those of the things whose boxes the ray passes through, nearest first, and how far along it enters each."""
    offsets = layout.centres - ray.point
    misses = np.einsum("ij,ij->i", offsets, offsets) - (offsets @ ray.direction) ** 2
    near = np.flatnonzero(among & (misses <= (layout.radii + _SLACK) ** 2))
    rows = layout.rows[near]
    inverses = np.linalg.inv(rows["matrix"])
    points, directions = (ray.point - rows["origin"])[:, None] @ inverses, (ray.direction @ inverses)[:, None]
    boxes = rows["box"] + np.array([[-_SLACK], [_SLACK]])
    crossings = (boxes - points) / np.where(directions == 0, 1e-30, directions)
    entries, exits = crossings.min(1).max(1), crossings.max(1).min(1)
    crossed = np.flatnonzero((entries <= exits) & (exits >= ray.start))
    crossed = crossed[entries[crossed].argsort(kind="stable")]
    return near[crossed], entries[crossed]


def _triangles_crossed(
    positions: Floats, triangles: Ints, point: Floats, direction: Floats
) -> tuple[Ints, Floats, Floats, Mask]:
    """Their indices, the weights of their corners, the distances, and whether each is met from the front."""
    across = np.cross(direction, np.eye(3)[np.abs(direction).argmin()])
    axes = np.stack([across, np.cross(across, direction), direction / (direction @ direction)], 1)
    seen = positions @ axes - point @ axes  # as from the ray, which passes through x = y = 0
    x, y = seen[:, 0], seen[:, 1]
    sides = np.packbits(np.stack([x < 0, x > 0, y < 0, y > 0], 1), axis=1)[:, 0][triangles]
    near = np.flatnonzero((sides[:, 0] & sides[:, 1] & sides[:, 2]) == 0)
    corners = seen[triangles[near]]
    following, last = corners[:, (1, 2, 0)], corners[:, (2, 0, 1)]
    weights = following[..., 0] * last[..., 1] - following[..., 1] * last[..., 0]
    areas = weights.sum(1)
    is_inside = (weights * areas[:, None] >= 0).all(1) & (areas != 0)
    weights = weights[is_inside] / areas[is_inside, None]
    return near[is_inside], weights, (weights * corners[is_inside, :, 2]).sum(1), areas[is_inside] > 0


def _is_opaque(model: Model, triangles: Ints, weights: Floats) -> Mask:
    corners, side = model.vertices["uv"][model.triangles[triangles]], model.textures.shape[1]
    (layer, wraps), places = corners[:, 0, 2:].T, (corners[..., :2] * weights[..., None]).sum(1)
    column, row = np.minimum(_wrapped(places, np.stack(np.divmod(wraps, 3), 1)) * side, side - 1).astype(int).T
    return np.asarray((layer == NO_TEXTURE) | (model.textures[layer.astype(int), row, column, 3] >= 128))


def mesh_of(layout: Layout, thing: Thing) -> tuple[Floats, Ints, float, Floats, Model | None]:
    """A solid thing's positions, its triangles, their metres to a unit, the point that it is placed by, its model."""
    if thing.kind == "model":
        model, scale, anchor = shown_model(layout.project.models[thing.model])
        return model.vertices["position"], model.triangles, scale, anchor, model
    positions = shape_of(thing)["position"]
    return positions, np.arange(len(positions)).reshape(-1, 3), 1, np.zeros(3), None


def _hit_on(layout: Layout, index: int, ray: Ray) -> Hit | None:
    positions, triangles, scale, anchor, model = mesh_of(layout, thing := layout.things[index])
    if layout.clock and thing.is_actor:
        posed = posed_points(layout.project.models, thing, layout.clock, bool(layout.rows["is_walking"][index]))
        positions = positions if posed is None else posed
    matrix = layout.rows["matrix"][index] * scale
    inverse = np.linalg.inv(matrix)
    crossed, weights, distances, is_front = _triangles_crossed(
        positions, triangles, (ray.point - layout.origins[index]) @ inverse + anchor, ray.direction @ inverse
    )
    is_drawn = distances >= ray.start
    if model and len(crossed):
        is_drawn &= (is_front | (crossed < model.two_sided)) & _is_opaque(model, crossed, weights)
    if not is_drawn.any():
        return None
    first = np.where(is_drawn, distances, np.inf).argmin()
    a, b, c = positions[triangles[crossed[first]]] @ matrix
    normal, distance = np.cross(b - a, c - a), float(distances[first])
    normal /= max(float(np.linalg.norm(normal)), 1e-30) * (1 if is_front[first] else -1)
    return Hit(ray.at(distance), normal, distance, index, int(crossed[first]), weights[first])


def thing_hit(layout: Layout, ray: Ray, among: Mask | None = None) -> Hit | None:
    """On the first model or prop. As in the picture, cut-outs and the backs of one-sided faces let the ray through."""
    solid = layout.rows["is_solid"] & layout.is_shown
    indices, entries = boxes_crossed(layout, ray, solid if among is None else solid & among)
    best = None
    for index, entry in zip(indices.tolist(), entries.tolist(), strict=True):
        if best and best.distance < entry:
            break
        if (hit := _hit_on(layout, index, ray)) and (best is None or hit.distance < best.distance):
            best = hit
    return best


def land_hit(land: Land, ray: Ray) -> Hit | None:
    point = surface_hit(land, ray.point, ray.direction, ray.start == 0)
    return None if point is None else Hit(point, UP, float((point - ray.point) @ ray.direction))


def first_hit(layout: Layout, ray: Ray, among: Mask | None = None) -> Hit | None:
    """On a model, a prop or the land. Where there is no land, the plane that stands for it hides nothing."""
    thing = thing_hit(layout, ray, among)
    if thing and layout.land.is_absent:
        return thing
    land = land_hit(layout.land, ray)
    return thing if thing and (land is None or thing.distance <= land.distance + _SUNK) else land
