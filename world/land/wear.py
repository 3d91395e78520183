"""Wears the edges of terraces out of true. Corners stay put, so each cell still holds all of its own outline.

A cell's outline runs through points of a 5 × 5 lattice: the middles of its sides, its centre, and the middle of each
chamfer. The mesh and the land's heights both read them from one table.
"""

from functools import lru_cache

import numpy as np

from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.noise import generator

_PERIOD = 61  # cells
_SLIDE, _DRIFT = 0.3, 0.17  # cells: along a side, and of the centre from between the sides
_BULGE = -0.1, 0.7  # of the way from a chamfer to the centre


@lru_cache(4)
def _lattices(wear: float) -> Floats:
    """[row, column, quarter along z, quarter along x, (x, z)], within the cell."""
    random, cells = generator(0, "terraces"), (_PERIOD, _PERIOD)
    points = np.tile(np.indices((5, 5))[::-1].transpose(1, 2, 0) / 4, (*cells, 1, 1, 1))
    along_x, along_z = np.sin(random.uniform(-1.5, 1.5, (2, *cells))) * _SLIDE * wear
    points[:, :, 0, 2, 0] += along_x
    points[:, :, 4, 2, 0] += np.roll(along_x, -1, 0)
    points[:, :, 2, 0, 1] += along_z
    points[:, :, 2, 4, 1] += np.roll(along_z, -1, 1)
    between = np.stack([points[:, :, ::4, 2, 0].mean(-1), points[:, :, 2, ::4, 1].mean(-1)], -1)
    centre = points[:, :, 2, 2] = np.clip(between + random.uniform(-1, 1, (*cells, 2)) * _DRIFT * wear, 0.27, 0.73)
    for z, x in np.ndindex(2, 2):
        middle = (points[:, :, 4 * z, 2] + points[:, :, 2, 4 * x]) / 2
        points[:, :, 1 + 2 * z, 1 + 2 * x] = middle + (centre - middle) * random.uniform(*_BULGE, (*cells, 1)) * wear
    return np.ascontiguousarray(points)


def worn(plan: Floats, wear: float) -> Floats:
    """Where points of the lattice go. They are (x, z), in cells from the world's origin."""
    if not wear:
        return plan
    cell, quarter = np.divmod(np.rint(plan * 4).astype(int), 4)
    wrapped = cell % _PERIOD
    return np.asarray(cell + _lattices(wear)[wrapped[..., 1], wrapped[..., 0], quarter[..., 1], quarter[..., 0]])


def _is_left(start: Array, end: Array, point: Array) -> Mask:
    return np.asarray(((end - start).conj() * (point - start)).imag > 0)


def worn_facets(wear: float, column: Ints, row: Ints, u: Floats, v: Floats) -> Ints:
    """Which of its cell's eight facets each of a list of points is on: a corner's, or 4 more for the middle by it."""
    points, point = _lattices(wear).view(complex).ravel(), u + 1j * v
    first = (row % _PERIOD * _PERIOD + column % _PERIOD) * 25

    def at(z: Array | int, x: Array | int) -> Array:
        return points.take(np.asarray(first + (5 * z + x), int))

    centre = at(2, 2)
    is_south, is_east = v >= centre.imag, u >= centre.real
    x = _is_left(centre, at(4 * is_south, 2), point) != is_south
    z = _is_left(centre, at(2, 4 * is_east), point) == is_east
    chamfer, is_mirrored = at(1 + 2 * z, 1 + 2 * x), x != z
    is_left = _is_left(x + 1j * z, chamfer, point)
    end = np.where(is_left == is_mirrored, at(4 * z, 2), at(2, 4 * x))
    return np.asarray(x + 2 * z + 4 * (_is_left(end, chamfer, point) == is_left))
