"""A quick look at what an export would hold. `share` picks a moment of an animation."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tonewright.exchange.bundles.packing import bundle_contents
from tonewright.exchange.exports.animation.motion import Motion
from tonewright.exchange.exports.atlases import recoloured_atlas
from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.maps import land_to_map
from tonewright.exchange.exports.palettes import palette_of
from tonewright.exchange.exports.pictures import picture_subjects
from tonewright.exchange.exports.sheets.frames import sheet_frames
from tonewright.projects.edits import with_value
from tonewright.projects.links import real_path
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Shot
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache
from tonewright.world.ground.overview import overview
from tonewright.world.scene.colours import colouring_of

_MOST_TEXELS = 960  # a side
_SWATCHES_ACROSS = 12


@dataclass(frozen=True, eq=False)
class ExportPreview:
    pixels: Bytes
    caption: str


def _small(job: ExportJob, project: Project, shot: Shot, is_transparent: bool = False) -> Bytes:
    """The same view, at no more than a preview needs."""
    scale = Framing.of(project, shot).scale
    if max(shot.size) > _MOST_TEXELS:
        shrink = max(scale, math.ceil(max(shot.size) / _MOST_TEXELS))
        zoom = max(project.camera.texels_per_metre * scale / shrink, 1)
        project = with_value(project, "camera.texels_per_metre", zoom)
        shot = replace(shot, size=(max(shot.size[0] // shrink, 1), max(shot.size[1] // shrink, 1)), scale=1)
    return np.asarray(job.picture(project, shot, is_transparent))


def _extent(job: ExportJob) -> str:
    framing = Framing.of(job.project, job.shot)
    width, height = job.shot.size
    return f"{width} × {height}, {framing.scale} px to a texel, {width / framing.pixels_per_metre:.0f} m across"


def _picture(job: ExportJob, share: float) -> ExportPreview:
    projects = list(picture_subjects(job).values())
    pixels = _small(job, projects[round(share * (len(projects) - 1))], job.shot, job.project.export.transparent)
    count = f"{len(projects)} pictures, each " if len(projects) > 1 else ""
    return ExportPreview(pixels, f"{count}{_extent(job)}, at {job.shot.time:.2f} s")


def _animation(job: ExportJob, share: float) -> ExportPreview:
    motion = Motion(job.project, job.shot)
    rate = job.project.export.animation.rate
    index = motion.frames[round(share * (len(motion.frames) - 1))]
    pixels = _small(job, *motion.frame(index, job.world.land), job.project.export.transparent)
    return ExportPreview(pixels, f"Frame {index + 1} of {motion.count}, in {motion.count / rate:.3g} s. {_extent(job)}")


def _sheet(job: ExportJob, _share: float) -> ExportPreview:
    export = job.project.export
    saved = export.sheets.values() if export.kind == "sheets" else ()
    sheet = sheet_frames(job, next(iter(saved), export.unsaved_sheet), only=slice(1))
    count, (width, height) = len(sheet.angles), sheet.size
    frames = np.concatenate([layer[:, 0] for layer in sheet.runs[0].layers.values()])
    across = max(range(1, count + 1), key=lambda each: min(1.6 / each / width, 1 / -(-len(frames) // each) / height))
    grid = np.pad(frames, ((0, -len(frames) % across), (0, 0), (0, 0), (0, 0))).reshape(-1, across, height, width, 4)
    pixels = grid.swapaxes(1, 2).reshape(-1, across * width, 4)
    return ExportPreview(
        pixels, f"{sheet.name}, from {count} {'sides' if count > 1 else 'side'}, each {width} × {height}"
    )


def _palette(job: ExportJob, _share: float) -> ExportPreview:
    colours = palette_of(job.project).colours
    opaque = np.pad(colours, ((0, 0), (0, 1)), constant_values=255)
    across = min(len(colours), _SWATCHES_ACROSS)
    return ExportPreview(
        np.pad(opaque, ((0, -len(colours) % across), (0, 0))).reshape(-1, across, 4), f"{len(colours)} colours"
    )


def _atlas(job: ExportJob, _share: float) -> ExportPreview:
    atlas, pixels = recoloured_atlas(job.project)
    return ExportPreview(pixels, f"{len(atlas.table)} sprites, in {pixels.shape[1]} × {len(pixels)}")


def _maps(job: ExportJob, _share: float) -> ExportPreview:
    land = land_to_map(job)
    pixels = overview(job.world.ground, land, colouring_of(job.project, Cache()))
    return ExportPreview(pixels, f"{len(land.levels)} heights a side, over {land.high[0] - land.low[0]:.0f} m")


def _first_names(names: list[str], most: int = 8) -> str:
    listed = ", ".join(names[:most])
    return f"{listed} and {len(names) - most} more" if len(names) > most else listed


def _bundle(job: ExportJob, share: float) -> ExportPreview:
    contents = bundle_contents(job.project)
    packed = sorted(set[Path]().union(*contents.files.values()))
    unusual = set(map(real_path, packed)) & contents.notes.keys()
    groups = {"Left out:": sorted(contents.notes.keys() - unusual), "Check:": sorted(unusual), "With": packed}
    caption = " ".join(
        f"{label} {_first_names(names)}." for label, files in groups.items() if (names := [file.name for file in files])
    )
    return replace(_scene(job, share), caption=caption or "This project links to no files.")


def _scene(job: ExportJob, _share: float) -> ExportPreview:
    return ExportPreview(_small(job, job.project, job.shot), "")


_PREVIEWS: dict[str, Callable[[ExportJob, float], ExportPreview]] = {
    "picture": _picture,
    "animation": _animation,
    "sheet": _sheet,
    "sheets": _sheet,
    "palette": _palette,
    "atlas": _atlas,
    "maps": _maps,
    "bundle": _bundle,
}


def export_preview(job: ExportJob, share: float) -> ExportPreview:
    return _PREVIEWS.get(job.project.export.kind, _scene)(job, share)
