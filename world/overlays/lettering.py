"""Text as pixels."""

import textwrap
from functools import lru_cache
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tonewright.world.arrays import Bytes

_FONT = files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf"
_LEGIBLE = 8  # texels; below this, lines wrap instead of shrinking


@lru_cache(16)
def font(height: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), height)


def text_coverage(text: str, height: int, room: tuple[int, int], middle: tuple[float, float]) -> Bytes:
    """How much of each pixel of `room` the text covers."""
    sheet = Image.new("L", room)
    ImageDraw.Draw(sheet).multiline_text(middle, text, 255, font(max(height, 4)), "mm", align="center")
    return np.asarray(sheet)


def extent(text: str, height: int) -> tuple[float, float]:
    """The width and height of a box about the text's middle that holds it."""
    left, top, right, bottom = ImageDraw.Draw(Image.new("L", (1, 1))).multiline_textbbox(
        (0, 0), text, font(max(height, 4)), "mm", align="center"
    )
    return 2 * max(-left, right, 1), 2 * max(-top, bottom, 1)


@lru_cache(64)
def fitted(text: str, height: int, room: tuple[float, float]) -> tuple[str, int]:
    """The text, and the greatest height up to its own at which it fits."""
    lines = text.split("\n")
    columns = len(text)
    while True:
        across, down = np.divide(room, extent(text, height))
        if across < 1 and height <= _LEGIBLE and columns > 1:
            columns = max(int(max(map(len, text.split("\n"))) * across), 1)
            text = "\n".join(textwrap.fill(line, columns) for line in lines)
        elif min(across, down) < 1 and height > 4:
            height = min(height - 1, max(int(height * min(across, down)), _LEGIBLE))
        else:
            return text, height
