"""Everything that can be read from a reference picture."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tonewright.projects.settings.printing import PrintLook
from tonewright.render.measuring.screens import Screen, find_screen
from tonewright.render.tones import ink_shares
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.colour import luma, to_hex
from tonewright.world.screen import ink_colours

_SAMPLES, _BANDS, _BLOCK = 200_000, 16, 16
_LETTERBOX = 22  # grey codes
_LEVELS = 6
_EVEN_GREYS = np.linspace(21, 234, _LEVELS).round().astype(np.uint8)[:, None].repeat(3, 1)


@dataclass(frozen=True)
class Reference:
    size: tuple[int, int]
    frame: tuple[int, int, int, int]  # left, top, width and height, inside any letterbox
    colours: Bytes  # a sample of it
    levels: Bytes  # its inks, or else even greys
    tones: Floats  # the share nearest each level
    screen: Screen
    ramp: Bytes
    tint: float
    grain: float
    sharpness: Floats  # from top to bottom
    carrier: Floats

    def report(self) -> dict[str, Any]:
        shapes = self.screen.shapes or {}
        best, second, *_ = [*shapes.values(), 0, 0]
        return {
            "width": self.size[0],
            "height": self.size[1],
            "frame": self.frame,
            "tones": self.tones.tolist(),
            "period": self.screen.period and round(self.screen.period, 4),
            "dot": next(iter(shapes), None),
            "dot_margin": round(best - second, 4) if shapes else None,
            "dot_scores": {name: round(score, 4) for name, score in shapes.items()},
            "ramp": [to_hex(colour) for colour in self.ramp],
            "tint": round(self.tint, 4),
            "grain": round(self.grain, 4),
            "sharpness": self.sharpness.round(3).tolist(),
            "carrier": self.carrier.round(3).tolist(),
        }

    def summary(self, with_ramp: bool = True) -> str:
        found = self.report()
        screen = "none found" if found["period"] is None else f"{found['period']:.3f} px, {found['dot']} dots"
        shapes = [*(self.screen.shapes or {}).items()][:2]
        fits = ", against ".join(f"{name} {score:.3f}" for name, score in shapes)
        return "\n".join(
            [
                "Frame: {2} × {3} at {0}, {1}".format(*self.frame),
                f"Screen: {screen}",
                *[f"Dot's fit, out of 1: {fits}"] * bool(fits),
                "Tones, dark to light: " + "  ".join(f"{share:.1%}" for share in self.tones),
                *["Ramp: " + " ".join(found["ramp"])] * with_ramp,
                f"Warmth: {self.tint:.3f}    Grain: {self.grain:.3f}",
                "Sharpness, top to bottom: "
                + " ".join(
                    f"{each.mean():.2f}" for each in np.array_split(self.sharpness, min(4, len(self.sharpness)))
                ),
            ]
        )


def _frame(grey: Floats) -> tuple[int, int, int, int]:
    columns, rows = (np.flatnonzero((grey > _LETTERBOX).mean(axis) > 0.02) for axis in (0, 1))
    if min(len(columns), len(rows)) < 8:
        return 0, 0, grey.shape[1], len(grey)
    return int(columns[0]), int(rows[0]), int(np.ptp(columns)) + 1, int(np.ptp(rows)) + 1


def _tint(colours: Floats, warmth: Floats) -> float:
    """How red rises across the frame, apart from how it rises with brightness."""
    bands = np.eye(8)[(luma(colours) // 32).astype(int).clip(0, 7)]
    return float(np.linalg.lstsq(np.column_stack([warmth, bands]), (colours[:, 0] - colours[:, 1]) / 255)[0][0])


def _ramp(colours: Floats) -> Bytes:
    """A sharp print shows its inks as peaks. Otherwise there are six, evenly from darkest to lightest."""
    from scipy.signal import find_peaks

    grey = luma(colours)
    counts = np.convolve(np.bincount(np.rint(grey).astype(int).clip(0, 255), minlength=256), np.ones(5), "same")
    peaks = find_peaks(np.pad(counts, 1), prominence=0.002 * len(grey), distance=12)[0] - 1
    is_sharp = 2 <= len(peaks) <= 16 and counts[peaks].sum() > 0.8 * len(grey)
    levels = peaks if is_sharp else np.linspace(np.percentile(grey, 0.3), np.percentile(grey, 99.7), _LEVELS)
    away = np.abs(grey - levels[:, None])
    nearest = (colours[each <= np.percentile(each, 0.1) + 1] for each in away)
    found = np.array([np.median(each, 0) for each in nearest])
    return np.asarray(np.rint(found + (levels - luma(found))[:, None] * (not is_sharp)).clip(0, 255), np.uint8)


def _grain(grey: Floats, period: float | None) -> float:
    """From the Laplacian's residue in the flattest blocks, as noise from peak to peak. It steps over any screen."""
    step = round(period) if period else 1
    residue = (
        4 * grey[step:-step, step:-step]
        - grey[2 * step :, step:-step]
        - grey[: -2 * step, step:-step]
        - grey[step:-step, 2 * step :]
        - grey[step:-step, : -2 * step]
    )
    rows, columns = (side // _BLOCK for side in residue.shape)
    if not rows * columns:
        return 0
    spreads = residue[: rows * _BLOCK, : columns * _BLOCK].reshape(rows, _BLOCK, columns, _BLOCK).std((1, 3))
    return float(np.percentile(spreads, 5) / np.sqrt(20) * np.sqrt(12) / 255)


def _by_row(grey: Floats, period: float | None) -> tuple[Floats, Floats]:
    """Steps of one pixel against steps of three, and the screen's depth."""
    bands = np.array_split(grey, min(_BANDS, len(grey)))
    wave = np.exp(2j * np.pi * np.arange(grey.shape[1]) / (period or 1)) * bool(period)

    def step(band: Array, by: int) -> float:
        return float(np.abs(band[:, by:] - band[:, :-by]).sum())

    sharpness = [step(band, 1) / max(step(band, 3), 1e-6) for band in bands]
    return np.array(sharpness), np.array([2 * abs((band.mean(0) - band.mean()) @ wave) / len(wave) for band in bands])


def measure(picture: Bytes) -> Reference:
    whole = (picture[..., :3] @ np.array([0.299, 0.587, 0.114], np.float32)).astype(np.float32)
    left, top, width, height = frame = _frame(whole)
    grey, random = whole[top : top + height, left : left + width], np.random.default_rng(0)
    rows, columns = np.divmod(
        random.integers(grey.size, size=_SAMPLES) if grey.size > _SAMPLES else np.arange(grey.size), width
    )
    near_corner = (np.minimum(rows, height - 1 - rows) + np.minimum(columns, width - 1 - columns)) < 0.03 * min(
        width, height
    )
    rows, columns = (each[~(near_corner & (grey[rows, columns] <= _LETTERBOX))] for each in (rows, columns))
    colours, screen = picture[top + rows, left + columns, :3], find_screen(grey)
    warmth = 0.8 * (columns + 0.5) / width - 0.6 * (rows + 0.5) / height + 0.3
    tint = _tint(colours.astype(float), warmth)
    ramp = _ramp(colours.astype(float) - np.outer(255 * tint * warmth, (1, 0, -0.55)))

    standard = ink_colours(PrintLook())
    is_inked = np.ptp(colours, axis=1).mean() < 30 and (np.abs(grey[rows, columns] - 139) < 96).mean() > 0.995
    levels = standard if is_inked else _EVEN_GREYS
    if screen.period and not (
        is_inked and len(ramp) < _LEVELS and np.abs(luma(ramp)[:, None] - luma(standard)).min(1).max() < 4
    ):
        levels = ramp
    return Reference(
        (picture.shape[1], len(picture)),
        frame,
        colours,
        levels,
        ink_shares(colours, levels),
        screen,
        ramp,
        tint,
        _grain(grey, screen.period),
        *_by_row(grey, screen.period),
    )
