"""Derives a theme's ramps from a colour reference."""

import colorsys

import numpy as np

from tonewright.projects.settings.theme import Theme
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour import from_hsl, luma, matching_space

_FAMILY = 0.12  # the share of the reference that each ramp draws on


def _retoned(grey: float, frame: Floats, reference: Floats) -> float:
    """The brightness that ranks in the reference as `grey` does in the frame."""
    shares = np.linspace(0, 1, 33)
    own, wanted = (np.concatenate([[0], np.quantile(each, shares), [1]]) for each in (frame, reference))
    return float(np.interp(grey, own + np.arange(len(own)) * 1e-9, wanted))


def _lightness_for(grey: float, hue: float, saturation: float) -> float:
    levels = np.linspace(0, 1, 101)
    return round(float(np.interp(grey, luma(from_hsl(hue, saturation, levels)), levels)), 3)


def theme_from(theme: Theme, frame: Bytes, reference: Bytes, takes_colour: bool = True) -> dict[str, object]:
    """Each ramp takes the hue of the reference's colours that are most like it, and all take its spread of tones."""
    colours, frame_greys, ramps = reference / 255, luma(frame.reshape(-1, 3)[::7]) / 255, {}
    chromas = matching_space(colours, 3)[:, :3] / (luma(colours)[:, None] + 0.3)
    for name, ramp in theme.ramps:
        hue, saturation = ramp.hue, ramp.saturation
        if takes_colour:
            middle = from_hsl(hue, saturation, (ramp.dark + ramp.light) / 2)
            away = np.linalg.norm(chromas - matching_space(middle, 3)[:3] / (luma(middle) + 0.3), axis=1)
            away += 0.15 * np.abs(luma(colours) - luma(middle))
            turn, _, saturation = colorsys.rgb_to_hls(*colours[away <= np.quantile(away, _FAMILY)].mean(0))
            hue, saturation = round(turn * 360, 1), round(min(saturation, 0.9), 3)
        dark, light = (
            _lightness_for(
                _retoned(float(luma(from_hsl(ramp.hue, ramp.saturation, end))), frame_greys, luma(colours)),
                hue,
                saturation,
            )
            for end in (ramp.dark, ramp.light)
        )
        ramps[name] = {
            "hue": hue,
            "saturation": saturation,
            "dark": dark,
            "light": min(max(light, dark + 0.08), 1),
            "steps": ramp.steps,
        }
    return {**dict(theme), "ramps": ramps, "seed_shift": 0}
