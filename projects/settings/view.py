"""Settings for framing, time and comparing."""

import json
from typing import Annotated, Literal

from pydantic import Field, field_validator

from tonewright.projects.limits import MAX_GAME_SIDE, MAX_IMAGE_SIDE, MAX_SCALE, MAX_SECONDS, MAX_TILES
from tonewright.projects.linked_changes import Changes
from tonewright.projects.settings.base import ANY_CASE, NOT_BOOLEAN, Section, setting

YAW_STEP = 15.0
MAX_REACH = 5000.0
SPRITE_TEXELS_PER_METRE = 8.0

Coordinate = Annotated[float, NOT_BOOLEAN, Field(ge=-MAX_REACH, le=MAX_REACH)]


class Camera(Section):
    target: tuple[Coordinate, Coordinate, Coordinate] = setting(
        (0.0, 5.0, 0.0), "Target", "The point in the middle of the picture: x, height, z.", unit="m"
    )
    yaw: float = setting(45.0, "Yaw", "The side that the camera looks from.", -360, 360, unit="°")
    pitch: float = setting(30.0, "Pitch", "How steeply the camera looks down.", 3, 90, unit="°")
    texels_per_metre: float = setting(
        SPRITE_TEXELS_PER_METRE, "Zoom", "At 8, sprites are the size that they were drawn.", 1, 48, unit="px/m"
    )
    snap: bool = setting(
        True, "Snap to pixels", "Holds the camera on the art's pixel grid, so that a pan never crawls."
    )
    projection: Annotated[Literal["orthographic", "perspective"], ANY_CASE] = setting(
        "orthographic", "Projection", "In perspective the camera orbits its target, and does not snap."
    )
    distance: float = setting(24.0, "Distance", "From the target, in perspective.", 2, 400, unit="m")
    fov: float = setting(45.0, "Field of view", "From bottom to top, in perspective.", 10, 100, unit="°")


GameSide = Annotated[int, NOT_BOOLEAN, Field(ge=16, le=MAX_GAME_SIDE)]


class Output(Section):
    game: tuple[GameSide, GameSide] | None = setting(
        None, "Game resolution", "Fixes the frame at this many pixels across and down, such as 320 and 180.", unit="px"
    )
    width: int = setting(1280, "Width", "Default width of a rendered picture.", 1, MAX_IMAGE_SIDE, unit="px")
    height: int = setting(720, "Height", "Default height of a rendered picture.", 1, MAX_IMAGE_SIDE, unit="px")


class Time(Section):
    loop: float = setting(0.0, "Loop length", "Every motion repeats after this long; 0 never does.", 0, 600, unit="s")
    moment: float = setting(
        0.0,
        "Moment",
        "The time shown when none is given. Saving while paused sets it.",
        -MAX_SECONDS,
        MAX_SECONDS,
        unit="s",
    )


class Compare(Section):
    vary: Annotated[str, ANY_CASE] = setting(
        "theme.preset", "Vary", "What differs from tile to tile: a setting, variant or preset."
    )
    values: tuple[str, ...] = setting(
        (), "Values", "One for each tile, as written after --set. With none, a spread of them: every theme, say."
    )
    rows: Annotated[str, ANY_CASE] = setting("", "Against", "A second thing to vary, from row to row; empty for none.")
    row_values: tuple[str, ...] = setting((), "Row values", "One for each row. With none, a spread of them.")
    true_pixels: bool = setting(False, "True pixels", "Each tile is a crop with whole pixels, and not the whole view.")
    pinned: Changes | None = setting(None, "Pinned A", "How the pinned state differs from the project.")
    scale: int = setting(
        0,
        "Pixel size",
        "Crops each tile, and enlarges its pixels this many times; 0 does not.",
        0,
        MAX_SCALE // 16,
        unit="px",
    )

    @field_validator("values", "row_values", mode="before")
    @classmethod
    def _as_text(cls, given: object) -> object:
        if not isinstance(given, list | tuple):
            return given
        if len(given) > MAX_TILES:
            raise ValueError(f"at most {MAX_TILES} can be compared, not {len(given)}")
        return [value if isinstance(value, str) else json.dumps(value) for value in given]
