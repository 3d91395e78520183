"""Measures finished pictures."""

import numpy as np

from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.spaces import luma, packed_colours, to_bytes


def tone_histogram(pixels: Bytes, bins: int) -> Floats:
    """The share of a picture in each band of brightness, dark to light."""
    band = (np.rint(luma(pixels)).astype(int) * bins // 256).ravel()
    return np.bincount(band, minlength=bins) / len(band)


def palette_shares(pixels: Bytes, palette: Bytes) -> Floats:
    """The share of a picture that is exactly each colour."""
    ordered, entries = np.sort(packed_colours(pixels), None), packed_colours(palette)
    shares: Floats = (np.searchsorted(ordered, entries, "right") - np.searchsorted(ordered, entries)) / len(ordered)
    return shares


def ink_shares(pixels: Bytes, inks: Bytes) -> Floats:
    """The share of a picture nearest each ink in brightness."""
    nearest = np.abs(np.arange(256)[:, None] - luma(inks)).argmin(1)[np.rint(luma(pixels)).astype(int)].ravel()
    return np.bincount(nearest, minlength=len(inks)) / len(nearest)


def source_table(brightness: float, contrast: float) -> Bytes:
    """What each code of a source picture becomes: an S-curve, then a gamma from 4 to a quarter."""
    rising = np.linspace(0, 1, 256) ** 2.0**contrast
    return to_bytes((rising / (rising + rising[::-1])) ** 4.0**-brightness)


def tone_distance(first: Floats, second: Floats) -> float:
    """Total variation: the share of pixels that would have to change level."""
    return float(np.abs(first - second).sum() / 2)


# Published for the original game, in per cent from dark to light.
_TARGETS = {
    "karst": (14.9, 30.1, 24.7, 19.2, 10.1, 1.1),
    "village": (20.2, 27.5, 16.1, 20.1, 14.1, 2.0),
    "moor": (6.0, 5.1, 11.2, 33.2, 38.1, 6.3),
    "tower": (2.5, 10.8, 20.3, 37.1, 27.6, 1.7),
    "map": (60.0, 9.5, 11.4, 10.6, 6.1, 2.4),
    "moon": (87.4, 5.4, 3.0, 1.1, 0.2, 2.8),
}
TARGETS: dict[str, Floats] = {name: np.divide(shares, sum(shares)) for name, shares in _TARGETS.items()}
