"""Palettes: making one, and matching colours to it. shaders/lib/palette.glsl is the twin of the matching."""

import numpy as np
from PIL import Image

from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour import luma, matching_space, packed_colours

LOOKUP_SIZE = 32
CANDIDATES = 4
_MERGE_CHROMA_WEIGHT = 4.4
_BATCH = 256  # colours; on a larger product, BLAS would spend more on its threads than on the sums
_WHOLE_SHARE, _WORTH_A_TABLE = 2**14, 2**18
_TWINS = 0.012  # colours this close merge even where there is room for both


def _squared_distances(colours: Floats, entries: Floats) -> Floats:
    distances: Floats = (colours**2).sum(-1)[..., None] - 2 * colours @ entries.T + (entries**2).sum(-1)
    return distances


def merged_palette(candidates: Bytes, weights: Floats, size: int) -> Bytes:
    """At most `size` of the candidates, in their order, dropping first those whose loss would show least."""
    points = matching_space(candidates / 255, _MERGE_CHROMA_WEIGHT)
    gaps = np.maximum(_squared_distances(points, points), 0)
    np.fill_diagonal(gaps, np.inf)
    weights, kept = weights.astype(float), np.ones(len(candidates), bool)
    while kept.sum() > 1:
        nearest = gaps.min(1)
        droppable = kept if kept.sum() > size else kept & (nearest * np.maximum(weights, 1) < _TWINS**2)
        if not droppable.any():
            break
        dropped = np.where(droppable, (nearest + 1e-12) * weights, np.inf).argmin()
        weights[gaps[dropped].argmin()] += weights[dropped] / 2
        kept[dropped], gaps[:, dropped] = False, np.inf
    return candidates[kept]


def nearest_entry(colours: Floats, palette: Bytes, chroma_weight: float) -> Ints:
    points, entries = (matching_space(part, chroma_weight) for part in (colours, palette / 255))
    indices: Ints = _squared_distances(points, entries).argmin(-1)
    return indices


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


def dithered_entries(
    pixels: Bytes, palette: Bytes, chroma_weight: float, thresholds: Floats, strength: Floats | float
) -> Bytes:
    """An ordered dither between each colour's two nearest entries. Each distinct colour is matched once.

    A palette colour maps to itself at any strength, which keeps the dither out of flat areas.
    """
    packed, own = packed_colours(pixels), packed_colours(palette)
    ordered = np.sort(np.concatenate([packed.ravel(), own]))
    distinct = ordered[np.concatenate([[True], ordered[1:] != ordered[:-1]])]
    verdicts = _verdicts(distinct, palette, chroma_weight)
    verdicts[np.searchsorted(distinct, own)] = (
        np.arange(len(palette)) * 0x101
    )  # beyond doubt, however near its neighbour
    if packed.size < _WORTH_A_TABLE:
        found = verdicts[np.searchsorted(distinct, packed)]
    else:
        table = np.empty(2**24, np.int32)
        table[distinct] = verdicts
        found = table.take(packed)
    dark, light = (found[..., None].view(np.uint8)[..., byte] for byte in (0, 1))
    is_lighter = (found >> 16).astype(np.float32) > thresholds * (strength * _WHOLE_SHARE) + (1 - strength) * (
        _WHOLE_SHARE / 2
    )
    return np.asarray(dark + (light - dark) * is_lighter)


def dithered_picture(
    pixels: Bytes, palette: Bytes, chroma_weight: float, thresholds: Floats, strength: Floats | float
) -> Bytes:
    entries = dithered_entries(pixels, palette, chroma_weight, thresholds, strength)
    image = Image.fromarray(entries.reshape(-1, entries.shape[-1]))  # Pillow looks colours up twice as fast as numpy
    image.putpalette(palette.tobytes())
    return np.asarray(image.convert("RGB")).reshape(*entries.shape, 3)


def candidate_lookup(palette: Bytes, chroma_weight: float) -> Bytes:
    """For each cell of the colour cube, indexed [blue, green, red], the entries worth trying there.

    A cell too crowded for a short list names one entry throughout, which tells the shader to try them all.
    """
    width = 256 // LOOKUP_SIZE
    centres = (np.indices((LOOKUP_SIZE,) * 3).reshape(3, -1).T[:, ::-1] * width + (width - 1) / 2) / 255
    points, entries = (matching_space(part, chroma_weight).astype(np.float32) for part in (centres, palette / 255))
    costs = (entries**2).sum(1) - 2 * points @ entries.T
    home = (palette // width).astype(int) @ LOOKUP_SIZE ** np.arange(3)
    costs[home, np.arange(len(palette))] = -np.inf  # an entry is always found in its own cell
    lookup = np.empty((len(points), CANDIDATES), np.uint8)
    for rank in range(CANDIDATES):
        lookup[:, rank] = best = costs.argmin(1)
        costs[np.arange(len(points)), best] = np.inf
    lookup[np.bincount(home, minlength=len(points)) >= CANDIDATES - 1] = 0
    return lookup.reshape(LOOKUP_SIZE, LOOKUP_SIZE, LOOKUP_SIZE, CANDIDATES)
