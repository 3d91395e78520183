"""Cuts polygons into triangles."""

import numpy as np

from tonewright.world.arrays import Floats, Ints

_MOST_CLIPPED = 400  # corners; clipping ears takes their square in time, so a larger polygon becomes a fan


def _turns(a: Floats, b: Floats, c: Floats) -> Floats:
    first, second = b - a, c - b
    return np.asarray(first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0])


def _ears(points: Floats, normal: Floats) -> list[tuple[int, int, int]]:
    axis = int(np.abs(normal).argmax())
    flat = points[:, [(axis + 1) % 3, (axis + 2) % 3]] * (1, np.sign(normal[axis]))
    left, ears = list(range(len(points))), []
    while len(left) > 2:
        b = flat[left]
        a, c = np.roll(b, 1, 0), np.roll(b, -1, 0)
        turns = _turns(a, b, c)
        dents = b[turns <= 0, None]
        is_inside = np.all([_turns(start, end, dents) >= 0 for start, end in ((a, b), (b, c), (c, a))], 0)
        is_corner = np.any([(dents == corner).all(-1) for corner in (a, b, c)], 0)
        tip = int(np.argmax((turns > 0) & ~(is_inside & ~is_corner).any(0)))
        ears.append((left[tip - 1], left[tip], left[(tip + 1) % len(left)]))
        del left[tip]
    return ears


def triangulated(points: Floats, counts: Ints) -> Ints:
    """Given polygons' corners end to end, and how many each has, three indices into those for each triangle."""
    starts, owner = np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)
    place, first, size = np.arange(len(points)) - starts[owner], starts[owner], counts[owner]
    hubs, dents, normals = np.zeros_like(counts), np.zeros_like(counts), np.zeros((len(counts), 3))
    if (counts > 3).any():
        ahead, behind = (points[first + (place + step) % size] - points for step in (1, -1))
        normals = np.add.reduceat(np.cross(points - points[first], ahead), starts)
        slack = 1e-6 * (normals**2).sum(1)
        is_dent = (np.cross(ahead, behind) * normals[owner]).sum(1) < -slack[owner]
        hubs[owner[is_dent]] = place[is_dent]  # a fan is right if it spreads from the only dent
        dents = np.bincount(owner[is_dent], minlength=len(counts))
    fans = np.stack([first + (hubs[owner] + step) % size for step in (0, place - 1, place)], 1)
    for index in np.flatnonzero((dents > 1) & (counts > 4) & (counts <= _MOST_CLIPPED)):
        start, end = starts[index], starts[index] + counts[index]
        fans[start + 2 : end] = start + np.array(_ears(points[start:end], normals[index]))
    return fans[place >= 2]
