"""Finds how far a picture was enlarged, by any factor and through any blur, and reads its texels back."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour.spaces import luma

_PATCH = 1280  # pixels a side that are searched
_SMALLEST, _LARGEST, _FEWEST_TEXELS = 1.2, 32, 12
_IN_STEP = 0.2  # how regularly edges must fall, out of 1
_ABOVE_CHANCE = 4  # a few long edges fit many grids
_DETAIL_KEPT = (0.5, 0.9), (0.8, 0.62)  # by how regular they are: a plain grid is believed through more noise
_CRISP_GREYS, _ALL_DETAIL = 256, 0.98  # with no more greys than this, there is no noise to allow for
_NOISE = 10  # codes; a smaller step is compression's, and not an edge
_PADDED = 2**17


@dataclass(frozen=True)
class PixelGrid:
    size: float = 1.0
    origin: tuple[float, float] = (0.0, 0.0)  # a texel's corner, as x and y

    def middles(self, axis: int, start: int, length: int) -> Ints:
        """The pixels that hold the middles of texels, along x (0) or y (1)."""
        first = start + (self.origin[axis] + self.size / 2 - start) % self.size
        found = np.arange(first, start + length, self.size).astype(int).clip(start, start + length - 1)
        return found if len(found) else np.array([start])


def _spectrum(rows: Floats, order: int) -> Floats:
    """Changes on a grid add up at its frequency, with their offset as the phase."""
    changes = np.maximum(np.abs(np.diff(rows, order)) - _NOISE / order**2, 0)
    profile = np.append(0, (changes**2).sum(0, dtype=float))
    return np.asarray(np.fft.fft(profile - profile.mean(), _PADDED) / max(profile.sum(), 1))


def _candidates(views: tuple[Floats, Floats], largest: float, order: int) -> list[tuple[float, PixelGrid]]:
    """With strengths. Steps (order 1) lie between texels; a smooth enlargement bends (order 2) at their middles."""
    from scipy.signal import find_peaks

    spectra = [_spectrum(rows, order) for rows in views]
    strength = np.sqrt(np.abs(spectra[0] * spectra[1]))
    first, last = int(_PADDED / largest), int(_PADDED / _SMALLEST)
    least = max(_IN_STEP, _ABOVE_CHANCE * float(np.median(strength[first:last])))
    found = []
    for peak in first + find_peaks(strength[first:last], least, distance=_PADDED // 100)[0]:
        size = float(_PADDED / peak)
        x, y = (float(-np.angle(each[peak]) / (2 * np.pi) * size + (order - 1) * (1 - size) / 2) for each in spectra)
        found.append((float(strength[peak]), PixelGrid(size, (x, y))))
    return found


def _strongest(candidates: list[tuple[float, PixelGrid]]) -> float:
    return max((strength for strength, _ in candidates), default=0)


def _detail_kept(rows: Floats, middles: Ints) -> float:
    """Too coarse a grid, such as that of a game's tiles or a JPEG's blocks, skips some of the ups and downs."""
    whole = rows[:, middles[0] : middles[-1] + 1]
    is_edge = np.abs(np.diff(whole, axis=1)) > _NOISE / 2
    travel = np.cumsum(np.pad(np.diff(whole, axis=1) * is_edge, ((0, 0), (1, 0))), axis=1)
    return float(np.abs(np.diff(travel[:, middles - middles[0]])).sum() / max(np.abs(np.diff(travel)).sum(), 1))


def _on_grid(rows: Floats, size: float, origin: float) -> float:
    """The share of edges that lie between texels. Broad shapes keep their detail on any grid, but not their edges."""
    places = np.nonzero(np.diff(rows))[1] + 1
    return float((np.abs((places - origin + size / 2) % size - size / 2) < 0.7).sum() / max(len(places), 1))


def find_grid(picture: Bytes) -> PixelGrid:
    top, left = (max((side - _PATCH) // 2, 0) for side in picture.shape[:2])
    grey = luma(picture[top : top + _PATCH, left : left + _PATCH, :3]).astype(np.float32)
    largest = min(_LARGEST, min(grey.shape) / _FEWEST_TEXELS)
    if largest < 2:
        return PixelGrid()
    views = grey[::2], grey.T[::2]
    is_crisp = len(np.unique(views[0])) <= _CRISP_GREYS
    found = max((_candidates(views, largest, order) for order in ((1,) if is_crisp else (1, 2))), key=_strongest)
    for strength, grid in found:  # the coarsest first, since finer harmonics fit as well
        if strength >= 0.9 * _strongest(found):
            kept = sum(_detail_kept(rows, grid.middles(n, 0, rows.shape[1])) for n, rows in enumerate(views)) / 2
            if is_crisp:
                kept = min(kept, *(_on_grid(rows, grid.size, grid.origin[n]) + 0.1 for n, rows in enumerate(views)))
            if kept > (_ALL_DETAIL if is_crisp else np.interp(strength, *_DETAIL_KEPT)):
                is_whole = abs(grid.size - round(grid.size)) * max(grey.shape) / grid.size < 0.25
                size = float(round(grid.size)) if is_whole else grid.size
                return PixelGrid(size, (left + grid.origin[0], top + grid.origin[1]))
    return PixelGrid()
