"""Puts any picture through a project's look."""

from pathlib import Path

from PIL import Image

from tonewright.exchange.picture import read_picture
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.render.flat.finishing import stylized
from tonewright.world.cache import Cache


def stylized_picture(picture: Path | Image.Image, project: Project, scale: int) -> Image.Image:
    image = picture if isinstance(picture, Image.Image) else read_picture(picture)
    Shot(image.size, scale=scale)  # refuses either if it is past its limit
    image = image.convert("RGBA") if image.has_transparency_data else image
    result = Image.fromarray(stylized(project, image, scale, Cache()))
    if image.mode == "RGBA" and (alpha := image.getchannel("A")).getextrema()[0] != 255:
        result.putalpha(alpha)
    return result
