"""Array types and the small filters that several stages use."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]
Array = NDArray[Any]


def row_bands(height: int, width: int, multiple: int = 1) -> list[slice]:
    """Whole rows, about a quarter of a megapixel at a time, so that work on a large picture needs little memory."""
    rows = max(2**18 // (max(width, 1) * multiple), 1) * multiple
    return [slice(top, min(top + rows, height)) for top in range(0, height, rows)]


def joined(parts: Iterable[Array], layout: np.dtype[Any]) -> Array:
    """Contiguous arrays of one layout, end to end. For many records, `concatenate` is slow to compare their fields."""
    return np.frombuffer(bytearray().join(part.view(np.uint8).data for part in parts if len(part)), layout)


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """With that many items for each owner: every item's owner, and its number among that owner's."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (counts.cumsum() - counts)[owners]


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


def bilinear(grid: Array, column: Floats, row: Floats) -> Floats:
    """Interpolates a [row, column, channel] grid. Samples lie at whole numbers, and edges are clamped."""
    places = [np.clip(place, 0, side - 1) for place, side in zip((row, column), grid.shape, strict=False)]
    top, left = (place.astype(int) for place in places)
    bottom, right = np.minimum(top + 1, len(grid) - 1), np.minimum(left + 1, grid.shape[1] - 1)
    v, u = ((place % 1)[..., None].astype(np.float32) for place in places)
    if row.shape[1:] == (1,) and column.shape[:-1] == (1,):  # a whole window, which can be done an axis at a time
        first = left.min()
        band = grid[:, first : right.max() + 1]
        between = band[top[:, 0]] * (1 - v) + band[bottom[:, 0]] * v
        return np.asarray(between.take(left[0] - first, 1) * (1 - u) + between.take(right[0] - first, 1) * u)
    near, far = (grid[each, left] * (1 - u) + grid[each, right] * u for each in (top, bottom))
    return np.asarray(near + (far - near) * v)
