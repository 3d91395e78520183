"""The plan of a mesh near the ground, as a few rectangles."""

from functools import lru_cache

import numpy as np

from tonewright.world.arrays import Floats, Ints, Mask, spread
from tonewright.world.assets.indexing import batches

SLICES = 64  # heights are given in this many parts of a shape's own
_BASE_SHARE = 0.2  # of its height; a small tree's crown is within reach of the grass, and is still no footprint
_SAMPLES_PER_CELL = 1.5  # along each side, which leaves no cell unmarked at any angle
_MOST_SAMPLES = 2**20  # at once
_MOST_PLANS = 256


def _strips(tip: Floats, middle: Floats, far: Floats, low: float, high: float) -> Floats:
    """Between two heights, the part of each triangle from one corner to the level of the next: [end, side, n, xyz]."""
    rise, whole = middle[:, 1] - tip[:, 1], far[:, 1] - tip[:, 1]
    is_level = np.abs(rise) < 1e-9
    ends = np.sort((np.array([[low], [high]]) - tip[:, 1]) / np.where(is_level, 1, rise), 0)
    kept = np.where(is_level, (tip[:, 1] >= low) & (tip[:, 1] <= high), (ends[1] >= 0) & (ends[0] <= 1))
    ends = np.where(is_level, [[0], [1]], ends.clip(0, 1))
    share = np.divide(rise, whole, out=np.full(len(rise), 0.5), where=np.abs(whole) > 1e-9)
    sides = np.stack([middle - tip, (far - tip) * share[:, None]])
    return np.asarray(tip + ends[:, None, :, None] * sides)[:, :, kept]


def _mark(cells: Mask, strips: Floats) -> None:
    lengths = [np.abs(np.diff(strips, axis=axis)).max((0, 1, 3), initial=0) for axis in (0, 1)]
    along, across = (np.maximum(np.ceil(each * _SAMPLES_PER_CELL), 1).astype(int) for each in lengths)
    counts = along * across
    for part in np.split(np.arange(len(counts)), np.flatnonzero(np.diff(counts.cumsum() // _MOST_SAMPLES)) + 1):
        owner, number = spread(counts[part])
        owner = part[owner]
        s, t = (number // across[owner] + 0.5) / along[owner], (number % across[owner] + 0.5) / across[owner]
        (a, b), (c, d) = strips[:, :, owner]
        places = (a + (c - a) * s[:, None]) * (1 - t[:, None]) + (b + (d - b) * s[:, None]) * t[:, None]
        cells[tuple(np.clip(places.astype(int), 0, np.subtract(cells.shape, 1)).T)] = True


def _crossed(points: Floats, triangles: Ints, low: float, high: float, size: tuple[int, int]) -> Mask:
    """The cells, as [x, z], over which a surface passes between two heights."""
    cells = np.zeros(size, bool)
    for rows in batches(len(triangles)):
        corners = points[triangles[rows]]
        corners = corners[(corners[..., 1].min(1) <= high) & (corners[..., 1].max(1) >= low)]
        lowest, middle, highest = np.take_along_axis(corners, corners[..., 1:2].argsort(1), 1).transpose(1, 0, 2)
        halves = _strips(lowest, middle, highest, low, high), _strips(highest, middle, lowest, low, high)
        _mark(cells, np.concatenate(halves, 2)[..., ::2])
    return cells


def _between(cells: Mask) -> Mask:
    """Those with some on both sides, in a row or in a column."""
    before, after = ([np.logical_or.accumulate(each, axis) for axis in (0, 1)] for each in (cells, cells[::-1, ::-1]))
    return np.asarray(before[0] & after[0][::-1, ::-1] | before[1] & after[1][::-1, ::-1])


def _rectangles(cells: Mask) -> Ints:
    """Their least and greatest corners. Equal runs in neighbouring rows are joined."""
    rows, edges = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    runs = np.stack([rows[::2], edges[::2], edges[1::2]])
    row, start, end = runs = runs[:, np.lexsort(runs)]
    firsts = np.flatnonzero((np.diff(runs, prepend=-2) != [[1], [0], [0]]).any(0))
    ends = row[firsts] + np.diff(firsts, append=len(row))
    return np.stack([row[firsts], start[firsts], ends, end[firsts]], 1).reshape(-1, 2, 2)


def frames_for(ups: Floats) -> Floats:
    """Three square axes as rows, whose second is each `up`, and whose first is as near x as may be."""
    up = ups / np.linalg.norm(ups, axis=-1, keepdims=True)
    wanted = np.where(np.abs(up[..., :1]) < 0.9, (1, 0, 0), (0, 1, 0))
    across = wanted - up * (wanted * up).sum(-1, keepdims=True)
    across /= np.linalg.norm(across, axis=-1, keepdims=True)
    return np.stack([across, up, np.cross(across, up)], -2)


def _plan(points: Floats, triangles: Ints, size: tuple[int, int], ground: int, reach: int) -> Floats:
    """Points and rectangles are in shares of a box. `ground` and `reach` are slices of it."""
    points = points * (size[0], SLICES, size[1])
    bottom, top = max(points[:, 1].min(), ground), points[:, 1].max()
    base = _crossed(points, triangles, ground, min(reach, bottom + _BASE_SHARE * (top - bottom) + 1), size)
    enclosed = _between(_between(base))  # twice, for a roof on four posts
    if (enclosed != base).any():
        base |= enclosed & _crossed(points, triangles, ground, top + 1, size)
    return _rectangles(base) / size


class Shape:
    """Its footprint is what lies near the ground, and what is roofed between those parts.

    So a hollow house is filled, while a tree's crown and an open courtyard are left out.
    """

    def __init__(self, positions: Floats, triangles: Ints) -> None:
        low, high = positions.min(0), positions.max(0)
        middle, half = self.middle, self.half = (low + high) / 2, (high - low) / 2

        def plan(x: int, y: int, z: int, across: int, along: int, ground: int, reach: int) -> Floats:
            frame = frames_for(np.array([x, y, z], float))
            halves = np.maximum(np.abs(frame) @ half, 1e-9)
            shares = (positions - middle) @ frame.T / (2 * halves) + 0.5
            return np.asarray((2 * _plan(shares, triangles, (across, along), ground, reach) - 1) * halves[::2])

        # Given which way is up, cells each way, and two slices: rectangles in that frame, from the shape's middle.
        self.plan = lru_cache(_MOST_PLANS)(plan)
