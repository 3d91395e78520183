"""TIFFs beyond the plainest. Pillow refuses some of those, and misreads others without a word."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from tonewright.exchange.formats.reading import reading
from tonewright.exchange.formats.signatures import first_bytes
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.world.arrays import Array, row_bands

TIFF_SUFFIXES = (".tif", ".tiff")
NO_DATA_TAG = 42113  # GDAL's
_SIGNATURES = (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+")
_MOST_BYTES = 4 * MAX_IMAGE_SIDE**2
_PHOTOMETRIC_TAG, _UNSIGNED, _JPEG = 262, 1, 7
_WHITE_IS_ZERO, _BLACK_IS_ZERO, _RGB, _PALETTE, _CMYK, _YCBCR = 0, 1, 2, 3, 5, 6
_CHANNELS = {_WHITE_IS_ZERO: 1, _BLACK_IS_ZERO: 1, _RGB: 3, _PALETTE: 1, _CMYK: 4}
_PILLOW_CODECS = (1, 2, 3, 4, 5, 6, 7, 8, 32773, 32946)  # none, the fax codes, LZW, JPEG, Deflate and PackBits


@dataclass(frozen=True, eq=False)
class Tiff:
    samples: Array  # [row, column, channel]: a grey, three colours, or four inks
    alpha: Array | None
    bits: int
    no_data: str | None
    is_white_zero: bool
    orientation: int

    def picture(self) -> Image.Image:
        """At 8 bits a channel."""
        height, width, channels = self.samples.shape
        if self.samples.dtype.kind == "f":
            white = max(1, *(float(np.nan_to_num(self.samples[rows]).max()) for rows in row_bands(height, width)))
        else:
            white = 2 ** min(self.bits, 16) - 1
        has_alpha = self.alpha is not None and channels < 4
        picture = Image.new({1: "L", 3: "RGB", 4: "CMYK"}[channels] + ("A" if has_alpha else ""), (width, height))
        for rows in row_bands(height, width):
            band = np.nan_to_num(self.samples[rows].astype(float)).clip(0, white) / white
            band = 1 - band if self.is_white_zero else band
            if self.alpha is not None and has_alpha:
                opaque = 1 if self.alpha.dtype.kind == "f" else white
                band = np.dstack([band, np.nan_to_num(self.alpha[rows] / opaque).clip(0, 1)])
            codes = np.rint(band * 255).astype(np.uint8)
            picture.paste(Image.frombytes(picture.mode, (width, len(codes)), codes.tobytes()), (0, rows.start))
        picture.getexif()[ExifTags.Base.Orientation] = self.orientation
        return picture


@contextmanager
def _first_page(path: Path, content: bytes | None) -> Iterator[Any]:
    """None for a file that is no TIFF, whatever its name."""
    if (first_bytes(path, 4) if content is None else content[:4]) not in _SIGNATURES:
        yield None
        return
    import tifffile

    with reading(str(path), "a TIFF"):  # as text, since its kind is known and need not be looked up
        try:
            with tifffile.TiffFile(path if content is None else io.BytesIO(content)) as file:
                yield file.pages.first
        except (RuntimeError, OSError) as error:  # each codec has its own
            raise ValueError(error) from None


def _is_deep(page: Any) -> bool:
    return bool(np.max(page.bitspersample) > 8 or page.sampleformat != _UNSIGNED)


def _is_white_zero(page: Any) -> bool:
    """A file that leaves the tag out is taken to have black at zero."""
    return bool(page.tags.valueof(_PHOTOMETRIC_TAG) == _WHITE_IS_ZERO)


def _suits_pillow(page: Any, source: Path | io.BytesIO) -> bool:
    is_big_endian_bigtiff = page.parent.is_bigtiff and page.parent.byteorder == ">"
    if _is_deep(page) or is_big_endian_bigtiff or page.compression not in _PILLOW_CODECS:
        return False
    if _is_white_zero(page) and page.bitspersample == 8:  # its voids are marked by the values as stored
        return False
    try:
        with Image.open(source, formats=["TIFF"]):
            return True
    except (UnidentifiedImageError, ValueError):
        return False


def _unread(feature: str) -> TonewrightError:
    return TonewrightError(f"it is a TIFF with {feature}, which is not read")


def _decoded(page: Any, longest_side: int) -> Tiff:
    from tifffile import TIFF

    codec = f"{getattr(page.compression, 'name', page.compression)} compression"
    model = _RGB if (page.photometric, page.compression) == (_YCBCR, _JPEG) else page.photometric
    if page.compression not in TIFF.DECOMPRESSORS:
        raise _unread(codec)
    if model not in _CHANNELS:
        raise _unread(f"{getattr(model, 'name', model)} colour")
    if page.dtype is None or page.dtype.kind not in "buif":
        raise _unread(f"{page.bitspersample}-bit {getattr(page.sampleformat, 'name', page.sampleformat)} samples")
    if max(page.imagewidth, page.imagelength) > longest_side:
        raise TonewrightError(f"{page.imagewidth}×{page.imagelength} is over {longest_side} samples a side")
    bits = int(np.max(page.bitspersample))
    if max(page.nbytes, math.prod(page.chunks) * bits // 8) > _MOST_BYTES:
        raise TonewrightError(f"it unpacks to over {_MOST_BYTES >> 20} MB, which is the limit")
    if max(page.databytecounts) > page.parent.filehandle.size:
        raise ValueError("it ends too early")
    try:
        planes = page.asarray(squeeze=False, buffersize=2**24)[:, 0]
    except ImportError:  # a codec that this build of imagecodecs lacks
        raise _unread(codec) from None
    except NotImplementedError as error:
        raise _unread(f"an unusual layout ({error})") from None
    channels = np.moveaxis(planes, 0, 2).reshape(page.imagelength, page.imagewidth, -1)
    channels = channels.view(np.uint8) if channels.dtype == bool else channels
    kept = _CHANNELS[model]
    if channels.shape[2] < kept or not channels.size:
        raise ValueError("it has too few samples")
    samples = channels[..., :kept]
    alpha = channels[..., kept] if any(page.extrasamples[:1]) else None  # a 0 there is some other band
    if isinstance(page.bitspersample, tuple):  # as in 5-6-5, which is unpacked to whole bytes
        bits = 8 * samples.itemsize
    if model == _PALETTE and bits <= 8:
        samples, bits = (page.colormap.T >> 8).astype(np.uint8)[samples[..., 0]], 8
    orientation = int(page.tags.valueof(ExifTags.Base.Orientation, 1))
    return Tiff(samples, alpha, bits, page.tags.valueof(NO_DATA_TAG), _is_white_zero(page), orientation)


def read_unusual_tiff(path: Path, longest_side: int = MAX_IMAGE_SIDE, content: bytes | None = None) -> Tiff | None:
    """Its first page, or None if the file is one for Pillow."""
    with _first_page(path, content) as page:
        if page is None or _suits_pillow(page, path if content is None else io.BytesIO(content)):
            return None
        return _decoded(page, longest_side)


def holds_measurements(path: Path) -> bool:
    """Whether it is a TIFF of deep samples, other than the 16-bit colour that a photograph may have."""
    with _first_page(path, None) as page:
        return page is not None and _is_deep(page) and not (page.photometric >= _RGB and page.dtype == np.uint16)
