"""The heights of map tiles, which are one 24-bit number in a pixel's red, green and blue."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Array, Bytes, Floats, Ints, row_bands

_LOWEST, _HIGHEST = -11500, 9500  # metres, on Earth
_LINES = 64  # rows, and as many columns, that a guess looks at
_LEAST_CARRIES, _LEAST_HEIGHTS = 8, 16
_STRAY_SHARE = 0.005  # of samples, which may be wild


@dataclass(frozen=True)
class Packing:
    name: str
    zero: float  # metres, of black
    unit: float  # metres, of one step of blue

    def metres(self, rgb: Array) -> Floats:
        return np.asarray((rgb[..., 0] * 65536.0 + rgb[..., 1] * 256.0 + rgb[..., 2]) * self.unit + self.zero)

    def unpacked(self, rgb: Bytes) -> Floats:
        metres = np.empty((*rgb.shape[:2], 1), np.float32)
        for rows in row_bands(*rgb.shape[:2]):
            metres[rows, :, 0] = self.metres(rgb[rows])
        return metres


PACKINGS = {"terrarium": Packing("Terrarium", -32768, 1 / 256), "mapbox": Packing("Mapbox Terrain-RGB", -10000, 0.1)}


def _neighbours(rgb: Bytes, alpha: Array | None) -> tuple[Ints, Ints]:
    """The colours on each side of a sample of the borders between pixels. Voids, clear or black, are left out."""
    pairs = []
    for axis in (0, 1):
        step = rgb.shape[axis] // _LINES + 1
        lines = rgb.swapaxes(0, axis)[::step].astype(np.int16)
        is_known = np.asarray(lines.any(-1))
        if alpha is not None:
            is_known &= alpha.swapaxes(0, axis)[::step] > 0
        both = is_known[:, :-1] & is_known[:, 1:]
        pairs.append((lines[:, :-1][both], lines[:, 1:][both]))
    return np.vstack([pair[0] for pair in pairs]), np.vstack([pair[1] for pair in pairs])


def _lower_byte_steps(upper: Ints, lower: Ints, largest_step: int) -> Ints | None:
    """Where the upper byte steps up, a number's lower byte wraps round or is noise. A picture's changes little."""
    is_step = upper != 0
    if is_step.sum() < _LEAST_CARRIES or np.median(np.abs(upper[is_step])) > largest_step:
        return None
    steps = lower[is_step] * np.sign(upper[is_step])
    return steps if np.abs(steps).mean() >= 64 else None


def guessed_packing(rgb: Bytes, alpha: Array | None = None) -> str | None:
    """The packing that gives earthly heights, if the channels also carry into each other as a number's bytes do."""
    before, after = _neighbours(rgb, alpha)
    if not len(before):
        return None
    heights = {name: packing.metres(before) for name, packing in PACKINGS.items()}
    strays = {name: ((metres < _LOWEST) | (metres > _HIGHEST)).mean() for name, metres in heights.items()}
    name = min(strays, key=lambda each: strays[each])
    if strays[name] > _STRAY_SHARE or len(np.unique(heights[name])) < _LEAST_HEIGHTS:
        return None
    red, green, blue = (after - before).T
    if (steps := _lower_byte_steps(red, green, 3)) is not None and steps.mean() < -16:
        return name
    if (red != 0).mean() > 2 * _STRAY_SHARE:
        return None
    is_whole_metres = name == "terrarium" and not before[:, 2].any() and 127 <= np.median(before[:, 0]) <= 140
    return name if is_whole_metres or _lower_byte_steps(green, blue, 24) is not None else None
