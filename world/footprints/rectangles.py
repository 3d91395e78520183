"""The footprints of placed models and props, as turned rectangles on the ground."""

from collections.abc import Sequence
from functools import cache
from weakref import WeakKeyDictionary

import numpy as np

from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Array, Floats, spread
from tonewright.world.assets.model import Model
from tonewright.world.footprints.shapes import SLICES, Shape, frames_for
from tonewright.world.scene.models import Catalogue
from tonewright.world.scene.props import prop_shape, variant_of
from tonewright.world.scene.transforms import matrices_of

# `axis` is the direction of the first of its `halves`. `height` is its thing's top, and `owner` its place in the list.
RECTANGLE = np.dtype([("middle", "f4", 2), ("axis", "f4", 2), ("halves", "f4", 2), ("height", "f4"), ("owner", "i4")])
_NEAR_GROUND = (-0.15, 1.0)  # metres
_CELL, _MOST_CELLS = 0.3, 256  # metres at most, and to a side
_TILTS = 8  # steps from upright to 45° or so; a tipped thing has the plan of the nearest
_THINNEST = 0.01  # metres
_SHAPES = WeakKeyDictionary[Model, Shape]()


@cache
def _prop_shape(kind: str, variant: int) -> Shape:
    vertices = prop_shape(kind, variant)
    solid = vertices["position"][vertices["leaf"][:, 2] == 0]  # grass grows under a willow's strands
    return Shape(solid, np.arange(len(solid)).reshape(-1, 3))


def _shape_of(thing: Thing, catalogue: Catalogue) -> Shape:
    if thing.kind != "model":
        return _prop_shape(thing.kind, variant_of(thing))
    if (model := catalogue.models[catalogue.numbers[thing.model]]) not in _SHAPES:
        _SHAPES[model] = Shape(model.vertices["position"], model.triangles)
    return _SHAPES[model]


def footprints_of(things: Sequence[Thing], catalogue: Catalogue, as_if_landed: bool = False) -> Array:
    """Of models and props. One that is well above the ground or under it has none, unless taken `as_if_landed`."""
    if not things:
        return np.empty(0, RECTANGLE)
    shapes = [_shape_of(thing, catalogue) for thing in things]
    entries = np.array([catalogue.numbers[t.model] if t.kind == "model" else -1 for t in things])
    matrices = matrices_of(things) * np.append(catalogue.scales, 1)[entries, None, None]
    offsets = [shape.middle for shape in shapes] - np.vstack([catalogue.anchors, np.zeros(3)])[entries]
    middles = np.einsum("ni,nij->nj", offsets, matrices) + [(t.x, t.height, t.z) for t in things]

    ups = np.rint(matrices[..., 1] / np.abs(matrices[..., 1]).max(1, keepdims=True) * _TILTS)
    frames = frames_for(ups)
    halves, axes = np.einsum("nij,nj->ni", np.abs(frames), [shape.half for shape in shapes]), frames @ matrices
    sides = 2 * halves[:, ::2] * np.linalg.norm(axes[:, ::2, ::2], axis=2)
    cells = np.minimum(2 ** np.ceil(np.log2(np.maximum(sides / _CELL, 1))), _MOST_CELLS)
    tall = np.maximum(halves[:, 1] * axes[:, 1, 1], 1e-6)
    ground = np.clip(0, middles[:, 1] - tall, middles[:, 1] + tall) if as_if_landed else np.zeros(len(things))
    low, high = ((ground + np.array(_NEAR_GROUND)[:, None] - middles[:, 1]) / tall + 1) / 2 * SLICES
    slices = np.stack([np.floor(low).clip(-1, SLICES + 1), (np.ceil(high / 2) * 2).clip(-2, SLICES + 2)], 1)
    keys = np.hstack([ups, cells, slices]).astype(int).tolist()
    plans = [shape.plan(*key) for shape, key in zip(shapes, keys, strict=True)]

    corners, (owners, _) = np.concatenate(plans), spread(np.array([len(plan) for plan in plans]))
    flat, leans = axes[owners][:, ::2, ::2], axes[:, 1, ::2] * ((ground - middles[:, 1]) / axes[:, 1, 1])[:, None]
    first, second = (((corners[:, 1] - corners[:, 0]) / 2)[..., None] * flat @ (1, 1j)).T
    axis = np.exp(1j * np.angle(flat[:, 0] @ (1, 1j)))
    second = second / axis  # a stretch can leave it askew
    found = np.empty(len(owners), RECTANGLE)
    found["middle"] = (middles[:, ::2] + leans)[owners] + np.einsum("ni,nij->nj", corners.mean(1), flat)
    found["axis"], found["height"], found["owner"] = axis[:, None].view(float), (middles[:, 1] + tall)[owners], owners
    found["halves"] = np.maximum(np.stack([abs(first) + abs(second.real), abs(second.imag)], 1), _THINNEST)
    return np.asarray(found[np.array([shape.half.any() for shape in shapes])[owners]])


def reaches(rectangles: Array) -> Floats:
    """Half of each one's extent in x and in z."""
    axis, halves = np.abs(rectangles["axis"]), rectangles["halves"]
    return np.asarray(axis * halves[:, :1] + axis[:, ::-1] * halves[:, 1:])


def along_sides(rectangles: Array, x: Floats, z: Floats) -> tuple[Floats, Floats]:
    """Places, each in its own rectangle's axes and from its middle."""
    (cos, sin), x, z = rectangles["axis"].T, x - rectangles["middle"][:, 0], z - rectangles["middle"][:, 1]
    return x * cos + z * sin, z * cos - x * sin


def distances(rectangles: Array, x: Floats, z: Floats) -> Floats:
    """From each to its own place; 0 inside."""
    along, across = (
        np.maximum(np.abs(place) - half, 0)
        for place, half in zip(along_sides(rectangles, x, z), rectangles["halves"].T, strict=True)
    )
    return np.asarray(np.sqrt(along * along + across * across))
