"""Array types and the small filters that several stages use."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Array = NDArray[Any]


def smoothstep(low: ArrayLike, high: ArrayLike, value: ArrayLike) -> Floats:
    t: Floats = np.clip(np.subtract(value, low) / np.subtract(high, low), 0, 1)
    return t * t * (3 - 2 * t)


def neighbourhood(grid: Array) -> Array:
    """The 3×3 block around every element, as nine stacked grids in reading order."""
    padded = np.pad(grid, 1, mode="edge")
    rows, columns = grid.shape
    return np.stack([padded[z : z + rows, x : x + columns] for z in range(3) for x in range(3)])


def repeated(filter: Callable[[Array], Array], grid: Array, times: int) -> Array:
    for _ in range(times):
        grid = filter(grid)
    return grid


def blurred(grid: Array, radius: int) -> Floats:
    return repeated(lambda values: neighbourhood(values).mean(0), grid.astype(np.float32), radius)


def grown(grid: Array, radius: int) -> Array:
    """The greatest value within a square radius."""
    return repeated(lambda values: neighbourhood(values).max(0), grid, radius)
