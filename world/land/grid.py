"""The land as levels on a grid of corners. The world is centred on x = z = 0, and y is up."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from tonewright.projects.paintmap import Box
from tonewright.projects.settings.view import MAX_REACH
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.land.wear import worn_facets

CELL = 1.4  # metres
NO_WATER, DRAINED = -1, -2
_TABULATED = 64 * 64  # corners; a chunk this small gets a lookup table, as it is sampled often
_FEW = 8  # points
_CORNER_ROWS, _CORNER_COLUMNS = np.divmod(np.arange(4), 2)
_FACETS = np.arange(8)
WATER_RISE = 0.6  # a water level's surface, in steps above the ground of that level


@dataclass(frozen=True, eq=False)
class Land:
    """Grids are indexed [z, x]. `first` is the world's corner number of element [0, 0], as (x, z)."""

    levels: Array  # whole numbers for terraces, and floats for smooth land
    water: Ints
    flow: Floats  # the current's direction, as (x, z)
    first: tuple[int, int]
    step: float
    is_absent: bool = False  # an endless plane at y = 0, which is not drawn
    wear: float = 0  # how far the edges of terraces are worn out of true

    @property
    def wet(self) -> Mask:
        return self.levels < self.water + WATER_RISE

    @property
    def is_smooth(self) -> bool:
        return self.levels.dtype.kind == "f"

    @cached_property
    def low(self) -> Floats:
        """The least x and z, in metres."""
        return np.asarray(np.multiply(self.first, CELL))

    @cached_property
    def high(self) -> Floats:
        return np.asarray((np.add(self.first, self.levels.shape[::-1]) - 1) * CELL)

    def clamped(self, places: Floats, margin: float = 0) -> Floats:
        """The nearest (x, z) at which a thing can stand."""
        if self.is_absent:
            return np.clip(places, -MAX_REACH, MAX_REACH)
        return np.clip(places, self.low + margin, self.high - margin)

    @property
    def box(self) -> Box:
        (left, top), (rows, columns) = self.first, self.levels.shape
        return Box(left, top, left + columns, top + rows)

    @property
    def tile_box(self) -> Box:
        box = self.box
        return Box(box.left, box.top, box.right - 1, box.bottom - 1)

    def detailed_box(self, detail: int) -> Box:
        """The samples of a map that has `detail` of them to a cell."""
        box = self.box
        return Box(box.left * detail, box.top * detail, (box.right - 1) * detail + 1, (box.bottom - 1) * detail + 1)

    def part(self, box: Box) -> "Land":
        return self.window(*box.within(self.box))

    def window(self, rows: slice, columns: slice) -> "Land":
        first = (self.first[0] + columns.start, self.first[1] + rows.start)
        grids = (grid[rows, columns].copy() for grid in (self.levels, self.water))
        return replace(self, levels=next(grids), water=next(grids), flow=self.flow[rows, columns].copy(), first=first)

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, Land)
            and (self.first, self.step, self.is_smooth) == (other.first, other.step, other.is_smooth)
            and (self.is_absent, self.wear) == (other.is_absent, other.wear)
            and np.array_equal(self.levels, other.levels)
            and np.array_equal(self.water, other.water)
            and np.array_equal(self.flow, other.flow)
        )

    def contains(self, x: Floats, z: Floats) -> Mask:
        (left, top), (right, bottom) = self.low, self.high
        inside: Mask = (x >= left) & (x <= right) & (z >= top) & (z <= bottom)
        return np.asarray(np.maximum(np.abs(x), np.abs(z)) <= MAX_REACH) if self.is_absent else inside

    def _cell(self, x: Floats, z: Floats) -> tuple[Ints, Ints, Floats, Floats]:
        rows, columns = self.levels.shape
        u = np.minimum(np.maximum(x / CELL - self.first[0], 0), columns - 1 - 1e-9)
        v = np.minimum(np.maximum(z / CELL - self.first[1], 0), rows - 1 - 1e-9)
        column, row = u.astype(int), v.astype(int)
        return row, column, u - column, v - row

    def sample(self, grid: Floats, x: Floats, z: Floats) -> Floats:
        """Interpolates a grid of corner values."""
        row, column, u, v = self._cell(x, z)
        near = grid[row, column] * (1 - u) + grid[row, column + 1] * u
        far = grid[row + 1, column] * (1 - u) + grid[row + 1, column + 1] * u
        value: Floats = near * (1 - v) + far * v
        return value

    @cached_property
    def _facets(self) -> Ints:
        return np.stack([_facet_levels(_cell_corners(grid)) for grid in (self.levels, self.water)], -1)

    @cached_property
    def _is_smooth_and_dry(self) -> bool:
        """Then it has no facets to look up."""
        return self.is_smooth and bool((self.water == NO_WATER).all())

    @cached_property
    def _has_edge(self) -> Mask:
        """For each cell."""
        return np.asarray(sum(np.ptp(_cell_corners(grid), axis=-1) for grid in (self.levels, self.water)) > 0)

    def _facet_at(self, row: Ints, column: Ints, u: Floats, v: Floats) -> Ints:
        facet = np.asarray((u >= 0.5) + 2 * (v >= 0.5) + 4 * (np.abs(u - 0.5) + np.abs(v - 0.5) <= 0.5))
        if self.wear:
            # Large land is often asked about a few points, and then replaced.
            matters = self._has_edge[row, column] if self.levels.size <= max(_TABULATED, facet.size) else facet >= 0
            if len(chosen := np.flatnonzero(matters)):
                near: list[Array] = [each.take(chosen) for each in np.broadcast_arrays(column, row, u, v)]
                facet.put(chosen, worn_facets(self.wear, near[0] + self.first[0], near[1] + self.first[1], *near[2:]))
        return facet

    def _even_levels(self, x: float, z: float) -> tuple[int, int] | None:
        """None unless the cell is flat. For a few points, such as walkers, this is far quicker than numpy."""
        rows, columns = self.levels.shape
        column = int(min(max(float(x) / CELL - self.first[0], 0), columns - 2))
        row = int(min(max(float(z) / CELL - self.first[1], 0), rows - 2))
        ground, water = (
            each[row : row + 2, column : column + 2].ravel().tolist() for each in (self.levels, self.water)
        )
        return (ground[0], water[0]) if ground.count(ground[0]) == water.count(water[0]) == 4 else None

    def _levels_at(self, x: Floats, z: Floats) -> Array:
        """The levels of the ground and of the water, as the mesher makes them, chamfers included."""
        if (points := np.broadcast(x, z)).size <= _FEW and not self.is_smooth:
            found = [self._even_levels(*point) for point in points]
            if None not in found:
                return np.array(found, self.levels.dtype).reshape(*points.shape, 2)
        row, column, u, v = self._cell(np.asarray(x, float), np.asarray(z, float))
        if self._is_smooth_and_dry:
            a, b, c, d = self.levels[row[..., None] + _CORNER_ROWS, column[..., None] + _CORNER_COLUMNS].T
            levels = np.full((*u.shape, 2), NO_WATER, self.levels.dtype)
            levels[..., 0] = (a.T * (1 - u) + b.T * u) * (1 - v) + (c.T * (1 - u) + d.T * u) * v
            return levels
        facet = self._facet_at(row, column, u, v)
        if self.is_smooth or self.levels.size > _TABULATED:
            corners = row[..., None] + _CORNER_ROWS, column[..., None] + _CORNER_COLUMNS
            near = np.stack([self.levels[corners], self.water[corners]], -2)
            levels = (_facet_levels(near) * (facet[..., None, None] == _FACETS)).sum(-1, near.dtype)
            if self.is_smooth:
                a, b, c, d = (near[..., 0, corner] for corner in range(4))
                levels[..., 0] = (a * (1 - u) + b * u) * (1 - v) + (c * (1 - u) + d * u) * v
            return np.asarray(levels)
        return np.asarray(self._facets.reshape(-1, 2).take((row * self._facets.shape[1] + column) * 8 + facet, 0))

    def level_at(self, x: Floats, z: Floats) -> Array:
        return self._levels_at(x, z)[..., 0]

    def is_wet_at(self, x: Floats, z: Floats) -> Mask:
        return self.footing_at(x, z)[1]

    def surface_at(self, x: Floats, z: Floats) -> Floats:
        return self.footing_at(x, z)[0]

    def footing_at(self, x: Floats, z: Floats) -> tuple[Floats, Mask]:
        """Height in metres of the ground, or of the water over it, and whether it is water."""
        levels = self._levels_at(x, z)
        ground, water = levels[..., 0], levels[..., 1] + WATER_RISE
        return np.asarray(np.maximum(ground, water) * self.step), ground < water


def _cell_corners(grid: Ints) -> Ints:
    return np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]], -1)


def _facet_levels(near: Ints) -> Ints:
    """Each cell has eight triangles of one level each: four at its corners, and four in its middle."""
    beside = near.take((1, 0, 3, 2), -1)
    across = near.take((2, 3, 0, 1), -1)
    opposite = near[..., ::-1]
    # The middle is filled by the nearest corner with a neighbour, or by the other three.
    with_neighbour = np.minimum(near, np.maximum(beside, across))
    return np.concatenate([near, np.maximum(with_neighbour, np.minimum(opposite, np.minimum(beside, across)))], -1)
