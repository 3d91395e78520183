"""Turns whole levels into flat tops and upright walls, by marching squares on each level."""

from itertools import groupby

import numpy as np

from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.land import CELL

# `drop` is how far below its cliff's top a point lies, for the grass lip.
VERTEX = np.dtype([("position", "f4", 3), ("normal", "f2", 3), ("drop", "f2")])
CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], float)  # (x, z), anticlockwise from above; corner n is bit n

_MOST_TRIANGLES, _MOST_WALLS = 3, 2


def _polygons(case: int) -> list[Floats]:
    """One outline for each run of filled corners, so that the diagonal cases stay two triangles."""
    if case == 15:
        return [CORNERS]
    start = next(n for n in range(4) if not case >> n & 1)
    runs = [list(run) for filled, run in groupby(range(start, start + 4), lambda n: case >> n % 4 & 1) if filled]
    outlines = []
    for run in runs:
        before, *inside, after = (CORNERS[n % 4] for n in (run[0] - 1, *run, run[-1] + 1))
        outlines.append(np.array([(before + inside[0]) / 2, *inside, (inside[-1] + after) / 2]))
    return outlines


def _case_tables() -> tuple[Floats, Floats]:
    tops, walls = np.full((16, _MOST_TRIANGLES, 3, 2), np.nan), np.full((16, _MOST_WALLS, 2, 2), np.nan)
    for case in range(1, 16):
        outlines = _polygons(case)
        fans = [outline[[0, n, n + 1]] for outline in outlines for n in range(1, len(outline) - 1)]
        tops[case, : len(fans)] = fans
        if case != 15:
            # A wall closes its outline, so the filled corners orient it. The cell's centre could not, on a diagonal.
            walls[case, : len(outlines)] = [outline[[-1, 0]] for outline in outlines]
    return tops, walls


_TOPS, _WALLS = _case_tables()
_HAS_TOP, _HAS_WALL = ~np.isnan(_TOPS[..., 0, 0]), ~np.isnan(_WALLS[..., 0, 0])
# [case, case above, wall]: whether the same wall goes on up
_WALL_CONTINUES = (_WALLS[:, None, :, None] == _WALLS[None, :, None, :]).all((-1, -2)).any(-1)


def _vertices(plan: Floats, height: Floats, normal: Floats, drop: Floats | float) -> Array:
    vertices = np.empty(plan.shape[:2], VERTEX)
    vertices["position"][..., ::2] = plan * CELL
    vertices["position"][..., 1] = height
    vertices["normal"], vertices["drop"] = normal, drop
    return vertices.ravel()


def _wall_vertices(ends: Floats, bottom: Floats, top: Floats, crest: Floats) -> Array:
    """Upright quads. Walking from one end to the other, with y up, the open side is on the right."""
    run = ends[:, 1] - ends[:, 0]
    outward = np.stack([-run[:, 1], np.zeros(len(run)), run[:, 0]], 1) / np.hypot(*run.T)[:, None]
    height = np.where([0, 0, 1, 0, 1, 1], top[:, None], bottom[:, None])
    return _vertices(ends[:, [0, 1, 1, 0, 1, 0]], height, outward[:, None], crest[:, None] - height)


def terrace_mesh(
    levels: Ints, first: tuple[int, int], step: float, rise: float = 0, cells: Mask | None = None
) -> Array:
    """Triangles for a grid of corner levels, or for the chosen cells of it, raised by `rise` steps."""
    corners = np.stack([levels[:-1, :-1], levels[1:, :-1], levels[1:, 1:], levels[:-1, 1:]], -1).astype(int)
    rows, columns = np.nonzero(np.ones(corners.shape[:2], bool) if cells is None else cells)
    corners = corners[rows, columns]
    lowest = corners.min(1)
    counts = corners.max(1) - lowest + 1
    cell = np.repeat(np.arange(len(corners)), counts)
    level = lowest[cell] + np.arange(len(cell)) - np.repeat(np.cumsum(counts) - counts, counts)
    case, above = ((corners[cell] >= (level + up)[:, None]) @ [1, 2, 4, 8] for up in (0, 1))
    origin = (np.stack([columns, rows], 1) + first)[cell, None]
    top, bottom = (level + rise) * step, (level - 1 + rise) * step

    slab, slot = np.nonzero(_HAS_TOP[case] & (case != above)[:, None])  # a top under its own twin is hidden
    tops = _vertices(_TOPS[case[slab], slot] + origin[slab], top[slab, None], np.array([0, 1.0, 0]), 0)
    slab, slot = np.nonzero(_HAS_WALL[case])
    crest = top[slab] + 2 * step * _WALL_CONTINUES[case[slab], above[slab], slot]
    walls = _wall_vertices(_WALLS[case[slab], slot] + origin[slab], bottom[slab], top[slab], crest)
    return np.concatenate([tops, walls])


def cutaway_mesh(bottom: Floats, top: Floats, first: tuple[int, int], sides: tuple[bool, ...]) -> Array:
    """Walls between two grids of heights, on the chosen sides: least x, greatest z, greatest x, least z."""
    parts = [np.empty(0, VERTEX)]
    extent = np.array(top.shape[::-1]) - 1
    for side in np.flatnonzero(sides):
        start, end = CORNERS[side] * extent, CORNERS[(side + 1) % 4] * extent
        halves = 2 * int(np.abs(end - start).sum())
        points = start + np.sign(end - start) * np.arange(halves + 1)[:, None] / 2
        ends = np.stack([points[:-1], points[1:]], 1)
        column, row = np.rint(ends.mean(1)).astype(int).T
        low, high = bottom[row, column], top[row, column]
        shown = high > low
        parts.append(_wall_vertices(ends[shown] + first, low[shown], high[shown], high[shown]))
    return np.concatenate(parts)
