"""Settings for plants, rocks and animals."""

import re
from typing import TYPE_CHECKING, Annotated, Literal, get_args

from pydantic import AfterValidator

from tonewright.projects.limits import MAX_OWN_SPRITES, MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE
from tonewright.projects.links import Link
from tonewright.projects.settings.base import ANY_CASE, Section, fold_case, setting

# fmt: off
_SpriteName = Literal[
    "oak", "maple", "sapling", "birch", "pine", "spruce", "fir", "bare_tree", "acacia", "saguaro",
    "bush", "berry_bush", "fern", "dry_shrub", "agave", "stump", "log", "mushrooms",
    "boulder", "crag", "stones", "tuft", "tall_tuft", "low_tuft", "daisies", "poppies", "lupin",
    "reeds", "cattails", "lily_pads", "heron", "deer", "stag", "rabbit", "fox", "bird", "duck", "walker",
    "campfire",
]
# fmt: on
_RampName = Literal["ground", "rock", "soil", "foliage", "needles", "wood", "water", "sky", "bloom", "fur", "snow"]
BUILT_IN_SPRITES: tuple[str, ...] = get_args(_SpriteName)
OWN_SPRITES = tuple(f"own_{number}" for number in range(1, MAX_OWN_SPRITES + 1))  # places for imported ones
SPRITE_NAMES = BUILT_IN_SPRITES + OWN_SPRITES
if TYPE_CHECKING:  # names arrive as plain strings, and validation is what narrows them
    SpriteName = str
else:
    SpriteName = Annotated[Literal[SPRITE_NAMES], ANY_CASE]
RAMP_NAMES: tuple[str, ...] = get_args(_RampName)
# One of those in any letter case, or one of the project's own, which the project checks.
RampName = Annotated[str, AfterValidator(lambda name: fold_case(name) if fold_case(name) in RAMP_NAMES else name)]

SPRITE_PIXELS = ".0123abcd"  # clear, then four tones of the first ramp and four of the second
MAX_DENSITY = 2.5

Drawing = tuple[tuple[str, ...], ...]


def _check_drawing(frames: Drawing) -> Drawing:
    rows = [row for frame in frames for row in frame]
    if not 1 <= len(frames) <= MAX_SPRITE_FRAMES:
        raise ValueError(f"should have 1 to {MAX_SPRITE_FRAMES} frames")
    if len({len(frame) for frame in frames}) != 1 or len({len(row) for row in rows}) != 1 or not rows[0]:
        raise ValueError("every frame should be a grid of the same width and height")
    if max(len(frames[0]), len(rows[0])) > MAX_SPRITE_SIDE:
        raise ValueError(f"should be at most {MAX_SPRITE_SIDE} pixels a side")
    if stray := re.search(f"[^{SPRITE_PIXELS}]", "".join(rows).lower()):
        raise ValueError(f"{stray[0]!r} is not one of the pixels {SPRITE_PIXELS}")
    return tuple(tuple(row.lower() for row in frame) for frame in frames)


RampSplit = Literal["hue", "colour", "rank", "none"]
# Shares of the pixels, not of the range: equal bands of luminance turn a side-lit boulder into a black blob.
TONE_CUTS = (0.12, 0.48, 0.84)


class Indexing(Section):
    split: Annotated[RampSplit, ANY_CASE] = setting(
        "hue", "Ramp split", "Greens from the rest, its two main colours, dark from light, or one ramp."
    )
    darkest: float = setting(TONE_CUTS[0], "Darkest tone", "Share of the pixels in the darkest tone.", 0, 1)
    darker: float = setting(TONE_CUTS[1], "Two dark tones", "Share in the two darker tones.", 0, 1)
    lighter: float = setting(TONE_CUTS[2], "All but lightest", "Share in all but the lightest.", 0, 1)
    columns: int = setting(1, "Columns", "Cells across a grid sheet.", 1, 64)
    rows: int = setting(1, "Rows", "Cells down a grid sheet.", 1, 64)
    row: int = setting(0, "Row", "The row to play; 0 plays every cell.", 0, 64)
    tag: str = setting("", "Tag", "The animation to take from an Aseprite file or sheet; by default, its first.")

    @property
    def cuts(self) -> tuple[float, ...]:
        return tuple(sorted((self.darkest, self.darker, self.lighter)))


class SpriteSettings(Section):
    enabled: bool | None = setting(None, "Show", "Shows or hides this sprite; null leaves it to the theme.")
    density: float = setting(1.0, "Density", "Multiplies how often this sprite appears.", 0, MAX_DENSITY, unit="×")
    ramps: tuple[RampName, RampName] | None = setting(None, "Ramps", "Its two ramps; null keeps its own.")
    colours: Annotated[Literal["ramps", "own"], ANY_CASE] = setting(
        "ramps", "Colours", "Its two ramps, or its file's own colours, lit and fitted to the palette."
    )
    outline: float = setting(1.0, "Outline", "Multiplies the look's outline; 0 leaves it only its own.", 0, 2, unit="×")
    ink: bool | None = setting(None, "Ink", "Solid black in the print look; null does so for conifers and the walker.")
    sways: bool | None = setting(None, "Sways", "It leans in the wind; null does so for trees, bushes and reeds.")
    redrawn: bool = setting(True, "Newer drawing", "The birch, the rabbit and the duck each have a clearer drawing.")
    drawing: Annotated[Drawing, AfterValidator(_check_drawing)] | None = setting(
        None, "Drawing", "Frames of pixel rows that replace the built-in art."
    )
    file: Link | None = setting(
        None, "File", "A picture or a sheet that is indexed in its place, unless it has a drawing."
    )
    model: str | None = setting(None, "Model", "One of the project's models, which is scattered in its place.")
    indexing: Indexing = setting(Indexing, "Conversion to tones", "How that file is cut into frames and tones.")


class Scatter(Section):
    density: float = setting(
        1.0, "Plant density", "Multiplies the number of plants.", 0, MAX_DENSITY, unit="×", paintable=True
    )
    rocks: float = setting(1.0, "Rocks", "Multiplies the number of loose rocks.", 0, MAX_DENSITY, unit="×")
    animals: float = setting(1.0, "Animals", "Multiplies the number of standing animals.", 0, MAX_DENSITY, unit="×")
    woodland: float = setting(0.43, "Woodland", "Share of the land that groves cover.", 0, 1)
    grove_size: float = setting(12.0, "Grove size", "Distance across a grove or a clearing.", 6, 60, unit="m")
    avoids_things: bool = setting(True, "Keep out of buildings", "Nothing grows in a prop's or a model's footprint.")
    far_woods: float = setting(
        0.0, "Far woods", "Height of the wooded hills along the horizon, seen in perspective; 0 is off.", 0, 1
    )
    fine_pixels: bool = setting(
        True,
        "Fine sprite pixels",
        "Enlarged sprites keep fine edges, and in perspective creatures hold their drawn size.",
    )
    detailed_props: bool = setting(
        True, "Detailed props", "Willows hang in closed tiers, and cottages have dormers, slates and framed windows."
    )


class Birds(Section):
    count: int = setting(9, "Birds", "How many wheel over the land, in small flocks.", 0, 120)
    speed: float = setting(3.5, "Flight speed", "How fast they fly.", 0, 12, unit="m/s")
    height: float = setting(9.0, "Flight height", "Their height above the land.", 2, 30, unit="m", advanced=True)
