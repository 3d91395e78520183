"""Reads an import without applying it, and makes what its dialog shows."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from tonewright.editor.widgets.preview import PREVIEW
from tonewright.exchange.formats.sprites.reader import is_grid, read_sheet
from tonewright.exchange.importing import imported, sprite_indexing
from tonewright.exchange.inspecting import inspection
from tonewright.exchange.linking import Linker
from tonewright.exchange.matching import lender
from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import MAX_REACH
from tonewright.render.measuring.borrowing import Choices, borrowed
from tonewright.render.measuring.pairing import surfaces_of
from tonewright.render.measuring.reference import measure
from tonewright.render.measuring.region import WHOLE
from tonewright.render.measuring.rematching import region_of, unmatched, with_reference
from tonewright.world.arrays import Bytes
from tonewright.world.build import land_of
from tonewright.world.cache import Cache
from tonewright.world.colour.colouring import Colouring
from tonewright.world.colour.spaces import from_hex, to_bytes
from tonewright.world.land.grid import CELL
from tonewright.world.scene.layout import Layout
from tonewright.world.sprites.art import UNSET, Sprite, coloured, frames_of, project_sprites
from tonewright.world.sprites.indexing import solid_pixels


@dataclass(frozen=True)
class ImportResult:
    kind: str
    project: Project
    found: dict[str, Any]
    sprite: str  # the name that a sprite has or will have
    original: Bytes | None  # a sprite's first frame, or a reference
    has_own_frames: bool  # so that there is no grid to choose
    is_matched: bool = False  # the project has a reference's look


def _matched(project: Project, path: Path, picture: Bytes) -> Project | None:
    """None for a match that fits only tones, which needs a renderer."""
    link = Link.named(path)
    reference = measure(picture, region_of(project) if link == project.match.picture else WHOLE)
    if not (shot := lender(project, reference)):
        return None
    before = unmatched(project := with_reference(project, link, reference.region))
    surfaces, choices = surfaces_of(before, Cache()), Choices.of(project.match)
    return borrowed(before, shot, surfaces, replace(choices.among(surfaces), strength=choices.strength or 1))


def read_import(
    before: Project,
    path: Path,
    kind: str,
    linker: Linker,
    *,
    material: str,
    sprite: str,
    changes: dict[Keys, object],
    is_linked: bool,
) -> ImportResult:
    """Safe to call off the UI thread.

    `changes` are the user's choices. A file that `is_linked` is reread, not added.
    """
    guesses: dict[Keys, object] = {}
    if kind == "sprite" and not is_linked:
        guesses = {("sprites", sprite, "indexing"): sprite_indexing(before, path)}
    project = with_values(before, guesses | changes)
    found = inspection(path, kind, project, project.sprites.get(sprite, UNSET).indexing)
    if kind == "reference":
        picture = read_rgba(path)
        matched = _matched(project, path, picture)
        return ImportResult(kind, matched or project, found, sprite, picture, False, matched is not None)
    if not is_linked:
        project = imported(project, path, kind, linker, material).project
    project = linker.linked(with_values(project, guesses | changes))
    original = read_sheet(path, project.sprites[sprite].indexing).frames[0] if kind == "sprite" else None
    has_own_frames = kind == "sprite" and not is_grid(path, project.sprites[sprite].indexing)
    return ImportResult(kind, project, found, sprite, original, has_own_frames)


def _whole_land(project: Project) -> Project:
    zoom = np.clip(PREVIEW.width() / (project.terrain.cells * CELL * 1.2), 1, 8)
    return with_values(project, {"camera.projection": "orthographic", "camera.texels_per_metre": zoom, "sky.fog": 0})


def close_up(project: Project) -> Project:
    """The project with its camera close on the thing that was placed last."""
    low, high = Layout.of(project, land_of(project), project.things[-1:]).bounds
    middle, (across, up, deep) = ((low + high) / 2).clip(-MAX_REACH, MAX_REACH).tolist(), high - low
    zoom = np.clip(0.6 * PREVIEW.height() / max(np.hypot(across, deep), up, 0.1), 1, 48)
    lens = {"camera.projection": "orthographic", "camera.pitch": max(project.camera.pitch, 20)}
    return with_values(project, {**lens, "camera.texels_per_metre": zoom, "camera.target": middle})


def framed(reading: ImportResult) -> Project:
    """The project with its camera aimed at what was imported."""
    return _whole_land(reading.project) if reading.kind in ("heightmap", "map") else reading.project


def sprite_of(reading: ImportResult | None) -> Sprite | None:
    if reading is None or reading.kind != "sprite":
        return None
    return project_sprites(reading.project.sprites)[SPRITE_NAMES.index(reading.sprite)]


def strip_of(reading: ImportResult, colouring: Colouring) -> Bytes | None:
    """A strip of pixels that previews a palette or a sprite, or None for other kinds."""
    if reading.kind == "palette":
        colours = to_bytes(np.array([from_hex(each) for each in reading.found["colors"][:256]]))
        across = min(len(colours), 32)
        opaque = np.pad(colours, ((0, 0), (0, 1)), constant_values=255)
        return np.pad(opaque, ((0, -len(colours) % across), (0, 0))).reshape(-1, across, 4)
    if (sprite := sprite_of(reading)) is None:
        return None
    frames = np.pad(sprite.codes, ((0, 0), (0, 0), (1, 1)))[: max(160 // sprite.codes.shape[2], 1)]
    themed = np.hstack(list(np.pad(frames_of(sprite, colouring)[: len(frames)], ((0, 0), (0, 0), (1, 1), (0, 0)))))
    assert reading.original is not None
    original = Image.fromarray(reading.original * solid_pixels(reading.original)[..., None])
    original = ImageOps.pad(original.crop(original.getbbox()), frames.shape[:0:-1], Image.Resampling.NEAREST)
    return np.hstack([np.asarray(original), coloured(frames[0], sprite.ramps, None), themed])
