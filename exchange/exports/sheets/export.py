"""Writes a sheet's files."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from tonewright.exchange.exports.indexing import SharedPalette
from tonewright.exchange.exports.job import ExportJob, file_names, json_bytes
from tonewright.exchange.exports.sheets.aseprite_file import aseprite_bytes
from tonewright.exchange.exports.sheets.descriptions import aseprite_json, sprite_frames
from tonewright.exchange.exports.sheets.frames import Run, Sheet, SheetPlan
from tonewright.exchange.exports.sheets.layout import grid, layout_of, tags_of
from tonewright.exchange.picture import png_bytes
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.sheets import UNSAVED, SheetSetup
from tonewright.world.arrays import Bytes

_DRAWING = 0.9  # of the time
_GIF_ACROSS, _LEAST_DELAY = 8, 20  # directions, and milliseconds
_LONGEST_NAME = 80


def _plan(job: ExportJob, setup: SheetSetup, key: str) -> SheetPlan:
    plan = SheetPlan(job, setup, key)
    # One too large is refused before it is drawn. Whatever fits in a grid can be packed too.
    counts = [len(each.seconds) for each in plan.timings for _ in range(setup.directions)]
    grid(counts if setup.clips else [setup.directions], plan.most_size, setup.padding)
    return plan


def _turnaround(run: Run) -> Iterator[Bytes]:
    """Every direction side by side; at rest, each in turn."""
    frames = run.layers["final"] if run.timing.clip is None else run.layers["final"].swapaxes(0, 1)
    across = min(frames.shape[1], _GIF_ACROSS)
    for each in frames:
        cells = np.pad(each, ((0, -len(each) % across), (0, 0), (0, 0), (0, 0)))
        yield np.vstack([np.hstack(row) for row in cells.reshape(-1, across, *each.shape[1:])])


def _gif_bytes(run: Run, palette: SharedPalette) -> bytes:
    first, *rest = frames = [palette.indexed(Image.fromarray(each)) for each in _turnaround(run)]
    ends = np.rint(np.arange(len(frames) + 1) * max(run.timing.milliseconds, _LEAST_DELAY) / 10) * 10
    options = {"duration": np.diff(ends).tolist(), "disposal": 2, "optimize": False} | (
        {"loop": 0} if run.timing.loops else {}
    )
    if not rest:
        options["duration"] = ends[1]
    first.save(file := io.BytesIO(), "GIF", save_all=True, append_images=rest, **options)
    return file.getvalue()


def _short_names(names: Iterable[str]) -> list[str]:
    return file_names(name.encode("utf-8", "replace")[-_LONGEST_NAME:].decode("utf-8", "ignore") for name in names)


def _write(job: ExportJob, sheet: Sheet, setup: SheetSetup, picture: str, path_of: Callable[[str], Path]) -> None:
    """`path_of` gives the place of a file, from its name."""
    tags, stem = tags_of(sheet), Path(picture).stem
    layout, written = layout_of(sheet, tags, setup), set[str]()

    def write(name: str, data: bytes) -> None:
        if name.lower() in written:
            raise TonewrightError(f"{name}: two files of this sheet would have that name; rename a clip")
        written.add(name.lower())
        job.delivery.write(path_of(name), data)

    files = {layer: picture if layer == "final" else f"{stem}_{layer}.png" for layer in sheet.runs[0].layers}
    for layer, name in files.items():
        write(name, png_bytes(layout.picture(tags, layer)))
    write(f"{stem}.json", json_bytes(aseprite_json(sheet, tags, layout, files, setup.bones)))
    if setup.godot:
        write(f"{stem}.tres", sprite_frames(sheet, tags, layout, picture).encode("utf-8", "replace"))
    if setup.gifs or setup.aseprite:
        palette = SharedPalette(True)
        for run in sheet.runs:
            palette.count(Image.fromarray(run.layers["final"].reshape(-1, sheet.size[0], 4)))
        palette.settle()
        if setup.aseprite:
            write(f"{stem}.aseprite", aseprite_bytes(sheet, tags, palette.colours))
        if setup.gifs:
            job.warnings += palette.warning(f"{stem}'s GIFs")
            if any(run.timing.milliseconds < _LEAST_DELAY for run in sheet.runs):
                job.warnings.append(f"{stem}'s GIFs play slowly, since a GIF has at most 50 frames a second")
            for run, name in zip(sheet.runs, _short_names(run.timing.name for run in sheet.runs), strict=True):
                write(f"{stem}_{name}.gif", _gif_bytes(run, palette))
    for tag, name in zip(tags, _short_names(tag.name for tag in tags), strict=True) if setup.numbered else ():
        job.progress(_DRAWING + (1 - _DRAWING) * tag.first / len(layout.boxes))
        for number, at in enumerate(tag.frames):
            for layer, frames in tag.run.layers.items():
                write(f"{Path(files[layer]).stem}_{name}_{number:03}.png", png_bytes(frames[at]))
    job.warnings += [note for note in sheet.notes if note not in job.warnings]


def _reporting(job: ExportJob, progress: Callable[[float], None]) -> ExportJob:
    return replace(job, progress=progress)


def export_sheet(job: ExportJob) -> None:
    job.suffix((".png",))
    setup = job.project.export.unsaved_sheet
    plan = _plan(_reporting(job, lambda share: job.progress(share * _DRAWING)), setup, UNSAVED)
    if len(clips := plan.subject.clips) > 1 and not (setup.clips or setup.subject):
        job.warnings.append(f"{plan.subject.name} is drawn at rest. Choose among its {len(clips)} clips with --clips")
    _write(job, plan.drawn(), setup, job.path.name, job.path.with_name)


def export_sheets(job: ExportJob) -> None:
    """With none saved, it writes the sheet that `export.sheet` describes."""
    job.suffix(("",))
    _write_saved(job, "", {})


def write_sheets_for_godot(job: ExportJob, folder: str) -> None:
    """Every saved sheet, each with its `SpriteFrames`."""
    _write_saved(job, f"{folder}/", {"godot": True})


def _write_saved(job: ExportJob, prefix: str, changes: dict[str, object]) -> None:
    export, progress, done = job.project.export, job.progress, 0
    saved = {f"export.sheets.{name}": each.model_copy(update=changes) for name, each in export.sheets.items()}
    setups = saved or {UNSAVED: export.unsaved_sheet}
    drawing = _reporting(job, lambda share: job.progress(share * _DRAWING))
    plans = [_plan(drawing, setup, key) for key, setup in setups.items()]  # every one is checked before any is drawn
    taken = set[str]()

    def path_of(name: str) -> Path:
        if name.lower() in taken:
            raise TonewrightError(f"{job.path / name}: two sheets would write that file; rename one of them")
        taken.add(name.lower())
        return job.within(prefix + name)

    job.progress = lambda share: progress((done + share) / len(plans))
    try:
        for plan, name in zip(plans, file_names(export.sheets or [plans[0].subject.name]), strict=True):
            _write(job, plan.drawn(), plan.setup, f"{name}.png", path_of)
            done += 1
    finally:
        job.progress = progress
