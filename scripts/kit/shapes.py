"""Solids and flat patches, each in one paint, that add up to shapes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

Span = tuple[float, float]
Outline = Sequence[tuple[float, float]]
LAYER = 0.008  # metres between a patch and what it lies on


@dataclass(frozen=True, order=True)
class Paint:
    """`paint + 1` is a tone lighter, and `paint - 1` a tone darker."""

    name: str
    colour: str
    glow: str = ""  # light of its own, which adds to its colour
    tone: int = 0

    def __add__(self, tones: int) -> "Paint":
        return replace(self, tone=self.tone + tones)

    def __sub__(self, tones: int) -> "Paint":
        return self + -tones

    def glowing(self, name: str, glow: str) -> "Paint":
        """Another light, in the same swatch."""
        return replace(self, name=name, glow=glow)


@dataclass(frozen=True)
class Surface:
    paint: Paint
    points: NDArray[np.float64]
    triangles: NDArray[np.int64]


@dataclass(frozen=True)
class Shape:
    """Angles are in degrees, anticlockwise as seen from the axis's positive end."""

    surfaces: tuple[Surface, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.surfaces + other.surfaces)

    def _mapped(self, matrix: ArrayLike, offset: ArrayLike = 0) -> "Shape":
        return Shape(
            tuple(replace(each, points=each.points @ np.asarray(matrix) + np.asarray(offset)) for each in self.surfaces)
        )

    def _about(self, axis: int, degrees: float) -> "Shape":
        first, second, radians = (axis + 1) % 3, (axis + 2) % 3, np.radians(degrees)
        matrix = np.eye(3)
        matrix[first, first] = matrix[second, second] = np.cos(radians)
        matrix[first, second], matrix[second, first] = np.sin(radians), -np.sin(radians)
        return self._mapped(matrix)

    def at(self, x: float = 0, y: float = 0, z: float = 0) -> "Shape":
        return self._mapped(np.eye(3), (x, y, z))

    def scaled(self, x: float, y: float, z: float) -> "Shape":
        return self._mapped(np.diag((x, y, z)))

    def tilted(self, degrees: float) -> "Shape":
        return self._about(0, degrees)

    def turned(self, degrees: float) -> "Shape":
        return self._about(1, degrees)

    def rolled(self, degrees: float) -> "Shape":
        return self._about(2, degrees)

    def around(self, count: int) -> "Shape":
        """Copies, evenly turned about the upright."""
        return joined(self.turned(360 * step / count) for step in range(count))


@dataclass(frozen=True)
class Hinged:
    """A part that is modelled about its pivot, so that turning its node turns it properly."""

    shape: Shape
    pivot: tuple[float, float, float]


Piece = dict[str, Shape | Hinged]  # by the names of its parts


def joined(shapes: Iterable[Shape]) -> Shape:
    return Shape(tuple(surface for shape in shapes for surface in shape.surfaces))


def centred(length: float, middle: float = 0) -> Span:
    return middle - length / 2, middle + length / 2


def _fan(count: int) -> NDArray[np.int64]:
    return np.array([(0, corner, corner + 1) for corner in range(1, count - 1)])


def loft(paint: Paint, rings: ArrayLike) -> Shape:
    """A closed solid through convex rings, which have the same number of points."""
    stack = np.asarray(rings, float)
    points, count = stack.reshape(-1, 3), stack.shape[1]
    here = np.arange(len(points) - count)
    beside = here - here % count + (here + 1) % count
    sides = np.stack([here, beside, beside + count, here, beside + count, here + count], 1).reshape(-1, 3)
    triangles = np.vstack([_fan(count)[:, ::-1], sides, _fan(count) + len(here)])
    is_inside_out = np.linalg.det((points - points.mean(0))[triangles]).sum() < 0
    return Shape((Surface(paint, points, triangles[:, ::-1] if is_inside_out else triangles),))


def rectangle(x: Span, y: Span) -> Outline:
    return [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]


def clipped(x: Span, y: Span, cuts: Sequence[float]) -> Outline:
    """A rectangle with each corner cut off by so much, anticlockwise from the lower left."""
    (left, right), (low, high), (a, b, c, d) = x, y, cuts
    corners = [(left, low + a), (left + a, low), (right - b, low), (right, low + b)]
    return list(dict.fromkeys([*corners, (right, high - c), (right - c, high), (left + d, high), (left, high - d)]))


def circle(radius: float, sides: int = 8) -> Outline:
    """`radius` is to the middle of a side, and one side is level."""
    angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
    reach = radius / np.cos(np.pi / sides)
    return [(reach * np.sin(angle), -reach * np.cos(angle)) for angle in angles]


def arched(width: float, y: Span) -> Outline:
    """A doorway's outline, with a round head."""
    radius = width / 2
    head = [(radius * np.cos(angle), y[1] - radius + radius * np.sin(angle)) for angle in np.linspace(0, np.pi, 7)]
    return [(-radius, y[0]), (radius, y[0]), *head]


def prism(paint: Paint, outline: Outline, z: Span) -> Shape:
    return loft(paint, [[(x, y, depth) for x, y in outline] for depth in z])


def slab(paint: Paint, plan: Outline, y: Span) -> Shape:
    return loft(paint, [[(x, height, z) for x, z in plan] for height in y])


def box(paint: Paint, x: Span, y: Span, z: Span) -> Shape:
    return prism(paint, rectangle(x, y), z)


def post(paint: Paint, width: float, y: Span) -> Shape:
    return box(paint, centred(width), y, centred(width))


def lathe(paint: Paint, profile: Outline, sides: int = 8) -> Shape:
    """`profile` holds a radius and a height for each ring."""
    return loft(paint, [[(x, y, z) for x, z in circle(radius, sides)] for radius, y in profile])


def strip(start: tuple[float, float], end: tuple[float, float], width: float) -> Outline:
    first, last = np.array(start), np.array(end)
    aside = (last - first)[::-1] * (1, -1) * width / 2 / np.hypot(*(last - first))
    return [(x, y) for x, y in (first + aside, last + aside, last - aside, first - aside)]


def patch(paint: Paint, outline: Outline, layer: int = 1) -> Shape:
    """A convex, anticlockwise outline, painted on the plane z = 0. Higher layers cover lower ones."""
    points = np.array([(x, y, layer * LAYER) for x, y in outline])
    return Shape((Surface(paint, points, _fan(len(points))),))


def panel(paint: Paint, x: Span, y: Span, layer: int = 1) -> Shape:
    return patch(paint, rectangle(x, y), layer)
