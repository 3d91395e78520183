"""Settings for overlays, and for a picture in place of the world."""

from typing import Annotated, Literal

from pydantic import Field

from tonewright.projects.limits import MAX_TEXT
from tonewright.projects.links import Link
from tonewright.projects.settings.base import ANY_CASE, Section, setting

OverlayKind = Literal["title", "text", "hex_map", "plate"]


class Overlay(Section):
    kind: Annotated[OverlayKind, ANY_CASE] = setting("title", "Kind", "What it is.")
    x: float = setting(0.5, "Across", "Its middle, as a share of the frame's width.", 0, 1)
    y: float = setting(0.5, "Down", "Its middle, as a share of the frame's height.", 0, 1)
    size: float = setting(0.12, "Size", "Its height, or a line's, as a share of the frame's.", 0.01, 1)
    tone: float = setting(1.0, "Tone", "Of lettering, from ink to paper.", 0, 1)
    text: Annotated[str, Field(max_length=MAX_TEXT)] = setting("", "Text", "For a title or small text.")
    picture: Link | None = setting(None, "Picture", "For a plate; with none, it is a hand.")
    marks: tuple[Annotated[int, Field(ge=1, le=32)], ...] = setting(
        (), "Marks", "A plate's slots that are in use, from 1."
    )


class Source(Section):
    picture: Link | None = setting(None, "Source picture", "Goes through the look in place of the world.")
    brightness: float = setting(0.0, "Brightness", "Bends a picture's middle tones. Black and white stay put.", -1, 1)
    contrast: float = setting(0.0, "Contrast", "Spreads a picture's middle tones, or draws them together.", -1, 1)
