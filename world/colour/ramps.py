"""Generates a theme's colour ramps."""

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.projects.settings.theme import MAX_STEPS, Ramp, Theme
from tonewright.world.arrays import Floats
from tonewright.world.colour.spaces import from_hex, from_hsl, from_oklab, to_oklab
from tonewright.world.noise import generator

WARM_HUE, COOL_HUE = 48.0, 254.0
_DARK_SATURATION, _LIGHT_SATURATION = 1.3, 0.68

# A tone is a place on a ramp: its steps end at tone 4, with a shaded variant below them and a sunlit one above.
LOWEST_TONE, HIGHEST_TONE = -1, MAX_STEPS
NO_RAMP = 2**13 - 1  # in place of a row, for a colour that has none
_SHADE, _SHADE_LIFT = np.array([0.62, 0.64, 0.74]), np.array([0.01, 0.01, 0.04])
_SUNLIGHT, _SUNLIT_SHARE = np.array([1.0, 0.98, 0.84]), 0.36

# The way from yellow to blue lies through red, so earth's shade is mixed with slate and not turned toward it.
_EARTHS = {"rock": 0.75, "soil": 1.0, "wood": 0.6, "fur": 0.35}
_SANDY_GROUND = (0, 32, 42, 330, 350), (0.55, 0.55, 0, 0, 0.55)  # and the turf, by its hue  # how fully
_SLATE = np.array([0.0, -0.03])  # OKLab's a and b
_SLATE_SHARES, _EARTH_DRIFT = (0.6, 0.2, 0.0), 10.0  # at the dark end, the middle and the light end; and degrees
# Lit steps gain chroma up to a limit, or the whole ramp would pass for grey, above all on an imported palette.
_WARMING, _WARMEST = ((-0.4, 0.3, 1), (1, 1.9, 2.2)), 0.075
_EVENING_SHARES = (0.55, 0.55, 0.55, 0.35, 0.1, 0, 0)  # for each whole tone


def _steps(ramp: Ramp, hue: float, warm_drift: float, cool_drift: float) -> Floats:
    place = np.linspace(-1, 1, ramp.steps)
    to_pole = (np.where(place > 0, WARM_HUE, COOL_HUE) - hue + 180) % 360 - 180
    drift = np.where(place > 0, warm_drift, cool_drift)
    turn = np.clip(to_pole, -drift, drift) * np.abs(place)
    saturation = ramp.saturation * np.interp(place, [-1, 0, 1], [_DARK_SATURATION, 1, _LIGHT_SATURATION])
    return from_hsl(hue + turn, np.minimum(saturation, 1), np.linspace(ramp.dark, ramp.light, ramp.steps))


def _earth_steps(ramp: Ramp, hue: float, hue_drift: float) -> Floats:
    points = to_oklab(_steps(ramp, hue, hue_drift, min(hue_drift, _EARTH_DRIFT)))
    place, tints = np.linspace(-1, 1, ramp.steps)[:, None], points[:, 1:]
    room = _WARMEST / np.maximum(np.linalg.norm(tints, axis=1, keepdims=True), 1e-6)
    wanted = tints * np.clip(room, 1, np.interp(place, *_WARMING))
    wanted += (_SLATE - wanted) * np.interp(place, [-1, 0, 1], _SLATE_SHARES)
    tints += (wanted - tints) * min(hue_drift / _EARTH_DRIFT, 1)
    return np.clip(from_oklab(points), 0, 1)


def ramp_colours(ramp: Ramp, hue_drift: float, hue_shift: float = 0, cool_earth: float = 0) -> Floats:
    """The steps, dark to light."""
    colours = _steps(ramp, ramp.hue + hue_shift, hue_drift, hue_drift)
    if cool_earth:
        colours += (_earth_steps(ramp, ramp.hue + hue_shift, hue_drift) - colours) * cool_earth
    for step, colour in ramp.locked.items():
        if step < ramp.steps:
            colours[step] = from_hex(colour)
    return colours


def earth_shares(theme: Theme) -> Floats:
    """How fully each of a theme's ramps keeps its shade cool."""
    shares = _EARTHS | {"ground": np.interp(theme.ramps.ground.hue, *_SANDY_GROUND)}
    return np.array([theme.cool_earth * shares.get(name, 0) for name in RAMP_NAMES])


def kept_cool(tones: Floats, theme: Theme, sunlight: tuple[float, ...]) -> Floats:
    """[ramp, whole tone, rgb], as an hour has tinted them. A red sun tints by brightness, and sand is pale in shade."""
    redness = np.clip((sunlight[0] / max(sunlight[2], 1e-3) - 1) / 0.7, 0, 1) * min(theme.hue_drift / _EARTH_DRIFT, 1)
    shares = redness * earth_shares(theme)[:, None, None] * np.array(_EVENING_SHARES)[:, None]
    if not shares.any():
        return tones
    points = to_oklab(tones)
    points[..., 1:] += (_SLATE - points[..., 1:]) * shares
    return np.where(shares > 0, np.clip(from_oklab(points), 0, 1), tones)


def theme_ramps(theme: Theme, seed: int) -> dict[str, Floats]:
    shifts = generator(seed, "hues").uniform(-1, 1, len(RAMP_NAMES)) * theme.seed_shift
    return {
        name: ramp_colours(getattr(theme.ramps, name), theme.hue_drift, shift, earth)
        for name, shift, earth in zip(RAMP_NAMES, shifts, earth_shares(theme), strict=True)
    }


def ramp_row(index: int) -> int:
    """Ramps come in pages as long as a theme's, and each page is followed by the second theme's version of it."""
    return index + index // len(RAMP_NAMES) * len(RAMP_NAMES)


def with_variants(steps: Floats) -> Floats:
    """The colour of every whole tone. A short ramp repeats its shaded variant."""
    shaded = steps[0] * _SHADE + _SHADE_LIFT
    sunlit = steps[-1] + np.maximum(_SUNLIGHT - steps[-1], 0) * _SUNLIT_SHARE
    return np.array([*[shaded] * (MAX_STEPS + 1 - len(steps)), *steps, sunlit])
