"""Turns tiles into coverage: a byte for each material, at several samples to a tile, with no trace of the grid.

Each material's exact distance is found at the tiles' centres, read through a smooth kernel at warped places, and
roughened. The nearest material wins, and those nearly as near share with it.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tonewright.projects.paintmap import Box
from tonewright.projects.settings.land import MATERIALS
from tonewright.world.arrays import Bytes, Floats, Mask
from tonewright.world.noise import tiling_noise

CHANNELS = len(MATERIALS) - 1  # rock has no channel: it covers whatever the others do not
SEARCH = 2  # tiles; no distance beyond this can change a border
_KERNEL = 2  # tiles on each side that a sample reads
REACH = SEARCH + _KERNEL
_PERIOD = 24  # tiles, of the warp
_MOST_WARP, _MOST_NOISE = 0.5, 0.3  # tiles


@dataclass(frozen=True)
class Blending:
    texels: int
    roughness: float
    softness: float


def auto_texels(tiles: int, wanted: int = 0) -> int:
    if wanted:
        return min(max(wanted, 2), max(4096 // tiles, 4))  # the field must fit a texture
    return 8 if tiles <= 128 else 6 if tiles <= 176 else 4


def signed_distances(inside: Mask) -> Floats:
    """Half a tile less than the exact distance to the nearest centre of the other kind, and negative outside.

    Its last two axes lose SEARCH on each side. Distances stop just past that.
    """
    rows, columns = (side - 2 * SEARCH for side in inside.shape[-2:])
    own = inside[..., SEARCH:-SEARCH, SEARCH:-SEARCH]
    squares = np.full(own.shape, (SEARCH + 1) ** 2, np.uint8)
    for down, right in np.ndindex(2 * SEARCH + 1, 2 * SEARCH + 1):
        differs = inside[..., down : down + rows, right : right + columns] != own
        np.minimum(squares, (down - SEARCH) ** 2 + (right - SEARCH) ** 2, out=squares, where=differs)
    return np.asarray(
        (np.sqrt(squares, dtype=np.float32) - np.float32(0.5)) * np.where(own, np.float32(1), np.float32(-1))
    )


def _by_tile(samples: Floats, texels: int) -> Floats:
    return samples.reshape(_PERIOD, texels, _PERIOD, texels).swapaxes(1, 2).reshape(_PERIOD**2, texels**2)


@lru_cache(2)
def _kernels_and_noise(texels: int, roughness: float) -> tuple[Floats, Floats]:
    """For each tile of the warp's period: how its samples weigh the tiles round it, and each material's noise."""
    side = _PERIOD * texels
    weights = []
    for axis, within in enumerate((np.indices((side, side)) % texels + 0.5) / texels - 0.5):
        warp = np.tanh(tiling_noise(axis, side, 2.2 * texels)) * _MOST_WARP * min(0.4 + roughness, 1)
        away = np.abs(_by_tile(within + warp, texels)[:, None] - np.arange(-_KERNEL, _KERNEL + 1)[:, None]).astype(
            np.float32
        )
        weights.append(np.where(away < 0.5, 0.75 - away**2, np.maximum(1.5 - away, 0) ** 2 / 2))  # a quadratic B-spline
    kernels = (weights[0][:, :, None] * weights[1][:, None]).reshape(_PERIOD**2, -1, texels**2)
    rough = sum(
        tiling_noise(2 + octave, side, size * texels) * share
        for octave, (size, share) in enumerate(((1.5, 0.8), (0.55, 0.55)))
    )
    noises = [
        _by_tile(np.roll(rough, (material * 37, material * 59), (0, 1)), texels) for material in range(len(MATERIALS))
    ]
    return kernels, (np.stack(noises) * _MOST_NOISE * roughness).astype(np.float32)


def coverage(tiles: Bytes, box: Box, blending: Blending) -> Bytes:
    """[z, x, channel] for a box of tiles. `tiles` holds that box, and REACH more on each side."""
    texels, (rows, columns) = blending.texels, box.shape
    field = np.zeros((rows, columns, texels**2, CHANNELS), np.uint8)
    own = tiles[REACH:-REACH, REACH:-REACH]
    field.view(np.uint64)[..., 0] = np.append(np.uint64(255) << np.arange(0, 64, 8, dtype=np.uint64), np.uint64(0))[
        own
    ][..., None]

    present = np.flatnonzero(np.bincount(tiles.ravel()))
    distances = signed_distances(tiles == present[:, None, None])
    row, column = np.nonzero(distances[:, _KERNEL:-_KERNEL, _KERNEL:-_KERNEL].max(0) < SEARCH - 0.25)  # near a border
    if len(row):
        kernels, noises = _kernels_and_noise(texels, blending.roughness)
        phase = (row + box.top) % _PERIOD * _PERIOD + (column + box.left) % _PERIOD
        around = sliding_window_view(distances, (2 * _KERNEL + 1,) * 2, (1, 2))[:, row, column]
        nearness = np.matmul(around.reshape(len(present), len(row), -1).swapaxes(0, 1), kernels[phase]).swapaxes(0, 1)
        nearness = nearness + noises[present[:, None], phase]
        shares = np.maximum(nearness - (nearness.max(0) - np.float32(0.12 + 1.2 * blending.softness)), 0)
        shares *= 255.49 / shares.sum(0)
        blended = np.zeros((len(row), texels**2, CHANNELS), np.uint8)
        for material, share in zip(present[present < CHANNELS], shares, strict=False):
            blended[..., material] = share + 0.5
        field[row, column] = blended
    packed = field.view(np.uint64).reshape(rows, columns, texels, texels).swapaxes(1, 2).reshape(rows * texels, -1, 1)
    return np.ascontiguousarray(packed).view(np.uint8)
