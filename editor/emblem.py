"""Tonewright's icon: a ball shaded on one ramp, resting on a block of land. It is drawn afresh for each grid."""

import numpy as np
from PIL import Image, ImageColor

ICON_SIDES = (16, 24, 32, 48, 64, 128, 256)
_OUTLINE = "#1d1530"
_BALL = ("#4a2563", "#99346b", "#e0555a", "#f99a52", "#ffd884", "#fffbe6")
_BAND_STARTS = (-0.05, 0.35, 0.66, 0.87, 0.975)  # of the cosine to the light
_LIGHT = (-0.52, -0.62, 0.59)
_GRASS, _GRASS_EDGE, _SHADOW, _LIT_WALL, _DARK_WALL = "#6dbb55", "#b4e06e", "#2f7a5b", "#8a6a6e", "#514467"


def emblem(side: int) -> Image.Image:
    """`side` is one of `ICON_SIDES`."""
    grid = 24 if side % 24 == 0 else min(side, 32)
    row, column = np.indices((grid, grid))
    x, y = column + 0.5 - grid / 2, row + 0.5
    texels = np.zeros((grid, grid, 4), np.uint8)

    # Slopes of exactly one in two, so that every stair is the same length.
    reach, wall = grid / 2 - 1, grid // 8
    middle = grid - 1 - wall - (grid - 2) // 4
    rise = (reach - abs(x)) / 2
    top = abs(y - middle) < rise
    block = (rise > 0) & (y > middle - rise) & (y < middle + rise + wall)

    radius = round(grid * 0.31)
    across, down = x / radius, (y - 1 - radius) / radius
    distance = across**2 + down**2
    ball = distance < 0.97
    light = np.dstack([across, down, np.sqrt((1 - distance).clip(0))]) @ _LIGHT
    dither = 0.045 * ((row + column) % 2 * 2 - 1) * (light < 0.75) * (grid > 24)
    band = np.digitize(light + dither, _BAND_STARTS)
    shadow = (x - grid / 10) ** 2 + 4 * (y - middle - 0.5) ** 2 < (0.75 * radius) ** 2

    shape = block | ball
    outline = np.any([np.roll(shape, step, axis) for step in (-1, 1) for axis in (0, 1)], axis=0)
    for colour, where in (
        (_OUTLINE, outline),
        (_LIT_WALL, block),
        (_DARK_WALL, block & (x > 0)),
        (_GRASS, top),
        (_GRASS_EDGE, top & (y > middle + rise - 1) & (x < 0)),
        (_SHADOW, top & shadow),
        *((tone, ball & (band == index)) for index, tone in enumerate(_BALL)),
    ):
        texels[where] = ImageColor.getcolor(colour, "RGBA")
    return Image.fromarray(texels).resize((side, side), Image.Resampling.NEAREST)
