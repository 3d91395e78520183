"""Imported models, and the packs whose colours they share."""

from typing import Annotated, Literal

from tonewright.projects.links import Link
from tonewright.projects.settings.base import ANY_CASE, Name, Section, setting

DEFAULT_PACK = "models"


class ModelSettings(Section):
    file: Link = setting(..., "File", "A .glb, .gltf, .fbx, .obj or .vox.")
    scale: float = setting(1.0, "Scale", "Metres to one of the file's units.", 1e-6, 1e6)
    pack: Name = setting(DEFAULT_PACK, "Pack", "The models of a pack are listed together, and share their swatches.")
    origin: Annotated[Literal["base", "file"], ANY_CASE] = setting(
        "base", "Origin", "The point that it is placed by: the middle of its base, or the file's own origin."
    )
    hidden: tuple[str, ...] = setting((), "Hidden parts", "The names of the parts to leave out.")


class Pack(Section):
    colours: Annotated[Literal["swatches", "exact"], ANY_CASE] = setting(
        "swatches", "Colours", "A few swatches that follow the theme, or the files' exact colours."
    )
    drawn: bool = setting(True, "Drawn", "Flat clusters, whole rims, inner lines, snow, and shade where things meet.")
