"""Fits a source picture to a reference, in the looks that have no tone controls of their own."""

import numpy as np

from tonewright.render.tones import brightness_table, ink_shares
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour import luma, packed_colours, to_hex
from tonewright.world.palette import merged_palette

_CANDIDATES, _SAMPLES = 400, 20_000


def palette_from(reference: Bytes, size: int) -> list[str]:
    """Dark to light. A colour counts by the root of its share, so that accents outlast a plain background."""
    _, which, counts = np.unique(packed_colours(reference & np.uint8(0xF0)), return_inverse=True, return_counts=True)
    means = np.stack([np.bincount(which, channel) / counts for channel in reference.T], 1).round().astype(np.uint8)
    common = np.argsort(-counts, kind="stable")[:_CANDIDATES]
    palette = merged_palette(means[common], np.sqrt(counts[common]), size)
    return [to_hex(colour) for colour in palette[np.argsort(luma(palette))]]


def fitted_brightness(picture: Bytes, levels: Bytes, target: Floats) -> float:
    """The one that leaves pixels the fewest levels to move."""
    sample, tried = np.random.default_rng(0).choice(picture.reshape(-1, 3), _SAMPLES), np.linspace(-1, 1, 41).round(2)
    misses = [np.abs(np.cumsum(ink_shares(brightness_table(each)[sample], levels) - target)).sum() for each in tried]
    return float(tried[np.argmin(misses + 0.01 * np.abs(tried))])
