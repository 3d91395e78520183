"""Commands that save a changed copy of a project, or show what would change it."""

import glob
import json
import os
import re
from collections import Counter
from pathlib import Path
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
    Variant,
    pair_of,
    project_of,
    size_of,
)
from tonewright.projects.errors import TonewrightError


def _box_of(option: str, text: str) -> tuple[int, int, int, int]:
    if not (found := re.fullmatch(",".join([r"\s*(-?\d{1,9})\s*"] * 4), text)):
        raise TonewrightError(f"{option}: {text!r} should be X,Y,W,H in whole pixels, such as 0,0,320,176")
    return int(found[1]), int(found[2]), int(found[3]), int(found[4])


def _pair_of(text: str) -> tuple[str, str | tuple[int, int]]:
    name, equals, value = (part.strip() for part in text.rpartition("="))
    if not equals:
        raise TonewrightError(f"--pair: {text!r} should be NAME=X,Y or NAME=#COLOUR, such as ground=40,100")
    return name, value if value.startswith("#") else pair_of("--pair", value, "40,100")


def match(
    source: Source,
    output: Output,
    reference: Annotated[
        str | None,
        typer.Argument(
            metavar="[REFERENCE]",
            help="A picture, or a built-in target's name. With none, the project's own match is corrected.",
        ),
    ] = None,
    presets: Presets = None,
    variant: Variant = None,
    assignments: Assignments = None,
    size: Size = None,
    renderer: RendererKind = "auto",
    crop: Annotated[str | None, typer.Option(metavar="X,Y,W,H", help="The part of the reference to use.")] = None,
    masks: Annotated[
        list[str] | None, typer.Option("--mask", metavar="X,Y,W,H", help="A part to leave out. May be repeated.")
    ] = None,
    reading: Annotated[
        int | None, typer.Option(metavar="N", help="Which reading of a screenshot to take. At first, 1.")
    ] = None,
    strength: Annotated[
        float | None, typer.Option(metavar="N", help="How far to go towards a screenshot, 0 to 1. At first, 1.")
    ] = None,
    pairs: Annotated[
        list[str] | None,
        typer.Option(
            "--pair",
            metavar="NAME=X,Y",
            help="Give a ramp, or PACK.SWATCH, the screenshot's ramp at a pixel or through a #colour. May be repeated.",
        ),
    ] = None,
    pixel_size: Annotated[
        bool | None, typer.Option(help="Whether the resolution becomes a screenshot's. At first, it does.")
    ] = None,
) -> None:
    """Save a copy of a project, fitted to a reference."""
    import numpy as np

    from tonewright.api import Renderer, save
    from tonewright.exchange import matching
    from tonewright.exchange.linking import Linker
    from tonewright.render.camera import Shot

    project = Linker().linked(project_of(source, presets, variant, assignments))
    pixels = size_of(size)
    boxes = None if crop is None else _box_of("--crop", crop), [_box_of("--mask", each) for each in masks or []]
    request = matching.Request(reference, *boxes, reading, strength, dict(map(_pair_of, pairs or [])), pixel_size)
    project, goal, choices = request.resolved(project)
    with Renderer(renderer) as drawing:
        first = drawing.render(project, pixels)
        work = matching.prepared_match(
            project, goal, Shot(first.size), lambda each, at: drawing.render(each, at.size, view=at.view), choices
        )
        save(fitted := work(lambda _: None), output)
        frame = matching.frame_colours(fitted, np.asarray(drawing.render(fitted, pixels)))
    before = matching.distance_from(project, goal, matching.frame_colours(project, np.asarray(first)))
    after = matching.distance_from(fitted, goal, frame)
    name = reference or "its reference"
    print(f"{after:.1%} from {name}; it was {before:.1%}. {matching.changes_made(project, fitted)}.")
    if screenshot := matching.lender(project, goal):
        print(matching.pairing_report(project, screenshot, choices, frame))


def _matches(pattern: Path) -> list[Path]:
    """Only * and ? are wildcards, as in Windows' own commands."""
    return sorted(map(Path, glob.glob(str(pattern).replace("[", "[[]")))) or [pattern]  # noqa: PTH207


def import_(
    source: Source,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="The files or folders to read.")],
    output: Output,
    kind: Kind = None,
    material: Annotated[str, typer.Option(metavar="NAME", help="The material that a texture is for.")] = "grass",
    pack: Annotated[
        str | None, typer.Option(metavar="NAME", help="The pack that models join. By default, their folder's.")
    ] = None,
    pack_scale: Annotated[
        float | None, typer.Option(metavar="N", help="Metres to one of the pack's units. By default, a guess.")
    ] = None,
    place: Annotated[bool, typer.Option(help="Whether models are also set down in the scene.")] = True,
    level: Annotated[
        bool | None,
        typer.Option(help="Whether a model is a whole level, with its lights. By default, a guess."),
    ] = None,
    own_colours: Annotated[
        bool, typer.Option("--own-colours", help="Keep the files' colours, in place of ramps and swatches.")
    ] = False,
    own_outline: Annotated[
        bool, typer.Option("--own-outline", help="Add no outline to sprites, since they have their own.")
    ] = False,
    presets: Presets = None,
    variant: Variant = None,
    assignments: Assignments = None,
) -> None:
    """Save a copy of a project with files or folders brought in."""
    from tonewright.api import import_files, save

    if os.name == "nt":  # whose shells leave wildcards to the program
        files = [match for file in files for match in _matches(file)]
    from tonewright.exchange.packs.rescaling import pack_scales
    from tonewright.projects.edits import with_assignments

    # Settings apply before, for those that say how to read the file, and again after, to have the last word.
    added = ("things", "models", "overlays", "packs", "bookmarks")
    before = project_of(
        source, presets, variant, [each for each in assignments or [] if not each.lower().startswith(added)]
    )
    after = import_files(
        before,
        files,
        kind,
        material=material,
        pack=pack,
        pack_scale=pack_scale,
        place=place,
        level=level,
        own_colours=own_colours,
        own_outline=own_outline,
    )
    save(after := with_assignments(after, assignments or []), output)
    if len(files) > 1 or files[0].is_dir():
        scales = pack_scales(after)
        for name, count in Counter(each.pack for key, each in after.models.items() if key not in before.models).items():
            print(f"{count} {'model' if count == 1 else 'models'} joined the pack {name}, at scale {scales[name]:g}.")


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

    found = api.inspect(file, kind, project_of("valley", None, None, assignments), clip=clip, time=time)
    print(json.dumps(found) if as_json else summary(found))


def new(
    source: Source,
    output: Output,
    presets: Presets = None,
    variant: Variant = None,
    assignments: Assignments = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Save a copy of a project with changes applied."""
    from tonewright.api import save

    if output.is_file() and not force:
        raise TonewrightError(f"{output}: already exists; give --force to replace it")
    save(project_of(source, presets, variant, assignments), output)
