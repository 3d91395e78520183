"""Fits ramps to a palette that the user brings."""

import numpy as np

from tonewright.world.arrays import Bytes, Floats, Ints, smoothstep
from tonewright.world.colour.daylight import Grade, graded
from tonewright.world.colour.palette import nearest_entry
from tonewright.world.colour.spaces import luma, matching_space, to_oklab

_CHROMA_WEIGHT = 2.2
_REPEAT_COST = 0.012  # of two neighbouring tones sharing a colour, which hides a band of light
_VIVID = 1.35  # or a muted hue would land on the palette's greys
_FORCED = 1e3
_STEP_RATIO, _STEP_TINT = 1.3, (0.68, 0.72, 0.86)  # a step of a ramp, and the colour of one more at its foot
_FOOT_STEPS = 3
_RICH, _DARK = 0.9, 0.85  # a choice of hues, and a share of noon's brightness
_ASTRAY = 0.09  # in OKLab
_DROP_SHARES = np.linspace(0.2, 1.3, 7)  # by tone. Dark ones fall least, or all in shade would be one black


def _sparseness(palette: Bytes) -> float:
    return min(6 / len(palette), 1)


def _hue_choice(palette: Bytes) -> float:
    """From 0 for a palette that is one ramp, where hue only follows brightness, to 1 where hues can be chosen."""
    points = matching_space(palette / 255, 1)
    basis = np.vander(points[:, 0], 3)
    unexplained = points[:, 1:] - basis @ np.linalg.lstsq(basis, points[:, 1:])[0]
    return float(smoothstep(0.08, 0.15, np.sqrt((unexplained**2).sum(1).mean())) * min(len(palette) / 12, 1) ** 2)


def stretched(tones: Floats, daylit: Floats, palette: Bytes) -> Floats:
    """Moves a theme's range of brightness onto the palette's, the more fully the fewer its colours."""
    grey, own, wanted = luma(tones), np.percentile(luma(daylit), (4, 96)), np.sort(luma(palette) / 255)
    place = (grey - own[0]) / max(np.ptp(own), 1e-3)
    by_rank = np.interp(place, np.linspace(0, 1, len(wanted)), wanted)  # so that every colour finds a use
    target = (by_rank + wanted[0] + place * np.ptp(wanted)) / 2
    moved = grey + (target - grey) * _sparseness(palette)
    return np.asarray(moved[..., None] + (tones - grey[..., None]) * _VIVID)


def fitted_ramp(tones: Floats, palette: Bytes, locked: dict[int, Floats]) -> Ints:
    """An entry for each tone, never darker than the last, at the least cost over the whole ramp."""
    order, weight = np.argsort(luma(palette), kind="stable"), _CHROMA_WEIGHT * _hue_choice(palette)
    costs = ((matching_space(tones, weight)[:, None] - matching_space(palette[order] / 255, weight)) ** 2).sum(-1)
    picked = {tone: int(nearest_entry(colour, palette[order], _CHROMA_WEIGHT)) for tone, colour in locked.items()}
    for tone, entry in picked.items():
        costs[tone] = _FORCED * (np.arange(len(order)) != entry)
    rise = np.subtract.outer(*[np.arange(len(order))] * 2)
    totals, sources = costs[0], []
    for index, cost in enumerate(costs[1:], 1):
        is_inner = 1 < index < len(costs) - 1 and (tones[index] != tones[index - 1]).any()
        options = totals + np.where(rise < 0, np.inf, (rise == 0) * _REPEAT_COST * (1 if is_inner else 0.3))
        sources.append(options.argmin(1))
        totals = options.min(1) + cost
    path = [int(totals.argmin())]
    for source in reversed(sources):
        path.insert(0, int(source[path[0]]))
    return order[[picked.get(tone, entry) for tone, entry in enumerate(path)]]


def dimmed(ramps: Bytes, hour: Grade, palette: Bytes) -> Bytes:
    """[ramp, whole tone, rgb]. Ramps gain darker entries at their foot, so that shade still shows at night."""
    shown, greys = graded(ramps / 255, hour), luma(palette)
    drops = np.log((luma(ramps / 255).mean(1) + 1e-3) / (luma(shown).mean(1) + 1e-3)) / np.log(_STEP_RATIO)
    places = np.clip(
        np.arange(ramps.shape[1]) + _FOOT_STEPS - np.rint(np.outer(drops, _DROP_SHARES) - 0.15),
        0,
        ramps.shape[1] + _FOOT_STEPS - 1,
    )
    at_noon, choice = ramps, _hue_choice(palette)
    entries = matching_space(palette / 255, _CHROMA_WEIGHT * choice)
    for _ in range(_FOOT_STEPS):
        wanted = matching_space(ramps[:, :1] / 255 * _STEP_TINT, _CHROMA_WEIGHT * choice)
        costs = ((wanted - entries) ** 2).sum(-1) + _FORCED * (greys > luma(ramps[:, :1]))
        ramps = np.concatenate([palette[costs.argmin(1)][:, None], ramps], 1)
    moved = np.take_along_axis(ramps, places.astype(int)[..., None], 1)
    return _kept_near(moved, at_noon, shown, palette) if choice > _RICH else moved


def _kept_near(moved: Bytes, at_noon: Bytes, shown: Floats, palette: Bytes) -> Bytes:
    """Uneven ramps would leave sand bright at night, and drop leaves onto the black of their outline."""
    dimmer = at_noon / 255 * (luma(shown) / (luma(at_noon / 255) + 1e-3))[..., None]
    wanted = to_oklab((dimmer + shown) / 2)
    gaps = np.linalg.norm(wanted[..., None, :] - to_oklab(palette / 255), axis=-1)
    is_astray = np.linalg.norm(wanted - to_oklab(moved / 255), axis=-1) > gaps.min(-1) + _ASTRAY
    kept = np.where(
        (is_astray & (luma(shown) < _DARK * luma(at_noon / 255)))[..., None], palette[gaps.argmin(-1)], moved
    )
    return np.take_along_axis(kept, np.argsort(luma(kept), 1, kind="stable")[..., None], 1)
