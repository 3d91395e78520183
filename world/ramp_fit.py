"""Fits ramps to a palette that the user brings."""

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour import luma, matching_space

_CHROMA_WEIGHT = 2.2
_REPEAT_COST = 0.012  # of two neighbouring tones sharing a colour, which hides a band of light
_FORCED = 1e3


def stretched(tones: Floats, daylit: Floats, palette: Bytes) -> Floats:
    """Moves a theme's range of brightness onto the palette's, the more fully the fewer its colours."""
    grey, own, wanted = luma(tones), np.percentile(luma(daylit), (4, 96)), np.sort(luma(palette) / 255)[[0, -1]]
    target = wanted[0] + (grey - own[0]) * np.ptp(wanted) / max(np.ptp(own), 1e-3)
    return np.asarray(tones + ((target - grey) * min(6 / len(palette), 1))[..., None])


def fitted_ramp(tones: Floats, palette: Bytes, locked: dict[int, Floats]) -> Ints:
    """An entry for each tone, never darker than the last, at the least cost over the whole ramp."""
    order = np.argsort(luma(palette), kind="stable")
    entries = matching_space(palette[order] / 255, _CHROMA_WEIGHT)
    costs = ((matching_space(tones, _CHROMA_WEIGHT)[:, None] - entries) ** 2).sum(-1)
    picked = {
        tone: int(((matching_space(colour, _CHROMA_WEIGHT) - entries) ** 2).sum(-1).argmin())
        for tone, colour in locked.items()
    }
    for tone, entry in picked.items():
        costs[tone] = _FORCED * (np.arange(len(order)) != entry)
    rise = np.subtract.outer(*[np.arange(len(order))] * 2)
    totals, sources = costs[0], []
    for index, cost in enumerate(costs[1:], 1):
        is_inner = 1 < index < len(costs) - 1 and (tones[index] != tones[index - 1]).any()
        options = totals + np.where(rise < 0, np.inf, (rise == 0) * _REPEAT_COST * (1 if is_inner else 0.3))
        sources.append(options.argmin(1))
        totals = options.min(1) + cost
    path = [int(totals.argmin())]
    for source in reversed(sources):
        path.insert(0, int(source[path[0]]))
    return order[[picked.get(tone, entry) for tone, entry in enumerate(path)]]
