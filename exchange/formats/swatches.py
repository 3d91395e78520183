"""Finds the swatches in a picture of a palette, at any scale, even where resampling has smeared their borders."""

import numpy as np

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour import packed_colours

_SMALLEST = 3  # pixels; swatches any smaller cannot be told from smears


def _middles(steps: Floats) -> Ints:
    """Of equal swatches along one axis, given how much the picture changes between each pixel and the next."""
    length, total = len(steps) + 1, steps.sum()
    counts = np.arange(2, min(length // _SMALLEST, MAX_PALETTE_COLOURS) + 1)
    if total < 1:
        return np.array([length // 2])
    if not len(counts):
        return np.arange(length)
    # Change gathers at borders, so it is in phase with the true count and with its multiples. The first will do.
    agreement = np.cos(2 * np.pi * np.outer(counts, np.arange(1, length) / length)) @ steps / total
    if agreement.max() < 0.25:
        return np.arange(length)
    count = counts[np.argmax(agreement >= 0.9 * agreement.max())]
    return np.asarray((np.arange(count) + 0.5) * length / count, int)


def swatch_colours(rgba: Bytes) -> Bytes:
    """Each once, in reading order."""
    if min(rgba.shape[:2]) >= _SMALLEST:
        signed = rgba[:: len(rgba) // 2048 + 1, :: rgba.shape[1] // 2048 + 1].astype(np.int16)
        down, across = (np.abs(np.diff(signed, axis=axis)).sum(-1).mean(1 - axis) for axis in (0, 1))
        is_crisp = all((steps[1:] * steps[:-1] == 0).all() for steps in (down, across))
        is_pixel_grid = down.any() and across.any() and signed[..., 0].size <= MAX_PALETTE_COLOURS
        rgba = (signed if is_crisp or is_pixel_grid else signed[_middles(down)][:, _middles(across)]).astype(np.uint8)
    colours = rgba[rgba[..., 3] > 0][:, :3]
    return colours[np.sort(np.unique(packed_colours(colours), return_index=True)[1])]
