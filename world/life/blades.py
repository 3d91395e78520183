"""Where blades are rooted, as (x, z) only. Shaders look up the height, so editing the land rebuilds no blades."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Floats

BLADES_ACROSS = 2048  # a row of the texture that holds them
_GOLDEN_TURN = (3 - 5**0.5) / 2
_MOST_BATCHES = 8192
_JITTER = 0.7  # of the spacing; a bare spiral shows its arms


@dataclass(frozen=True, eq=False)
class BladeField:
    """Neighbours are stored together, in batches that are culled and sorted whole."""

    count: int
    roots: Floats  # [row, column, (x, z)], padded with places far away
    batch: int
    bounds: Floats  # [batch, least or greatest, (x, z)]


def blade_field(count: int, radius: float) -> BladeField:
    """A golden-angle spiral, which fills a disc evenly at any count."""
    index = np.arange(count)
    angle = (index * _GOLDEN_TURN % 1 * 2 * np.pi).astype(np.float32)
    reach = radius * np.sqrt(index.astype(np.float32) / np.float32(count))
    spacing = radius * np.sqrt(np.pi / count)
    roots = np.random.default_rng(0).random((count, 2), np.float32)
    roots = (roots - 0.5) * np.float32(spacing * _JITTER if count > 1 else 0)
    roots[:, 0] += reach * np.cos(angle)
    roots[:, 1] += reach * np.sin(angle)

    batch = max(16, 2 ** int(np.ceil(np.log2(count / _MOST_BATCHES))))
    lane = (roots[:, 1] + 2 * radius) // (spacing * np.sqrt(batch))
    along = np.where(lane % 2, roots[:, 0], -roots[:, 0])  # back and forth, so that a batch never spans the disc
    roots = roots[np.argsort(lane.astype(float) * 8 * radius + along)]
    starts = np.arange(0, count, batch)
    bounds = np.stack([extreme.reduceat(roots, starts) for extreme in (np.minimum, np.maximum)], 1)
    padded = np.pad(roots, ((0, -count % BLADES_ACROSS), (0, 0)), constant_values=1e6)
    return BladeField(count, padded.reshape(-1, BLADES_ACROSS, 2), batch, bounds)
