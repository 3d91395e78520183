"""Gathers a figure's texels into clusters, as a pixel artist would."""

from dataclasses import replace

import numpy as np

from tonewright.render.figures.surfaces import SIDES, Surfaces
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.colour.spaces import LUMA

_SAME_SURFACE = 2.5  # texels of depth
_EYE = 0.6  # a speck darker than this share of what is round it is meant to be there


def _commonest(values: Ints, counts: Mask, costs: Floats) -> Ints:
    """Which neighbour has the commonest value, among those that count."""
    votes = ((values[:, None] == values) & counts).sum(1) - costs
    return np.asarray(np.where(counts, votes, -np.inf).argmax(0))


def _bridges(found: Surfaces) -> Mask:
    """The corner of a dark patch that only just touches a mark, as an eye may touch a mouth."""
    is_mark, kin = found.has("mark"), found.kin
    marks = kin & is_mark[found.around]
    touches = marks[len(SIDES) :].any(0) & ~marks[: len(SIDES)].any(0)
    return np.asarray(touches & ~is_mark & ((kin & ~marks).sum(0) > 1) & (kin.sum(0) < 5))


def without_strays(found: Surfaces) -> Surfaces:
    """A lone texel of one material takes the material round it, unless it is an eye or a glow."""
    around, brightness = found.around, found.albedo @ LUMA
    is_other, is_bridge = found.has("solid")[around] & ~found.kin, _bridges(found)
    is_lone = (is_bridge | ~found.kin.any(0)) & (is_other.sum(0) > 4)
    lone = np.flatnonzero(is_lone & ~(found.has("mark") | found.has("glows") | found.emission.any(1)))
    near = around[:, lone]
    costs = np.abs(found.nearness[near] - found.nearness[lone]).clip(0, 9) / 10
    donors, rows = (
        near[_commonest(found.ramp[near], is_other[:, lone], costs), np.arange(len(lone))],
        np.arange(len(is_lone)),
    )
    rows[lone] = np.where((brightness[lone] < _EYE * brightness[donors]) & ~is_bridge[lone], lone, donors)
    return replace(
        found, ramp=found.ramp[rows], tone=found.tone[rows], albedo=found.albedo[rows], lines=found.lines[rows]
    )


def smoothed(found: Surfaces, values: Floats) -> Floats:
    """Over neighbours on the same surface. Relief finer than a texel would only be noise, but a fold stays sharp."""
    values, normal = values.astype(np.float32), np.ascontiguousarray(found.normal)
    total, weights = 2 * values, np.full(len(values), 2, np.float32)
    for index, others in enumerate(found.around):
        is_same = (found.part[others] == found.part) & (np.abs(found.nearness[others] - found.nearness) < _SAME_SURFACE)
        is_same &= np.einsum("ni,ni->n", normal.take(others, 0), normal) > 0.5
        share = is_same * np.float32(1 if index < len(SIDES) else 0.6)
        total += share[:, None] * values.take(others, 0)
        weights += share
    return np.asarray(total / weights[:, None])


def clustered(found: Surfaces, tones: Ints) -> Ints:
    """A texel with no side on its own tone takes the commonest tone of its material round it."""
    around, tones = found.around, tones.copy()
    is_kin = (found.ramp[around] == found.ramp) & found.has("solid")[around]
    is_kin &= np.abs(found.tone[around] - found.tone) < 1.5
    may_change = is_kin.any(0) & ~found.has("mark")
    for parity in (0, 1):  # in turn, or two lone texels would only swap
        rows = np.flatnonzero(may_change & (tones % 2 == parity))
        is_alike = is_kin[:, rows] & (tones[around[:, rows]] == tones[rows])
        rows = rows[~is_alike[: len(SIDES)].any(0) & (is_alike.sum(0) < 2)]
        theirs = tones[around[:, rows]]
        tones[rows] = theirs[
            _commonest(theirs, is_kin[:, rows], 0.1 * np.abs(theirs - tones[rows])), np.arange(len(rows))
        ]
    return tones
