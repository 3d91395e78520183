"""The looks in numpy, for the flat renderer and for plain pictures."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.look import Look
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


def dither_thresholds(look: Look, origin: Pair, size: Pair) -> Floats:
    columns, rows = ((np.arange(side) + start) % PATTERN_SIZE for start, side in zip(origin, size, strict=True))
    return np.asarray(thresholds(look.pixel.pattern).astype(np.float32).take(columns, 1).take(rows, 0))


def _dithered(look: Look, palette: Bytes, colour: Bytes, frame: FlatFrame) -> Bytes:
    (height, width, _), (left, bottom) = colour.shape, frame.grid_origin
    dither = PaletteDither(colour, palette, look.pixel.chroma_weight)
    pattern = dither_thresholds(look, (left, 0), (width, PATTERN_SIZE))
    dithered = np.empty((height, width, 3), np.uint8)[::-1]  # so that turning it upright copies nothing
    for band in bands_of(colour):
        rows = (np.arange(height)[band] + bottom) % PATTERN_SIZE
        strength = look.pixel.dither if frame.dither is None else frame.dither[band]
        dithered[band] = dither.colours(colour[band], pattern[rows], strength)
    return dithered


def post_processed(look: Look, colouring: Colouring, frame: FlatFrame) -> Bytes:
    """It works texel by texel, and so can be applied to one page at a time."""
    colour = look.traits.on_cpu(frame.colour, look.own) if look.traits.on_cpu else frame.colour
    return colour if colouring.palette is None else _dithered(look, colouring.palette, colour, frame)
