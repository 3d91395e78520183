"""Turns land into triangles. Whole levels become flat tops and upright walls, by marching squares on each."""

from itertools import groupby

import numpy as np

from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.land.grid import CELL
from tonewright.world.land.wear import worn

# `drop` is how far below its cliff's top a point lies, for the grass lip.
VERTEX = np.dtype([("position", "f4", 3), ("normal", "f2", 3), ("drop", "f2")])
CORNERS = np.array([(0, 0), (0, 1), (1, 1), (1, 0)], float)  # (x, z), anticlockwise from above; corner n is bit n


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


class _Cases:
    """The tops and walls of each case. Worn walls bend in the middle, and their tops fan out from there."""

    def __init__(self, is_worn: bool) -> None:
        self.tops, self.walls = np.full((16, 4, 3, 2), np.nan), np.full((16, 4 if is_worn else 2, 2, 2), np.nan)
        for case in range(1, 16):
            outlines, is_bent = _polygons(case), is_worn and case != 15
            if is_bent:
                outlines = [np.array([(each[0] + each[-1]) / 2, *each]) for each in outlines]
            fans = [outline[[0, n, n + 1]] for outline in outlines for n in range(1, len(outline) - 1)]
            self.tops[case, : len(fans)] = fans
            if case != 15:
                # A wall closes its outline, so filled corners orient it. The cell's centre could not, on a diagonal.
                walls = [outline[[n - 1, n]] for outline in outlines for n in range(1 + is_bent)]
                self.walls[case, : len(walls)] = walls
        self.has_top, self.has_wall = ~np.isnan(self.tops[..., 0, 0]), ~np.isnan(self.walls[..., 0, 0])
        # [case, case above, wall]: whether the same wall goes on up
        self.continues = (self.walls[:, None, :, None] == self.walls[None, :, None, :]).all((-1, -2)).any(-1)


_TRUE_CASES, _WORN_CASES = _Cases(is_worn=False), _Cases(is_worn=True)


def _vertices(plan: Floats, height: Floats, normal: Floats, drop: Floats | float) -> Array:
    vertices = np.empty(plan.shape[:2], VERTEX)
    vertices["position"][..., ::2] = plan * CELL
    vertices["position"][..., 1] = height
    vertices["normal"], vertices["drop"] = normal, drop
    return vertices.ravel()


def _wall_vertices(ends: Floats, bottom: Floats, top: Floats, crest: Floats) -> Array:
    """Upright quads. Walking from one end to the other, with y up, the open side is on the right.

    Heights are one for each quad, or one for each of its ends.
    """
    run = ends[:, 1] - ends[:, 0]
    outward = np.stack([-run[:, 1], np.zeros(len(run)), run[:, 0]], 1) / np.hypot(*run.T)[:, None]
    end = [0, 1, 1, 0, 1, 0]
    bottom, top, crest = (
        np.broadcast_to(each.reshape(len(ends), each[:1].size or 1), (len(ends), 2))[:, end]
        for each in (bottom, top, crest)
    )
    height = np.where([0, 0, 1, 0, 1, 1], top, bottom)
    return _vertices(ends[:, end], height, outward[:, None], crest - height)


def terrace_mesh(
    levels: Ints, first: tuple[int, int], step: float, rise: float = 0, cells: Mask | None = None, wear: float = 0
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

    cases = _WORN_CASES if wear else _TRUE_CASES

    # A top is hidden if the level above has the same outline.
    slab, slot = np.nonzero(cases.has_top[case] & (case != above)[:, None])
    tops = _vertices(worn(cases.tops[case[slab], slot] + origin[slab], wear), top[slab, None], np.array([0, 1.0, 0]), 0)
    slab, slot = np.nonzero(cases.has_wall[case])
    crest = top[slab] + 2 * step * cases.continues[case[slab], above[slab], slot]
    walls = _wall_vertices(worn(cases.walls[case[slab], slot] + origin[slab], wear), bottom[slab], top[slab], crest)
    return np.concatenate([tops, walls])


def cutaway_mesh(
    bottom: Floats,
    top: Floats,
    first: tuple[int, int],
    sides: tuple[bool, ...],
    is_smooth: bool = False,
    wear: float = 0,
) -> Array:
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
        if is_smooth:
            (x0, z0), (x1, z1) = (np.moveaxis(rounded(ends), -1, 0).astype(int) for rounded in (np.floor, np.ceil))
            low, high = ((grid[z0, x0] + grid[z1, x1]) / 2 for grid in (bottom, top))
        shown = (high > low).reshape(len(ends), -1).any(1)
        parts.append(_wall_vertices(worn(ends[shown] + first, wear), low[shown], high[shown], high[shown]))
    return np.concatenate(parts)


def smooth_mesh(heights: Floats, first: tuple[int, int]) -> Array:
    """Two triangles to a cell, split along whichever diagonal is the more level."""
    rows, columns = (grid.ravel() for grid in np.indices(heights[1:, 1:].shape))
    plan = np.stack([columns, rows], 1)[:, None] + CORNERS.astype(int)
    corner_heights = heights[plan[..., 1], plan[..., 0]]
    is_turned = np.abs(corner_heights[:, 0] - corner_heights[:, 2]) > np.abs(
        corner_heights[:, 1] - corner_heights[:, 3]
    )
    order = (np.array([0, 1, 2, 0, 2, 3]) + is_turned[:, None]) % 4
    plan = (np.take_along_axis(plan, order[..., None], 1) + first).reshape(-1, 3, 2)
    height = np.take_along_axis(corner_heights, order, 1).reshape(-1, 3)
    points = np.stack([plan[..., 0] * CELL, height, plan[..., 1] * CELL], -1)
    return _vertices(plan, height, face_normals(points)[:, None], 0)


def face_normals(triangles: Floats) -> Floats:
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return np.asarray(normals / np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-20))
