"""The `export` command."""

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
from tonewright.projects.errors import TonewrightError, TonewrightWarning

_EXPORTS = "picture, animation, sheet, palette, atlas, maps, gltf, kit, bundle or preset."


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
    fps: Annotated[int | None, _choice("N", "animation: frames a second.")] = None,
    frames: Annotated[str | None, _choice("A-B", "animation: only these frames, counted from 1.")] = None,
    subject: Annotated[str | None, _choice("NAME", "sheet: a model or a prop.")] = None,
    directions: Annotated[int | None, _choice("N", "sheet: from 1 to 16.")] = None,
    frame_size: Annotated[int | None, _choice("N", "sheet: fit it into square frames of this many pixels.")] = None,
    normals: Annotated[bool | None, _switch("normals", "sheet: also a normal sheet.")] = None,
    depth: Annotated[bool | None, _switch("depth", "sheet: also a depth sheet.")] = None,
    sections: Annotated[str | None, _choice("A,B", "preset: any of theme, look, light, camera and scene.")] = None,
    renderer: RendererKind = "auto",
    force: Annotated[
        bool, typer.Option("--force", help="A folder: also replace files that no earlier export wrote.")
    ] = False,
) -> None:
    """Write pictures, animations or data for use elsewhere. What is not given comes from the project."""
    from tonewright import api
    from tonewright.exchange.exports.kinds import exporter

    draws, project, pixels = (
        exporter(kind).draws,
        project_of(source, presets, variant, assignments, bookmark),
        size_of(size),
    )
    is_for_each = (each or "").lower() == "variant"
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
        "export.animation.rate": fps,
        "export.sheet.subject": subject,
        "export.sheet.directions": directions,
        "export.sheet.frame": frame_size,
        "export.sheet.normals": normals,
        "export.sheet.depth": depth,
        **_frames(frames),
    }
    given = {key: value for key, value in given.items() if value is not None}
    for key in given:
        if key.count(".") == 2 and key.split(".")[1] != kind.lower():
            warnings.warn(f"{key} has no effect on {kind}", TonewrightWarning, stacklevel=1)
    project = api.change(project, given)
    if sections is not None:
        if kind.lower() != "preset":
            raise TonewrightError("--sections: only a preset has sections")
        api.export_preset(project, output, sections.split(","))
        return
    with api.Renderer(renderer if draws else "flat") as drawing:
        api.export(project, kind, output, time=time, renderer=drawing, force=force)
