"""The choices of the Export dialog."""

from typing import Annotated, Literal

from tonewright.projects.limits import MAX_FRAMES, MAX_SCALE
from tonewright.projects.links import Link
from tonewright.projects.settings.base import ANY_CASE, Name, Section, setting
from tonewright.projects.settings.sheets import SheetDetails, SheetExport, SheetSetup

ExportKind = Literal[
    "picture", "animation", "sheet", "sheets", "palette", "atlas", "maps", "gltf", "kit", "godot", "bundle", "preset"
]


class PictureExport(Section):
    each: Annotated[Literal["view", "theme", "bookmark"], ANY_CASE] = setting(
        "view", "Pictures of", "The view alone, or a picture for every theme or every bookmark."
    )
    indexed: bool = setting(False, "Indexed PNG", "Stores a palette and an index for each pixel.")


class AnimationExport(Section):
    motion: Annotated[Literal["loop", "turntable", "day", "bookmarks", "variants"], ANY_CASE] = setting(
        "loop",
        "Motion",
        "The scene alone, a turn round it, a whole day, or a round of the bookmarks or variants. All loop.",
    )
    seconds: float = setting(0.0, "Length", "0 takes the project's loop length, or else 4 seconds.", 0, 600, unit="s")
    rate: int = setting(20, "Frame rate", "A GIF can have at most 50.", 1, 120, unit="/s")
    first: int = setting(1, "First frame", "For rendering a part of it.", 1, MAX_FRAMES)
    last: int = setting(0, "Last frame", "0 goes to the end.", 0, MAX_FRAMES)


class Export(Section):
    kind: Annotated[ExportKind, ANY_CASE] = setting("picture", "Export", "What the editor exported last.")
    file: Link | None = setting(None, "File", "Where it went.")
    scale: int = setting(
        0,
        "Pixel size",
        "How many times each pixel of the art is enlarged; 0 is the look's own.",
        0,
        MAX_SCALE,
        unit="px",
    )
    each_variant: bool = setting(
        False, "One for each variant", "Writes it once for each, with the variant's name added."
    )
    native: bool = setting(False, "Native size", "The same view, with its pixels not enlarged.")
    transparent: bool = setting(False, "Transparent", "Leaves out the sky, and whatever lies beyond the world.")
    picture: PictureExport = setting(PictureExport, "Picture", "Still pictures.")
    animation: AnimationExport = setting(AnimationExport, "Animation", "Moving ones.")
    sheet: SheetExport = setting(SheetExport, "Sheet", "One model or prop, from several sides.")
    sheet_details: SheetDetails = setting(SheetDetails, "Sheet details", "That sheet's clips, finish and files.")
    sheets: dict[Name, SheetSetup] = setting(dict, "Saved sheets", "Set-ups by name, which are exported together.")

    @property
    def unsaved_sheet(self) -> SheetSetup:
        return SheetSetup.model_construct(**dict(self.sheet), **dict(self.sheet_details))
