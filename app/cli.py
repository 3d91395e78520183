"""The command line. Commands import what they need as they run, so that help is quick and `doctor` always starts."""

import gc
import json
import os
import re
import signal
import sys
import warnings
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from tonewright.projects.errors import TonewrightError, TonewrightWarning, suggestion

if TYPE_CHECKING:
    from tonewright.projects.settings.project import Project

app = typer.Typer(
    help="Develop the look of a stylised game. With no command, `tonewright [PROJECT]` opens the editor.",
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_VIEWS = "final, lit, depth, normals, edges, ramps, paint, wind, coverage, top, focus, unprinted, mask or difference."
_EXPORTS = "picture, animation, sheet, palette, atlas, maps, gltf, kit, bundle or preset."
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


def _pair(option: str, text: str, example: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([-+]?\d{1,12})\s*[,xX×]\s*([-+]?\d{1,12})\s*", text)
    if not found:
        raise TonewrightError(f"{option}: {text!r} should be two whole numbers, such as {example}")
    return int(found[1]), int(found[2])


def _size(text: str | None) -> tuple[int, int] | None:
    return None if text is None else _pair("--size", text, "1280x720")


def _project(
    source: str, presets: list[str] | None, assignments: list[str] | None, bookmark: str | None = None
) -> "Project":
    from tonewright.exchange.opening import open_project
    from tonewright.projects.bookmarks import at_bookmark
    from tonewright.projects.edits import with_assignments
    from tonewright.projects.presets import read_preset, with_preset

    project = open_project(source)
    for preset in presets or []:
        project = with_preset(project, read_preset(preset))
    if bookmark is not None:
        project = at_bookmark(project, bookmark)
    return with_assignments(project, assignments or [])


@app.command()
def edit(source: Source = "valley", presets: Presets = None, assignments: Assignments = None) -> None:
    """Open the editor."""
    project = _project(source, presets, assignments)
    from tonewright.editor.platform import require_window_system

    require_window_system()
    from tonewright.editor.launch import run_editor

    raise typer.Exit(run_editor(source, project))


@app.command()
def render(
    source: Source,
    output: Output,
    presets: Presets = None,
    assignments: Assignments = None,
    bookmark: Bookmark = None,
    size: Size = None,
    scale: Scale = None,
    time: Time = None,
    pan: Annotated[str, typer.Option(metavar="DX,DY", help="Move the camera by pixels, right and down.")] = "0,0",
    view: Annotated[str, typer.Option(metavar="NAME", help=_VIEWS)] = "final",
    renderer: RendererKind = "auto",
) -> None:
    """Draw a picture, with no window."""
    from tonewright.api import Renderer

    project = _project(source, presets, assignments, bookmark)
    pixels, shift = _size(size), _pair("--pan", pan, "12,-4")
    with Renderer(renderer) as drawing:
        drawing.export(project, output, pixels, scale=scale, time=time, pan=shift, view=view.lower())


@app.command()
def compare(
    source: Source,
    output: Output,
    vary: Annotated[
        list[str] | None, typer.Option(metavar="KEY=A,B,C", help="The setting to vary. By default, every theme.")
    ] = None,
    presets: Presets = None,
    assignments: Assignments = None,
    bookmark: Bookmark = None,
    size: Size = None,
    scale: Scale = None,
    time: Time = None,
    renderer: RendererKind = "auto",
) -> None:
    """Draw a labelled contact sheet of one setting at several values."""
    from tonewright.api import Renderer
    from tonewright.exchange.picture import picture_format, save_picture
    from tonewright.projects.comparison import split_values, with_comparison

    project = _project(source, presets, assignments, bookmark)
    if vary and len(vary) > 1:
        raise TonewrightError("--vary: give it once; a sheet varies one setting")
    if vary:
        setting, _, values = vary[0].partition("=")
        project = with_comparison(project, setting, split_values(values))
    picture_format(output)
    with Renderer(renderer) as drawing:
        save_picture(drawing.compare(project, size=_size(size), scale=scale, time=time), output, project, time)


@app.command()
def stylize(
    image: Picture,
    output: Output,
    source: Annotated[str, typer.Option("--project", metavar="PROJECT", help="Whose look to use.")] = "valley",
    presets: Presets = None,
    assignments: Assignments = None,
    scale: Annotated[int, typer.Option(metavar="N", help="Pixels to a texel.")] = 1,
) -> None:
    """Put any picture through a project's look."""
    from tonewright.exchange.linking import Linker
    from tonewright.exchange.picture import picture_format, save_picture
    from tonewright.exchange.stylizing import stylized_picture

    project = _project(source, presets, assignments)
    picture_format(output)
    save_picture(stylized_picture(image, Linker().linked(project), scale), output, project)


@app.command()
def measure(image: Picture, as_json: AsJson = False) -> None:
    """Report a picture's tones, screen, dot shape, inks and grain."""
    from tonewright.exchange.picture import read_rgba
    from tonewright.render.measuring import reference

    found = reference.measure(read_rgba(image))
    print(json.dumps(found.report()) if as_json else found.summary())


@app.command()
def match(
    source: Source,
    reference: Annotated[str, typer.Argument(metavar="REFERENCE", help="A picture, or a built-in target's name.")],
    output: Output,
    presets: Presets = None,
    assignments: Assignments = None,
    size: Size = None,
    renderer: RendererKind = "auto",
) -> None:
    """Save a copy of a project, fitted to a reference."""
    from tonewright.api import Renderer, save
    from tonewright.exchange.matching import changes_made

    project, pixels = _project(source, presets, assignments), _size(size)
    with Renderer(renderer) as drawing:
        fitted = drawing.match(project, reference, pixels)
        save(fitted, output)
        before, after = (drawing.distance(each, reference, pixels) for each in (project, fitted))
    print(f"{after:.1%} from {reference}; it was {before:.1%}. {changes_made(project, fitted)}.")


@app.command("import")
def import_(
    source: Source,
    file: File,
    output: Output,
    kind: Kind = None,
    material: Annotated[str, typer.Option(metavar="NAME", help="The material that a texture is for.")] = "grass",
    presets: Presets = None,
    assignments: Assignments = None,
) -> None:
    """Save a copy of a project with a file brought in."""
    from tonewright.api import import_file, save
    from tonewright.projects.edits import with_assignments

    # Settings apply before, for those that say how to read the file, and again after, to have the last word.
    before = [each for each in assignments or [] if not each.lower().startswith(("things", "models", "overlays"))]
    save(
        with_assignments(
            import_file(_project(source, presets, before), file, kind, material=material), assignments or []
        ),
        output,
    )


@app.command()
def inspect(file: File, kind: Kind = None, as_json: AsJson = False, assignments: Assignments = None) -> None:
    """Show what an import would read."""
    from tonewright import api
    from tonewright.exchange.inspecting import summary

    found = api.inspect(file, kind, _project("valley", None, assignments))
    print(json.dumps(found) if as_json else summary(found))


@app.command()
def new(
    source: Source,
    output: Output,
    presets: Presets = None,
    assignments: Assignments = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Save a copy of a project with changes applied."""
    from tonewright.api import save

    if output.is_file() and not force:
        raise TonewrightError(f"{output}: already exists; give --force to replace it")
    save(_project(source, presets, assignments), output)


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


@app.command()
def export(
    source: Source,
    kind: Annotated[str, typer.Argument(metavar="KIND", help=_EXPORTS)],
    output: Annotated[str, typer.Option("--output", "-o", metavar="OUT", help="The file or folder to write.")],
    presets: Presets = None,
    assignments: Assignments = None,
    bookmark: Bookmark = None,
    size: Size = None,
    scale: Scale = None,
    time: Time = None,
    native: Annotated[bool | None, _switch("native", "One pixel for each texel of the same view.")] = None,
    transparent: Annotated[bool | None, _switch("transparent", "Leave out the sky.")] = None,
    indexed: Annotated[bool | None, _switch("indexed", "picture: a PNG with a palette.")] = None,
    each: Annotated[str | None, _choice("WHAT", "picture: one for the view, or each theme or bookmark.")] = None,
    motion: Annotated[str | None, _choice("NAME", "animation: loop, turntable, day or bookmarks.")] = None,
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
) -> None:
    """Write pictures, animations or data for use elsewhere. What is not given comes from the project."""
    from tonewright import api
    from tonewright.exchange.exports.kinds import exporter

    draws, project, pixels = exporter(kind).draws, _project(source, presets, assignments, bookmark), _size(size)
    given = {
        "output": pixels and {"width": pixels[0], "height": pixels[1]},
        "export.scale": scale,
        "export.native": native,
        "export.transparent": transparent,
        "export.picture.indexed": indexed,
        "export.picture.each": each,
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
        api.export(project, kind, output, time=time, renderer=drawing)


@app.command()
def doctor() -> None:
    """Show versions and the GL driver, and say what to install if something is missing."""
    from tonewright.doctor import findings

    healthy = True
    for finding in findings():
        print(f"{'ok' if finding.is_fine else 'NO'}  {finding.subject:<19}{finding.detail}")
        healthy &= finding.is_fine or not finding.is_needed
    raise typer.Exit(0 if healthy else 1)


def _with_command(arguments: list[str]) -> list[str]:
    commands = [command.name or command.callback.__name__ for command in app.registered_commands if command.callback]
    first, second, *_ = [*arguments, "-", "-"]
    if first in (*commands, "-h", "--help"):
        return arguments
    if first.isalpha() and not second.startswith("-"):
        raise TonewrightError(f"{first!r} is not a command; {suggestion(first, commands)}")
    return ["edit", *arguments]


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"tonewright {metadata.version('tonewright')}")
        return
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # our products are small, and its idle threads spin
    gc.set_threshold(20_000)  # by default, a tenth of start-up goes on searching new modules for garbage
    warnings.showwarning = lambda message, *_: print(f"tonewright: warning: {message}", file=sys.stderr)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))  # so that drafts are cleared away
    try:
        app(_with_command(sys.argv[1:]), prog_name="tonewright")
    except TonewrightError as error:
        print(f"tonewright: {error}", file=sys.stderr)
        sys.exit(1)
