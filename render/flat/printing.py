"""The print look in numpy. The twin of shaders/lib/looks/screen.glsl and print.frag. Rows run upward, as in GL."""

import numpy as np

from tonewright.projects.looks.printing import PrintLook
from tonewright.world.arrays import Array, Bytes, Floats, Ints, Mask, smoothstep
from tonewright.world.colour.halftone import (
    GRAIN_SIDE,
    SHARPNESS_EDGES,
    TAPS,
    PrintLayout,
    grain_table,
    ink_colours,
    screen_thresholds,
    tone_table,
)

_BAND = 256  # rows printed at once, which bounds the memory


def conditions(look: PrintLook, press: PrintLayout, x: Ints, y: Ints) -> tuple[Floats, Floats, Floats]:
    """The grain, the vignette and the screen's threshold at some pixels."""
    x, y = x - press.origin[0], y - press.origin[1]
    across, up = (
        ((each + 0.5) / side * 2 - 1).astype(np.float32) for each, side in zip((x, y), press.size, strict=True)
    )
    shading = 1 - press.vignette * smoothstep(0.25, 2, across**2 + up**2)
    return (
        press.grain * grain_table()[y % GRAIN_SIDE, x % GRAIN_SIDE],
        shading.astype(np.float32),
        screen_thresholds(look.dot, press.cell)[y % press.cell, x % press.cell],
    )


def inks(tones: Floats, count: int, grain: Floats, shading: Floats, threshold: Floats) -> Floats:
    return np.asarray(np.floor(np.clip((tones + grain) * shading, 0, 1) * (count - 1) + threshold))


def tap_offsets(press: PrintLayout, sharpness: Bytes) -> list[tuple[Ints, Ints, float]]:
    spread = press.blur * (1 - smoothstep(*SHARPNESS_EDGES, np.arange(256) / 255 - press.softening))

    def pixels(share: float) -> Ints:
        return np.asarray((np.sign(share) * np.floor(abs(share) * spread + 0.5)).astype(np.int32)[sharpness])

    offsets = {share: pixels(share) for share in {x for x, _, _ in TAPS}}
    return [(offsets[x], offsets[y], weight) for x, y, weight in TAPS]


def is_printed(press: PrintLayout, x: Ints, y: Ints) -> Mask:
    """False in the letterbox and the cut corners."""
    beyond = (
        np.maximum(np.abs(each + 0.5 - start - side / 2) - side / 2 + press.corner, 0)
        for each, start, side in zip((x, y), press.origin, press.size, strict=True)
    )
    return np.asarray(np.hypot(*beyond) <= press.corner)


def _finished(look: PrintLook, press: PrintLayout, x: Ints, y: Ints, ink: Floats) -> Bytes:
    colours = ink_colours(look).astype(np.float32)
    below = np.minimum((ink + 1e-4).astype(np.uint8), len(colours) - 1)
    picture: Array = colours[below] + np.diff(colours, axis=0, append=colours[-1:])[below] * (ink - below)[..., None]
    across, up = (
        (each + 0.5 - start) / side for each, start, side in zip((x, y), press.origin, press.size, strict=True)
    )
    picture += (255 * look.tint * (0.8 * across - 0.6 * (1 - up) + 0.3)).astype(np.float32)[..., None] * np.array(
        [1, 0, -0.55], np.float32
    )
    return np.asarray(np.rint(picture.clip(0, 255)) * is_printed(press, x, y)[..., None], np.uint8)


def printed(look: PrintLook, day: float, scene: Bytes) -> Bytes:
    """`scene` has a grey and a sharpness for each output pixel."""
    (height, width, _), table = scene.shape, tone_table(look, day)
    press, picture = PrintLayout.of(look, (width, height)), np.empty((height, width, 3), np.uint8)
    reach, columns = press.reach, np.arange(width, dtype=np.int32)[None]
    for start in range(0, height, _BAND):
        rows = np.arange(start, min(start + _BAND, height), dtype=np.int32)[:, None]
        x, y = np.arange(-reach, width + reach)[None], np.arange(start - reach, start + len(rows) + reach)[:, None]
        greys = scene[y[:, 0].clip(0, height - 1), :, 0][:, x[0].clip(0, width - 1)]
        ink = levels = inks(table[greys], len(look.ramp), *conditions(look, press, x, y))
        if reach:
            middle = (rows - start + reach) * levels.shape[1] + columns + reach
            ink = np.sum(
                [
                    weight * levels.take(middle + dy * levels.shape[1] + dx)
                    for dx, dy, weight in tap_offsets(press, scene[rows[:, 0], :, 1])
                ],
                0,
            )
        picture[rows[:, 0]] = _finished(look, press, columns, rows, ink)
    return picture
