"""The part of a reference that counts: a crop, less any masks."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Ints, Mask

Box = tuple[int, int, int, int]  # left, top, width and height, in the picture's pixels


def _within(name: str, box: Box, size: tuple[int, int]) -> Box:
    left, top, width, height = box
    said = f"{name}: {left},{top},{width},{height}"
    if min(width, height) < 1:
        raise TonewrightError(f"{said} should have a width and a height of 1 or more")
    right, bottom, left, top = min(left + width, size[0]), min(top + height, size[1]), max(left, 0), max(top, 0)
    if right <= left or bottom <= top:
        raise TonewrightError(f"{said} lies outside the reference, which is {size[0]}x{size[1]}")
    return left, top, right - left, bottom - top


@dataclass(frozen=True)
class Region:
    crop: Box | None = None
    masks: tuple[Box, ...] = ()

    def within(self, size: tuple[int, int]) -> "Region":
        """Cut to a picture's edges."""
        return Region(
            self.crop and _within("crop", self.crop, size), tuple(_within("mask", each, size) for each in self.masks)
        )

    def is_unmasked(self, x: Ints, y: Ints) -> Mask:
        kept = np.ones(np.broadcast_shapes(x.shape, y.shape), bool)
        for left, top, width, height in self.masks:
            kept &= ~(((x >= left) & (x < left + width)) & ((y >= top) & (y < top + height)))
        return kept


WHOLE = Region()
NOTHING_LEFT = "the masks leave nothing of the reference"
