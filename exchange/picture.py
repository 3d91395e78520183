"""Picture files. A PNG carries the project that made it, so that opening it restores the look."""

import io
import struct
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import png
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from tonewright.exchange.formats.gif_size import gif_size
from tonewright.exchange.formats.pixels import eight_bit, rgba_of, upright
from tonewright.exchange.formats.signatures import PICTURE_SUFFIXES as PICTURE_SUFFIXES
from tonewright.exchange.formats.signatures import why_unread
from tonewright.exchange.formats.tiff import read_unusual_tiff
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import from_text, to_text
from tonewright.projects.inputs import admit, open_input
from tonewright.projects.limits import MAX_IMAGE_SIDE, MAX_PALETTE_COLOURS
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Array, Bytes

Image.MAX_IMAGE_PIXELS = None  # the limit on a side, checked before decoding, takes its place
READABLE_PICTURES = f"Pictures (*{' *'.join(PICTURE_SUFFIXES)})"
_LARGE = 2**24  # bytes; past this a PNG is packed for speed
PROJECT_CHUNK = "tonewright"
PICTURE_FORMATS = {".png": "PNG", ".webp": "WEBP", ".bmp": "BMP", ".jpg": "JPEG", ".jpeg": "JPEG"}
WRITABLE_PICTURES = f"Pictures (*{' *'.join(PICTURE_FORMATS)})"


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in PICTURE_FORMATS:
        raise TonewrightError(f"{path}: a picture's name should end in one of {', '.join(PICTURE_FORMATS)}")
    return PICTURE_FORMATS[path.suffix.lower()]


def png_bytes(picture: Array | Image.Image, notes: Mapping[str, str] | None = None) -> bytes:
    image = picture if isinstance(picture, Image.Image) else Image.fromarray(picture)
    content = io.BytesIO()
    info = PngImagePlugin.PngInfo()
    for key, text in (notes or {}).items():
        info.add_itxt(key, text)
    if image.mode != "RGB" or image.getcolors(MAX_PALETTE_COLOURS) is None:
        image.save(content, "PNG", pnginfo=info)
        return content.getvalue()
    # Pillow always filters RGB rows, which makes a dithered picture twice as large and ten times as slow to write.
    from imagecodecs import deflate_encode

    rows = bytearray((3 * image.width + 1) * image.height)  # each starts with a 0, for no filter
    np.frombuffer(rows, np.uint8).reshape(image.height, -1)[:, 1:] = np.asarray(image).reshape(image.height, -1)
    header = struct.pack(">IIBB3x", *image.size, 8, 2)
    data = deflate_encode(rows, level=1 if len(rows) > _LARGE else 6)
    png.write_chunks(content, [(b"IHDR", header), *(each[:2] for each in info.chunks), (b"IDAT", data), (b"IEND", b"")])
    return content.getvalue()


def encoded_picture(image: Image.Image, path: Path, project: Project | None = None, time: float | None = None) -> bytes:
    kind = picture_format(path)
    content = io.BytesIO()
    if project and time is not None:
        project = with_value(project, "time.moment", time)
    try:
        if kind == "PNG":
            return png_bytes(image, {PROJECT_CHUNK: to_text(project, path)} if project else {})
        (image.convert("RGB") if kind == "JPEG" else image).save(
            content, kind, lossless=True, quality=95, subsampling=0
        )
    except (OSError, ValueError) as error:
        raise TonewrightError(f"{path}: cannot encode the picture: {error}") from None
    return content.getvalue()


def project_in_picture(path: Path) -> Project:
    try:
        with open_input(path) as file, PngImagePlugin.PngImageFile(file) as picture:  # only its header is read
            text = picture.info.get(PROJECT_CHUNK)
    except (OSError, SyntaxError, ValueError) as error:
        cause = why_unread(path, "a project") or f"cannot read the picture: {getattr(error, 'strerror', '') or error}"
        raise TonewrightError(f"{path}: {cause}") from None
    if text is None:
        raise TonewrightError(f"{path}: this picture holds no settings; only PNGs that Tonewright exported do")
    return from_text(text, path)


# Pillow knows these by their headers, but cannot decode them by itself.
_UNDECODED = {"BUFR": "BUFR", "EPS": "PostScript", "GRIB": "GRIB", "HDF5": "HDF5", "MPEG": "MPEG", "WMF": "WMF or EMF"}


class _BoundedFile(io.BufferedReader):
    """Never sets aside more memory than the file holds, whatever length a damaged header asks for."""

    def __init__(self, path: Path) -> None:
        super().__init__(io.FileIO(path))
        self._size = path.stat().st_size

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size and min(size, self._size))


def _check_gif(path: Path, longest_side: int, content: bytes | None) -> None:
    """Checks a GIF's size before Pillow opens it, since opening already allocates the first frame."""
    with path.open("rb") if content is None else io.BytesIO(content) as file:
        start = file.read(4)
        width, height = gif_size(start + file.read()) if start == b"GIF8" else (0, 0)
    if max(width, height) > longest_side:
        raise TonewrightError(f"{path}: {width}×{height} is over {longest_side} pixels a side")


@contextmanager
def opened_picture(
    path: Path, longest_side: int = MAX_IMAGE_SIDE, content: bytes | None = None
) -> Iterator[Image.Image]:
    """Refuses an oversized one before decoding it, and tells a damaged one from a kind that is not read."""
    content = admit(path) if content is None else content
    try:
        _check_gif(path, longest_side, content)
        if tiff := read_unusual_tiff(path, longest_side, content):
            yield tiff.picture()
            return
        with _BoundedFile(path) if content is None else io.BytesIO(content) as file, Image.open(file) as picture:
            if name := _UNDECODED.get(picture.format or ""):
                raise TonewrightError(f"{path}: it is in the {name} format, which is not read")
            if max(picture.size) > longest_side:
                raise TonewrightError(f"{path}: {picture.width}×{picture.height} is over {longest_side} pixels a side")
            yield picture
    except (UnidentifiedImageError, NotImplementedError) as error:
        if reason := why_unread(path, "a picture", content, is_refused=True):
            raise TonewrightError(f"{path}: {reason}") from None
        cause = f"its kind is not read: {error}"
        if isinstance(error, UnidentifiedImageError):
            cause = "it is damaged, or not a picture"
        raise TonewrightError(f"{path}: cannot read the picture: {cause}") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError, RuntimeError, struct.error) as error:
        raise TonewrightError(f"{path}: cannot read the picture: {getattr(error, 'strerror', '') or error}") from None


def read_picture(path: Path, longest_side: int = MAX_IMAGE_SIDE, content: bytes | None = None) -> Image.Image:
    """Upright, with deep greys scaled where Pillow would clip them. `content` is for one embedded in `path`."""
    with opened_picture(path, longest_side, content) as picture:
        ImageOps.exif_transpose(picture, in_place=True)
        picture = eight_bit(picture)
        return picture if picture.mode == "RGB" and not picture.has_transparency_data else picture.convert("RGBA")


def read_rgba(path: Path, longest_side: int = MAX_IMAGE_SIDE, content: bytes | None = None) -> Bytes:
    """What `read_picture` gives, as an array."""
    with opened_picture(path, longest_side, content) as picture:
        return upright(rgba_of(picture), picture)


def picture_size(path: Path) -> tuple[int, int]:
    """The size after any EXIF rotation. The picture is decoded, so that a damaged one raises."""
    with opened_picture(path) as picture:
        picture.load()
        height, width = upright(np.broadcast_to(np.uint8(0), picture.size[::-1]), picture).shape
        return width, height


def holds_project(path: Path) -> bool:
    with opened_picture(path) as picture:
        return PROJECT_CHUNK in picture.info
