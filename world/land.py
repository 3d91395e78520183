"""The land as levels on a grid of corners. The world is centred on x = z = 0, and y is up."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Floats, Ints, Mask

CELL = 1.4  # metres
WATER_RISE = 0.6  # a water level's surface, in steps above the ground of that level


@dataclass(frozen=True, eq=False)
class Land:
    """Grids are indexed [z, x]. `first` is the world's corner number of element [0, 0], as (x, z)."""

    levels: Ints
    water: Ints  # a corner is under water when its level is no higher than this
    flow: Floats  # the current's direction, as (x, z)
    first: tuple[int, int]
    step: float

    @property
    def wet(self) -> Mask:
        return self.levels <= self.water

    @property
    def low(self) -> Floats:
        """The least x and z, in metres."""
        return np.array(self.first) * CELL

    @property
    def high(self) -> Floats:
        return (np.array(self.first) + self.levels.shape[::-1] - 1) * CELL

    def window(self, rows: slice, columns: slice) -> "Land":
        first = (self.first[0] + columns.start, self.first[1] + rows.start)
        grids = (grid[rows, columns].copy() for grid in (self.levels, self.water))
        return Land(next(grids), next(grids), self.flow[rows, columns].copy(), first, self.step)

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, Land)
            and (self.first, self.step) == (other.first, other.step)
            and np.array_equal(self.levels, other.levels)
            and np.array_equal(self.water, other.water)
            and np.array_equal(self.flow, other.flow)
        )

    def contains(self, x: Floats, z: Floats) -> Mask:
        (left, top), (right, bottom) = self.low, self.high
        inside: Mask = (x >= left) & (x <= right) & (z >= top) & (z <= bottom)
        return inside

    def _cell(self, x: Floats, z: Floats) -> tuple[Ints, Ints, Floats, Floats]:
        rows, columns = self.levels.shape
        u, v = np.clip(x / CELL - self.first[0], 0, columns - 1), np.clip(z / CELL - self.first[1], 0, rows - 1)
        column, row = np.minimum(u.astype(int), columns - 2), np.minimum(v.astype(int), rows - 2)
        return row, column, u - column, v - row

    def sample(self, grid: Floats, x: Floats, z: Floats) -> Floats:
        """Interpolates a grid of corner values."""
        row, column, u, v = self._cell(x, z)
        near = grid[row, column] * (1 - u) + grid[row, column + 1] * u
        far = grid[row + 1, column] * (1 - u) + grid[row + 1, column + 1] * u
        value: Floats = near * (1 - v) + far * v
        return value

    def terrace_at(self, grid: Ints, x: Floats, z: Floats) -> Ints:
        """The level of the surface that the mesher makes from `grid`, chamfers included."""
        row, column, u, v = self._cell(x, z)
        near_row, near_column = row + (v >= 0.5), column + (u >= 0.5)
        far_row, far_column = row + (v < 0.5), column + (u < 0.5)
        near, opposite = grid[near_row, near_column], grid[far_row, far_column]
        beside, across = grid[near_row, far_column], grid[far_row, near_column]
        # Away from its corners, a cell is filled by the nearest corner with a neighbour, or by the other three.
        with_neighbour = np.minimum(near, np.maximum(beside, across))
        middle = np.maximum(with_neighbour, np.minimum(opposite, np.minimum(beside, across)))
        return np.where(np.abs(u - 0.5) + np.abs(v - 0.5) > 0.5, near, middle)

    def surface_at(self, x: Floats, z: Floats) -> Floats:
        """Height in metres of the ground, or of the water over it."""
        water = self.terrace_at(self.water, x, z) + WATER_RISE
        return np.maximum(self.terrace_at(self.levels, x, z), water) * self.step
