"""An ordered dither between each colour's two nearest palette entries. shaders/lib/looks/palette.glsl is its twin."""

import numpy as np
from PIL import Image

from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour.spaces import luma, matching_space, packed_colours

_BATCH = 256  # colours; on a larger product, BLAS would spend more on its threads than on the sums
_AT_ONCE = 2**18  # pixels or colours; more would not stay in the processor's cache
_WHOLE_SHARE, _CUBE = 2**14, 2**24


def _two_least(costs: Floats) -> tuple[Ints, Ints]:
    """Along the middle axis, which it overwrites. Each is a float's bits, with its index in place of the last eight."""
    bits = costs.view(np.uint32)
    bits &= np.uint32(0xFFFFFF00)
    bits |= np.arange(bits.shape[1], dtype=np.uint32)[:, None]
    least = bits.min(1)
    bits += ~least[:, None]  # the least wraps round to the greatest
    return least.ravel(), (bits.min(1) - ~least).ravel()


def _verdicts(colours: Ints, palette: Bytes, chroma_weight: float) -> Ints:
    """For packed colours: how far each lies between its two nearest entries, then the lighter and the darker one."""
    entries = matching_space(palette / 255 - 0.5, chroma_weight)
    to_points = matching_space(np.eye(3) / 255, chroma_weight)
    # One product gives every squared distance, a little over so that none rounds below zero.
    weights = np.column_stack([-2 * entries @ to_points.T, (entries**2).sum(1) + 1e-5, np.ones(len(entries))])
    padded = np.pad(colours, (0, -len(colours) % _BATCH)).reshape(-1, 1, _BATCH)
    codes = (padded >> np.array([[16], [8], [0]], np.int32) & 255).astype(np.float32) - 127.5
    lengths = ((to_points.T.astype(np.float32) @ codes) ** 2).sum(1, keepdims=True)
    terms, weights = np.concatenate([codes, np.ones_like(lengths), lengths], 1), weights.astype(np.float32)
    found = [_two_least(weights @ terms[start : start + 8]) for start in range(0, len(terms), 8)]
    best, second = (np.concatenate(each)[: len(colours)] for each in zip(*found, strict=True))

    greys, (one, other) = luma(palette), np.indices((len(palette),) * 2)
    is_darker, spans = greys[one] <= greys[other], ((entries[one] - entries[other]) ** 2).sum(-1)
    pair = (best & 255) * len(palette) + (second & 255)
    slopes = (np.where(is_darker, 0.5, -0.5) * _WHOLE_SHARE / np.maximum(spans, 1e-12)).astype(np.float32)
    share = (best.view(np.float32) - second.view(np.float32)) * slopes.take(pair) + (_WHOLE_SHARE / 2 + 0.5)
    names = np.where(is_darker, other << 8 | one, one << 8 | other).astype(np.int32)
    return np.asarray(share.clip(0, _WHOLE_SHARE).astype(np.int32) << 16 | names.take(pair))


def bands_of(pixels: Bytes) -> list[slice]:
    rows = max(_AT_ONCE * len(pixels) * 3 // max(pixels.size, 1), 1)
    return [slice(start, start + rows) for start in range(0, len(pixels), rows)]


class PaletteDither:
    """For the colours of one picture, each of which is matched once.

    A palette colour maps to itself at any strength, which keeps the dither out of flat areas.
    """

    def __init__(self, pixels: Bytes, palette: Bytes, chroma_weight: float) -> None:
        self._palette, own, bands = palette, packed_colours(palette), bands_of(pixels)
        if len(bands) > 1:
            is_used = np.zeros(_CUBE, bool)
            is_used[own] = True
            for band in bands:
                is_used[packed_colours(pixels[band])] = True
            self._distinct = np.flatnonzero(is_used).astype(np.int32)
        else:
            self._distinct = np.union1d(packed_colours(pixels), own)
        parts = np.array_split(self._distinct, len(self._distinct) * 4 // _AT_ONCE + 1)
        self._verdicts = np.concatenate([_verdicts(part, palette, chroma_weight) for part in parts])
        self._verdicts[np.searchsorted(self._distinct, own)] = np.arange(len(own)) * 0x101  # however near its neighbour
        self._table = np.empty(_CUBE, np.int32) if len(bands) > 1 else None
        if self._table is not None:
            self._table[self._distinct] = self._verdicts

    def entries(self, pixels: Bytes, thresholds: Floats, strength: Floats | float) -> Bytes:
        packed = packed_colours(pixels)
        found = self._verdicts[self._distinct.searchsorted(packed)] if self._table is None else self._table.take(packed)
        dark, light = (found[..., None].view(np.uint8)[..., byte] for byte in (0, 1))
        cuts = thresholds * (strength * _WHOLE_SHARE) + (1 - strength) * (_WHOLE_SHARE / 2)
        return np.asarray(dark + (light - dark) * ((found >> 16).astype(np.float32) > cuts))

    def colours(self, pixels: Bytes, thresholds: Floats, strength: Floats | float) -> Bytes:
        entries = self.entries(pixels, thresholds, strength)
        image = Image.fromarray(entries.reshape(-1, entries.shape[-1]))  # Pillow looks them up faster than numpy
        image.putpalette(self._palette.tobytes())
        return np.asarray(image.convert("RGB")).reshape(*entries.shape, 3)
