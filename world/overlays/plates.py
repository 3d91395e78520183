"""A picture plate, such as a hand used as an inventory. Its slots are measured from its own silhouette."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from tonewright.world.arrays import Bytes, Floats, Ints, Mask, smoothstep

Point = tuple[float, float]
_MARK_RADIUS = 0.042  # of the plate's height
# From, to and the radius at each, in a square 100 across: palm, wrist, thumb, and two lengths of each finger.
_HAND = (
    ((45, 56), (47, 72), 13, 14), ((64, 58), (60, 74), 13, 13), ((53, 78), (54, 108), 16, 15),
    ((43, 76), (25, 64), 12, 7.6), ((25, 64), (14, 49), 7.4, 6),
    ((38, 50), (33.5, 32), 6.6, 6.2), ((33.5, 32), (31, 17), 6.2, 5.3),
    ((50, 47), (49, 27), 6.6, 6.4), ((49, 27), (48.5, 9), 6.4, 5.5),
    ((61.5, 49), (64, 30), 6.3, 6), ((64, 30), (65.5, 15), 6, 5.2),
    ((71.5, 56), (78, 42), 5.8, 5.4), ((78, 42), (82, 31), 5.4, 4.7),
)  # fmt: skip
_CREASES = (
    ((49, 55), (62, 60)),
    ((62, 60), (73, 61)),
    ((37, 58), (48, 66)),
    ((48, 66), (52, 81)),
    ((44, 88), (63, 88)),
)


def _along(start: Point, end: Point) -> tuple[Floats, Floats]:
    """For each pixel of the hand: how far along a line it lies, and how far from it."""
    y, x = (np.indices((320, 320)) + 0.5) / 3.2
    place, run = x + 1j * y - complex(*start), complex(*end) - complex(*start)
    along = np.clip((place / run).real, 0, 1)
    return along, np.abs(place - along * run)


@cache
def hand() -> Bytes:
    from scipy.ndimage import distance_transform_edt, gaussian_filter

    solid = np.zeros((320, 320), bool)
    for start, end, first, last in _HAND:
        along, away = _along(start, end)
        solid |= away < first + (last - first) * along
    solid = gaussian_filter(solid.astype(float), 2.5) > 0.5
    inside = distance_transform_edt(solid) / 3.2
    grey = 0.62 + 0.3 * np.sum(np.gradient(gaussian_filter(np.sqrt(np.minimum(inside, 8)) * 9, 3)), 0)
    grey -= 0.24 * (1 - smoothstep(0.2, 1.1, np.min([_along(*crease)[1] for crease in _CREASES], 0)))
    grey = np.clip(grey, 0.2, 0.85) * smoothstep(0.7, 1.3, inside)
    return np.asarray(np.stack([grey * 255, grey * 245, grey * 230, solid * 255], -1), np.uint8)


def slots(solid: Mask) -> Ints:
    """The (column, row) of each peak of a silhouette, from left to right."""
    from scipy.signal import find_peaks

    tops = np.where(solid.any(0), len(solid) - solid.argmax(0), 0)
    columns = (
        find_peaks(np.pad(tops, 1), prominence=max(0.03 * len(solid), 1), distance=max(solid.shape[1] // 16, 1))[0] - 1
    )
    return np.stack([columns, len(solid) - tops[columns]], 1)


def plate_width(picture: Bytes, height: int) -> int:
    return min(max(round(int(picture.shape[1]) * height / len(picture)), 1), 8 * height)


def plate(picture: Bytes, height: int, marks: tuple[int, ...]) -> Image.Image:
    """The picture scaled to `height`, with a white dot ringed in black on each marked slot."""
    scaled = Image.fromarray(picture).resize((plate_width(picture, height), height), Image.Resampling.LANCZOS)
    radius = max(round(_MARK_RADIUS * height), 2)
    for number, (column, row) in enumerate(slots(np.asarray(scaled)[..., 3] > 127).tolist() if marks else [], 1):
        if number in marks:
            ImageDraw.Draw(scaled).circle((column, row + 1.6 * radius), radius, "white", "black", round(0.45 * radius))
    return scaled
