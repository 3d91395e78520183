"""Lays one layer over another in Aseprite's blend modes: those of W3C's Compositing and Blending, and three more.

Pillow has about half of them, and those take no account of the backdrop's alpha.
"""

from collections.abc import Callable

import numpy as np
from PIL import Image

from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Bytes

_LUMINOSITY = np.array([0.3, 0.59, 0.11], np.float32)
_TINY = 1e-6


def _screen(below: Array, above: Array) -> Array:
    return np.asarray(below + above - below * above)


def _hard_light(below: Array, above: Array) -> Array:
    return np.where(above <= 0.5, 2 * below * above, _screen(below, 2 * above - 1))


def _soft_light(below: Array, above: Array) -> Array:
    lightest = np.where(below <= 0.25, ((16 * below - 12) * below + 4) * below, np.sqrt(below))
    return np.asarray(below + (2 * above - 1) * np.where(above <= 0.5, below * (1 - below), lightest - below))


def _divided(below: Array, above: Array) -> Array:
    return np.asarray(np.minimum(below / np.maximum(above, _TINY), 1))


def _with_luminosity(colour: Array, model: Array) -> Array:
    """A colour that would leave the range is drawn towards the grey of that luminosity."""
    grey, tint = (model @ _LUMINOSITY)[..., None], colour - (colour @ _LUMINOSITY)[..., None]
    down = np.maximum(-tint.min(-1, keepdims=True), _TINY)
    up = np.maximum(tint.max(-1, keepdims=True), _TINY)
    return np.asarray(grey + tint * np.minimum(np.minimum(grey / down, (1 - grey) / up), 1))


def _with_saturation(colour: Array, model: Array) -> Array:
    spread = np.maximum(np.ptp(colour, -1, keepdims=True), _TINY)
    return np.asarray((colour - colour.min(-1, keepdims=True)) * np.ptp(model, -1, keepdims=True) / spread)


# By their names in Aseprite's JSON, in the order of their numbers in its own files.
BLEND_MODES: dict[str, Callable[[Array, Array], Array]] = {
    "normal": lambda below, above: above,
    "multiply": np.multiply,
    "screen": _screen,
    "overlay": lambda below, above: _hard_light(above, below),
    "darken": np.minimum,
    "lighten": np.maximum,
    "color_dodge": lambda below, above: _divided(below, 1 - above),
    "color_burn": lambda below, above: 1 - _divided(1 - below, above),
    "hard_light": _hard_light,
    "soft_light": _soft_light,
    "difference": lambda below, above: np.abs(below - above),
    "exclusion": lambda below, above: below + above - 2 * below * above,
    "hsl_hue": lambda below, above: _with_luminosity(_with_saturation(above, below), below),
    "hsl_saturation": lambda below, above: _with_luminosity(_with_saturation(below, above), below),
    "hsl_color": lambda below, above: _with_luminosity(above, below),
    "hsl_luminosity": _with_luminosity,
    "addition": np.add,
    "subtract": np.subtract,
    "divide": _divided,
}


def blended(below: Bytes, above: Bytes, mode: str = "normal", opacity: float = 1) -> Bytes:
    """All three are RGBA of one size, with straight alpha. Where there is nothing below, every mode is normal."""
    if mode not in BLEND_MODES:
        raise TonewrightError(f"the blend mode {mode!r} is not read")
    above = above.copy()
    if mode != "normal":
        backdrop, source = below / np.float32(255), above[..., :3] / np.float32(255)
        mixed = BLEND_MODES[mode](backdrop[..., :3], source).clip(0, 1)
        above[..., :3] = np.rint(255 * (source + backdrop[..., 3:] * (mixed - source)))
    if opacity < 1:
        above[..., 3] = np.rint(above[..., 3] * opacity)
    return np.asarray(Image.alpha_composite(Image.fromarray(below), Image.fromarray(above)))
