"""Textures as plain data."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from tonewright.world.arrays import Array

Patch = tuple[tuple[int, int, int], Array]  # its first layer, row and column, and its [layer, row, column, component]


@dataclass(frozen=True)
class Layout:
    kind: Literal["2d", "array", "3d"]
    shape: tuple[int, ...]  # layers, rows, columns and components
    dtype: str  # numpy's character code
    is_smooth: bool = False
    repeats: bool = False


class Texels:
    """A texture's content. It can say how it differs from an earlier one, so that an edit uploads little."""

    layout: Layout
    key: Hashable  # equal for equal content, for as long as both are alive

    def patches(self, earlier: Self | None) -> Iterator[Patch]:
        """What to write over a texture that holds `earlier`, which has the same layout, or else holds zeros."""
        raise NotImplementedError

    def whole(self) -> Array:
        texels = np.zeros(self.layout.shape, self.layout.dtype)
        for (layer, row, column), patch in self.patches(None):
            texels[layer:, row:, column:][tuple(map(slice, patch.shape))] = patch
        return texels


class Table(Texels):
    """One array of [layer, row, column, component]. Leading axes of one may be left out."""

    def __init__(
        self, array: Array, is_smooth: bool = False, repeats: bool = False, kind: Literal["2d", "array", "3d"] = "2d"
    ) -> None:
        self._array = array
        self.layout = Layout(kind, (1, 1, *array.shape)[-4:], array.dtype.char, is_smooth, repeats)
        self.key = (id(array), is_smooth, repeats)

    def patches(self, earlier: Self | None) -> Iterator[Patch]:
        yield (0, 0, 0), self._array.reshape(self.layout.shape)
