"""Imported models, and the packs whose colours they share."""

from typing import Annotated, Literal

from pydantic import Field, field_validator

from tonewright.projects.limits import MAX_CLIP_FILES, MAX_SWATCHES
from tonewright.projects.links import Link
from tonewright.projects.settings.base import ANY_CASE, NOT_BOOLEAN, Colour, Name, Section, setting
from tonewright.projects.settings.life import RampName

DEFAULT_PACK = "models"
Share = Annotated[float, NOT_BOOLEAN, Field(ge=0, le=2)]


class ModelSettings(Section):
    file: Link = setting(..., "File", "A .glb, .gltf, .fbx, .obj or .vox.")
    scale: float = setting(1.0, "Scale", "Metres to one of the file's units.", 1e-6, 1e6)
    pack: Name = setting(DEFAULT_PACK, "Pack", "The models of a pack are listed together, and share their swatches.")
    origin: Annotated[Literal["base", "file"], ANY_CASE] = setting(
        "base", "Origin", "The point that it is placed by: the middle of its base, or the file's own origin."
    )
    hidden: tuple[str, ...] = setting((), "Hidden parts", "The names of the parts to leave out.")
    clip_files: Annotated[tuple[Link, ...], Field(max_length=MAX_CLIP_FILES)] = setting(
        (), "Borrowed clips", "Other .glb, .gltf or .fbx files with the same bone names, whose clips it can play."
    )


class SwatchStyle(Section):
    """Whatever is null is left as the pack has it, or as the file has it."""

    colour: Colour | None = setting(None, "Colour", "Its ramp is grown from this.")
    ramp: RampName | None = setting(None, "Ramp", "One of the theme's or of your own, in place of a grown one.")
    outline: Share | None = setting(None, "Outline", "Multiplies its outlines and inner lines, from 0 to 2.", unit="×")
    dither: Share | None = setting(None, "Dither", "Multiplies the dither in its transitions, from 0 to 2.", unit="×")
    glows: bool | None = setting(None, "Glows", "It gives off its own light, as a lit window or lava does.")


class Swatch(SwatchStyle):
    source: Colour | None = setting(
        None, "Source", "The colour in the files that it stands for; null goes by its name."
    )


class Pack(Section):
    colours: Annotated[Literal["swatches", "exact"], ANY_CASE] = setting(
        "swatches", "Colours", "A few swatches that follow the theme, or the files' exact colours."
    )
    drawn: bool = setting(
        True, "Draw as pixel art", "Flat clusters, whole rims, inner lines, snow, and shade where things meet."
    )
    swatches: dict[Name, Swatch] = setting(dict, "Swatches", "By name. Colours far from them all get more.")

    @field_validator("swatches", mode="before")
    @classmethod
    def _not_too_many(cls, swatches: object) -> object:
        if isinstance(swatches, dict) and len(swatches) > MAX_SWATCHES:
            raise ValueError(f"a pack has at most {MAX_SWATCHES} swatches")
        return swatches
