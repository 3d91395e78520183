"""Threshold patterns for ordered dither."""

import numpy as np

from tonewright.projects.looks.pixel import DitherPattern
from tonewright.world.arrays import Floats, Ints

PATTERN_SIZE = 32  # every pattern is tiled to this


def _bayer(size: int) -> Ints:
    if size == 1:
        return np.zeros((1, 1), int)
    quarter = 4 * _bayer(size // 2)
    return np.block([[quarter, quarter + 2], [quarter + 3, quarter + 1]])


def _blue_noise() -> Ints:
    """White noise with its low frequencies taken out, so that dots neither clump nor line up."""
    white = np.random.default_rng(0).random((PATTERN_SIZE, PATTERN_SIZE))
    frequency = np.hypot(*np.meshgrid(*[np.fft.fftfreq(PATTERN_SIZE)] * 2))
    filtered = np.fft.ifft2(np.fft.fft2(white) * frequency**2).real
    return filtered.ravel().argsort().argsort().reshape(white.shape)


def thresholds(pattern: DitherPattern) -> Floats:
    """Values between 0 and 1 that average a half."""
    match pattern:
        case "checker":
            ranks: Ints = np.array([[0, 1], [1, 0]])
        case "lines":
            ranks = np.array([[0], [2], [1], [3]])
        case "noise":
            ranks = _blue_noise()
        case _:
            ranks = _bayer(int(pattern.removeprefix("bayer")))
    return np.tile((ranks + 0.5) / (ranks.max() + 1), [PATTERN_SIZE // side for side in ranks.shape])
