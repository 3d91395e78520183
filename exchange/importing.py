"""Brings a file into a project, or says what would be read from it."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.heightmaps import RAW_SUFFIXES, exported_terrain, read_heightmap, read_heights
from tonewright.exchange.formats.maps import MAP_SUFFIXES, read_map
from tonewright.exchange.formats.models import MODEL_READERS, read_model
from tonewright.exchange.formats.palettes import PALETTE_SUFFIXES, Palette, read_palette
from tonewright.exchange.formats.reading import read_bytes
from tonewright.exchange.formats.sheets import read_animation, read_sheet
from tonewright.exchange.formats.tiff import TIFF_SUFFIXES, read_deep_tiff
from tonewright.exchange.linking import Linker, Need, read_pattern
from tonewright.exchange.picture import PICTURE_SUFFIXES, opened_picture, read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_SPRITE_SIDE, MAX_TERRAIN_CELLS
from tonewright.projects.links import Link
from tonewright.projects.paint_edits import with_thing
from tonewright.projects.schema import Keys
from tonewright.projects.settings.land import RawLayout, Terrain
from tonewright.projects.settings.life import OWN_SPRITES, Indexing
from tonewright.projects.settings.project import Project
from tonewright.render.camera import camera_axes
from tonewright.world.colour import matching_space, to_hex
from tonewright.world.indexing import solid_pixels
from tonewright.world.land import CELL
from tonewright.world.picking import surface_hit
from tonewright.world.props import HEIGHTS
from tonewright.world.ramps import theme_ramps
from tonewright.world.sprites import UNSET
from tonewright.world.terrain import generate_land
from tonewright.world.tilemap import UNMAPPED, mapped_heights, mapped_tiles

Facts = dict[str, Any]
KINDS = ("palette", "sprite", "heightmap", "map", "model", "reference", "texture", "plate", "source")
_LARGEST_IMPORTED_LAND = 256  # cells; more can be asked for afterwards
_TERRACE_CELLS, _LEVELS = 4, (5, 14)  # the width wanted of a usual terrace, and the levels that may give it
_MODEL_METRES, _PLINTH_METRES = (3, 14), 5.5


@dataclass(frozen=True)
class Imported:
    project: Project
    keys: Keys  # of its link


def _likeliest_for_picture(path: Path) -> str:
    tiff = read_deep_tiff(path) if path.suffix.lower() in TIFF_SUFFIXES else None
    if tiff and not (tiff.samples.shape[2] == 3 and tiff.samples.dtype == np.uint16):  # as a photograph may be
        return "heightmap"
    with opened_picture(path) as opened:
        if opened.mode[0] in "IF":
            return "heightmap"
    picture = read_rgba(path)
    shorter, longer = sorted(picture.shape[:2])
    if (picture[..., 3] < 128).any():
        return "sprite"
    if longer >= 4 * shorter or shorter == 1:
        return "palette"
    if longer <= MAX_SPRITE_SIDE or not solid_pixels(picture[:1]).all():
        return "sprite"
    is_grey, rows = np.ptp(picture[::7, ::7, :3], axis=2).max() <= 2, picture[::7, :, 0].astype(int)
    return (
        "heightmap" if is_grey and np.abs(np.diff(rows, 2)).mean() < 5 else "reference"
    )  # land is smooth; a print is not


def likely_kinds(path: Path) -> list[str]:
    """Likeliest first."""
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return list(dict.fromkeys([_likeliest_for_picture(path), *(kind for kind in KINDS if kind != "model")]))
    if suffix == ".json":
        return ["map" if re.search(rb'"(tilesets|tilewidth|orientation)"', read_bytes(path)) else "sprite"]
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


def _sheet_facts(path: Path, indexing: Indexing) -> Facts:
    sheet = read_sheet(path, indexing)
    return {
        "width": sheet.size[0],
        "height": sheet.size[1],
        "frames": len(sheet.every_duration),
        "frames_used": len(sheet.frames),
        "frame_size": sheet.frames[0].shape[1::-1],
        "milliseconds": sheet.every_duration,
        "tags": sheet.tags,
    }


def _heightmap_facts(path: Path, layout: RawLayout) -> Facts:
    heights = read_heightmap(path, layout)
    known = heights.samples[~heights.voids]
    return {
        "width": heights.samples.shape[1],
        "height": len(heights.samples),
        "levels": len(np.unique(heights.samples)),
        "bit_depth": heights.bits,
        "byte_order": heights.byte_order or None,
        "min": known.min().item(),
        "max": known.max().item(),
        "voids": int(heights.voids.sum()),
    }


def _map_facts(path: Path) -> Facts:
    tiles = read_map(path)
    return {
        "width": tiles.cells.shape[1],
        "height": len(tiles.cells),
        "filled": int((tiles.cells >= 0).sum()),
        "materials": {each.key: each.guess for each in tiles.kinds},
    }


def _model_facts(path: Path) -> Facts:
    model = read_model(path)
    return {
        "triangles": len(model.vertices) // 3,
        "size": model.size,
        "textures": len(model.textures) - 1,
        "colors": [to_hex(each) for each in model.main_colours],
    }


def _picture_facts(path: Path) -> Facts:
    height, width, _ = read_rgba(path).shape
    return {"width": width, "height": height}


def inspection(path: Path, kind: str, project: Project, indexing: Indexing | None = None) -> Facts:
    """The project gives the layout of a raw heightmap."""
    readers: dict[str, Callable[[], Facts]] = {
        "palette": lambda: {"colors": read_palette(path)},
        "sprite": lambda: _sheet_facts(path, indexing or project.sprites.get(free_sprite(project), UNSET).indexing),
        "heightmap": lambda: _heightmap_facts(path, project.terrain.raw),
        "map": lambda: _map_facts(path),
        "model": lambda: _model_facts(path),
    }
    return {"kind": kind, **readers.get(kind, lambda: _picture_facts(path))()}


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
    if project.camera.projection == "orthographic":
        hit = surface_hit(land, target, camera_axes(project.camera)[2])
        target = target if hit is None else hit
    return [round(each, 2) for each in np.clip(target[::2], land.low, land.high).tolist()]


def _middle_of_map(terrain: Terrain) -> list[float]:
    """Of its tiles, which may fill only a corner of it."""
    tiles = mapped_tiles(terrain)
    if tiles is None or (tiles == UNMAPPED).all():
        return [0, 0]
    rows, columns = np.nonzero(tiles != UNMAPPED)
    return [float((each.min() + each.max() + 1) / 2 - terrain.cells // 2) * CELL for each in (columns, rows)]


def _as_land(project: Project, changes: dict[str, object]) -> Project:
    """Generated features would fight the imported ones, so they are switched off; each can be brought back."""
    project = with_values(project, {"terrain.river.width": 0, "terrain.sea": 0, "ground.roads": 0, **changes})
    land, (x, z) = generate_land(project.seed, project.terrain), _middle_of_map(project.terrain)
    height = float(land.surface_at(np.array(x), np.array(z))) + 2 * (project.camera.projection == "perspective")
    return with_values(project, {"camera.target": (round(x, 2), round(height, 2), round(z, 2))})


def _heightmap(project: Project, link: Link) -> Project:
    """Rough land gets fewer terraces, so that each is wide enough to stand on."""
    if own := exported_terrain(link.path):
        return _as_land(project, {"terrain.heightmap": link, **own})
    cells = int(np.clip(max(link.content.shape) - 1, 64, _LARGEST_IMPORTED_LAND))
    project = with_values(project, {"terrain.heightmap": link, "terrain.cells": cells, "terrain.span": None})
    heights, levels = mapped_heights(project.terrain), _LEVELS[1]
    if heights is not None and project.terrain.shape != "smooth":
        slope = max(float(np.hypot(*np.gradient(heights)).mean()), 1e-6)
        levels = int(np.clip(1 + 1 / (slope * _TERRACE_CELLS), *_LEVELS))
    return _as_land(project, {"terrain.levels": levels})


def _map(project: Project, link: Link) -> Project:
    cells = int(np.clip(max(link.content.cells.shape), 16, MAX_TERRAIN_CELLS))
    gentle = {} if project.terrain.heightmap else {"terrain.levels": 2, "terrain.cliffs": 0, "terrain.hills": 90}
    return _as_land(project, {"terrain.map": link, "terrain.cells": cells, **gentle})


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
            link = read(keys, read_animation, project.sprites.get(keys[1], UNSET).indexing)
            return Imported(_sprite(project, link, keys), keys)
        case "heightmap":
            keys = ("terrain", "heightmap")
            return Imported(_heightmap(project, read(keys, read_heights, project.terrain.raw)), keys)
        case "map":
            keys = ("terrain", "map")
            return Imported(_map(project, read(keys, read_map)), keys)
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
