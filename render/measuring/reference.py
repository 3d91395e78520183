"""Everything that can be read from a reference picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tonewright.projects.errors import TonewrightError
from tonewright.projects.looks.printing import PrintLook
from tonewright.render.measuring.region import NOTHING_LEFT, WHOLE, Region
from tonewright.render.measuring.screens import Screen, find_screen, middle_of
from tonewright.render.measuring.screenshot import Screenshot, read_screenshot
from tonewright.render.tones import ink_shares
from tonewright.world.arrays import Array, Bytes, Floats, row_bands
from tonewright.world.colour.halftone import ink_colours
from tonewright.world.colour.spaces import luma, to_hex

_SAMPLES, _BANDS, _BLOCK = 200_000, 16, 16
_LETTERBOX = 22  # grey codes
_LEVELS = 6
_OFF_RAMP = 26  # codes; a print's warmth takes it less far than this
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
    picture: Bytes
    region: Region

    @cached_property
    def screenshot(self) -> Screenshot:
        height = (_frame(self.picture) if self.region.crop else self.frame)[3]
        return read_screenshot(self.picture, self.frame, self.region, height)

    @cached_property
    def is_print(self) -> bool:
        """Enlarged pixels, dither and tiles repeat as a screen's dots do, but a print's colours lie along one ramp."""
        if not (self.screen.period and self.screen.shapes):
            return False
        off_ramp = np.linalg.lstsq(np.vander(luma(self.colours) / 255, 4), self.colours.astype(float))[1]
        is_one_ramp = off_ramp.sum() / len(self.colours) < _OFF_RAMP**2
        return bool(is_one_ramp and self.screen.period > 2.3 * self.screenshot.pixel_size)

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
                *([f"Dot's fit, out of 1: {fits}"] if fits else []),
                "Tones, dark to light: " + "  ".join(f"{share:.1%}" for share in self.tones),
                *(["Ramp: " + " ".join(found["ramp"])] if with_ramp else []),
                f"Warmth: {self.tint:.3f}    Grain: {self.grain:.3f}",
                "Sharpness, top to bottom: "
                + " ".join(
                    f"{each.mean():.2f}" for each in np.array_split(self.sharpness, min(4, len(self.sharpness)))
                ),
            ]
        )


def _grey(pixels: Bytes) -> Floats:
    """Only ever of a part of the picture, since floats for all of it would double the memory needed."""
    return np.asarray(pixels[..., :3] @ np.array([0.299, 0.587, 0.114], np.float32))


def _frame(picture: Bytes) -> tuple[int, int, int, int]:
    height, width = picture.shape[:2]
    lit_in_column, lit_in_row = np.zeros(width), np.zeros(height)
    for band in row_bands(height, width):
        is_lit = _grey(picture[band]) > _LETTERBOX
        lit_in_column += is_lit.sum(0)
        lit_in_row[band] = is_lit.sum(1)
    columns, rows = np.flatnonzero(lit_in_column / height > 0.02), np.flatnonzero(lit_in_row / width > 0.02)
    if min(len(columns), len(rows)) < 8:
        return 0, 0, width, height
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
    if not is_sharp:
        found = found + (levels - luma(found))[:, None]
    return np.asarray(np.rint(found).clip(0, 255), np.uint8)


def _grain(picture: Bytes, period: float | None) -> float:
    """From the Laplacian's residue in the flattest blocks, as noise from peak to peak. It steps over any screen."""
    step = round(period) if period else 1
    rows, columns = (max(side - 2 * step, 0) // _BLOCK for side in picture.shape[:2])
    if not rows * columns:
        return 0
    spreads = []
    for band in row_bands(rows * _BLOCK, picture.shape[1], _BLOCK):
        grey = _grey(picture[band.start : band.stop + 2 * step, : columns * _BLOCK + 2 * step])
        residue = (
            4 * grey[step:-step, step:-step]
            - grey[2 * step :, step:-step]
            - grey[: -2 * step, step:-step]
            - grey[step:-step, 2 * step :]
            - grey[step:-step, : -2 * step]
        )
        spreads.append(residue.reshape(-1, _BLOCK, columns, _BLOCK).std((1, 3)))
    return float(np.percentile(np.vstack(spreads), 5) / np.sqrt(20) * np.sqrt(12) / 255)


def _by_row(picture: Bytes, period: float | None) -> tuple[Floats, Floats]:
    """Steps of one pixel against steps of three, and the screen's depth."""
    width = picture.shape[1]
    wave = np.exp(2j * np.pi * np.arange(width) / period) if period else np.zeros(width, complex)

    def step(grey: Array, by: int) -> float:
        return float(np.abs(grey[:, by:] - grey[:, :-by]).sum())

    sharpness, depths = [], []
    for strip in np.array_split(picture, min(_BANDS, len(picture))):
        steps, columns = np.zeros(2), np.zeros(width)
        for band in row_bands(len(strip), width):
            grey = _grey(strip[band])
            steps += step(grey, 1), step(grey, 3)
            columns += grey.sum(0) / len(strip)
        sharpness.append(steps[0] / max(steps[1], 1e-6))
        depths.append(2 * abs((columns - columns.mean()) @ wave) / width)
    return np.array(sharpness), np.array(depths)


def measure(picture: Bytes, region: Region = WHOLE) -> Reference:
    region = region.within((picture.shape[1], len(picture)))
    left, top, width, height = frame = region.crop or _frame(picture)
    inside, count, random = picture[top : top + height, left : left + width], width * height, np.random.default_rng(0)
    rows, columns = np.divmod(random.integers(count, size=_SAMPLES) if count > _SAMPLES else np.arange(count), width)
    near_corner = (np.minimum(rows, height - 1 - rows) + np.minimum(columns, width - 1 - columns)) < 0.03 * min(
        width, height
    )
    is_kept = region.is_unmasked(left + columns, top + rows)
    if not is_kept.any():
        raise TonewrightError(NOTHING_LEFT)
    is_shown = is_kept & ~(near_corner & (_grey(inside[rows, columns]) <= _LETTERBOX))
    is_kept = is_shown if is_shown.any() else is_kept
    rows, columns = rows[is_kept], columns[is_kept]
    colours, screen = inside[rows, columns, :3], find_screen(_grey(middle_of(inside)))
    warmth = 0.8 * (columns + 0.5) / width - 0.6 * (rows + 0.5) / height + 0.3
    tint = _tint(colours.astype(float), warmth)
    ramp = _ramp(colours.astype(float) - np.outer(255 * tint * warmth, (1, 0, -0.55)))

    standard = ink_colours(PrintLook())
    is_inked = np.ptp(colours, axis=1).mean() < 30 and (np.abs(_grey(colours) - 139) < 96).mean() > 0.995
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
        _grain(inside, screen.period),
        *_by_row(inside, screen.period),
        picture,
        region,
    )
