"""Fits a print's tones so that its histogram meets a target. The scene is drawn once, and only sampled after that."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from tonewright.projects.looks.printing import PrintLook
from tonewright.render.flat.printing import conditions, inks, is_printed, tap_offsets
from tonewright.render.tones import tone_distance
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.colour.halftone import PrintLayout, before_curve, tone_table

Progress = Callable[[float], None]  # told the share done; it may raise, to cancel

_SAMPLES = 24_000
_CLOSE_ENOUGH = 0.008
_KNOTS = 14
_BOUNDS = np.array([(0.05, 4), (-0.5, 0.5), (0.1, 4)])


@dataclass(frozen=True)
class _Sample:
    """Some pixels, each with the nine places that its blur reads."""

    greys: Bytes
    conditions: tuple[Floats, Floats, Floats]
    weights: Floats
    day: float

    @classmethod
    def of(cls, look: PrintLook, day: float, scene: Bytes) -> "_Sample":
        height, width, _ = scene.shape
        press, (y, x) = (
            PrintLayout.of(look, (width, height)),
            np.random.default_rng(0).integers(0, (height, width), (_SAMPLES, 2)).T,
        )
        y, x = (each[is_printed(press, x, y)] for each in (y, x))
        across, up, weights = (np.array(each) for each in zip(*tap_offsets(press, scene[y, x, 1]), strict=True))
        greys = scene[(y + up).clip(0, height - 1), (x + across).clip(0, width - 1), 0]
        return cls(greys, conditions(look, press, x + across, y + up), weights.astype(np.float32), day)

    def shares(self, look: PrintLook) -> Floats:
        levels = self.weights @ inks(tone_table(look, self.day).take(self.greys), len(look.ramp), *self.conditions)
        return np.bincount(np.rint(levels).astype(int), minlength=len(look.ramp)) / len(levels)


def _exposed(look: PrintLook, values: Array) -> PrintLook:
    exposure, lift, contrast = np.clip(values, *_BOUNDS.T).round(4).tolist()
    return look.model_copy(update={"exposure": exposure, "lift": lift, "contrast": contrast, "curve": ()})


def _with_curve(look: PrintLook, sample: _Sample, target: Floats, tick: Callable[[], None]) -> PrintLook:
    from scipy.optimize import least_squares

    inputs = before_curve(look, sample.day, sample.greys[0] / 255)
    passed = np.cumsum(target)
    places = np.concatenate([passed[:-1], passed - target / 2])
    places = np.quantile(places, np.linspace(0, 1, min(len(places), _KNOTS)))
    knots = np.unique(np.concatenate([[0, 1], np.quantile(inputs, places)]).round(4))
    ranks = (
        (np.searchsorted(np.sort(inputs), knots, "left") + np.searchsorted(np.sort(inputs), knots, "right"))
        / 2
        / len(inputs)
    )
    start = np.interp(ranks, passed - target / 2 + np.arange(len(target)) * 1e-9, np.linspace(0, 1, len(target)))

    def curved(outputs: Floats) -> PrintLook:
        return look.model_copy(
            update={"curve": tuple(zip(knots.tolist(), np.sort(outputs).clip(0, 1).round(4).tolist(), strict=True))}
        )

    def misses(outputs: Floats) -> Floats:
        tick()
        return np.concatenate([sample.shares(curved(outputs - 1)) - target, 0.01 * (outputs - 1 - start)])

    # Offset by one, since the solver's steps are relative.
    return curved(least_squares(misses, start + 1, diff_step=0.008, max_nfev=16).x - 1)


def fitted_tones(look: PrintLook, day: float, scene: Bytes, target: Floats, progress: Progress) -> PrintLook:
    """`scene` is the unprinted view, bottom row first. A curve is added only where three sliders cannot get there."""
    from scipy.optimize import least_squares

    sample, tries = _Sample.of(look, day, scene), 0

    def tick() -> None:
        nonlocal tries
        tries += 1
        progress(min(tries / 300, 0.99))

    def misses(values: Floats) -> Floats:
        tick()
        return np.cumsum(sample.shares(_exposed(look, values - 1)) - target)

    wanted = target @ np.linspace(0, 1, len(target))
    start = np.array([np.clip(wanted / max(sample.greys.mean() / 255, 0.02), 0.1, 3.9), 0, 1])
    plain = _exposed(
        look, least_squares(misses, start + 1, bounds=tuple(_BOUNDS.T + 1), diff_step=0.008, max_nfev=20).x - 1
    )
    if tone_distance(sample.shares(plain), target) <= _CLOSE_ENOUGH:
        return plain
    # The curve starts from tones that nothing has clipped.
    curved = _with_curve(_exposed(look, np.array([1, 0, 1 / (1.2 - 0.2 * day)])), sample, target, tick)
    return min((plain, curved), key=lambda each: tone_distance(sample.shares(each), target))
