"""Brings a file into a project."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.heightmaps.reader import exported_terrain, read_height_field
from tonewright.exchange.formats.maps.reader import read_map
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.formats.palettes.reader import Palette, read_palette
from tonewright.exchange.formats.sprites.reader import guessed_indexing, read_animation
from tonewright.exchange.linking import Linker, Need, read_pattern
from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_TERRAIN_CELLS
from tonewright.projects.links import Link
from tonewright.projects.paint_edits import with_thing
from tonewright.projects.schema import Keys
from tonewright.projects.settings.land import Terrain
from tonewright.projects.settings.life import OWN_SPRITES, Indexing
from tonewright.projects.settings.project import Project
from tonewright.render.camera import camera_axes
from tonewright.world.build import land_of
from tonewright.world.colour.ramps import theme_ramps
from tonewright.world.colour.spaces import matching_space
from tonewright.world.land.grid import CELL
from tonewright.world.land.picking import surface_hit
from tonewright.world.land.tilemap import UNMAPPED, mapped_heights, mapped_tiles
from tonewright.world.scene.props import HEIGHTS
from tonewright.world.scene.siting import nearest_site
from tonewright.world.sprites.art import UNSET

KINDS = ("palette", "sprite", "heightmap", "map", "model", "reference", "texture", "plate", "source")
_LARGEST_IMPORTED_LAND = 256  # cells; more can be asked for afterwards
_TERRACE_CELLS, _LEVELS = 4, (5, 14)  # the width wanted of a usual terrace, and the levels that may give it
_MODEL_METRES, _PLINTH_METRES, _SPRITE_ROOM = (3, 14), 5.5, 1.5


@dataclass(frozen=True)
class Imported:
    project: Project
    keys: Keys  # of its link


def free_sprite(project: Project) -> str:
    for name in OWN_SPRITES:
        if not (project.sprites.get(name, UNSET).file or project.sprites.get(name, UNSET).drawing):
            return name
    raise TonewrightError(f"a project has room for {len(OWN_SPRITES)} sprites of its own, and all are in use")


def sprite_indexing(project: Project, path: Path) -> Indexing:
    """As the project has it ready for its next sprite, or else a guess."""
    given = project.sprites.get(free_sprite(project), UNSET).indexing
    return guessed_indexing(path) if given == UNSET.indexing else given


def with_palette(project: Project, colours: Palette) -> Project:
    return with_values(project, {"look.kind": "pixel", "look.pixel.palette": list(dict.fromkeys(colours))})


def _middle_of_view(project: Project, radius: float) -> list[float]:
    """Or as near to it as there is room."""
    land, target = land_of(project), np.array(project.camera.target)
    forward = camera_axes(project.camera)[2]
    if project.camera.projection == "orthographic":
        hit = surface_hit(land, target, forward)
        target = target if hit is None else hit
    return nearest_site(project, land, land.clamped(target[::2]), radius, forward[::2])


def _middle_of_map(terrain: Terrain) -> list[float]:
    """Of its tiles, which may fill only a corner of it."""
    tiles = mapped_tiles(terrain)
    if tiles is None or (tiles == UNMAPPED).all():
        return [0, 0]
    rows, columns = np.nonzero(tiles != UNMAPPED)
    return [float((each.min() + each.max() + 1) / 2 - terrain.cells // 2) * CELL for each in (columns, rows)]


def _as_land(project: Project, changes: dict[str, object]) -> Project:
    """Generated features would fight the imported ones, so they are switched off; each can be brought back."""
    if project.terrain.shape == "none":
        changes = {"terrain.shape": "terraced", **changes}
    project = with_values(project, {"terrain.river.width": 0, "terrain.sea": 0, "ground.roads": 0, **changes})
    land, (x, z) = land_of(project), _middle_of_map(project.terrain)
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
    gaps = np.linalg.norm(middles - matching_space(np.divide(link.content.colours, 255), 12)[:, None], axis=2)
    gaps[:, list(ramps).index("ground")] = np.inf  # it would vanish against the grass
    nearest = [list(ramps)[index] for index in gaps.argmin(1)]
    chosen = project.sprites.get(keys[1], UNSET).ramps or nearest
    return with_thing(
        with_values(project, {keys: link, (*keys[:2], "ramps"): chosen}),
        keys[1],
        *_middle_of_view(project, _SPRITE_ROOM),
    )


def _model(project: Project, link: Link, keys: Keys) -> Project:
    """On a plinth it replaces whatever model stood there."""
    largest = max(float(link.content.extent.max()), 1e-6)
    plinth = next((thing for thing in project.things if thing.kind == "plinth"), None)
    metres = _PLINTH_METRES * plinth.size if plinth else float(np.clip(largest * link.content.unit, *_MODEL_METRES))
    x, z = (plinth.x, plinth.z) if plinth else _middle_of_view(project, metres / 2)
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
            indexing = sprite_indexing(project, path)
            project = with_values(project, {(*keys[:2], "indexing"): indexing})
            return Imported(_sprite(project, read(keys, read_animation, indexing), keys), keys)
        case "heightmap":
            keys = ("terrain", "heightmap")
            link = read(keys, read_height_field, project.terrain.raw, project.terrain.heights)
            return Imported(_heightmap(project, link), keys)
        case "map":
            keys = ("terrain", "map")
            return Imported(_map(project, read(keys, read_map)), keys)
        case "model":
            keys = ("models", _model_name(project, path), "file")
            link = read(keys, read_model)
            linker.require_room(project, link)
            return Imported(_model(project, link, keys), keys)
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
