"""What a match was made from, so that it can be corrected later. No picture depends on these."""

from typing import Annotated

from pydantic import Field, JsonValue

from tonewright.projects.limits import MAX_MASKS
from tonewright.projects.links import Link
from tonewright.projects.settings.base import NOT_BOOLEAN, Colour, Label, Section, setting

_Place = Annotated[int, NOT_BOOLEAN, Field(ge=0)]
_Length = Annotated[int, NOT_BOOLEAN, Field(ge=1)]
_Box = tuple[_Place, _Place, _Length, _Length]
MOST_READINGS = 4


class Match(Section):
    picture: Link | None = setting(None, "Reference", "The screenshot or other picture that the look is matched to.")
    crop: _Box | None = setting(None, "Crop", "The part of it to use: left, top, width and height.", unit="px")
    masks: Annotated[tuple[_Box, ...], Field(max_length=MAX_MASKS)] = setting(
        (), "Masks", "Parts of it to leave out, each as left, top, width and height.", unit="px"
    )
    reading: int = setting(1, "Reading", "Which way of sharing out its colours is taken.", 1, MOST_READINGS)
    strength: float = setting(1.0, "Strength", "How far colours go towards the screenshot's.", 0, 1)
    pixel_size: bool = setting(True, "Pixel size", "Takes the screenshot's resolution too.")
    pairs: tuple[tuple[str, Colour], ...] = setting(
        (), "Corrections", "Each is a ramp or a swatch, and the screenshot's colour that you picked for it."
    )
    theme: Label = setting("", "Matched theme", "The theme that the match made. While it is in use, so is the match.")
    before: tuple[tuple[str, JsonValue], ...] = setting(
        (), "Look before the match", "Each setting that the match changed, and its value until then."
    )
