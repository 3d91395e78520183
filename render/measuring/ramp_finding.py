"""Finds ramps in a screenshot's palette: colours that are alike in hue, and that its artist put side by side."""

import numpy as np

from tonewright.render.measuring.screenshot import Screenshot
from tonewright.world.arrays import Floats

Steps = tuple[int, ...]  # entries of the palette, dark to light
MAIN_STEP = 3  # where a surface stands in plain sunlight
EVEN = (-0.36, -0.22, -0.1, 0.0, 0.08)  # each step's lightness, from the main one's
_LIGHTNESS, _DRIFT, _JUMP, _CONTACT, _RARITY, _REPEAT = 3.5, 2.2, 3.0, 0.3, 0.03, 0.12
_BROAD = 0.1  # of the picture; what borders so common a colour is sure to be its shade
_LEAST_SHARE = 0.004  # of the picture, for a ramp to be listed


def tints(points: Floats) -> Floats:
    """Chroma that stays about the same from a colour's shade to its light."""
    return np.asarray(points[..., 1:] / (points[..., :1] + 0.25))


def tint_gaps(first: Floats, second: Floats) -> Floats:
    """Between tints. Another hue counts for more than a duller or a stronger one."""
    chroma = (np.linalg.norm(first, axis=-1) - np.linalg.norm(second, axis=-1)) ** 2
    return np.asarray(np.sqrt(np.maximum(2 * ((first - second) ** 2).sum(-1) - 1.6 * chroma, 0)))


def ramp_through(shot: Screenshot, main: int, offsets: tuple[float, ...] = EVEN, is_inked: bool = False) -> Steps:
    """The cheapest path through the palette with `main` as its main step. An inked one ends in the outlines' colour."""
    lightness, own, order = shot.points[:, 0], tints(shot.points), np.arange(len(shot.palette))
    gaps = tint_gaps(own[:, None], own)
    wanted = lightness[main] + np.array(offsets) * min(lightness[main] / 0.7, 1)
    leeway = np.array([0.5, 0.8, 1, 1, 1.4])[:, None]  # shade turns in hue, and light less so
    misses = np.abs(lightness - wanted[:, None])
    costs = _LIGHTNESS * (misses + 2 * misses**2) + _DRIFT * gaps[main] * leeway
    chroma = np.linalg.norm(own, axis=1)
    if shot.shares[main] < _BROAD:  # or stone would have the shade of a red roof
        costs += _DRIFT * np.maximum(chroma - chroma[main] - 0.03, 0)
    costs += 3 * _DRIFT * leeway * np.maximum(0.7 * min(chroma[main], 0.1) - chroma, 0)  # shade is seldom plain grey
    # The shades of a broad surface cover much of a frame, so they must be common too.
    costs -= _RARITY * (1 + 8 * min(shot.shares[main], 0.2)) * np.log(np.clip(shot.shares, 1e-5, 0.02))
    costs[MAIN_STEP] = np.where(order == main, 0, np.inf)
    moves = _JUMP * gaps - _CONTACT * np.sqrt(shot.contact)  # [to, from]
    moves[order, order], moves[order[:, None] < order] = _REPEAT, np.inf
    totals, sources = costs[0], []
    for cost in costs[1:]:
        options = totals + moves
        sources.append(options.argmin(1))
        totals = options.min(1) + cost
    path = [int(totals.argmin())]
    for source in reversed(sources):
        path.insert(0, int(source[path[0]]))
    return (min(shot.ink, path[0]) if is_inked else path[0], *path[1:])


def found_ramps(shot: Screenshot) -> list[Steps]:
    """Those through the commonest colours, the broadest first."""
    left, ramps = shot.shares.copy(), []
    while left.max() > _LEAST_SHARE:
        ramp = tuple(dict.fromkeys(ramp_through(shot, int(left.argmax()))))
        left[list(ramp)] = 0
        if len(ramp) > 1:
            ramps.append(ramp)
    return ramps
