"""Animated pictures: GIF, APNG and WebP."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from tonewright.exchange.formats.gif_size import gif_size
from tonewright.exchange.formats.reading import read_bytes
from tonewright.exchange.formats.sprites.backdrop import without_backdrop
from tonewright.exchange.formats.sprites.timeline import (
    LARGEST_FRAME,
    LARGEST_SHEET,
    USUAL_MS,
    Timeline,
    check_pixel_count,
)
from tonewright.exchange.picture import opened_picture
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_SPRITE_FRAMES
from tonewright.world.arrays import Bytes

_FORMATS = ("GIF", "PNG", "WEBP")  # the pages of a TIFF and the previews in a JPEG are not frames
_SHORTEST_GIF_MS = 20  # browsers play anything shorter at the usual pace, and files count on it


def is_animated(path: Path) -> bool:
    with opened_picture(path) as picture:
        try:
            return picture.format in _FORMATS and bool(getattr(picture, "is_animated", False))
        except IndexError:  # Pillow's way of meeting the end of a cut GIF
            raise ValueError("it ends too early") from None


def _milliseconds(picture: Image.Image) -> int:
    time = round(picture.info.get("duration", 0))
    return time if time >= (_SHORTEST_GIF_MS if picture.format == "GIF" else 1) else USUAL_MS


def _pixels(picture: Image.Image, size: tuple[int, int]) -> Bytes:
    """A large frame is thinned at once, as a sprite is far smaller still."""
    frame = ImageOps.exif_transpose(picture.convert("RGBA").crop((0, 0, *size)))
    step = -(-max(size) // LARGEST_FRAME)
    return np.asarray(frame)[::step, ::step].copy()


def animated_timeline(path: Path) -> Timeline:
    """Each frame is drawn over the last, so all are decoded in turn. Only those that a sprite has room for are kept."""
    frames: list[Bytes] = []
    times = []
    content = read_bytes(path)  # decoded from memory, so a chunk that overstates its length allocates nothing
    with opened_picture(path, LARGEST_SHEET, content) as picture:
        width, height = size = gif_size(content) if picture.format == "GIF" else picture.size
        if max(size) > LARGEST_SHEET:
            raise TonewrightError(f"{width}×{height} is over {LARGEST_SHEET} pixels a side")
        count = getattr(picture, "n_frames", 1)
        check_pixel_count(count * width * height)
        first = int(picture.info.get("default_image", False))  # an APNG's still, for programs that cannot play it
        for index in range(first, count):
            picture.seek(index)
            picture.load()  # a WebP frame has no time until then
            times.append(_milliseconds(picture))
            if len(frames) < MAX_SPRITE_FRAMES:
                frames.append(_pixels(picture, size))
    return Timeline(size, times, lambda indices: without_backdrop([frames[index] for index in indices]))
