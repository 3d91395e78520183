"""Measures finished pictures."""

import numpy as np

from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour import luma, packed_colours


def tone_histogram(pixels: Bytes, bins: int) -> Floats:
    """The share of a picture in each band of brightness, dark to light."""
    band = (np.rint(luma(pixels)).astype(int) * bins // 256).ravel()
    return np.bincount(band, minlength=bins) / len(band)


def palette_shares(pixels: Bytes, palette: Bytes) -> Floats:
    """The share of a picture that is exactly each colour."""
    ordered, entries = np.sort(packed_colours(pixels), None), packed_colours(palette)
    shares: Floats = (np.searchsorted(ordered, entries, "right") - np.searchsorted(ordered, entries)) / len(ordered)
    return shares
