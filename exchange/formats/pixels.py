"""Pillow's pictures as arrays, without the whole copies that `convert` and `np.asarray` make on the way."""

from collections.abc import Callable, Iterator

import numpy as np
from PIL import ExifTags, Image, ImageFile

from tonewright.world.arrays import Array, Bytes, row_bands

_DECODED_IN_PLACE = ("PNG", "JPEG")
_TURNS: dict[int, Callable[[Array], Array]] = {
    2: lambda pixels: pixels[:, ::-1],
    3: lambda pixels: pixels[::-1, ::-1],
    4: lambda pixels: pixels[::-1],
    5: lambda pixels: pixels.swapaxes(0, 1),
    6: lambda pixels: np.rot90(pixels, -1),
    7: lambda pixels: pixels[::-1, ::-1].swapaxes(0, 1),
    8: np.rot90,
}


def _bands(picture: Image.Image) -> Iterator[tuple[slice, Image.Image]]:
    for rows in row_bands(picture.height, picture.width):
        yield rows, picture.crop((0, rows.start, picture.width, rows.stop))


def array_of(picture: Image.Image, convert: Callable[[Image.Image], Array | Image.Image] = np.asarray) -> Array:
    """`convert` is given a band of rows at a time."""
    picture.load()
    corner = np.asarray(convert(picture.crop((0, 0, 1, 1))))
    pixels = np.empty((picture.height, picture.width, *corner.shape[2:]), corner.dtype)
    for rows, band in _bands(picture):
        pixels[rows] = np.asarray(convert(band))
    return pixels


def _to_eight_bits(picture: Image.Image) -> Callable[[Image.Image], Image.Image]:
    if picture.mode[0] not in "IF":
        return lambda band: band

    def deep(band: Image.Image) -> Array:
        return np.nan_to_num(np.asarray(band, np.float32))

    white = 65535 if picture.mode != "F" else max(1, *(float(deep(band).max()) for _, band in _bands(picture)))
    return lambda band: Image.fromarray(np.rint(deep(band).clip(0, white) * (255 / white)).astype(np.uint8))


def eight_bit(picture: Image.Image) -> Image.Image:
    """Deep greys are scaled, where Pillow would clip them."""
    return Image.fromarray(array_of(picture, _to_eight_bits(picture))) if picture.mode[0] in "IF" else picture


def rgba_of(picture: Image.Image) -> Bytes:
    is_plain_colour = picture.mode in ("RGB", "RGBA") and "transparency" not in picture.info
    is_waiting = isinstance(picture, ImageFile.ImageFile) and picture.format in _DECODED_IN_PLACE and picture.tile
    if is_plain_colour and is_waiting:
        # Pillow keeps both modes in four bytes a pixel, and decodes into whatever storage a picture already has.
        pixels = np.zeros((picture.height, picture.width, 4), np.uint8)
        picture.im = storage = Image.fromarray(pixels).im
        picture.load()
        if picture.im is storage:
            if picture.mode == "RGB":
                pixels[..., 3] = 255
            return pixels
    scaled = _to_eight_bits(picture)
    return array_of(picture, lambda band: scaled(band).convert("RGBA"))


def upright(pixels: Array, picture: Image.Image) -> Array:
    """A view of a decoded picture's pixels, turned as its EXIF data says."""
    turn = _TURNS.get(picture.getexif().get(ExifTags.Base.Orientation, 1))
    return turn(pixels) if turn else pixels
