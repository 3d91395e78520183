"""Commands that draw or measure a picture."""

import json
from typing import Annotated

import typer

from tonewright.cli.options import (
    AsJson,
    Assignments,
    Bookmark,
    Output,
    Picture,
    Presets,
    RendererKind,
    Scale,
    Size,
    Source,
    Time,
    Variant,
    pair_of,
    project_of,
    size_of,
)
from tonewright.projects.errors import TonewrightError

_VIEWS = "final, lit, depth, normals, edges, ramps, paint, wind, coverage, top, focus, unprinted, mask or difference."


def render(
    source: Source,
    output: Output,
    presets: Presets = None,
    variant: Variant = None,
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

    project = project_of(source, presets, variant, assignments, bookmark)
    pixels, shift = size_of(size), pair_of("--pan", pan, "12,-4")
    with Renderer(renderer) as drawing:
        drawing.export(project, output, pixels, scale=scale, time=time, pan=shift, view=view.lower())


def compare(
    source: Source,
    output: Output,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=A,B,C", help="A setting, variant or preset to vary; twice for a grid. By default, every theme."
        ),
    ] = None,
    presets: Presets = None,
    variant: Variant = None,
    assignments: Assignments = None,
    bookmark: Bookmark = None,
    size: Size = None,
    scale: Scale = None,
    time: Time = None,
    renderer: RendererKind = "auto",
) -> None:
    """Draw a labelled contact sheet of a setting's values, or of variants or presets."""
    from tonewright.api import Renderer
    from tonewright.exchange.linking import Linker
    from tonewright.exchange.picture import picture_format
    from tonewright.exchange.saving import save_picture
    from tonewright.projects.comparison import split_values, with_comparison

    project = project_of(source, presets, variant, assignments, bookmark)
    if vary and len(vary) > 2:
        raise TonewrightError("--vary: give it once, or twice for a grid")
    if vary:
        (setting, _, values), (rows, _, row_values) = (each.partition("=") for each in [*vary, ""][:2])
        project = with_comparison(project, setting, split_values(values), rows, split_values(row_values))
    picture_format(output)
    with Renderer(renderer) as drawing:
        sheet = drawing.compare(project, size=size_of(size), scale=scale, time=time)
    save_picture(sheet, output, project, Linker(), time)


def stylize(
    image: Picture,
    output: Output,
    source: Annotated[str, typer.Option("--project", metavar="PROJECT", help="Whose look to use.")] = "valley",
    presets: Presets = None,
    variant: Variant = None,
    assignments: Assignments = None,
    scale: Annotated[int, typer.Option(metavar="N", help="Pixels to a texel.")] = 1,
) -> None:
    """Put any picture through a project's look."""
    from concurrent.futures import ThreadPoolExecutor
    from contextvars import copy_context

    from tonewright.exchange.picture import picture_format, read_picture

    picture_format(output)
    with ThreadPoolExecutor(1) as decoder:
        picture = decoder.submit(copy_context().run, read_picture, image)  # while the rest loads
        from tonewright.exchange.linking import Linker
        from tonewright.exchange.saving import save_picture
        from tonewright.exchange.stylizing import stylized_picture

        project = project_of(source, presets, variant, assignments)
    linker = Linker()
    save_picture(stylized_picture(picture.result(), linker.linked(project), scale), output, project, linker)


def measure(image: Picture, as_json: AsJson = False) -> None:
    """Report a picture's tones, screen, dot shape, inks and grain."""
    from tonewright.exchange.picture import read_rgba
    from tonewright.render.measuring import reference

    found = reference.measure(read_rgba(image))
    print(json.dumps(found.report()) if as_json else found.summary())
