"""A comparison as one labelled picture."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.render.tiles import comparison_tiles
from tonewright.world.overlays import lettering

BACKGROUND, INK = (27, 28, 30), (220, 221, 223)


def resized(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Each pixel is the mean of what it covers, so texels stay crisp and even at any size."""
    if picture.size == size:
        return picture
    whole = -(-3 * size[0] // picture.width)
    enlarged = picture.resize((picture.width * whole, picture.height * whole), Image.Resampling.NEAREST)
    return enlarged.resize(size, Image.Resampling.BOX)


def letterboxed(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    """In the middle of a black picture of that size, and shrunk if it does not fit."""
    zoom = min(size[0] / picture.width, size[1] / picture.height, 1)
    picture, whole = (
        resized(picture, (max(int(picture.width * zoom), 1), max(int(picture.height * zoom), 1))),
        Image.new("RGB", size),
    )
    whole.paste(picture, ((size[0] - picture.width) // 2, (size[1] - picture.height) // 2))
    return whole


def contact_sheet(project: Project, shot: Shot, draw: Callable[[Project, Shot], Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", shot.size, BACKGROUND)
    height = max(shot.size[1] // 48, 11)
    font = lettering.font(height)
    margin = height // 2
    for tile in comparison_tiles(project, shot):
        picture = resized(draw(tile.case.project, tile.shot), tile.place.size)
        pen = ImageDraw.Draw(picture)
        pen.rectangle((0, 0, font.getlength(tile.case.label) + 2 * margin, height + margin), BACKGROUND)
        pen.text((margin, (height + margin) // 2), tile.case.label, INK, font, "lm")
        left, bottom = tile.place.offset
        sheet.paste(picture, (left, shot.size[1] - bottom - picture.height))
    return sheet
