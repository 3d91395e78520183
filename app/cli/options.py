"""The options that commands share, and how their text is read."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tonewright.projects.errors import TonewrightError

if TYPE_CHECKING:
    from tonewright.projects.settings.project import Project

Source = Annotated[
    str, typer.Argument(metavar="PROJECT", help="A project, a bundle, an exported PNG or an example's name.")
]
Output = Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The file to write.")]
Assignments = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a setting. May be repeated.")
]
Presets = Annotated[
    list[str] | None, typer.Option("--preset", metavar="FILE", help="Apply a preset, by file or name, before --set.")
]
Variant = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Apply one of the project's variants, after --preset and before --set."),
]
RendererKind = Annotated[
    Literal["auto", "gl", "flat"],
    typer.Option(metavar="KIND", case_sensitive=False, help="gl; flat, from above with no OpenGL; or auto."),
]
Picture = Annotated[Path, typer.Argument(metavar="IMAGE", help="A picture file.")]
File = Annotated[Path, typer.Argument(metavar="FILE", help="The file to read.")]
Kind = Annotated[
    str | None,
    typer.Option(
        "--as", metavar="KIND", help="palette, sprite, heightmap, map, model, reference, texture, plate or source."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Bookmark = Annotated[str | None, typer.Option(metavar="NAME", help="Look from one of the project's bookmarks.")]
Size = Annotated[str | None, typer.Option(metavar="WxH", help="In pixels. By default, the project's own.")]
Scale = Annotated[int | None, typer.Option(metavar="N", help="Pixels to a texel. By default, the look's own.")]
Time = Annotated[
    float | None, typer.Option(metavar="SECONDS", help="The moment to draw. By default, the project's own.")
]


def pair_of(option: str, text: str, example: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([-+]?\d{1,12})\s*[,xX×]\s*([-+]?\d{1,12})\s*", text)
    if not found:
        raise TonewrightError(f"{option}: {text!r} should be two whole numbers, such as {example}")
    return int(found[1]), int(found[2])


def size_of(text: str | None) -> tuple[int, int] | None:
    return None if text is None else pair_of("--size", text, "1280x720")


def project_of(
    source: str,
    presets: list[str] | None,
    variant: str | None,
    assignments: list[str] | None,
    bookmark: str | None = None,
) -> "Project":
    from tonewright.exchange.opening import open_project
    from tonewright.projects.bookmarks import at_bookmark
    from tonewright.projects.edits import with_assignments
    from tonewright.projects.presets import read_preset, with_preset
    from tonewright.projects.variants import with_variant

    project = open_project(source)
    for preset in presets or []:
        project = with_preset(project, read_preset(preset))
    if variant is not None:
        defining = [each for each in assignments or [] if each.lower().startswith("variants")]
        project = with_variant(with_assignments(project, defining), variant)
    if bookmark is not None:
        project = at_bookmark(project, bookmark)
    return with_assignments(project, assignments or [])
