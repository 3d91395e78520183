"""A sprite sheet's set-up."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tonewright.projects.limits import MAX_CLIP_FRAMES, MAX_SHEET_BONES, MAX_SHEET_EYES
from tonewright.projects.settings.base import ANY_CASE, NOT_BOOLEAN, Section, setting

ALL_CLIPS, UNSAVED = "all", "export.sheet"
Pitch = Annotated[float, NOT_BOOLEAN, Field(ge=0, le=90)]
_InFile = Annotated[float, NOT_BOOLEAN, Field(ge=-1e9, le=1e9)]


class ClipCut(Section):
    start: float = setting(0.0, "From", "Where in the clip its frames begin.", 0, 3600, unit="s")
    end: float = setting(0.0, "To", "Where they end; 0 is the clip's end.", 0, 3600, unit="s")
    plays: Annotated[Literal["auto", "loop", "once"], ANY_CASE] = setting(
        "auto", "Plays", "Auto loops a clip that ends as it began. One that plays once keeps its last pose."
    )
    frames: int = setting(0, "Frames", "For this clip alone; 0 follows the sheet.", 0, MAX_CLIP_FRAMES)

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if 0 < self.end <= self.start:
            raise ValueError("end should be later than start, or 0 for the clip's end")
        return self


class SheetExport(Section):
    """What the Export dialog offers."""

    subject: str = setting("", "Subject", "A model's name, or a prop. By default, the first that is placed.")
    directions: int = setting(8, "Directions", "The first faces the camera; the rest turn anticlockwise.", 1, 16)
    frame: int = setting(0, "Frame size", "Fits it into square frames; 0 keeps the camera's zoom.", 0, 1024, unit="px")
    normals: bool = setting(False, "Normal sheet", "Also writes view-space normals, with green up.")
    depth: bool = setting(False, "Depth sheet", "Also writes depth, with white near.")


class SheetDetails(Section):
    hidden: tuple[str, ...] = setting((), "Hidden parts", "Left out of this sheet, besides the model's hidden parts.")
    shown: tuple[str, ...] = setting((), "Shown parts", "Drawn in this sheet, though the model hides them.")
    eyes: Annotated[tuple[tuple[_InFile, _InFile, _InFile], ...], Field(max_length=MAX_SHEET_EYES)] = setting(
        (), "Eyes", "For a model that has none: points on its head, as x, y and z in its file."
    )
    clips: tuple[str, ...] = setting((), "Clips", "Their names, or all. With none, it is drawn at rest.")
    cuts: dict[str, ClipCut] = setting(
        dict, "Clip trimming", "By clip: its trim, whether it loops, and its own frame count."
    )
    rate: int = setting(12, "Frame rate", "Frames for each second of a clip.", 1, 120, unit="/s")
    frames: int = setting(0, "Frames", "For each clip, whatever its length; 0 goes by the rate.", 0, MAX_CLIP_FRAMES)
    turn: float = setting(0.0, "Turn", "For a model whose first direction does not face the camera.", 0, 360, unit="°")
    pitch: Pitch | None = setting(None, "Pitch", "From 0, side on, to 90; null is the camera's.", unit="°")
    zoom: float = setting(
        0.0,
        "Zoom",
        "Gives several sheets one scale; 0 goes by the frame size.",
        0,
        4096,
        unit="px/m",
        advanced=True,
    )
    in_place: bool = setting(True, "In place", "Takes out a clip's own travel, for a game that moves the sprite.")
    outline: Annotated[Literal["outer", "inner", "none"], ANY_CASE] = setting(
        "outer", "Outline", "A line round the figure, on its own edge pixels, or neither."
    )
    front_light: float = setting(
        0.4, "Front light", "Brings the sun round toward the eye, so that faces are lit; 0 is the scene's own.", 0, 1
    )
    clean_up: bool = setting(True, "Clean up", "A lone pixel joins the cluster round it. Eyes and thin things stay.")
    steady: bool = setting(True, "Steady", "Limbs move by whole pixels, so that slow motion does not shimmer.")
    layout: Annotated[Literal["grid", "packed"], ANY_CASE] = setting(
        "grid", "Layout", "A row for each clip and direction, or frames trimmed and packed, with twins stored once."
    )
    padding: int = setting(0, "Padding", "Clear pixels between frames, and round the sheet.", 0, 64, unit="px")
    emission: bool = setting(False, "Emission sheet", "Also writes what glows, on black.", advanced=True)
    shadow: bool = setting(False, "Shadow sheet", "Also writes its shadow on the ground below it.", advanced=True)
    bones: Annotated[tuple[str, ...], Field(max_length=MAX_SHEET_BONES)] = setting(
        (), "Bones", "The JSON gives their places in each frame.", advanced=True
    )
    godot: bool = setting(False, "Godot resource", "Also writes SpriteFrames, as .tres.", advanced=True)
    aseprite: bool = setting(False, "Aseprite file", "Also writes layers and tags, for touching up.", advanced=True)
    gifs: bool = setting(False, "GIFs", "Also writes one for each clip, with every direction.", advanced=True)
    numbered: bool = setting(False, "Numbered frames", "Also writes a PNG for each frame.", advanced=True)


class SheetSetup(SheetDetails, SheetExport):
    """All of one sheet's settings."""


def key_of(owner: str, name: str) -> str:
    """The full name of one of a set-up's settings. The unsaved set-up is kept in two sections."""
    return f"{owner}{'_details' * (owner == UNSAVED and name not in SheetExport.model_fields)}.{name}"
