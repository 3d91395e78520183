"""Commands that save a changed copy of a project, or show what would change it."""

import json
from typing import Annotated

import typer

from tonewright.cli.options import (
    AsJson,
    Assignments,
    File,
    Kind,
    Output,
    Presets,
    RendererKind,
    Size,
    Source,
    project_of,
    size_of,
)
from tonewright.projects.errors import TonewrightError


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

    project, pixels = project_of(source, presets, assignments), size_of(size)
    with Renderer(renderer) as drawing:
        fitted = drawing.match(project, reference, pixels)
        save(fitted, output)
        before, after = (drawing.distance(each, reference, pixels) for each in (project, fitted))
    print(f"{after:.1%} from {reference}; it was {before:.1%}. {changes_made(project, fitted)}.")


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
            import_file(project_of(source, presets, before), file, kind, material=material), assignments or []
        ),
        output,
    )


def inspect(
    file: File,
    kind: Kind = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
    clip: Annotated[str | None, typer.Option(metavar="NAME", help="Measure a model as this clip poses it.")] = None,
    time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="The moment of the clip. By default, 0.")
    ] = None,
) -> None:
    """Show what an import would read."""
    from tonewright import api
    from tonewright.exchange.inspecting import summary

    found = api.inspect(file, kind, project_of("valley", None, assignments), clip=clip, time=time)
    print(json.dumps(found) if as_json else summary(found))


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
    save(project_of(source, presets, assignments), output)
