"""The ramps that follow a theme's: the user's own, those of sprites' own colours, and those grown for swatches."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.settings.theme import Ramp, Theme
from tonewright.world.arrays import Floats, Mask
from tonewright.world.colour.colouring import TONES, locked_tones, ramp_weights
from tonewright.world.colour.grown import NO_GRADE, ThemeGrade, grown_ramps, own_tones
from tonewright.world.colour.ramps import ramp_colours, with_variants
from tonewright.world.colour.spaces import from_hex

_OWN_RAMP_WEIGHT = 3.0
# How much a grown ramp's tones are seen, by their distance from its own colour.
_STEPS = (-5, -4, -3, -2, -1, 0, 1, 2)
_ON_MODELS, _ON_SPRITES = (0.1, 0.2, 0.6, 1, 0.8, 1, 1, 0.2), (0.01, 0.01, 0.01, 0.05, 0.3, 1, 0.02, 0.01)
_GLOWING = (0.001, 0.001, 0.001, 0.01, 0.5, 1, 0.5, 0.001)


@dataclass(frozen=True)
class Grown:
    colour: str
    weight: float
    is_sprites: bool = False  # which the theme leaves alone
    glows: bool = False  # which the hour leaves alone too


@dataclass(frozen=True, eq=False)
class AddedTones:
    """What the hour does not change."""

    daylit: Floats  # [ramp, whole tone, rgb]
    weights: Floats
    locks: tuple[dict[int, Floats], ...]
    glows: Mask

    @classmethod
    def of(cls, own: tuple[Ramp, ...], grown: tuple[Grown, ...], theme: Theme) -> "AddedTones":
        colours = np.reshape([from_hex(each.colour) for each in grown], (-1, 3))
        weight, is_sprites = np.reshape([(each.weight, each.is_sprites or each.glows) for each in grown], (-1, 2)).T[
            ..., None
        ]
        glows = np.array([each.glows for each in grown], bool)
        ramps = np.where(
            is_sprites[..., None], grown_ramps(colours, NO_GRADE), grown_ramps(colours, ThemeGrade.of(theme))
        )
        steps = TONES - own_tones(colours)[:, None]
        seen = np.where(is_sprites, np.interp(steps, _STEPS, _ON_SPRITES), np.interp(steps, _STEPS, _ON_MODELS))
        seen[glows] = np.interp(steps[glows], _STEPS, _GLOWING)
        return cls(
            np.stack([*(with_variants(ramp_colours(ramp, theme.hue_drift)) for ramp in own), *ramps]),
            np.stack([*(ramp_weights(ramp, _OWN_RAMP_WEIGHT) for ramp in own), *(seen * weight * (TONES % 1 == 0))]),
            (*map(locked_tones, own), *[{}] * len(grown)),
            np.append(np.zeros(len(own), bool), glows),
        )
