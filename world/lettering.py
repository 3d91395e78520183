"""Text as pixels."""

from functools import lru_cache
from importlib.resources import files

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tonewright.world.arrays import Bytes

_FONT = files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf"


@lru_cache(16)
def font(height: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), height)


def lettered(text: str, height: int, room: tuple[int, int], middle: tuple[float, float]) -> Bytes:
    """How much of each pixel of `room` the text covers."""
    sheet = Image.new("L", room)
    ImageDraw.Draw(sheet).multiline_text(middle, text, 255, font(max(height, 4)), "mm", align="center")
    return np.asarray(sheet)
