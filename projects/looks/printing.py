"""The print look."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from tonewright.projects.looks.record import LookKind
from tonewright.projects.settings.base import ANY_CASE, NOT_BOOLEAN, Colour, Section, setting

DotShape = Literal["diamond", "disc", "cross", "square"]
DOT_SHAPES: tuple[DotShape, ...] = get_args(DotShape)
PRINT_RAMP = ("#353536", "#575758", "#79797a", "#9b9b9a", "#bebeb9", "#e6e3cb")
MAX_PRINT_TONES, MAX_CURVE_POINTS = 16, 16

Share = Annotated[float, NOT_BOOLEAN, Field(ge=0, le=1)]


class PrintLook(Section):
    dot: Annotated[DotShape, ANY_CASE] = setting("diamond", "Dot", "The shape that ink grows in.")
    cells: int = setting(
        128, "Dots across", "Dots across the shorter side, to the nearest whole pixel a dot.", 16, 512, unit="dots"
    )
    exposure: float = setting(1.0, "Exposure", "Multiplies the light.", 0.05, 4, unit="×")
    contrast: float = setting(1.0, "Contrast", "About a pivot that follows the exposure.", 0.1, 4, unit="×")
    lift: float = setting(0.0, "Lift", "Raises the darkest tones.", -0.5, 0.5)
    blur: float = setting(0.8, "Defocus", "How far dots smear away from the walker and from fires; 0 is off.", 0, 2)
    focus: float = setting(0.0, "Focus", "Sharpens or softens the print.", -1, 1, paintable=True)
    wear: float = setting(0.0, "Wear", "Coarser, grainier, softer and darker at the edges.", 0, 1)
    grain: float = setting(0.012, "Grain", "Noise under the screen, peak to peak.", 0, 0.5)
    vignette: float = setting(0.25, "Vignette", "Darkens the edges, down the ramp.", 0, 1)
    tint: float = setting(0.05, "Warmth", "A warm gradient over the finished print.", 0, 0.25)
    corner: float = setting(
        0.0222, "Corners", "Radius of the cut corners, as a share of the frame.", 0, 0.5, advanced=True
    )
    square: bool = setting(False, "Square frame", "Letterboxes the print to a square.", advanced=True)
    pools: bool = setting(False, "Flat lamp pools", "Each lamp lights a disc on the ground, with no shadows.")
    facets: bool = setting(
        False, "Flat facets", "Shades each triangle of the land on its own. OpenGL only.", advanced=True
    )
    rows: int = setting(
        512, "Resolution", "The scene under the screen is about this tall.", 64, 2160, unit="rows", advanced=True
    )
    ramp: Annotated[tuple[Colour, ...], Field(min_length=2, max_length=MAX_PRINT_TONES)] = setting(
        PRINT_RAMP, "Inks", "From 2 to 16 colours, dark to light."
    )
    curve: Annotated[tuple[tuple[Share, Share], ...], Field(max_length=MAX_CURVE_POINTS)] = setting(
        (), "Tone curve", "Up to 16 rising points, each an input and an output. It follows contrast."
    )

    @model_validator(mode="after")
    def _curve_rises(self) -> Self:
        if any(list(values) != sorted(values) for values in zip(*self.curve, strict=True)):
            raise ValueError("the curve's inputs and outputs should both rise")
        return self


PRINT = LookKind(
    "print",
    "A halftone screen over a few inks.",
    PrintLook,
    "looks/print_grey.frag",
    is_grey=True,
    needs_focus=True,
    has_halftone=True,
)
