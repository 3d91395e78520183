"""Brings a file into a project, or says what would be read from it."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.heightmaps import RAW_SUFFIXES, read_heightmap, read_heights
from tonewright.exchange.formats.maps import MAP_SUFFIXES, read_map
from tonewright.exchange.formats.models import MODEL_READERS, read_model
from tonewright.exchange.formats.palettes import PALETTE_SUFFIXES, Palette, read_palette
from tonewright.exchange.formats.reading import read_bytes
from tonewright.exchange.formats.sheets import read_animation, read_sheet
from tonewright.exchange.linking import Linker, Need, read_pattern
from tonewright.exchange.picture import PICTURE_SUFFIXES, read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_TERRAIN_CELLS
from tonewright.projects.links import Link
from tonewright.projects.paint_edits import with_thing
from tonewright.projects.schema import Keys
from tonewright.projects.settings.life import OWN_SPRITES, Indexing
from tonewright.projects.settings.project import Project
from tonewright.render.camera import camera_axes
from tonewright.world.colour import matching_space, to_hex
from tonewright.world.picking import surface_hit
from tonewright.world.props import HEIGHTS
from tonewright.world.ramps import theme_ramps
from tonewright.world.sprites import UNSET
from tonewright.world.terrain import generate_land

KINDS = ("palette", "sprite", "heightmap", "map", "model", "reference", "texture", "plate", "source")
_LARGEST_IMPORTED_LAND = 256  # cells; more can be asked for afterwards
_MODEL_METRES, _PLINTH_METRES = (3, 14), 5.5


@dataclass(frozen=True)
class Imported:
    project: Project
    keys: Keys  # of its link


def likely_kinds(path: Path) -> list[str]:
    """Likeliest first."""
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        picture = read_rgba(path)
        height, width = picture.shape[:2]
        is_clear, is_grey = (picture[..., 3] < 128).any(), not np.ptp(picture[::7, ::7, :3], axis=2).any()
        is_strip = max(width, height) >= 4 * min(width, height) and not is_clear
        first = (
            "palette"
            if is_strip
            else "sprite"
            if is_clear or max(width, height) <= 96
            else "heightmap"
            if is_grey
            else "reference"
        )
        return list(dict.fromkeys([first, *(kind for kind in KINDS if kind != "model")]))
    if suffix == ".json":
        return ["sprite" if b'"frames"' in read_bytes(path) else "map"]
    by_suffix = {
        PALETTE_SUFFIXES: "palette",
        RAW_SUFFIXES: "heightmap",
        MAP_SUFFIXES: "map",
        tuple(MODEL_READERS): "model",
    }
    if found := [kind for suffixes, kind in by_suffix.items() if suffix in suffixes]:
        return found
    raise TonewrightError(f"{path}: {suffix or 'such'} files are not read; see the manual for those that are")


def free_sprite(project: Project) -> str:
    for name in OWN_SPRITES:
        if not (project.sprites.get(name, UNSET).file or project.sprites.get(name, UNSET).drawing):
            return name
    raise TonewrightError(f"a project has room for {len(OWN_SPRITES)} sprites of its own, and all are in use")


def inspection(path: Path, kind: str, project: Project, indexing: Indexing | None = None) -> dict[str, Any]:
    """The project gives the layout of a raw heightmap."""
    found: dict[str, Any]
    if kind == "palette":
        found = {"colors": read_palette(path)}
    elif kind == "sprite":
        sheet = read_sheet(path, indexing or project.sprites.get(free_sprite(project), UNSET).indexing)
        found = {
            "width": sheet.size[0],
            "height": sheet.size[1],
            "frames": len(sheet.frames),
            "frame_size": sheet.frames[0].shape[1::-1],
            "milliseconds": sheet.milliseconds,
            "tags": sheet.tags,
        }
    elif kind == "heightmap":
        heights = read_heightmap(path, project.terrain.raw)
        known = heights.values[~heights.voids]
        found = {
            "width": heights.values.shape[1],
            "height": len(heights.values),
            "levels": len(np.unique(heights.values)),
            "bit_depth": heights.bits,
        }
        found |= {
            "byte_order": heights.byte_order or None,
            "min": known.min().item(),
            "max": known.max().item(),
            "voids": int(heights.voids.sum()),
        }
    elif kind == "map":
        tiles = read_map(path)
        found = {
            "width": tiles.cells.shape[1],
            "height": len(tiles.cells),
            "filled": int((tiles.cells >= 0).sum()),
            "materials": {each.key: each.guess for each in tiles.kinds},
        }
    elif kind == "model":
        model = read_model(path)
        found = {
            "triangles": len(model.vertices) // 3,
            "size": model.size,
            "textures": len(model.textures) - 1,
            "colors": [to_hex(each) for each in model.main_colours],
        }
    else:
        found = dict(zip(("height", "width"), read_rgba(path).shape, strict=False))
    return {"kind": kind, **found}


def summary(found: dict[str, Any]) -> str:
    def brief(value: Any) -> str:
        if isinstance(value, dict):
            return f"{len(value)} kinds of tile"
        if isinstance(value, list | tuple):
            return ", ".join(map(brief, value[:8])) + f" … ({len(value)})" * (len(value) > 8)
        return f"{value:.6g}" if isinstance(value, float) else str(value)

    return "\n".join(
        f"{key.replace('_', ' ').capitalize()}: {brief(value)}"
        for key, value in found.items()
        if value not in (None, [])
    )


def with_palette(project: Project, colours: Palette) -> Project:
    return with_values(project, {"look.kind": "pixel", "look.pixel.palette": list(dict.fromkeys(colours))})


def _middle_of_view(project: Project) -> list[float]:
    land, target = generate_land(project.seed, project.terrain), np.array(project.camera.target)
    hit = (
        surface_hit(land, target, camera_axes(project.camera)[2])
        if project.camera.projection == "orthographic"
        else None
    )
    return [round(each, 2) for each in np.clip((target if hit is None else hit)[::2], land.low, land.high).tolist()]


def _as_land(project: Project, changes: dict[str, object]) -> Project:
    """Generated features would fight the imported ones, so they are switched off; each can be brought back."""
    project = with_values(project, {"terrain.river.width": 0, "terrain.sea": 0, "ground.roads": 0, **changes})
    height = float(generate_land(project.seed, project.terrain).surface_at(np.array(0.0), np.array(0.0)))
    return with_values(
        project, {"camera.target": (0, round(height + 2 * (project.camera.projection == "perspective"), 2), 0)}
    )


def _sprite(project: Project, link: Link, keys: Keys) -> Project:
    ramps = theme_ramps(project.active_theme, project.seed)
    middles = matching_space(np.array([steps[len(steps) // 2] for steps in ramps.values()]), 12)
    nearest = [
        list(ramps)[np.linalg.norm(middles - matching_space(np.divide(each, 255), 12), axis=1).argmin()]
        for each in link.content.colours
    ]
    chosen = project.sprites.get(keys[1], UNSET).ramps or nearest
    return with_thing(
        with_values(project, {keys: link, (*keys[:2], "ramps"): chosen}), keys[1], *_middle_of_view(project)
    )


def _model(project: Project, link: Link, keys: Keys) -> Project:
    """On a plinth it replaces whatever model stood there."""
    largest = max(float(link.content.extent.max()), 1e-6)
    plinth = next((thing for thing in project.things if thing.kind == "plinth"), None)
    metres = _PLINTH_METRES * plinth.size if plinth else float(np.clip(largest * link.content.unit, *_MODEL_METRES))
    x, z = (plinth.x, plinth.z) if plinth else _middle_of_view(project)
    others = [thing for thing in project.things if not (plinth and (thing.kind, thing.x, thing.z) == ("model", x, z))]
    settings = {"file": link, "scale": float(f"{np.clip(metres / largest, 1e-6, 1e6):.4g}")}
    project = with_values(project, {keys[:2]: settings, "things": others})
    return with_thing(project, "model", x, z, model=keys[1], lift=HEIGHTS["plinth"] * plinth.size if plinth else 0)


def _model_name(project: Project, path: Path) -> str:
    stem = "".join(filter(str.isprintable, path.name.partition(".")[0]))[:50].strip() or "model"
    names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
    return next(name for name in names if name not in project.models)


def imported(project: Project, path: Path, kind: str, linker: Linker, material: str = "grass") -> Imported:
    """Every kind but a reference, which is matched and not kept."""

    def read(keys: Keys, reader: Callable[..., object], *options: Any) -> Link:
        return linker.link(Need(keys, Link(Path(os.path.normpath(path.absolute()))), reader, options), must_read=True)

    keys: Keys
    match kind:
        case "palette":
            return Imported(with_palette(project, read_palette(path)), ("look", "pixel", "palette"))
        case "sprite":
            keys = ("sprites", free_sprite(project), "file")
            return Imported(
                _sprite(project, read(keys, read_animation, project.sprites.get(keys[1], UNSET).indexing), keys), keys
            )
        case "heightmap":
            link = read(keys := ("terrain", "heightmap"), read_heights, project.terrain.raw)
            cells = int(np.clip(max(link.content.shape) - 1, 64, _LARGEST_IMPORTED_LAND))
            return Imported(
                _as_land(project, {"terrain.heightmap": link, "terrain.cells": cells, "terrain.levels": 14}), keys
            )
        case "map":
            link = read(keys := ("terrain", "map"), read_map)
            cells = int(np.clip(max(link.content.cells.shape), 16, MAX_TERRAIN_CELLS))
            gentle = (
                {} if project.terrain.heightmap else {"terrain.levels": 2, "terrain.cliffs": 0, "terrain.hills": 90}
            )
            return Imported(_as_land(project, {"terrain.map": link, "terrain.cells": cells, **gentle}), keys)
        case "model":
            keys = ("models", _model_name(project, path), "file")
            return Imported(_model(project, read(keys, read_model), keys), keys)
        case "texture":
            keys = ("ground", "textures", material)
            return Imported(with_values(project, {keys: read(keys, read_pattern), "ground.texture": 1}), keys)
        case "plate":
            keys = ("overlays", str(len(project.overlays)), "picture")
            plate = {"kind": "plate", "size": 0.5, "picture": read(keys, read_rgba)}
            return Imported(with_values(project, {"overlays": [*project.overlays, plate]}), keys)
        case _:
            keys = ("source", "picture")
            return Imported(with_values(project, {keys: read(keys, read_rgba)}), keys)
