"""Brings a file into a project."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.borrowing import likely_borrowers, with_clip_file
from tonewright.exchange.formats.heightmaps.reader import exported_terrain, read_height_field
from tonewright.exchange.formats.maps.reader import read_map
from tonewright.exchange.formats.models.reader import OnlyClipsError
from tonewright.exchange.formats.palettes.reader import Palette, read_palette
from tonewright.exchange.formats.sprites.reader import guessed_indexing, read_animation
from tonewright.exchange.linking import Linker, Need, read_pattern
from tonewright.exchange.packs.adding import with_pack
from tonewright.exchange.packs.finding import absolute, kit_folder
from tonewright.exchange.packs.layout import middle_of_view
from tonewright.exchange.packs.planning import likely_level, pack_names, planned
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
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.world.build import land_of
from tonewright.world.colour.ramps import theme_ramps
from tonewright.world.colour.spaces import matching_space
from tonewright.world.land.grid import CELL
from tonewright.world.land.tilemap import UNMAPPED, mapped_heights, mapped_tiles
from tonewright.world.sprites.art import UNSET

KINDS = ("palette", "sprite", "heightmap", "map", "model", "reference", "texture", "plate", "source")
_LARGEST_IMPORTED_LAND = 256  # cells; more can be asked for afterwards
_TERRACE_CELLS, _LEVELS = 4, (5, 14)  # the width wanted of a usual terrace, and the levels that may give it
_SPRITE_ROOM = 1.5  # metres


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
        *middle_of_view(project, max(_SPRITE_ROOM, len(link.content.drawing[0][0]) / SPRITE_TEXELS_PER_METRE)),
    )


def _clips(project: Project, path: Path, linker: Linker) -> Imported:
    project, model = with_clip_file(project, path, linker), likely_borrowers(project, path, linker)[0]
    index = [link.path for link in project.models[model].clip_files].index(path)
    return Imported(project, ("models", model, "clip_files", str(index)))


def _model(project: Project, path: Path, linker: Linker) -> Imported:
    try:
        pieces = [linker.model_reader(project)(path)]
    except OnlyClipsError:
        return _clips(project, path, linker)
    plan = planned(
        project, kit_folder(path.parent), pieces, likely_level(pieces), is_alone=True, names=pack_names(project)
    )
    project = with_pack(linker.linked(project), plan, linker.warn)
    name = next(name for name, model in project.models.items() if model.file.path == path)
    return Imported(project, ("models", name, "file"))


def imported(project: Project, path: Path, kind: str, linker: Linker, material: str = "grass") -> Imported:
    """Every kind but a reference, which is matched and not kept."""

    def read(keys: Keys, reader: Callable[..., object], *options: Any) -> Link:
        return linker.link(Need(keys, Link(absolute(path)), reader, options), must_read=True)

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
            return _model(project, absolute(path), linker)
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
