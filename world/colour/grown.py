"""Ramps grown from one colour, which take on a theme's hue drift, cast and strength of colour."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from tonewright.projects.settings.theme import Theme
from tonewright.world.arrays import Floats
from tonewright.world.colour.ramps import HIGHEST_TONE, LOWEST_TONE, ramp_colours
from tonewright.world.colour.spaces import from_oklab, to_oklab

_WHOLE_TONES = np.arange(LOWEST_TONE, HIGHEST_TONE + 1)
_WARM, _COOL = np.exp(1j * np.radians(92)), np.exp(1j * np.radians(288))  # as a + b × i
_DARKER, _LIGHTER, _LIGHTEST = (0.82, 0.845), 0.085, 0.975  # a step down, for a dark and a pale colour; and one up
_MOST_DRIFT = 60.0  # degrees; with more, a red roof would be blue in the shade
_KEPT_CHROMA = (0, 0.25, 0.6, 1, 1.3), (0, 0.1, 0.85, 1, 1.1)  # by the theme's: only one of nearly one hue drains them
_PALE = 0.83  # lighter colours stand a tone higher on their ramps, having no room above
_VIVID = 0.11, 0.19  # the chroma from which a file's colours are reined in, and the most that they keep
# Plants are left out: their colour tells of the season, and not of the light or the film.
_STEADY_RAMPS = ("rock", "soil", "wood", "water", "sky", "bloom", "fur", "snow")


def _steady_points(theme: Theme) -> Floats:
    ramps = (ramp_colours(getattr(theme.ramps, name), theme.hue_drift) for name in _STEADY_RAMPS)
    return to_oklab(np.array([steps[1:-1].mean(0) for steps in ramps]))


@cache
def _neutral_points() -> Floats:
    return _steady_points(Theme.model_validate({}))


@dataclass(frozen=True)
class ThemeGrade:
    """How a theme's colours differ, as a whole, from those of plain daylight."""

    hue_drift: float
    lightness: float  # a factor
    chroma: float  # a factor
    cast: complex  # added to a + b × i

    @classmethod
    def of(cls, theme: Theme) -> "ThemeGrade":
        own, neutral = _steady_points(theme), _neutral_points()
        spreads = [np.linalg.norm(each[:, 1:] - each[:, 1:].mean(0), axis=1).mean() for each in (own, neutral)]
        chroma = float(np.interp(spreads[0] / spreads[1], *_KEPT_CHROMA))
        cast = complex(*np.mean(own[:, 1:] - chroma * neutral[:, 1:], axis=0))
        lightness, share = float(np.median(own[:, 0] / neutral[:, 0])), theme.model_grade
        return cls(theme.hue_drift, lightness**share, max(1 + (chroma - 1) * share, 0), cast * share)


NO_GRADE = ThemeGrade(20, 1, 1, 0)


def own_tones(colours: Floats) -> Floats:
    """The tone at which each colour stands on its own ramp."""
    return np.asarray(3.0 + (to_oklab(colours)[..., 0] > _PALE))


def reined_in(colours: Floats) -> Floats:
    """Kits are coloured for smooth shading, which dulls them. Laid flat, their strongest colours would glare."""
    points = to_oklab(colours)
    chroma, room = np.linalg.norm(points[..., 1:], axis=-1, keepdims=True) + 1e-9, _VIVID[1] - _VIVID[0]
    points[..., 1:] *= np.minimum(chroma, _VIVID[0] + room * np.tanh(np.maximum(chroma - _VIVID[0], 0) / room)) / chroma
    return from_oklab(points)


def grown_ramps(colours: Floats, grade: ThemeGrade) -> Floats:
    """[colour, whole tone, rgb]. Shade turns cool and light turns warm, as on the theme's own ramps."""
    points, steps = to_oklab(colours), _WHOLE_TONES - own_tones(colours)[:, None]
    own, tint = points[:, :1], (points[:, 1:2] + 1j * points[:, 2:]) * grade.chroma + grade.cast
    room = np.maximum(_LIGHTEST - own, 1e-3)
    lightness = np.where(
        steps < 0, own * np.interp(own, (0.6, 0.85), _DARKER) ** -steps, own + room * np.tanh(steps * _LIGHTER / room)
    )
    pole, drift = (
        np.where(steps < 0, _COOL, _WARM),
        np.radians(min(grade.hue_drift, _MOST_DRIFT)) * np.abs(steps) * 0.15,
    )
    turned = tint * np.exp(1j * np.clip(np.angle(pole / (tint + 1e-9)), -drift, drift))
    fading = np.where(steps < 0, (lightness / np.maximum(own, 1e-3)) ** 0.9, 1 - 0.08 * steps)
    tints = turned * fading + pole * np.minimum(drift, 0.3) * 0.125 * min(grade.chroma, 1)
    return from_oklab(np.stack([lightness * grade.lightness, tints.real, tints.imag], -1))
