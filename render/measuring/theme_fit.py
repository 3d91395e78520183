"""Derives a theme's ramps from a colour reference."""

import colorsys
from itertools import product

import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import Ramp, Theme
from tonewright.render.measuring.tone_fit import Progress
from tonewright.render.tones import ink_shares, tone_distance
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.colouring import ThemeTones, build_colouring
from tonewright.world.colour.daylight import Grade, graded, hour_grade
from tonewright.world.colour.palette import nearest_entry
from tonewright.world.colour.spaces import from_hsl, hue_and_saturation, luma, matching_space

_FAMILY = 0.12  # the share of the reference that each ramp draws on
_KIN_HUE, _KIN_SHARE, _VIVID = 38, 0.002, 0.3  # how near in degrees, how common and how saturated a ramp's kin must be
_ACCENTS = ("bloom", "fur", "water")  # figures, fire and water, which must stand out from the land
_PLANTS = ("ground", "foliage", "needles")
_SAMPLES = 6000
_MOST_DRIFT = 14  # degrees; more would carry a ramp's ends to hues that the reference lacks


def _retoned(grey: float, frame: Floats, reference: Floats) -> float:
    """The brightness that ranks in the reference as `grey` does in the frame."""
    shares = np.linspace(0, 1, 33)
    own, wanted = (np.concatenate([[0], np.quantile(each, shares), [1]]) for each in (frame, reference))
    return float(np.interp(grey, own + np.arange(len(own)) * 1e-9, wanted))


def _lightness_for(grey: float, hue: float, saturation: float) -> float:
    levels = np.linspace(0, 1, 101)
    return round(float(np.interp(grey, luma(from_hsl(hue, saturation, levels)), levels)), 3)


def _turn(start: Floats | float, end: Floats | float) -> Floats:
    return np.asarray((end - start + 180) % 360 - 180)


def _tint_of(colours: Floats) -> tuple[float, float]:
    turn, _, saturation = colorsys.rgb_to_hls(*colours.mean(0))
    return turn * 360, min(saturation, 0.9)


def _tint_for(name: str, ramp: Ramp, colours: Floats) -> tuple[float, float]:
    """A hue and a saturation. Vivid colours of the ramp's own hue come first, however small a part they are."""
    hues, vividness = hue_and_saturation(colours)
    reach = _KIN_HUE / 2 if name == "water" else _KIN_HUE  # any further, and it is the green of the land
    is_kin = (np.abs(_turn(ramp.hue, hues)) < reach) & (vividness > _VIVID) & (colours.max(1) > 0.2)
    if name in _ACCENTS:
        if is_kin.mean() < _KIN_SHARE:
            return ramp.hue, 0.85 * ramp.saturation
        hue, saturation = _tint_of(colours[is_kin & (vividness >= np.quantile(vividness[is_kin], 0.8))])
        return hue, max(saturation, 0.85 * ramp.saturation)

    middle = from_hsl(ramp.hue, ramp.saturation, (ramp.dark + ramp.light) / 2)
    chromas, own = (matching_space(each, 3)[..., :3] / (luma(each)[..., None] + 0.3) for each in (colours, middle))
    away = np.linalg.norm(chromas - own, axis=1) + 0.15 * np.abs(luma(colours) - luma(middle))
    hue, saturation = _tint_of(colours[away <= np.quantile(away, _FAMILY)])
    if name not in _PLANTS:
        return hue, saturation
    if is_kin.mean() >= _KIN_SHARE:
        kin_hue, kin_saturation = _tint_of(colours[is_kin])
        return kin_hue, (saturation + kin_saturation) / 2
    # With no kin, leaves keep a little of their own hue, or they would sink into the earth.
    return hue + float(_turn(hue, ramp.hue)) * (0.1 if name == "ground" else 0.3), max(
        saturation, 0.75 * ramp.saturation
    )


def theme_from(theme: Theme, hour: Grade, frame: Bytes, reference: Bytes, takes_colour: bool) -> Theme:
    """Each ramp takes the hue of the reference's colours that are most like it, and all take its spread of tones."""
    colours, frame_greys, ramps = reference / 255, luma(frame.reshape(-1, 3)[::7]) / 255, {}
    for name, ramp in theme.ramps:
        hue, saturation = _tint_for(name, ramp, colours) if takes_colour else (ramp.hue, ramp.saturation)
        own = np.array([ramp.dark, ramp.light])
        ends = from_hsl(ramp.hue, ramp.saturation, own)
        wanted = np.array(
            [
                _lightness_for(_retoned(shown, frame_greys, luma(colours)) * grey / max(shown, 1e-3), hue, saturation)
                for grey, shown in zip(luma(ends), luma(graded(ends, hour)), strict=True)
            ]
        )
        if name in _ACCENTS:  # near white or black, no hue shows
            wanted = own + 0.3 * (wanted - own)
        half = max(np.ptp(wanted), 0.4 * np.ptp(own)) / 2
        middle = float(np.clip(wanted.mean(), half, 1 - half))
        ramps[name] = {
            "hue": round(hue % 360, 1),
            "saturation": round(saturation, 3),
            "dark": round(middle - half, 3),
            "light": round(middle + half, 3),
            "steps": ramp.steps,
        }
    drift = min(theme.hue_drift, _MOST_DRIFT) if takes_colour else theme.hue_drift
    return Theme.model_validate({**dict(theme), "ramps": ramps, "seed_shift": 0, "hue_drift": drift})


def _moved(theme: Theme, offset: float, gain: float) -> Theme:
    ramps = {name: dict(ramp) for name, ramp in theme.ramps}
    for name in ramps.keys() - _ACCENTS:
        ends = np.array([ramps[name]["dark"], ramps[name]["light"]])
        half = min(gain * np.ptp(ends) / 2, 0.5)
        middle = np.clip(ends.mean() + offset, half, 1 - half)
        ramps[name] |= {"dark": round(float(middle - half), 3), "light": round(float(middle + half), 3)}
    return Theme.model_validate({**dict(theme), "ramps": ramps})


def levelled(project: Project, theme: Theme, frame: Bytes, levels: Bytes, target: Floats, progress: Progress) -> Theme:
    """Shifts and stretches the land's ramps together. Each try recolours a sample of the frame, and draws nothing."""

    def tones_of(each: Theme) -> Bytes:
        grade = project.ground.grade if project.look.traits.has_palette else 0
        return build_colouring(
            ThemeTones.of(each, project.seed),
            hour_grade(project.light.hour, project.light.colours),
            None,
            0,
            grade=grade,
        ).table.reshape(-1, 3)

    random = np.random.default_rng(0)
    entries = nearest_entry(random.choice(frame.reshape(-1, 3), _SAMPLES) / 255, tones_of(project.active_theme), 3)
    slack = random.uniform(-5, 5, (_SAMPLES, 1))  # merging the palette moves tones about this far
    tries, misses = list(product(np.linspace(-0.16, 0.16, 17), (0.8, 1, 1.25))), []
    for index, (offset, gain) in enumerate(tries):
        progress(index / len(tries))
        shown = (tones_of(_moved(theme, offset, gain))[entries] + slack).clip(0, 255).astype(np.uint8)
        misses.append(tone_distance(ink_shares(shown, levels), target) + 0.2 * abs(offset) + 0.05 * abs(gain - 1))
    return _moved(theme, *tries[int(np.argmin(misses))])
