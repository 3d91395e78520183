"""The pixel look."""

from typing import Annotated, Literal

from pydantic import Field

from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.projects.looks.record import LookKind, rows_setting
from tonewright.projects.settings.base import ANY_CASE, Colour, Section, setting

DitherPattern = Literal["bayer4", "bayer2", "bayer8", "checker", "lines", "noise"]


class PixelLook(Section):
    dither: float = setting(0.6, "Dither", "Strength of the dither in transitions; 0 is off.", 0, 1, paintable=True)
    pattern: Annotated[DitherPattern, ANY_CASE] = setting("bayer4", "Pattern", "The dither's threshold pattern.")
    chroma_weight: float = setting(
        4.4, "Favour hue", "In choosing a palette colour, high keeps the hue and low keeps the brightness.", 0, 12
    )
    colours: int = setting(60, "Colours", "Most colours in the palette; near twins merge.", 2, MAX_PALETTE_COLOURS)
    each_theme: bool = setting(
        False, "Colours for each theme", "A painted second theme adds as many colours again.", advanced=True
    )
    lamp_share: float = setting(
        0.45,
        "Colours for lamps",
        "The share of the colours that is kept for lamplight after dark.",
        0,
        0.8,
        advanced=True,
    )
    keeps_lamp_share: bool = setting(
        True, "Always reserve lamp colours", "So that the first lamp changes nothing beyond its reach.", advanced=True
    )
    follows_ramps: bool = setting(
        True,
        "Darken along ramps at dusk",
        "On your own palette, dusk moves down each ramp and does not tint it.",
        advanced=True,
    )
    tints_palette: bool = setting(
        False, "Hour tints your palette", "Dusk and night swap your own palette for a tinted copy, as many games do."
    )
    rows: int = rows_setting()
    palette: Annotated[tuple[Colour, ...], Field(max_length=MAX_PALETTE_COLOURS)] = setting(
        (), "Own palette", "The only colours that the frame may use. With none, it is made from the ramps."
    )


PIXEL = LookKind("pixel", "Palette and dither.", PixelLook, "looks/pixel.frag", has_palette=True)
