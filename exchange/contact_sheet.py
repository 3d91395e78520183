"""A comparison as one labelled picture."""

from collections.abc import Callable

from PIL import Image, ImageDraw

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.render.tiles import comparison_tiles
from tonewright.world.overlays import lettering

BACKGROUND, INK = (27, 28, 30), (220, 221, 223)


def contact_sheet(project: Project, shot: Shot, draw: Callable[[Project, Shot], Image.Image]) -> Image.Image:
    sheet = Image.new("RGB", shot.size, BACKGROUND)
    height = max(shot.size[1] // 48, 11)
    font = lettering.font(height)
    margin = height // 2
    for tile in comparison_tiles(project, shot):
        picture = draw(tile.variant.project, tile.shot)
        pen = ImageDraw.Draw(picture)
        pen.rectangle((0, 0, font.getlength(tile.variant.label) + 2 * margin, height + margin), BACKGROUND)
        pen.text((margin, (height + margin) // 2), tile.variant.label, INK, font, "lm")
        left, bottom = tile.place.offset
        sheet.paste(picture, (left, shot.size[1] - bottom - picture.height))
    return sheet
