"""Picture files. A PNG carries the project that made it, so that opening it restores the look."""

import io
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

from tonewright.projects.atomic import write_atomically
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.files import from_text, to_text
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes

PROJECT_CHUNK = "tonewright"
PICTURE_FORMATS = {".png": "PNG", ".webp": "WEBP", ".bmp": "BMP", ".jpg": "JPEG", ".jpeg": "JPEG"}


def picture_format(path: Path) -> str:
    if path.suffix.lower() not in PICTURE_FORMATS:
        raise TonewrightError(f"{path}: a picture's name should end in one of {', '.join(PICTURE_FORMATS)}")
    return PICTURE_FORMATS[path.suffix.lower()]


def save_picture(image: Image.Image, path: Path, project: Project | None = None, time: float | None = None) -> None:
    notes = PngImagePlugin.PngInfo()
    if project:
        notes.add_itxt(PROJECT_CHUNK, to_text(project if time is None else with_value(project, "time.moment", time)))
    content = io.BytesIO()
    try:
        image.save(content, picture_format(path), pnginfo=notes, lossless=True, quality=95, subsampling=0)
    except (OSError, ValueError) as error:
        raise TonewrightError(f"{path}: cannot encode the picture: {error}") from None
    write_atomically(path, content.getvalue())


def project_in_picture(path: Path) -> Project:
    try:
        with PngImagePlugin.PngImageFile(path) as picture:  # reads the header only, so any size will do
            text = picture.info.get(PROJECT_CHUNK)
    except (OSError, SyntaxError, ValueError) as error:
        raise TonewrightError(f"{path}: cannot read the picture: {getattr(error, 'strerror', '') or error}") from None
    if text is None:
        raise TonewrightError(f"{path}: this picture holds no settings; only PNGs that Tonewright exported do")
    return from_text(text, path)


def read_rgba(path: Path, longest_side: int) -> Bytes:
    try:
        with Image.open(path) as picture:
            if max(picture.size) > longest_side:
                raise TonewrightError(f"{path}: {picture.width}×{picture.height} is over {longest_side} pixels a side")
            return np.asarray(picture.convert("RGBA"))
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise TonewrightError(f"{path}: cannot read the picture: {getattr(error, 'strerror', '') or error}") from None
