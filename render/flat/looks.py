"""The looks in numpy, for the flat renderer and for plain pictures."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Pair
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.colouring import Colouring
from tonewright.world.colour.dither import PATTERN_SIZE, thresholds
from tonewright.world.colour.palette_dither import PaletteDither, bands_of


@dataclass(frozen=True)
class FlatFrame:
    """Rows run upward, as in GL. Only the colour is required."""

    colour: Bytes
    dither: Floats | None = None
    grid_origin: Pair = (0, 0)


def dither_thresholds(project: Project, origin: Pair, size: Pair) -> Floats:
    columns, rows = ((np.arange(side) + start) % PATTERN_SIZE for start, side in zip(origin, size, strict=True))
    return np.asarray(thresholds(project.look.pixel.pattern).astype(np.float32).take(columns, 1).take(rows, 0))


def _pixel(project: Project, colouring: Colouring, frame: FlatFrame) -> Bytes:
    look, (height, width, _) = project.look.pixel, frame.colour.shape
    assert colouring.palette is not None
    dither, (left, bottom) = PaletteDither(frame.colour, colouring.palette, look.chroma_weight), frame.grid_origin
    pattern = dither_thresholds(project, (left, 0), (width, PATTERN_SIZE))
    developed = np.empty((height, width, 3), np.uint8)[::-1]  # so that turning it upright copies nothing
    for band in bands_of(frame.colour):
        rows = (np.arange(height)[band] + bottom) % PATTERN_SIZE
        strength = look.dither if frame.dither is None else frame.dither[band]
        developed[band] = dither.colours(frame.colour[band], pattern[rows], strength)
    return developed


# Those that work texel by texel, and so can be applied to one page at a time.
TEXEL_LOOKS: dict[str, Callable[[Project, Colouring, FlatFrame], Bytes]] = {
    "pixel": _pixel,
    "plain": lambda _project, _colouring, frame: frame.colour,
}
