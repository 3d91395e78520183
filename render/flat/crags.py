"""Ledges of rock on steep, smooth land. The twin of `cragAt` in shaders/lib/ground/relief.glsl."""

import numpy as np

from tonewright.shaders.constants import CRAG_RISE, CRAG_SLOPES
from tonewright.world.arrays import Floats, Mask
from tonewright.world.noise import NOISE_SIZE, lattice_noise


def least_slope(amount: float) -> float:
    """No gentler land has a crag, or the shade of one."""
    return float(np.interp(amount, (0, 1), CRAG_SLOPES)) - 0.15


def crags(
    lattice: Floats, amount: float, x: Floats, z: Floats, height: Floats, slope: Floats, open_water: Floats
) -> tuple[Mask, Floats]:
    """For a list of places: whether each is bare rock, and the rock's tone or else a tone to add."""
    steepness, broad = np.hypot(*slope.T), lattice_noise(lattice, x / 2.7 + 23, z / 2.7 + 23).T
    fine, texel = lattice_noise(lattice, x / 0.6 + 5, z / 0.6 + 5).T, 0.14 * steepness / CRAG_RISE
    starts = least_slope(amount) + (0.3 + 2 * open_water) * broad[1]
    bearing = np.floor(np.arctan2(slope[:, 1], slope[:, 0] + 1e-6) * 4 / np.pi + 0.5) % 4 * np.pi / 4
    along = (z * np.cos(bearing) - x * np.sin(bearing)) / 1.15 + 1.8 * broad[2] + 0.3 * fine[0]
    phase = height / CRAG_RISE + 0.85 * broad[0] + 0.09 * fine[1]
    block = lattice[np.floor(phase).astype(int) % NOISE_SIZE, np.floor(along).astype(int) % NOISE_SIZE].T
    share = np.minimum((steepness - starts) * 3.2, 1) * (0.62 + 0.36 * block[3])
    down, across = (1 - share) * (0.1 + 0.7 * block[0]) + share - phase % 1, along % 1
    shoulder = texel * (1 + 2.5 * block[2] * (1 - np.abs(2 * across - 1)))

    is_on = (share > 0.16) & (down > 0)
    face = 2 + 0.9 * block[1] - (down >= (0.3 + 0.5 * fine[2]) * share) + 0.5 * (across <= 0.35)
    is_crack, is_rock = (across < 0.13) & (block[2] < 0.75), is_on & (down < share)
    rock = np.select([down > share - 1.4 * texel, down < shoulder, is_crack], [0, 4, 0.4], face)
    return is_rock, np.where(is_rock, rock, -1.8 * is_on * np.maximum(1 - (down - share) // (2 * texel) / 3, 0))
