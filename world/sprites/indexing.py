"""Turns an ordinary drawing into an index sprite."""

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_SPRITE_COLOURS
from tonewright.projects.settings.life import TONE_CUTS, RampSplit
from tonewright.world.arrays import Bytes, Floats, Mask
from tonewright.world.colour.palette import merged_palette, nearest_entry
from tonewright.world.colour.spaces import hue_and_saturation, luma, to_hex
from tonewright.world.sprites.art import SPRITE_TONES, OwnColours

_FOLIAGE_HUES = (62, 178)
_FOLIAGE_SATURATION = 0.18
_RANK_SPLIT = 0.45
_ONE_COLOUR = 0.1
_MOST_TRIED = 600  # colours


def _ranks(values: Floats) -> Floats:
    """From 0 to 1. Equal values share the middle of their run, so that a flat colour stays one tone."""
    _, inverse, counts = np.unique(values, return_inverse=True, return_counts=True)
    return ((np.cumsum(counts) - counts / 2) / len(values))[inverse]


def _tones(brightness: Floats, cuts: tuple[float, ...]) -> Bytes:
    distinct, inverse = np.unique(brightness, return_inverse=True)
    if len(distinct) == SPRITE_TONES and cuts == TONE_CUTS:  # already drawn in four tones
        return inverse.astype(np.uint8)
    return np.searchsorted(cuts, _ranks(brightness)).astype(np.uint8)


def solid_pixels(rgba: Bytes) -> Mask:
    red, green, blue, alpha = np.moveaxis(rgba, -1, 0)
    return np.asarray((alpha >= 128) & ~((red > 230) & (green < 40) & (blue > 230)))


def is_foliage(colours: Floats) -> Mask:
    hue, saturation = hue_and_saturation(colours)
    return (hue >= _FOLIAGE_HUES[0]) & (hue <= _FOLIAGE_HUES[1]) & (saturation > _FOLIAGE_SATURATION)


def _minority_colour(colours: Floats) -> Mask:
    """Splits colours in two along their principal axis, ignoring brightness, and marks the smaller group."""
    tints = (colours - luma(colours)[:, None]) / (colours.max(1, keepdims=True) + 0.2)
    tints -= tints.mean(0)
    spreads, ways = np.linalg.eigh(tints.T @ tints / len(tints))
    is_beyond = (tints @ ways[:, -1] > 0) & (spreads[-1] > _ONE_COLOUR**2)
    return np.asarray(is_beyond if is_beyond.mean() <= 0.5 else ~is_beyond)


def index_drawing(rgba: Bytes, split: RampSplit = "hue", cuts: tuple[float, ...] = TONE_CUTS) -> Bytes:
    """Pixel codes (see `sprites.codes_of`), trimmed to the drawing. Clear and magenta pixels are left out."""
    solid = solid_pixels(rgba)
    if not solid.any():
        raise TonewrightError("every pixel is clear or magenta, so there is nothing to draw")
    colours = rgba[solid, :3] / 255
    brightness = luma(colours)
    second = np.zeros(len(colours), bool)
    if split == "hue":
        foliage = is_foliage(colours)
        second = ~foliage & foliage.any()
    elif split == "colour":
        second = _minority_colour(colours)
    elif split == "rank":
        second = (_ranks(brightness) > _RANK_SPLIT) & (brightness > brightness.min())  # however common the darkest

    values = np.zeros(len(colours), np.uint8)
    for slot, members in enumerate((~second, second)):
        values[members] = 1 + slot * SPRITE_TONES + _tones(brightness[members], cuts)
    codes = np.zeros(solid.shape, np.uint8)
    codes[solid] = values
    if solid.ndim > 2:  # frames, which the caller trims together
        return codes
    rows, columns = np.nonzero(solid)
    return codes[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def own_colours(rgba: Bytes) -> OwnColours:
    solid = solid_pixels(rgba)
    colours, which, counts = np.unique(rgba[solid, :3], axis=0, return_inverse=True, return_counts=True)
    kept = colours
    if len(colours) > MAX_SPRITE_COLOURS:
        common = np.argsort(-counts, kind="stable")[:_MOST_TRIED]
        kept = merged_palette(colours[common], counts[common].astype(float), MAX_SPRITE_COLOURS)
    codes = np.zeros(solid.shape, np.uint8)
    codes[solid] = 1 + nearest_entry(colours / 255, kept, 1)[which.ravel()]
    return OwnColours(tuple(map(to_hex, kept)), codes)
