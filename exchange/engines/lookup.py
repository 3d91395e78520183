"""The pixel look's palette and dither as a picture, for engines that can sample a texture but not run our shaders."""

import numpy as np

from tonewright.exchange.picture import png_bytes
from tonewright.projects.edits import with_value
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache
from tonewright.world.colour.palette_dither import PaletteDither
from tonewright.world.scene.colours import colouring_of

CUBE_SIDE, THRESHOLDS = 64, 16


def pixel_palette(project: Project) -> Bytes:
    """The pixel look's, whichever look the project shows."""
    palette = colouring_of(with_value(project, "look.kind", "pixel"), Cache()).palette
    assert palette is not None
    return palette


def lookup_png(project: Project) -> bytes:
    """An RGB picture of 4096×1024: a 64³ colour cube as a strip of 64 blocks, once for each of 16 thresholds.

    For an sRGB colour from 0 to 1, let `(r, g, b) = round(colour * 63)`. For a dither threshold from 0 to 1, let
    `t = floor(threshold * 16)`, which is the entry of a 4×4 Bayer matrix. The palette colour is the pixel at
    `x = 64 * b + r`, `y = 64 * t + g`, from the top left. The project's dither strength is baked in.
    """
    look, palette, last = project.look.pixel, pixel_palette(project), CUBE_SIDE - 1
    green, blue, red = np.indices((CUBE_SIDE,) * 3)
    cube = np.rint(np.stack([red, green, blue], -1) * 255 / last).astype(np.uint8)
    # A cell that holds a palette colour stands for it exactly, which keeps the dither out of flat areas.
    red, green, blue = np.rint(palette.T / 255 * last).astype(int)
    cube[green, blue, red] = palette
    levels = (np.arange(THRESHOLDS)[:, None, None] + 0.5) / THRESHOLDS
    strips = PaletteDither(cube, palette, look.chroma_weight).colours(
        cube.reshape(CUBE_SIDE, -1, 3), levels, look.dither
    )
    return png_bytes(strips.reshape(-1, CUBE_SIDE**2, 3))
