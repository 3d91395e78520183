"""Measures finished pictures."""

import numpy as np

from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.colour import luma


def tone_histogram(pixels: Bytes, bins: int) -> Floats:
    """The share of a picture in each band of brightness, dark to light."""
    band = (np.rint(luma(pixels)).astype(int) * bins // 256).ravel()
    return np.bincount(band, minlength=bins) / len(band)


def _packed(colours: Bytes) -> Array:
    return np.ravel(colours.astype(np.int32) @ np.array([1 << 16, 1 << 8, 1], np.int32))


def palette_shares(pixels: Bytes, palette: Bytes) -> Floats:
    """The share of a picture that is exactly each colour."""
    ordered, entries = np.sort(_packed(pixels)), _packed(palette)
    shares: Floats = (np.searchsorted(ordered, entries, "right") - np.searchsorted(ordered, entries)) / len(ordered)
    return shares
