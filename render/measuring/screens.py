"""Finds a halftone screen in a picture: its period, and the shape of its dot."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.looks.printing import DOT_SHAPES, DotShape
from tonewright.world.arrays import Array, Floats
from tonewright.world.colour.halftone import dot_distance

_PERIODS = (2.6, 40)
_FINE = 1 << 16  # frequencies tried
_LEAST_DEPTH, _LEAST_PROMINENCE = 0.45, 7  # grey codes, and times the neighbouring periods
_LARGEST = 1536  # pixels a side that are read
_COVERAGES = np.linspace(0.04, 0.96, 16)


@dataclass(frozen=True)
class Screen:
    periods: Floats
    scores: Floats  # the spread of the mean cell's fundamental, for each period
    period: float | None = None
    shapes: dict[str, float] | None = None  # correlations, best first
    cell: Floats | None = None


def middle_of(picture: Array) -> Array:
    """As much of it as `find_screen` reads."""
    top, left = (max(side - _LARGEST, 0) // 2 for side in picture.shape[:2])
    return picture[top : top + _LARGEST, left : left + _LARGEST]


def _high_passed(grey: Floats) -> Floats:
    from scipy.ndimage import gaussian_filter

    middle = middle_of(grey).astype(np.float32)
    return np.asarray(
        (middle - gaussian_filter(middle, 12)) * np.outer(*(np.hanning(side + 2)[1:-1] * 2 for side in middle.shape))
    )


def _harmonics(picture: Floats, period: float, orders: Array) -> Array:
    """Folding a picture into one cell is the same as taking these."""
    down, across = (
        np.exp(-2j * np.pi * np.outer(orders, np.arange(side)) / period) / side for side in picture.shape[-2:]
    )
    return np.asarray(down @ picture @ across.T)


def _fit(shape: DotShape, period: float, centre: Floats, orders: Array, measured: Array) -> float:
    """A mean cell is a mix of dots of all sizes, in shares that depend on the picture. So those are fitted."""
    from scipy.optimize import nnls

    side = round(period * min(range(10, 26), key=lambda cells: abs(cells * period - round(cells * period))))
    y, x = ((np.arange(side) - each) / period for each in centre)
    distance = dot_distance(shape, (x[None] + 0.5) % 1 - 0.5, (y[:, None] + 0.5) % 1 - 0.5)
    dots = np.clip((distance - np.quantile(distance, _COVERAGES)[:, None, None]) * period * 2, -0.5, 0.5)
    is_varying = (orders[:, None] != 0) | (orders != 0)
    basis, wanted = _harmonics(dots, period, orders)[:, is_varying], measured[is_varying]
    residue = nnls(np.hstack([basis.real, basis.imag]).T, np.concatenate([wanted.real, wanted.imag]), maxiter=2000)[1]
    return float(np.sqrt(max(1 - (residue / np.linalg.norm(wanted)) ** 2, 0)))


def find_screen(grey: Floats) -> Screen:
    detail = _high_passed(grey)
    frequencies = np.fft.rfftfreq(_FINE)
    tried = (frequencies >= 1 / min(_PERIODS[1], max(min(grey.shape) / 6, 3))) & (frequencies <= 1 / _PERIODS[0])
    across, down = (
        2 * np.abs(np.fft.rfft(detail.mean(axis), _FINE))[tried] / detail.shape[1 - axis] for axis in (0, 1)
    )
    periods, scores = 1 / frequencies[tried], np.sqrt(across * down)
    near = np.ones(len(scores) // 8)
    floor = np.exp(np.convolve(np.log(scores + 1e-6), near, "same") / np.convolve(np.ones_like(scores), near, "same"))
    best = int(np.where(scores > _LEAST_PROMINENCE * floor, scores, 0).argmax())
    if scores[best] < max(_LEAST_DEPTH, _LEAST_PROMINENCE * floor[best]):
        return Screen(periods, scores)

    period = float(periods[best])
    highest = int(np.clip((period - 0.1) // 2, 1, 4))
    orders = np.arange(-highest, highest + 1)
    measured = _harmonics(detail, period, orders)
    centre = -np.angle(-measured[[highest + 1, highest], [highest, highest + 1]]) / (2 * np.pi) * period
    fits = {str(shape): _fit(shape, period, centre, orders, measured) for shape in DOT_SHAPES}
    down, across = (
        np.exp(2j * np.pi * np.outer(np.linspace(-0.5, 0.5, 32) + each / period, orders)) for each in centre
    )
    return Screen(
        periods, scores, period, dict(sorted(fits.items(), key=lambda fit: -fit[1])), (down @ measured @ across.T).real
    )
