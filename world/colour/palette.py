"""Palettes: making one, and finding the entries nearest a colour."""

import heapq

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour.spaces import matching_space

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
    worth, twins, kept = weights.astype(float).tolist(), gaps.argmin(1).tolist(), [True] * len(candidates)
    nearest, count = gaps.min(1).tolist(), len(candidates)
    rows = list(gaps)
    # A loss only grows, as twins go and weight gathers. So a stale one can wait until it comes to the top.
    losses = [((gap + 1e-12) * weight, index) for index, (gap, weight) in enumerate(zip(nearest, worth, strict=True))]
    heapq.heapify(losses)
    while count > 1 and losses:
        loss, index = heapq.heappop(losses)
        if not kept[twins[index]]:
            twins[index] = int(rows[index].argmin())
            nearest[index] = gaps.item(index, twins[index])
        if count <= size and nearest[index] * max(worth[index], 1) >= _TWINS**2:
            continue
        if (now := (nearest[index] + 1e-12) * worth[index]) > loss:
            heapq.heappush(losses, (now, index))
        else:
            worth[twins[index]] += worth[index] / 2
            kept[index], count = False, count - 1
            gaps[:, index] = np.inf
    return candidates[kept]


def nearest_entry(colours: Floats, palette: Bytes, chroma_weight: float) -> Ints:
    points, entries = (matching_space(part, chroma_weight) for part in (colours, palette / 255))
    indices: Ints = _squared_distances(points, entries).argmin(-1)
    return indices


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
