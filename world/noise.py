"""Randomness that depends on position and not on order, so that any region can be rebuilt alone."""

import zlib
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from tonewright.world.arrays import Floats

NOISE_SIZE = 256


def stream(seed: int, consumer: str) -> int:
    """A key of its own for each user of randomness, so that adding flowers doesn't move the trees."""
    return zlib.crc32(f"{seed}/{consumer}".encode())


def generator(seed: int, consumer: str) -> np.random.Generator:
    return np.random.default_rng(stream(seed, consumer))


def hashed(key: ArrayLike, x: ArrayLike, z: ArrayLike) -> Floats:
    """A value in [0, 1) for each whole-numbered point."""
    keys, xs, zs = (np.atleast_1d(part).astype(np.int64).astype(np.uint32) for part in (key, x, z))
    bits = (xs * np.uint32(0x9E3779B1)) ^ (zs * np.uint32(0x85EBCA77) + keys * np.uint32(0x27D4EB2F))
    for shift, factor in ((15, 0x2C1B3C6D), (12, 0x297A2D39), (15, 0xC2B2AE3D)):
        bits ^= bits >> shift
        bits *= np.uint32(factor)
    return np.asarray((bits >> 8).astype(np.float32) / 2**24)


_TABLE_SIDE = 512
_TABLE = np.pad(hashed(0, *np.indices((_TABLE_SIDE, _TABLE_SIDE))), (0, 1), mode="wrap").ravel()


def value_noise(key: int, x: Floats, z: Floats) -> Floats:
    """Smooth noise in [0, 1). Unlike gradient noise it has plateaus, which suit terraces."""
    left, top = np.floor(x), np.floor(z)
    u, v = (t * t * (3 - 2 * t) for t in (x - left, z - top))
    place = zlib.crc32(b"%d" % key)  # each key reads its own part of one table
    row, column = (top.astype(int) + (place >> 16)) % _TABLE_SIDE, (left.astype(int) + place) % _TABLE_SIDE
    index = row * (_TABLE_SIDE + 1) + column
    a, b, c, d = (_TABLE[offset:].take(index) for offset in (0, 1, _TABLE_SIDE + 1, _TABLE_SIDE + 2))
    value: Floats = (a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v
    return value


def fractal_noise(key: int, x: Floats, z: Floats, octaves: int, gain: float = 0.45) -> Floats:
    total = np.zeros(x.shape)
    for octave in range(octaves):
        total += gain**octave * value_noise(key + octave, x, z)
        x, z = 1.6 * x - 1.2 * z + 17.3, 1.2 * x + 1.6 * z - 5.9  # turned, so that no octave shares an axis
    return total * (1 - gain) / (1 - gain**octaves)


@lru_cache(8)
def noise_lattice(seed: int) -> Floats:
    """Four channels of random values that shaders interpolate into tiling noise."""
    return generator(seed, "shader noise").random((NOISE_SIZE, NOISE_SIZE, 4), np.float32)


@lru_cache(4)
def _band(side: int, size: float, stretch: float) -> Floats:
    frequency = np.hypot(np.fft.fftfreq(side)[:, None], np.fft.rfftfreq(side) * stretch) * size
    return np.asarray(frequency * np.exp(-2 * frequency**2), np.float32)


def tiling_noise(key: int, side: int, size: float, stretch: float = 1) -> Floats:
    """A square that tiles, of deviation 1, with features about `size` samples across and no favoured direction."""
    spectrum = np.fft.rfft2(np.random.default_rng(key).standard_normal((side, side), np.float32))
    noise = np.fft.irfft2(spectrum * _band(side, size, stretch), (side, side))
    return np.asarray(noise / noise.std(), np.float32)


def lattice_noise(lattice: Floats, x: Floats, z: Floats) -> Floats:
    """Must compute the same as `valueNoise` in shaders/lib/noise.glsl."""
    (left, u), (top, v) = ((np.floor(each).astype(int), (each % 1)[..., None].astype(np.float32)) for each in (x, z))
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    a, b, c, d = (
        lattice[(top + down) % NOISE_SIZE, (left + right) % NOISE_SIZE] for down in (0, 1) for right in (0, 1)
    )
    return np.asarray((a + (b - a) * u) * (1 - v) + (c + (d - c) * u) * v)


def rough_lattice_noise(lattice: Floats, x: Floats, z: Floats) -> Floats:
    return 0.68 * lattice_noise(lattice, x, z) + 0.32 * lattice_noise(
        lattice, 1.9 * x - 1.4 * z + 31.7, 1.4 * x + 1.9 * z + 31.7
    )
