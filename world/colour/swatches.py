"""Groups a pack's surface colours into a few swatches. shaders/lib/swatches.glsl reads the lookup."""

import numpy as np

from tonewright.projects.limits import MAX_SWATCHES
from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.colour.spaces import from_oklab, to_bytes, to_oklab

TINT_FLOOR = 0.25  # added to lightness before chroma is divided by it, or near-blacks would have wild hues
TINT_REACH, TINT_CELLS, LIGHT_CELLS = 0.5, 40, 12
TONE_LIGHTNESS = 0.135  # the OKLab lightness within a swatch that makes one tone
_LIGHTNESS_WEIGHT = 0.2  # enough to tell plaster from stone, and too little to split a gradient
_APART, _FAR = 0.045, 0.07  # between two swatches, and from all of them to a colour that needs another
_LEAST_SHARE = 1e-4
_MOST_SAMPLES = 300
_HUE_NAMES = {12: "pink", 38: "red", 75: "orange", 115: "yellow", 175: "green", 215: "teal", 285: "blue", 335: "purple"}


def _tints(colours: Floats) -> Floats:
    """Lightness, and a chroma that stays nearly the same from a colour's shade to its light."""
    points = to_oklab(colours)
    points[..., 1:] /= points[..., :1] + TINT_FLOOR
    return points


def _spread(tints: Floats) -> Floats:
    """Coordinates in which swatches are evenly apart. The eye tells faint tints apart better than strong ones."""
    chroma = np.linalg.norm(tints[..., 1:], axis=-1, keepdims=True)
    return np.concatenate([tints[..., :1] * _LIGHTNESS_WEIGHT, tints[..., 1:] * (chroma / 0.1 + 0.05) ** -0.35], -1)


def _gaps(points: Floats, centres: Floats) -> Floats:
    return np.asarray(np.linalg.norm(points[..., None, :] - centres, axis=-1))


def _clustered(colours: Floats, weights: Floats, most: int) -> Floats:
    """Joins the two nearest groups until all are well apart, and then the two whose joining shows least."""
    points, means, weights = _spread(_tints(colours)), to_oklab(colours), weights.copy()
    gaps, is_kept = _gaps(points, points), np.ones(len(points), bool)
    np.fill_diagonal(gaps, np.inf)
    for count in range(len(points), 1, -1):
        is_crowded = gaps.min() < _APART
        if not is_crowded and count <= most:
            break
        costs = gaps if is_crowded else gaps * np.minimum.outer(weights, weights) ** 0.25
        kept, joined = np.unravel_index(costs.argmin(), costs.shape)
        share = weights[joined] / (weights[kept] + weights[joined])
        for values in (points, means):
            values[kept] += (values[joined] - values[kept]) * share
        weights[kept] += weights[joined]
        is_kept[joined] = False
        gaps[kept] = gaps[:, kept] = np.where(is_kept, _gaps(points[kept], points), np.inf)
        gaps[joined] = gaps[:, joined] = gaps[kept, kept] = np.inf
    return from_oklab(means[is_kept][np.argsort(-weights[is_kept], kind="stable")])


def _pooled(colours: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Near colours as one, in cells that grow until there are few enough."""
    points, cell = _spread(_tints(colours)), 0.008
    while (cells := np.unique(points // cell @ (1e6, 1e3, 1), return_inverse=True)[1]).max() >= _MOST_SAMPLES:
        cell *= 1.4
    totals = np.bincount(cells, weights).astype(float)
    return np.stack([np.bincount(cells, weights * channel) for channel in colours.T], 1) / totals[:, None], totals


def found_swatches(colours: Floats, weights: Floats, known: Bytes) -> Bytes:
    """The `known` swatches, and then more for colours far from them all. Given its own result, it adds none."""
    if not len(colours):
        return known
    colours, weights = _pooled(colours, weights / weights.sum())
    points = _spread(_tints(colours))
    while len(known) < MAX_SWATCHES:
        is_far = _gaps(points, _spread(_tints(known / 255))).min(1, initial=np.inf) > _FAR
        if weights[is_far].sum() < _LEAST_SHARE:
            break
        more = _clustered(colours[is_far], weights[is_far], MAX_SWATCHES - len(known))
        known = np.concatenate([known, to_bytes(more)])
    return known


def swatch_lookup(swatches: Bytes) -> Bytes:
    """The nearest swatch to each cell of [lightness, b, a]. Cells are smallest near grey."""
    across = (np.arange(TINT_CELLS) + 0.5) / TINT_CELLS * 2 - 1
    across *= np.abs(across) * TINT_REACH
    lightness, b, a = np.meshgrid((np.arange(LIGHT_CELLS) + 0.5) / LIGHT_CELLS, across, across, indexing="ij")
    cells = _spread(np.stack([lightness, a, b], -1)).astype(np.float32)
    centres = _spread(_tints(swatches / 255)).astype(np.float32)
    return np.asarray(((centres**2).sum(1) - 2 * cells @ centres.T).argmin(-1), np.uint8)


def swatch_at(lookup: Bytes, colours: Floats) -> Ints:
    """The twin of `swatchCell`."""
    tints = _tints(colours)
    warped = np.sign(tints[..., 1:]) * np.sqrt(np.abs(tints[..., 1:]) / TINT_REACH)
    a, b = np.moveaxis(np.clip((warped + 1) / 2 * TINT_CELLS, 0, TINT_CELLS - 1).astype(int), -1, 0)
    return np.asarray(lookup[np.clip(tints[..., 0] * LIGHT_CELLS, 0, LIGHT_CELLS - 1).astype(int), b, a], int)


def colour_name(colour: Floats) -> str:
    lightness, a, b = to_oklab(colour).tolist()
    chroma, hue = np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360
    if chroma < 0.03:
        grey = "warm grey" if chroma > 0.01 and 30 < hue < 120 else "grey"
        return ("black", f"dark {grey}", grey, "white")[int(np.searchsorted((0.25, 0.5, 0.82), lightness))]
    if 28 < hue < 105 and chroma < 0.135:
        return ("dark brown", "brown", "tan", "cream")[int(np.searchsorted((0.42, 0.68, 0.86), lightness))]
    return next((name for end, name in _HUE_NAMES.items() if hue < end), "pink")
