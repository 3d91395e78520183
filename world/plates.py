"""A picture plate, such as a hand used as an inventory. Its slots are measured from its own silhouette."""

from functools import cache

import numpy as np
from PIL import Image

from tonewright.world.arrays import Bytes, Ints, Mask, smoothstep

_MARK = (11, 2)  # a bar of paper, over one row of ink
# From, to and radius, in a square 100 across.
_HAND = (
    ((50, 72), (51, 58), 21), ((52, 105), (51, 75), 15), ((36, 70), (13, 47), 6.2), ((37, 50), (30, 16), 5.4),
    ((48, 46), (47, 8), 5.6), ((59, 48), (64, 13), 5.3), ((67, 55), (81, 29), 4.6),
)  # fmt: skip


@cache
def hand() -> Bytes:
    y, x = (np.indices((320, 320)) + 0.5) / 3.2
    swell = []
    for (x0, y0), (x1, y1), radius in _HAND:
        along = np.clip(((x - x0) * (x1 - x0) + (y - y0) * (y1 - y0)) / ((x1 - x0) ** 2 + (y1 - y0) ** 2), 0, 1)
        swell.append(radius * (1.08 - 0.2 * along) - np.hypot(x - x0 - along * (x1 - x0), y - y0 - along * (y1 - y0)))
    inside = np.log(np.exp(np.array(swell) * 0.9).sum(0)) / 0.9
    height = np.sqrt(np.clip(inside, 0, 9)) * 9 - 7 * np.exp(-((np.hypot(x - 52, y - 66) / 13) ** 2))
    grey = np.clip(0.66 + 0.5 * np.sum(np.gradient(height), 0), 0.1, 0.95) * smoothstep(0, 0.9, inside)
    return np.asarray(np.stack([grey * 255, grey * 245, grey * 230, (inside > 0) * 255], -1), np.uint8)


def slots(solid: Mask) -> Ints:
    """The (column, row) of each peak of a silhouette, from left to right."""
    from scipy.signal import find_peaks

    tops = np.where(solid.any(0), len(solid) - solid.argmax(0), 0)
    columns = (
        find_peaks(np.pad(tops, 1), prominence=max(0.03 * len(solid), 1), distance=max(solid.shape[1] // 16, 1))[0] - 1
    )
    return np.stack([columns, len(solid) - tops[columns]], 1)


def plate(picture: Bytes, height: int, marks: tuple[int, ...]) -> Image.Image:
    width = min(max(round(picture.shape[1] * height / len(picture)), 1), 8 * height)
    scaled = Image.fromarray(picture).resize((width, height), Image.Resampling.LANCZOS)
    for number, (column, row) in enumerate(slots(np.asarray(scaled)[..., 3] > 127).tolist() if marks else [], 1):
        if number in marks:
            left, top = column - _MARK[0] // 2, row + height // 12
            scaled.paste((255, 255, 255, 255), (left, top, left + _MARK[0], top + _MARK[1]))
            scaled.paste((0, 0, 0, 255), (left, top + _MARK[1], left + _MARK[0], top + _MARK[1] + 1))
    return scaled
