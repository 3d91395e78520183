"""Finds where a figure's inner lines go: behind a limb, under a ledge, and along what its texture paints finely."""

import numpy as np

from tonewright.render.figures.surfaces import SIDES, Surfaces
from tonewright.world.arrays import Floats, Mask

_OVERLAP = 1.6  # texels of depth, at which one limb is drawn as in front of another
_LEDGE = 0.35  # the same for two parts, and for the relief of a hard one
_TWO_COLOURS = 4.0  # the same for two materials, which mostly part themselves
_STROKE = 0.35  # tones, below what lies on both sides
_FAINT = 0.4  # of each of those
_OPPOSITES = ((0, 1), (2, 3))  # among `SIDES`


def _lines(found: Surfaces, strengths: Floats, least: int, fork_cost: float = 0) -> Mask:
    """Those with at least so many texels of strength 1. A faint texel carries a line on, so that it does not break."""
    is_sure = strengths > 1
    chosen = is_sure | ((strengths > _FAINT) & is_sure[found.around].any(0))
    rows = np.flatnonzero(chosen)
    around, numbers = found.around[:, rows], np.where(chosen, np.arange(len(chosen)), len(chosen) - 1)
    while ((lowest := numbers[around].min(0)) < numbers[rows]).any():
        numbers[rows] = numbers[np.minimum(lowest, numbers[rows])]
    worth = is_sure + 0.5 * (strengths > 2)
    worth[rows] -= fork_cost * (chosen[around].sum(0) > 2)
    return np.asarray(chosen & (np.bincount(numbers, worth)[numbers] >= least))


def _untangled(found: Surfaces, strengths: Floats, spared: float = np.inf) -> Floats:
    """Lines that close round a single texel are relief too fine to draw, and would read as a chequer."""
    is_line = strengths > 1
    is_line |= (strengths > _FAINT) & is_line[found.around].any(0)
    is_hole = ~is_line & found.has("solid") & (is_line[found.around[: len(SIDES)]].sum(0) > 2)
    is_tangled = is_hole[found.around].any(0) & (found.part[found.around] == found.part).all(0)
    return np.where(is_tangled & (strengths < spared), 0, strengths)


def overlaps(found: Surfaces) -> tuple[Mask, Mask]:
    """The texels just behind a limb, and those at the foot of a ledge, such as a visor's edge.

    A line goes on the farther surface, so that it takes nothing from a narrow limb in front. Short or tangled ledges
    would be noise, and those on a surface that bends would come and go.
    """
    sides = found.around[: len(SIDES)]
    is_kin, is_one_part = found.kin[: len(SIDES)], found.part[sides] == found.part
    ahead = found.nearness[sides] - found.nearness
    steps = np.where(found.has("thin")[sides], ahead - 1, found.steps * (ahead > -1))  # a thin thing misses the middles
    steps = np.where(is_one_part, steps, np.maximum(steps, ahead / 2)) * ~found.is_narrow
    least = np.where(is_kin, np.where(is_one_part, _OVERLAP, _LEDGE), _TWO_COLOURS)
    is_behind = _lines(found, _untangled(found, (steps / least).max(0), 2), 3)
    ledges = _untangled(found, steps.max(0) / _LEDGE) * (found.kin.all(0) & is_one_part.all(0) & found.has("rigid"))
    return is_behind, _lines(found, np.where(is_behind[found.around].any(0), np.minimum(ledges, 1), ledges), 6, 1.2)


def strokes(found: Surfaces, shade: Floats) -> Mask:
    """Narrow strips with more painted `shade` than on both sides, such as a visor's slits. A gradient has none."""
    depths, sides = np.zeros(len(shade)), found.around[: len(SIDES)]
    steps = np.where(found.kin[: len(SIDES)] & (found.part[sides] == found.part), sides, np.arange(len(shade)))
    for one, other in _OPPOSITES:
        first, second = steps[one], steps[other]
        banks = np.maximum(*(np.minimum(shade[each], shade[each[each]]) for each in (first, second)))
        depths = np.maximum(depths, (shade - banks) * ((shade >= shade[first]) & (shade > shade[second])))
    return _lines(found, depths / _STROKE * (shade > _FAINT * _STROKE), 2)
