"""Grids of heights with no header: raw files, whose layout is guessed, and SRTM's `.hgt`, whose layout is fixed."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.exchange.formats.heightmaps.heights import Guess
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.land import RawLayout
from tonewright.world.arrays import Array, row_bands

SIGNED_VOID = -32768
_FIXED_BY_SUFFIX = {
    ".raw": {},
    ".r16": {"bits": "16"},
    ".r32": {"bits": "32"},
    ".hgt": {"bits": "16", "byte_order": "big", "sign": "signed"},
}
RAW_SUFFIXES = tuple(_FIXED_BY_SUFFIX)
_LEAST_HEIGHTS = 8  # distinct; a few flat shelves say nothing of their sign
_FARTHEST_FROM_SEA = 2**14  # signed heights are in metres or feet, so they keep well within this


@dataclass(frozen=True, eq=False)
class RawGrid:
    samples: Array  # [row, column]
    byte_order: str  # empty for single bytes
    sign: str  # empty for floats
    has_voids: bool = False  # marked as signed files mark them, which settles the byte order too

    @property
    def bits(self) -> int:
        return 8 * self.samples.itemsize


def _roughness(grid: RawGrid) -> float:
    """How much neighbouring samples differ.

    It uses ranks, so that bit depths compare fairly and outliers count little.
    """
    if grid.has_voids:
        return -1
    rows = np.nan_to_num(grid.samples[:: len(grid.samples) // 64 + 1].astype(float))
    ranks = np.searchsorted(np.sort(rows, axis=None), rows) / rows.size
    is_implausible = grid.bits == 32 and ((np.abs(rows) > 1e7) | ((rows != 0) & (np.abs(rows) < 1e-12))).mean() > 0.2
    # Swapping the bytes of low signed heights keeps their ranks, so the narrower range breaks that tie.
    tie_break = 1e-12 * float(np.ptp(rows)) if grid.sign == "signed" else 0
    return float(np.abs(np.diff(ranks, axis=1)).sum() / rows.size) + is_implausible + tie_break


def _crosses_zero_smoothly(signed: Array) -> bool:
    """Whether heights cross zero gently, like a coast. Unsigned data misread as signed changes sign only in jumps."""
    rows, columns = (each[:: len(each) // 128 + 1].astype(np.int32) for each in (signed, signed.T))
    before, after = (np.append(rows[:, part], columns[:, part]) for part in (np.s_[:-1], np.s_[1:]))
    is_known = (before != SIGNED_VOID) & (after != SIGNED_VOID)
    steps, is_crossing = np.abs(after - before)[is_known], ((before < 0) != (after < 0))[is_known]
    if is_crossing.all() or not is_crossing.any():
        return False
    return bool(np.percentile(steps[is_crossing], 90) <= min(8 * steps[~is_crossing].mean() + 1, _FARTHEST_FROM_SEA))


def _sixteen_bits(signed: Array, order: str, sign: str) -> RawGrid:
    """Unsigned, unless it has voids or heights below the sea."""
    is_used = np.zeros(2**16, bool)
    for rows in row_bands(*signed.shape):
        is_used[signed[rows]] = True
    heights = np.flatnonzero(is_used).astype(np.uint16).view(np.int16)
    heights = heights[heights != SIGNED_VOID].astype(int)
    is_varied = len(heights) >= _LEAST_HEIGHTS
    is_near_sea = is_varied and np.abs(heights).max() < _FARTHEST_FROM_SEA
    has_voids = bool(is_near_sea and is_used[SIGNED_VOID])
    has_sea_bed = is_near_sea and (heights < 0).sum() > 1 and heights.max() > 0 and np.ptp(heights) < 2**13
    if sign == "signed" or has_voids or has_sea_bed or (is_varied and _crosses_zero_smoothly(signed)):
        return RawGrid(signed, order, "signed", has_voids)
    return RawGrid(signed.view(signed.dtype.str.replace("i", "u")), order, "unsigned")


def _grid(content: bytes, width: int, bits: int, order: str, sign: str) -> RawGrid:
    def stored_as(kind: str) -> Array:
        return np.frombuffer(content, f"{'<' if order == 'little' else '>'}{kind}{bits // 8}").reshape(-1, width)

    if bits == 32:
        return RawGrid(stored_as("f"), order, "")
    if bits == 16 and sign != "unsigned":
        return _sixteen_bits(stored_as("i"), order, sign)
    sign = "signed" if sign == "signed" else "unsigned"
    return RawGrid(stored_as("i" if sign == "signed" else "u"), order if bits > 8 else "", sign)


def _guesses(grid: RawGrid, layout: RawLayout, suffix: str) -> tuple[Guess, ...]:
    guesses = []
    if not layout.width and suffix != ".hgt":
        guesses.append(Guess("terrain.raw.width", "a square"))
    if layout.bits == "auto":
        guesses.append(Guess("terrain.raw.bits", f"{grid.bits} bits a sample"))
    if layout.byte_order == "auto" and grid.byte_order:
        guesses.append(Guess("terrain.raw.byte_order", f"{grid.byte_order}-endian"))
    if layout.sign == "auto" and grid.sign:
        guesses.append(Guess("terrain.raw.sign", f"{grid.sign} samples"))
    return tuple(guesses)


def read_raw(content: bytes, suffix: str, layout: RawLayout) -> tuple[RawGrid, tuple[Guess, ...]]:
    """Whatever is not given is guessed: a square, and whichever depth, sign and byte order make the smoother land."""
    fixed = {name: value for name, value in _FIXED_BY_SUFFIX[suffix].items() if getattr(layout, name) == "auto"}
    layout = layout.model_copy(update=fixed)
    fits = []
    for bits in (16, 8, 32) if layout.bits == "auto" else (int(layout.bits),):
        count, spare = divmod(len(content), bits // 8)
        width = layout.width or math.isqrt(count)
        if count and not spare and count % width == 0 and (layout.width or width**2 == count):
            orders = ("little", "big") if layout.byte_order == "auto" else (layout.byte_order,)
            fits += [_grid(content, width, bits, order, layout.sign) for order in orders]
    if not fits:
        wanted = f"rows of {layout.width}" if layout.width else "a square; give its width, as terrain.raw.width"
        raise TonewrightError(f"its {len(content)} bytes do not make {wanted}")
    best = min(fits, key=_roughness)
    return best, _guesses(best, layout, suffix)
