"""Finds the swatches in a picture of a palette, at any scale, even where resampling has smeared their borders."""

import numpy as np
from PIL import Image

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.world.arrays import Array, Bytes, Floats, Ints
from tonewright.world.colour.spaces import packed_colours

_SMALLEST = 3  # pixels; swatches any smaller cannot be told from smears
_SMOOTH_FILTERS = (Image.Resampling.BILINEAR, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)
_CLOSE_FIT = 0.75  # code values, on average


def _middles(count: int, length: int) -> Ints:
    return np.asarray((np.arange(count) + 0.5) * length / count, int)


def _count_by_borders(steps: Floats, counts: Ints) -> int | None:
    """Change gathers at borders, so it is in phase with the true count and with its multiples. The first will do."""
    length = len(steps) + 1
    agreement = np.cos(2 * np.pi * np.outer(counts, np.arange(1, length) / length)) @ steps / steps.sum()
    return int(counts[np.argmax(agreement >= 0.9 * agreement.max())]) if agreement.max() >= 0.25 else None


def _before_enlarging(picture: Array, counts: Ints) -> Array | None:
    """The rows that a smooth filter stretched into this picture. They have no borders left to find."""
    length = len(picture)
    lines = picture[:, :: picture.shape[1] // 4 + 1].reshape(len(picture), -1)
    for count in counts.tolist():
        middles = _middles(count, length)
        rows = Image.fromarray(np.eye(count, dtype=np.float32))
        for smoothing in _SMOOTH_FILTERS:
            weights = np.asarray(rows.resize((count, length), smoothing))
            undo = np.linalg.inv(weights[middles])
            if np.abs((weights @ (undo @ lines[middles])).clip(0, 255) - lines).mean() < _CLOSE_FIT:
                return np.asarray(np.rint(np.tensordot(undo, picture[middles], 1)).clip(0, 255))
    return None


def _one_row_a_swatch(picture: Array) -> Array:
    steps = np.abs(np.diff(picture, axis=0)).sum(-1).mean(1)
    counts = np.arange(2, min(len(picture) // _SMALLEST, MAX_PALETTE_COLOURS) + 1)
    if steps.sum() < 1:
        return picture[_middles(1, len(picture))]
    if len(counts) and (count := _count_by_borders(steps, counts)):
        return picture[_middles(count, len(picture))]
    original = _before_enlarging(picture, counts)
    return picture if original is None else original


def swatch_colours(rgba: Bytes) -> Bytes:
    """The colour of each swatch, without repeats, in reading order."""
    if min(rgba.shape[:2]) >= _SMALLEST:
        signed = rgba[:: len(rgba) // 2048 + 1, :: rgba.shape[1] // 2048 + 1].astype(np.int16)
        down, across = (np.abs(np.diff(signed, axis=axis)).sum(-1).mean(1 - axis) for axis in (0, 1))
        is_crisp = all((steps[1:] * steps[:-1] == 0).all() for steps in (down, across))
        is_pixel_grid = down.any() and across.any() and signed[..., 0].size <= MAX_PALETTE_COLOURS
        if not (is_crisp or is_pixel_grid):
            signed = _one_row_a_swatch(_one_row_a_swatch(signed).swapaxes(0, 1)).swapaxes(0, 1)
        rgba = signed.astype(np.uint8)
    colours = rgba[rgba[..., 3] > 0][:, :3]
    return colours[np.sort(np.unique(packed_colours(colours), return_index=True)[1])]
