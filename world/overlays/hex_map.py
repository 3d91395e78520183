"""A map of hexes round the walker, which shows elevation by how much dither it has."""

import numpy as np
from PIL import Image

from tonewright.world.arrays import Array, Floats, smoothstep
from tonewright.world.colour.dither import PATTERN_SIZE, thresholds
from tonewright.world.land.grid import Land
from tonewright.world.overlays.lettering import text_coverage

ACROSS = 9  # hexes
_HEX_METRES = 16.0
_SIGHT = 2.1  # how many hexes the walker sees from its trail
_IN_SIGHT, _BEYOND = 0.42, 0.16
_ROW = 3**0.5 / 2


def hex_centres(places: Array) -> Array:
    """The centre of the hex that holds each place. Both are complex numbers, in hex widths."""
    first, second = (
        np.rint(places.real - shift) + shift + 2j * _ROW * (np.rint(places.imag / 2 / _ROW - shift) + shift)
        for shift in (0, 0.5)
    )
    return np.asarray(np.where(np.abs(places - first) <= np.abs(places - second), first, second))


def hex_map(land: Land, trail: Floats, side: int) -> Image.Image:
    """`trail` is where the walker has been, as (x, z), ending where it is."""
    visited = hex_centres((trail @ (1, 1j)) / _HEX_METRES)
    rows, columns = np.indices((side, side))
    offset = ((columns + 0.5) + 1j * (rows + 0.5) - side / 2 * (1 + 1j)) * ACROSS / side
    centres = hex_centres(offset + visited[-1])
    hexes, which = np.unique(centres, return_inverse=True)
    away = np.abs(hexes[:, None] - np.unique(visited)).min(1)
    x, z = hexes.real * _HEX_METRES, hexes.imag * _HEX_METRES
    elevation = (
        (0.25 + 0.75 * land.level_at(x, z) / max(land.levels.max(), 1)) * land.contains(x, z) * ~land.is_wet_at(x, z)
    )
    cover = (elevation * np.select([away < 0.1, away < _SIGHT], [1, _IN_SIGHT], _BEYOND))[which]
    paper = cover > thresholds("bayer4")[rows % PATTERN_SIZE, columns % PATTERN_SIZE]

    within = offset + visited[-1] - centres
    to_edge = 0.5 - np.max([np.abs((within * np.exp(1j * turn * np.pi / 3)).real) for turn in range(3)], 0)
    grey = np.where(to_edge * side / ACROSS < 0.8, 0.35, 0.05 + 0.9 * paper)
    glyph = text_coverage("?", side // ACROSS * 2 // 3, (side // 4 + 2,) * 2, (side / 8,) * 2) > 107
    glyph_row, glyph_column = (
        np.clip(part * side / ACROSS + side / 8, 0, len(glyph) - 1).astype(int) for part in (within.imag, within.real)
    )
    grey[glyph[glyph_row, glyph_column] & ((away > 0.1) & (away < _SIGHT))[which]] = 1
    here = np.abs(offset)
    grey = np.select([here < 0.14, here < 0.24], [1, 0], grey) * (1 - smoothstep(0.38 * ACROSS, 0.5 * ACROSS, here))
    return Image.fromarray(np.asarray(np.stack([grey, grey, grey, here < ACROSS / 2], -1) * 255, np.uint8))
