"""Palettes: making one, and matching colours to it. shaders/lib/palette.glsl is the twin of the matching."""

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour import luma, matching_space, packed_colours

LOOKUP_SIZE = 32
CANDIDATES = 4
_MERGE_CHROMA_WEIGHT = 4.4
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


def _nearest_pairs(colours: Floats, palette: Bytes, chroma_weight: float) -> tuple[Ints, Floats]:
    """Each colour's two nearest entries, darker first, and how far it lies from the first to the second."""
    points, entries = (matching_space(part, chroma_weight) for part in (colours, palette / 255))
    costs, rows = (entries**2).sum(1) - 2 * points @ entries.T, np.arange(len(points))
    best = costs.argmin(1)
    costs[rows, best] = np.inf
    pair = np.stack([best, costs.argmin(1)], 1)
    pair = np.where((luma(palette)[pair] @ (1, -1) <= 0)[:, None], pair, pair[:, ::-1])
    dark, span = entries[pair[:, 0]], entries[pair[:, 1]] - entries[pair[:, 0]]
    return pair, ((points - dark) * span).sum(-1) / np.maximum((span**2).sum(-1), 1e-12)


def dithered_entry(
    colours: Floats, palette: Bytes, chroma_weight: float, thresholds: Floats, strength: Floats | float
) -> Ints:
    """An ordered dither between each colour's two nearest entries.

    A palette colour maps to itself at any strength, which keeps the dither out of flat areas.
    """
    pair, share = _nearest_pairs(colours.reshape(-1, 3), palette, chroma_weight)
    dark, light = pair.T.reshape(2, *colours.shape[:-1])
    return np.asarray(np.where(share.reshape(dark.shape) > 0.5 + (thresholds - 0.5) * strength, light, dark))


def dithered_picture(
    pixels: Bytes, palette: Bytes, chroma_weight: float, thresholds: Floats, strength: Floats | float
) -> Bytes:
    """The same for RGB bytes, matching each distinct colour once."""
    distinct, which = np.unique(packed_colours(pixels), return_inverse=True)
    colours = (distinct[:, None] >> np.array([16, 8, 0]) & 255) / 255
    found = [_nearest_pairs(part, palette, chroma_weight) for part in np.array_split(colours, len(colours) // 4096 + 1)]
    pairs, shares = (np.concatenate(parts) for parts in zip(*found, strict=True))
    is_lighter = shares.astype(np.float32)[which] > 0.5 + (thresholds - 0.5) * strength
    return np.asarray(palette[pairs.ravel()].take(2 * which + is_lighter, 0))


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
