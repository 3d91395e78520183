"""TIFFs of more than a plain byte a sample. Pillow refuses some of those, and misreads others without a word."""

import io
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.reading import read_bytes, reading
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.world.arrays import Array

TIFF_SUFFIXES = (".tif", ".tiff")
NO_DATA_TAG = 42113  # GDAL's
_MOST_BYTES = 4 * MAX_IMAGE_SIDE**2


@dataclass(frozen=True, eq=False)
class DeepTiff:
    samples: Array  # [row, column, channel]: a grey, or three colours
    alpha: Array | None
    bits: int
    no_data: str | None


def read_deep_tiff(path: Path) -> DeepTiff | None:
    """Its first page, or None if that is an ordinary picture."""
    import tifffile

    with reading(path, "a TIFF"), tifffile.TiffFile(io.BytesIO(read_bytes(path))) as file:
        page = file.pages.first
        if page.bitspersample <= 8 and page.sampleformat == tifffile.SAMPLEFORMAT.UINT:
            return None
        if max(page.imagewidth, page.imagelength) > MAX_IMAGE_SIDE:
            raise TonewrightError(f"{page.imagewidth}×{page.imagelength} is over {MAX_IMAGE_SIDE} samples a side")
        if max(page.nbytes, math.prod(page.chunks) * page.bitspersample // 8) > _MOST_BYTES:
            raise TonewrightError(f"it unpacks to over {_MOST_BYTES >> 20} MB, which is the limit")
        try:
            planes = page.asarray(squeeze=False)[:, 0]
        except RuntimeError as error:  # each codec has its own
            raise ValueError(error) from None
        channels = np.moveaxis(planes, 0, 2).reshape(page.imagelength, page.imagewidth, -1)
        kept = 3 if page.photometric == tifffile.PHOTOMETRIC.RGB else 1
        alpha = channels[..., kept] if any(page.extrasamples[:1]) else None  # a 0 there is some other band
        return DeepTiff(channels[..., :kept], alpha, page.bitspersample, page.tags.valueof(NO_DATA_TAG))
