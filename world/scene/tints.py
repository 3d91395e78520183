"""The few colours of light that a scene has."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.assets.model import Model
from tonewright.world.colour.added import Grown
from tonewright.world.colour.lamplight import MAX_GLOW_TINTS, MAX_LAMP_TINTS, Tints, few_tints
from tonewright.world.colour.spaces import to_hex

GLOWS_FROM = 0.15  # of darkness; in daylight a halo would not show
_LIKE_GLOWS = 0.95  # a flame's yellows and reds all share one tint, which leaves the other for a cold light


@dataclass(frozen=True)
class SceneTints:
    tints: Tints
    of_lamps: dict[str, int]  # by a lamp's colour, its tint's place among them all


def glow_colours(models: tuple[Model, ...], grown: tuple[Grown, ...]) -> tuple[str, ...]:
    """Of all that gives off light, the most common first."""
    found = [to_hex(colour) for model in models for colour in model.glow_colours if np.max(colour) > 128]
    found += [each.colour for each in grown if each.glows]
    return tuple(sorted(dict.fromkeys(found), key=lambda colour: -found.count(colour)))


def scene_tints(glows: tuple[str, ...], lamps: tuple[str, ...]) -> SceneTints:
    (first, _), (rest, groups) = few_tints([*glows], MAX_GLOW_TINTS, _LIKE_GLOWS), few_tints([*lamps], MAX_LAMP_TINTS)
    return SceneTints(Tints(first, rest), {colour: len(first) + group for colour, group in groups.items()})
