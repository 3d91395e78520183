"""Adds models to a project, and sets them down."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.packs.lamps import lamps_of
from tonewright.exchange.packs.layout import in_rows, middle_of_view, rows_width
from tonewright.exchange.packs.levels import Level, bookmarks_of, framing, lights_in
from tonewright.exchange.packs.names import Names
from tonewright.exchange.packs.planning import PLINTH_SIZES, PackPlan, plinth_of
from tonewright.exchange.packs.rescaling import with_pack_scale
from tonewright.exchange.packs.sizing import conversions, large_size, largest
from tonewright.projects.edits import with_values
from tonewright.projects.limits import MAX_LAMPS, MAX_LIFT, MAX_TERRAIN_CELLS, MAX_THINGS
from tonewright.projects.links import Link
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import BODILESS, LAMP, Thing
from tonewright.projects.settings.view import MAX_REACH
from tonewright.world.arrays import Floats
from tonewright.world.assets.held_parts import spare_parts
from tonewright.world.build import land_of
from tonewright.world.colour.daylight import darkness
from tonewright.world.land.grid import CELL
from tonewright.world.scene.arranging import put_on_surface
from tonewright.world.scene.layout import CORNERS, Layout
from tonewright.world.scene.models import shown_model
from tonewright.world.scene.packs import with_swatches_stored
from tonewright.world.scene.props import HEIGHTS

Warn = Callable[[str], None]
_FAR_OFF = 20  # times the size of the pack's large pieces
_FOUNDATION = 0.2  # of a piece's height, which may be meant to lie under the ground
_FLAT = 0.15  # a floor's height, as a share of its width
_SQUEEZE = 0.3  # of the clearance that a model gets outdoors, since better close to a table than outside the room
_FEW = 6
_DARK_ENOUGH = 0.3  # for lamps to be seen


def _origin(piece: Link, usual: float, is_level: bool) -> str:
    """MagicaVoxel has no origin to choose, only the middle of a grid. Survey data has one many kilometres away."""
    model = piece.content
    is_far_off = np.abs(model.origin).max() > _FAR_OFF * max(usual, largest(model))
    return "base" if is_far_off or (piece.path.suffix.lower() == ".vox" and not is_level) else "file"


def _with_entries(project: Project, plan: PackPlan, warn: Warn) -> tuple[Project, dict[Path, str]]:
    """And the name of each piece's model. A file that the project has already keeps its entry."""
    named = {model.file.path: name for name, model in reversed(project.models.items())}
    members = [model for model in project.models.values() if model.pack == plan.name]
    if members:
        project = with_pack_scale(project, plan.name, plan.scale)
    pieces = [piece for piece in plan.pieces if piece.path not in named]
    among = [model.file.content for model in members if model.file.content] or [each.content for each in plan.pieces]
    names, usual, entries = Names(project.models), large_size(among), {}
    factors = conversions([piece.content for piece in pieces], among) if plan.plinth_size is None else [1] * len(pieces)
    for piece, factor in zip(pieces, factors, strict=True):
        named[piece.path] = name = names.new(piece.path.name.partition(".")[0], "model")
        if spare := spare_parts(piece.content.asset):
            warn(f"{name} held several things in one hand, so its hidden parts are {', '.join(spare)}")
        entries[name] = {
            "file": piece,
            "scale": plan.scale if factor == 1 else float(np.clip(plan.scale * factor, 1e-6, 1e6)),
            "pack": plan.name,
            "hidden": spare,
            "origin": _origin(piece, usual, piece is plan.level) if plan.plinth_size is None else "base",
        }
    fresh = {piece.path: piece for piece in plan.pieces}
    kept = {
        name: model.model_copy(update={"file": fresh[model.file.path]}) if model.file.path in fresh else model
        for name, model in project.models.items()
    }
    return with_values(project, {"models": kept | entries}), named


def _with_things(project: Project, things: Sequence[object], warn: Warn) -> Project:
    room = MAX_THINGS - len(project.things)
    if len(things) > room:
        warn(f"{len(things) - room:,} of the imported things are not placed, since a project holds {MAX_THINGS:,}")
    return with_values(project, {"things": [*project.things, *things[:room]], "show_things": True})


def _lamps_that_fit(project: Project, lamps: list[dict[str, Any]], warn: Warn) -> list[dict[str, Any]]:
    room = max(MAX_LAMPS - sum(thing.kind == LAMP for thing in project.things), 0)
    if len(lamps) > room:
        left_out = f"{len(lamps) - room:,} of the {len(lamps):,} lights"
        warn(f"The faintest {left_out} are left out, since a project holds {MAX_LAMPS} lamps")
    if lamps and room and darkness(project.light.hour, project.light.sun) < _DARK_ENOUGH:
        warn("The file's lights are lamps now, which are faint by day. To see them, set a later Hour or lower Sunlight")
    ranks = np.argsort([-lamp["light"] * lamp["light_strength"] for lamp in lamps], kind="stable")
    return [lamps[index] for index in sorted(ranks[:room])]


def _with_copies(project: Project, copies: list[dict[str, Any]], warn: Warn, is_grouped: bool = False) -> Project:
    """Of models, unturned. One whose file holds lights is grouped with their lamps."""
    groups, things, lamps = Names(thing.group for thing in project.things), [], []
    for copy in copies:
        model, scale, anchor = shown_model(project.models[copy["model"]])
        own = []
        if lights_in(model):
            land, at = land_of(project), Thing(**copy)
            origin = np.array([at.x, land.surface_at(np.array(at.x), np.array(at.z)) + at.lift, at.z])
            own = lamps_of(Level(model, scale * at.size, origin - anchor * scale * at.size), land)
        group = {"group": groups.new(copy["model"], "Level")} if own or is_grouped else {}
        things.append(copy | group)
        lamps += [lamp | group for lamp in own]
    return _with_things(project, things + _lamps_that_fit(project, lamps, warn), warn)


def _size(project: Project, name: str) -> Floats:
    model, scale, _ = shown_model(project.models[name])
    return np.asarray(model.extent * scale, float)


def _standing_at(project: Project, name: str, middle: Sequence[float] | Floats) -> dict[str, Any]:
    """A copy with its middle there, wherever its origin is, and not half buried."""
    model, scale, anchor = shown_model(project.models[name])
    x, z = np.clip(middle + anchor[::2] * scale, -MAX_REACH, MAX_REACH).round(2).tolist()
    lift = min(float(anchor[1] * scale), MAX_LIFT) if anchor[1] > _FOUNDATION * model.extent[1] else 0
    return {"kind": "model", "model": name, "x": x, "z": z, "lift": round(lift, 3)}


def _on_plinth(project: Project, name: str, size: float, warn: Warn) -> Project:
    """It replaces whatever model stood there, and that model's lamps."""
    plinth = plinth_of(project)
    assert plinth is not None
    others = [thing for thing in project.things if (thing.kind, thing.x, thing.z) != ("model", plinth.x, plinth.z)]
    emptied = {thing.group for thing in project.things if thing.kind == "model"} - {""}
    emptied -= {thing.group for thing in others if thing.kind != LAMP}
    others = [thing for thing in others if thing.group not in emptied]
    size = round(float(np.clip(size, *PLINTH_SIZES)), 4)
    _, scale, anchor = shown_model(project.models[name])
    x, lift, z = (anchor * scale * size + (plinth.x, HEIGHTS["plinth"] * plinth.size, plinth.z)).tolist()
    thing = {"kind": "model", "model": name, "x": x, "z": z, "lift": lift, "size": size}
    return _with_copies(with_values(project, {"things": others}), [thing], warn)


def _in_view(project: Project, things: Sequence[Thing]) -> Project:
    """The camera may draw back, but comes no closer."""
    if not things:
        return project
    before, after = project.camera, framing(project, Layout.of(project, land_of(project), things).corners)
    zoom, distance = min(before.texels_per_metre, after.texels_per_metre), max(before.distance, after.distance)
    return with_values(project, {"camera": after.model_copy(update={"texels_per_metre": zoom, "distance": distance})})


def _in_rows(project: Project, names: list[str], warn: Warn) -> Project:
    sizes = np.array([_size(project, name) for name in names])
    terrain = project.terrain
    if plinth_of(project) and not (terrain.heightmap or terrain.map):  # a stage's lawn is made for one model
        cells = min(2 * round((0.8 * rows_width(sizes) + sizes.max()) / CELL), MAX_TERRAIN_CELLS)
        project = with_values(project, {"terrain.cells": max(terrain.cells, cells)})
    places = in_rows(project, sizes)
    if len(places) < len(names):
        warn(f"The land has no room for {len(names) - len(places)} of the pieces; they are imported, but not placed")
    is_first = all(thing.kind != "model" for thing in project.things)
    placed = _with_copies(project, [_standing_at(project, names[each], places[each]) for each in sorted(places)], warn)
    return _in_view(placed, placed.things[len(project.things) :]) if is_first else placed


def _is_floor(project: Project, thing: Thing) -> bool:
    """A slab may be thick, but little of it is above its origin."""
    if project.terrain.shape != "none" or thing.kind != "model":
        return False
    model, _, anchor = shown_model(project.models[thing.model])
    return bool(model.extent[1] - anchor[1] < _FLAT * model.extent[::2].min())


def _set_down(project: Project, name: str, warn: Warn) -> Project:
    """Near the middle of the view. Where there is no land, floor tiles are what it stands on, and not in its way."""
    in_the_way, count = project.things, len(project.things)
    radius = float(np.hypot(*_size(project, name)[::2])) / 2
    is_floor = partial(_is_floor, project)
    if is_indoors := any(map(is_floor, in_the_way)) and not is_floor(Thing(kind="model", model=name)):
        in_the_way = tuple(thing for thing in in_the_way if not is_floor(thing) and thing.kind not in BODILESS)
        radius *= _SQUEEZE
    middle = middle_of_view(project.model_copy(update={"things": in_the_way}), radius)
    placed = _with_copies(project, [_standing_at(project, name, middle)], warn)
    is_alone = len(placed.things) == count + 1  # or else it has brought lamps, which would be left behind
    return put_on_surface(placed, land_of(placed), [count]) if is_indoors and is_alone else placed


def _as_level(project: Project, name: str, warn: Warn) -> Project:
    """Its origin goes on the ground at the world's own."""
    land, (model, scale, anchor) = land_of(project), shown_model(project.models[name])
    ground = float(land.surface_at(np.array(0.0), np.array(0.0)))
    level = Level(model, scale, np.array([0, ground, 0]) - anchor * scale)
    project = _with_copies(project, [{"kind": "model", "model": name}], warn, is_grouped=True)
    bookmarks = project.bookmarks | bookmarks_of(project, level)
    return with_values(project, {"bookmarks": bookmarks, "camera": framing(project, level.box[CORNERS, (0, 1, 2)])})


def _placed(project: Project, plan: PackPlan, named: dict[Path, str], warn: Warn) -> Project:
    standing = {thing.model for thing in project.things if thing.kind == "model"}
    if plan.level and named[plan.level.path] not in standing:
        project = _as_level(project, named[plan.level.path], warn)
    names = [named[piece.path] for piece in plan.pieces if piece is not plan.level]
    if not (plan.is_placed and names):
        return project
    if plan.plinth_size is not None:
        return _on_plinth(project, names[0], plan.plinth_size, warn)
    missing = [name for name in names if name not in standing or len(plan.pieces) == 1]
    # Rows take no notice of cliffs, so on hills a few pieces each find level ground.
    has_hills = project.terrain.shape != "none" and not plinth_of(project)
    if len(plan.pieces) == 1 or (len(missing) <= _FEW and has_hills):
        for name in missing:
            project = _set_down(project, name, warn)
        return project
    return _in_rows(project, missing, warn) if missing else project


def with_pack(project: Project, plan: PackPlan, warn: Warn) -> Project:
    """Every import of a model, from the editor or a script, passes through here."""
    if not plan.pieces:
        return project
    project, named = _with_entries(project, plan, warn)
    for pack in dict.fromkeys(project.models[named[piece.path]].pack for piece in plan.pieces):
        project = with_swatches_stored(project, pack)
    return _placed(project, plan, named, warn)
