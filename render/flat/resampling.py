"""Brings a source picture to the frame's size, and then to texels. A photograph is averaged; pixel art is sampled."""

import math
from dataclasses import dataclass

import numpy as np
from PIL import Image

from tonewright.projects.limits import MAX_SCALE
from tonewright.render.camera import Pair
from tonewright.world.arrays import Bytes, row_bands

# In pixel art. Any more suggest a photograph: one reduced to a full palette, or a black-and-white one.
_MOST_COLOURS, _MOST_GREYS = 200, 64


@dataclass(frozen=True)
class PixelGrid:
    block: int = 1  # the side of the squares of one colour that the picture is made of, from its top left corner
    is_pixel_art: bool = False

    def zoom(self, own: Pair, shown: Pair) -> int | None:
        """Pixels on screen to one of those squares, if that is a whole number."""
        zoom = shown[0] * self.block // own[0]
        is_whole = all(new * self.block == old * zoom for new, old in zip(shown, own, strict=True))
        return zoom if is_whole else None


def _block(picture: Image.Image) -> int:
    block = 0
    for rows in row_bands(picture.height, picture.width):
        top = max(rows.start - 1, 0)
        band = np.asarray(picture.crop((0, top, picture.width, rows.stop)).convert("RGBA")).view(np.uint32)[..., 0]
        across = np.flatnonzero((band[:, 1:] != band[:, :-1]).any(0)) + 1
        down = np.flatnonzero((band[1:] != band[:-1]).any(1)) + top + 1
        if (block := math.gcd(block, *across.tolist(), *down.tolist())) == 1:
            break
    return block or 1


def pixel_grid(picture: Image.Image) -> PixelGrid:
    """Pixel art has few colours, or has been enlarged by a whole number. The picture is RGB or RGBA."""
    block, counted = _block(picture), picture.getcolors(_MOST_COLOURS)
    if block > 1 or counted is None:
        return PixelGrid(block, block > 1)
    colours = np.array([colour for _, colour in counted])[:, :3]
    return PixelGrid(1, len(colours) <= _MOST_GREYS or bool(np.ptp(colours, axis=1).any()))


def scale_for_zoom(scale: int, zoom: int) -> int:
    """The nearest to `scale` that puts a whole number of texels in each pixel of the source."""
    divisors = [each for each in range(1, min(zoom, MAX_SCALE) + 1) if zoom % each == 0]
    return min(divisors, key=lambda each: max(each / scale, scale / each))


def resized(rgba: Bytes, size: Pair, is_crisp: bool) -> Image.Image:
    """As RGB. Its rows are narrowed a band at a time, so that a large picture is never copied whole."""
    method = Image.Resampling.NEAREST if is_crisp else Image.Resampling.BOX
    narrow = Image.new("RGB", (size[0], len(rgba)))
    for rows in row_bands(*rgba.shape[:2]):
        band = Image.fromarray(rgba[rows]).convert("RGB")
        narrow.paste(band.resize((size[0], band.height), method), (0, rows.start))
    return narrow.resize(size, method)


def texels_of(picture: Image.Image, scale: int, is_crisp: bool) -> Bytes:
    """Bottom row first, and counted from there. A crisp texel is the pixel in its middle, and any other their mean."""
    if scale == 1:
        return np.asarray(picture)[::-1]
    if not is_crisp:
        return np.asarray(picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM).reduce(scale))
    columns, rows = (np.minimum(np.arange(0, side, scale) + scale // 2, side - 1) for side in picture.size)
    return np.asarray(picture)[::-1][rows[:, None], columns]
