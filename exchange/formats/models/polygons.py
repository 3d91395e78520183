"""Cuts polygons into triangles."""

import mapbox_earcut
import numpy as np

from tonewright.world.arrays import Floats, Ints

_MOST_CLIPPED = 10_000  # corners; at worst, clipping ears takes their square in time, so a larger polygon is a fan


def _ears(points: Floats, normal: Floats) -> Ints:
    """Ear clipping: n - 2 triangles for n corners, wound as the polygon is. Spare triangles have no area."""
    axis = int(np.abs(normal).argmax())
    flat = (points - points[0])[:, [(axis + 1) % 3, (axis + 2) % 3]] * (1, np.sign(normal[axis]))
    flat = np.ascontiguousarray(np.nan_to_num(flat).clip(-1e30, 1e30), float)
    found = mapbox_earcut.triangulate_float64(flat, np.array([len(flat)], np.uint32)).reshape(-1, 3)[: len(flat) - 2]
    first, second = (flat[found[:, corner]] - flat[found[:, 0]] for corner in (1, 2))
    is_backward = first[:, 0] * second[:, 1] < first[:, 1] * second[:, 0]
    ears = np.zeros((len(flat) - 2, 3), int)
    ears[: len(found)] = np.where(is_backward[:, None], found[:, ::-1], found)
    return ears


def triangulated(points: Floats, counts: Ints) -> Ints:
    """Given polygons' corners end to end, and how many each has, three indices into those for each triangle."""
    starts = np.cumsum(counts) - counts
    owner = np.repeat(np.arange(len(counts)), counts)
    place, first, size = np.arange(len(points)) - starts[owner], starts[owner], counts[owner]
    hubs = np.zeros_like(counts)
    dents = np.zeros_like(counts)
    normals = np.zeros((len(counts), 3))
    if (counts > 3).any():
        ahead, behind = (points[first + (place + step) % size] - points for step in (1, -1))
        normals = np.add.reduceat(np.cross(points - points[first], ahead), starts)
        slack = 1e-6 * (normals**2).sum(1)
        is_dent = (np.cross(ahead, behind) * normals[owner]).sum(1) < -slack[owner]
        hubs[owner[is_dent]] = place[is_dent]  # a fan is correct if it spreads from the only concave corner
        dents = np.bincount(owner[is_dent], minlength=len(counts))
    fans = np.stack([first + (hubs[owner] + step) % size for step in (0, place - 1, place)], 1)
    for index in np.flatnonzero((dents > 1) & (counts > 4) & (counts <= _MOST_CLIPPED)):
        start, end = starts[index], starts[index] + counts[index]
        fans[start + 2 : end] = start + _ears(points[start:end], normals[index])
    return fans[place >= 2]
