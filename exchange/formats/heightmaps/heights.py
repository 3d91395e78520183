"""A heightmap's samples as they were read, and their conversion to a field with no voids."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Array, Mask, row_bands
from tonewright.world.land.tilemap import HeightField, channel_means

_MOST_FILLED_EXACTLY = 8193**2  # samples; the search for the nearest takes about ten bytes for each
_COARSE_STEP = 4  # beyond that; it is still finer than the largest terrain's cells


@dataclass(frozen=True)
class Guess:
    setting: str  # that overrides it
    words: str
    is_surprising: bool = False


@dataclass(frozen=True, eq=False)
class Heightmap:
    samples: Array  # [row, column, channel], north first; as stored, or in metres if they were packed
    voids: Mask  # with any wild samples
    bits: int
    byte_order: str = ""
    sign: str = ""
    encoding: str | None = None  # of an 8-bit colour picture
    is_inverted: bool = False
    wild_samples: int = 0
    guesses: tuple[Guess, ...] = ()

    def known(self) -> Iterator[Array]:
        """[sample, channel], for each band of rows that is not all voids."""
        for rows in row_bands(*self.voids.shape):
            band = self.samples[rows].reshape(-1, self.samples.shape[2])
            voids = self.voids[rows].ravel()
            if not voids.all():
                yield band[~voids] if voids.any() else band

    def sample_range(self) -> tuple[float, float]:
        ends = np.array([(band.min(), band.max()) for band in self.known()])
        low, high = ends.min().item(), ends.max().item()
        return (round(low, 3), round(high, 3)) if self.encoding in ("terrarium", "mapbox") else (low, high)

    def height_range(self) -> tuple[float, float]:
        ends = np.array([(heights.min(), heights.max()) for heights in map(channel_means, self.known())])
        return float(ends.min()), float(ends.max())

    def distinct_samples(self) -> int:
        bands = (self.samples[rows] for rows in row_bands(*self.voids.shape))
        if self.samples.itemsize > 2 or self.samples.dtype.kind == "f":
            return len(np.unique(np.concatenate([np.unique(band) for band in bands])))
        is_used = np.zeros(2**16, bool)
        for band in bands:
            is_used[band] = True
        return int(is_used.sum())

    def into_field(self) -> HeightField:
        """Fills each void with the nearest known height. It writes into `samples`, to avoid a copy."""
        low, high = self.height_range()
        samples = self.samples
        if self.voids.any():
            samples = samples if samples.flags.writeable else samples.copy()
            _fill(samples, self.voids)
        return HeightField(samples, high, low) if self.is_inverted and high > low else HeightField(samples, low, high)


def marked(samples: Array, is_void: Callable[[slice], Mask]) -> Mask:
    """`is_void` is given a band of rows. A band with no voids is never written, and so takes no memory."""
    voids = np.zeros(samples.shape[:2], bool)
    for rows in row_bands(*samples.shape[:2]):
        if (band := is_void(rows)).any():
            voids[rows] = band
    return voids


def _coarse(samples: Array, voids: Mask, step: int) -> tuple[Array, Mask]:
    """One sample from each square of `step`, and a known one wherever it has any."""
    chosen, is_missing = samples[::step, ::step].copy(), voids[::step, ::step].copy()
    for down, across in np.ndindex(step, step):
        is_known = ~voids[down::step, across::step]
        part = np.s_[: len(is_known), : is_known.shape[1]]
        np.copyto(chosen[part], samples[down::step, across::step], where=(is_missing[part] & is_known)[..., None])
        is_missing[part] &= ~is_known
    return chosen, is_missing


def _fill(samples: Array, voids: Mask) -> None:
    from scipy.ndimage import distance_transform_edt

    step = 1 if voids.size <= _MOST_FILLED_EXACTLY else _COARSE_STEP
    source, is_missing = (samples, voids) if step == 1 else _coarse(samples, voids, step)
    nearest = distance_transform_edt(is_missing, return_distances=False, return_indices=True)
    for band in row_bands(*voids.shape):
        rows, columns = np.nonzero(voids[band])
        rows += band.start
        samples[rows, columns] = source[tuple(nearest[:, rows // step, columns // step])]
