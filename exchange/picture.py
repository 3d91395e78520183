"""Picture files. A PNG carries the project that made it, so that opening it restores the look."""

import io
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, PngImagePlugin, UnidentifiedImageError

from tonewright.projects.atomic import write_atomically
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import from_text, to_text
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes

Image.MAX_IMAGE_PIXELS = None  # the limit on a side, checked before decoding, takes its place
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".tga")
READABLE_PICTURES = f"Pictures (*{' *'.join(PICTURE_SUFFIXES)})"
PROJECT_CHUNK = "tonewright"
PICTURE_FORMATS = {".png": "PNG", ".webp": "WEBP", ".bmp": "BMP", ".jpg": "JPEG", ".jpeg": "JPEG"}
WRITABLE_PICTURES = f"Pictures (*{' *'.join(PICTURE_FORMATS)})"


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in PICTURE_FORMATS:
        raise TonewrightError(f"{path}: a picture's name should end in one of {', '.join(PICTURE_FORMATS)}")
    return PICTURE_FORMATS[path.suffix.lower()]


def encoded_picture(image: Image.Image, path: Path, project: Project | None = None, time: float | None = None) -> bytes:
    notes = PngImagePlugin.PngInfo()
    if project:
        notes.add_itxt(
            PROJECT_CHUNK, to_text(project if time is None else with_value(project, "time.moment", time), path)
        )
    content = io.BytesIO()
    try:
        image = image.convert("RGB") if picture_format(path) == "JPEG" else image
        image.save(content, picture_format(path), pnginfo=notes, lossless=True, quality=95, subsampling=0)
    except (OSError, ValueError) as error:
        raise TonewrightError(f"{path}: cannot encode the picture: {error}") from None
    return content.getvalue()


def save_picture(image: Image.Image, path: Path, project: Project | None = None, time: float | None = None) -> None:
    write_atomically(path, encoded_picture(image, path, project, time))


def project_in_picture(path: Path) -> Project:
    try:
        with PngImagePlugin.PngImageFile(path) as picture:  # reads the header only, so any size will do
            text = picture.info.get(PROJECT_CHUNK)
    except (OSError, SyntaxError, ValueError) as error:
        raise TonewrightError(f"{path}: cannot read the picture: {getattr(error, 'strerror', '') or error}") from None
    if text is None:
        raise TonewrightError(f"{path}: this picture holds no settings; only PNGs that Tonewright exported do")
    return from_text(text, path)


@contextmanager
def opened_picture(
    path: Path, longest_side: int = MAX_IMAGE_SIDE, content: bytes | None = None
) -> Iterator[Image.Image]:
    """Refuses an oversized one before decoding it, and explains a damaged one."""
    try:
        with Image.open(path if content is None else io.BytesIO(content)) as picture:
            if max(picture.size) > longest_side:
                raise TonewrightError(f"{path}: {picture.width}×{picture.height} is over {longest_side} pixels a side")
            yield picture
    except UnidentifiedImageError:
        raise TonewrightError(f"{path}: cannot read the picture: it is damaged, or not a picture") from None
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise TonewrightError(f"{path}: cannot read the picture: {getattr(error, 'strerror', '') or error}") from None


def read_rgba(path: Path, longest_side: int = MAX_IMAGE_SIDE, content: bytes | None = None) -> Bytes:
    """Upright, with deep greys scaled where Pillow would clip them. `content` is for one embedded in `path`."""
    with opened_picture(path, longest_side, content) as picture:
        ImageOps.exif_transpose(picture, in_place=True)
        if picture.mode[0] in "IF":
            deep = np.nan_to_num(np.asarray(picture, np.float32))
            white = 65535 if picture.mode != "F" else max(float(deep.max()), 1)
            picture = Image.fromarray(np.rint(deep.clip(0, white) * (255 / white)).astype(np.uint8))
        return np.asarray(picture.convert("RGBA"))


def holds_project(path: Path) -> bool:
    with opened_picture(path) as picture:
        return PROJECT_CHUNK in picture.info
