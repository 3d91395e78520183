"""The `export` command."""

import csv
import re
import warnings
from typing import Annotated, Any

import typer

from tonewright.cli.options import (
    Assignments,
    Bookmark,
    Presets,
    RendererKind,
    Scale,
    Size,
    Source,
    Time,
    Variant,
    project_of,
    size_of,
)
from tonewright.projects.errors import TonewrightError, TonewrightWarning, suggestion

_EXPORTS = "picture, animation, sheet, sheets, palette, atlas, maps, gltf, kit, godot, bundle or preset."

_EXTRAS = ("normals", "depth", "emission", "shadow", "godot", "aseprite", "gifs", "numbered")


def _names(text: str | None) -> list[str] | None:
    """As a line of CSV, so that a name with a comma can be quoted."""
    return (
        None
        if text is None
        else [
            each.strip() for row in csv.reader(text.splitlines(), skipinitialspace=True) for each in row if each.strip()
        ]
    )


def _extras(text: str | None) -> dict[str, object]:
    for name in (names := _names(text and text.lower()) or []):
        if name not in _EXTRAS:
            raise TonewrightError(f"--also: {name!r} is not known; {suggestion(name, _EXTRAS)}")
    return {f"export.sheet{'_details' * (name not in _EXTRAS[:2])}.{name}": True for name in names}


def _frames(text: str | None) -> dict[str, object]:
    if text is None:
        return {}
    if not (found := re.fullmatch(r"\s*(\d{1,9})\s*(?:(-|–|:|\.\.)\s*(\d{0,9}))?\s*", text)):
        raise TonewrightError(f"--frames: {text!r} should be a range counted from 1, such as 1-100")
    return {
        "export.animation.first": int(found[1]),
        "export.animation.last": int(found[3] or 0) if found[2] else int(found[1]),
    }


def _choice(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def _switch(name: str, help: str) -> Any:
    return typer.Option(f"--{name}/--no-{name}", help=help, show_default=False)


def export(
    source: Source,
    kind: Annotated[str, typer.Argument(metavar="KIND", help=_EXPORTS)],
    output: Annotated[str, typer.Option("--output", "-o", metavar="OUT", help="The file or folder to write.")],
    presets: Presets = None,
    variant: Variant = None,
    assignments: Assignments = None,
    bookmark: Bookmark = None,
    size: Size = None,
    scale: Scale = None,
    time: Time = None,
    native: Annotated[bool | None, _switch("native", "One pixel for each texel of the same view.")] = None,
    transparent: Annotated[bool | None, _switch("transparent", "Leave out the sky.")] = None,
    indexed: Annotated[bool | None, _switch("indexed", "picture: a PNG with a palette.")] = None,
    each: Annotated[
        str | None, _choice("WHAT", "One for each variant; for a picture also view, theme or bookmark.")
    ] = None,
    motion: Annotated[str | None, _choice("NAME", "animation: loop, turntable, day, bookmarks or variants.")] = None,
    seconds: Annotated[float | None, _choice("S", "animation: its length.")] = None,
    fps: Annotated[int | None, _choice("N", "animation, sheet: frames a second.")] = None,
    frames: Annotated[str | None, _choice("A-B", "animation: only these frames, counted from 1.")] = None,
    subject: Annotated[str | None, _choice("NAME", "sheet: a model or a prop.")] = None,
    setup: Annotated[str | None, _choice("NAME", "sheet: start from this saved set-up.")] = None,
    clips: Annotated[str | None, _choice("A,B", "sheet: these clips, or all.")] = None,
    clip_frames: Annotated[int | None, _choice("N", "sheet: this many frames for each clip.")] = None,
    hide: Annotated[str | None, _choice("A,B", "sheet: parts to leave out.")] = None,
    directions: Annotated[int | None, _choice("N", "sheet: from 1 to 16.")] = None,
    frame_size: Annotated[int | None, _choice("N", "sheet: fit it into square frames of this many pixels.")] = None,
    normals: Annotated[bool | None, _switch("normals", "sheet: also a normal sheet.")] = None,
    depth: Annotated[bool | None, _switch("depth", "sheet: also a depth sheet.")] = None,
    also: Annotated[str | None, _choice("A,B", f"sheet: any of {', '.join(_EXTRAS)}.")] = None,
    layout: Annotated[str | None, _choice("NAME", "sheet: grid or packed.")] = None,
    sections: Annotated[str | None, _choice("A,B", "preset: any of theme, look, light, camera and scene.")] = None,
    renderer: RendererKind = "auto",
    force: Annotated[
        bool, typer.Option("--force", help="A folder: also replace files that no earlier export wrote.")
    ] = False,
) -> None:
    """Write pictures, animations or data for use elsewhere. What is not given comes from the project."""
    from tonewright import api
    from tonewright.exchange.exports.kinds import exporter
    from tonewright.projects.settings.sheets import UNSAVED, key_of

    draws, project, pixels = (
        exporter(kind).draws,
        project_of(source, presets, variant, assignments, bookmark),
        size_of(size),
    )
    is_for_each = (each or "").lower() == "variant"
    if setup is not None:
        if (saved := project.export.sheets.get(setup)) is None:
            hint = suggestion(setup, project.export.sheets) if project.export.sheets else "the project has none"
            raise TonewrightError(f"--setup: {setup!r} is not a saved sheet; {hint}")
        project = api.change(project, {key_of(UNSAVED, name): value for name, value in saved})
    given = {
        **({"output.width": pixels[0], "output.height": pixels[1]} if pixels else {}),
        "export.scale": scale,
        "export.native": native,
        "export.transparent": transparent,
        "export.picture.indexed": indexed,
        "export.picture.each": None if is_for_each else each,
        "export.each_variant": is_for_each or None,
        "export.animation.motion": motion,
        "export.animation.seconds": seconds,
        f"export.{'sheet_details' if kind.lower() == 'sheet' else 'animation'}.rate": fps,
        "export.sheet_details.frames": 0 if fps and clip_frames is None and kind.lower() == "sheet" else clip_frames,
        "export.sheet_details.clips": _names(clips),
        "export.sheet_details.hidden": _names(hide),
        "export.sheet_details.layout": layout,
        "export.sheet.subject": subject,
        "export.sheet.directions": directions,
        "export.sheet.frame": frame_size,
        "export.sheet.normals": normals,
        "export.sheet.depth": depth,
        **_extras(also),
        **_frames(frames),
    }
    given = {key: value for key, value in given.items() if value is not None}
    for key in given:
        if key.count(".") == 2 and key.split(".")[1].removesuffix("_details") != kind.lower():
            warnings.warn(f"{key} has no effect on {kind}", TonewrightWarning, stacklevel=1)
    project = api.change(project, given)
    if sections is not None:
        if kind.lower() != "preset":
            raise TonewrightError("--sections: only a preset has sections")
        api.export_preset(project, output, sections.split(","))
        return
    with api.Renderer(renderer if draws else "flat") as drawing:
        api.export(project, kind, output, time=time, renderer=drawing, force=force)
