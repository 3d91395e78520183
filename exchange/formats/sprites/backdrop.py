"""Clears the plain backdrop of a picture that has no other way to mark it."""

import numpy as np

from tonewright.world.arrays import Bytes
from tonewright.world.sprites.indexing import solid_pixels

_TOLERANCE = 8  # code values, for lossy files


def without_backdrop(frames: list[Bytes]) -> list[Bytes]:
    """With no alpha and no magenta in any frame, a colour that fills most of their borders is a backdrop."""
    if not all(solid_pixels(frame).all() for frame in frames):
        return frames
    from scipy.ndimage import binary_propagation

    border = np.ones(frames[0].shape[:2], bool)
    border[1:-1, 1:-1] = False
    colours, counts = np.unique(np.concatenate([frame[border] for frame in frames]), axis=0, return_counts=True)
    alike = np.stack(
        [np.abs(each.astype(np.int16) - colours[counts.argmax()]).max(-1) <= _TOLERANCE for each in frames]
    )
    if alike[:, border].mean() < 0.4 or alike.all():
        return frames
    # Only what joins the border, so that the whites of the eyes stay.
    return [
        np.where(binary_propagation(border & mask, mask=mask)[..., None], np.uint8(0), frame)
        for frame, mask in zip(frames, alike, strict=True)
    ]
