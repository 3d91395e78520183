"""The look as a resource: all that shaders are told, for each variant through the day."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tonewright.exchange.engines.day import day_of
from tonewright.exchange.engines.godot4.programs import shaders
from tonewright.exchange.engines.godot4.resources import Code, Document, listed, written
from tonewright.exchange.engines.values import LARGEST_CELL, overlay_pieces, rows_of, scene_and_values
from tonewright.exchange.exports.job import ExportJob
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot
from tonewright.render.layers.print_uniforms import print_uniforms
from tonewright.render.layers.texels import Table, Texels
from tonewright.world.build import Blueprint, World
from tonewright.world.cache import Cache
from tonewright.world.colour.halftone import PrintLayout, screen_thresholds, worn_cells
from tonewright.world.colour.ramps import NO_RAMP, ramp_row
from tonewright.world.life.blade_art import blade_atlas

_OPEN_REACH = 2048.0  # metres from the origin that a game with no scene of ours may use
_PACKED = {"vec3[]": "PackedVector3Array", "vec4[]": "PackedVector4Array"}
_NUMBERS: dict[str, type] = {"float": float, "int": int, "bool": bool}


def _print_values(look: PrintLook, day: float, document: Document, cache: Cache) -> dict[str, Any]:
    """A print's layout depends on the window's size, which only the game knows."""
    own, layout = print_uniforms(look, (1, 1), day), PrintLayout.of(look, (1, 1))
    return {
        **{name: own.numbers[name] for name in ("print_grain_amount", "print_vignette", "print_softening")},
        **{name: own.textures[name] for name in ("print_tones", "print_inks")},
        "print_dots": float(worn_cells(look)),
        "print_blur_cells": layout.blur / layout.cell,
        "print_screens": cache.run(_screens, look.dot, document),
    }


def _screens(dot: Any, document: Document) -> list[Code]:
    return [document.texture(Table(screen_thresholds(dot, cell)[..., None])) for cell in range(2, LARGEST_CELL + 1)]


def _values(project: Project, world: World, document: Document, cache: Cache) -> dict[str, Any]:
    (scene, values), look = scene_and_values(project, world, cache), project.look.traits
    if look.has_halftone:
        values |= _print_values(project.look.print, values["day_share"], document, cache)
    values.pop("lamp_grid", None)  # the add-on lists the lamps in view, as one cell
    styles = {pack: listed("Vector3", style) for (pack, own), style in scene.styles.numbers.items() if pack and not own}
    return values | {
        "lamp_grid_placing": (0, 0, 0, 0),
        "look_shader": look.shader.partition("/")[2].removesuffix(".frag"),
        "rows": rows_of(project),
        "camera_snap": project.camera.snap,
        "time_moment": float(project.time.moment),
        "has_halftone": look.has_halftone,
        "has_focus": look.needs_focus,
        "from_above": False,
        "region_offset": (0, 0),
        "is_isolated": world.land.is_absent,
        "backdrop_is_even": scene.has_horizon,
        "blade_atlas": cache.run(Table, cache.run(blade_atlas)),
        "no_ramp": float(NO_RAMP),
        "ramp_rows": {name: float(ramp_row(index)) for index, name in enumerate(project.ramp_names)},
        "pack_styles": styles,
    }


def _typed(values: Mapping[str, Any], document: Document) -> dict[str, Code]:
    """Each as the type that shaders declare."""
    types, found = shaders()[1], {}
    for name, value in values.items():
        kind = types.get(name, "")
        if isinstance(value, Texels):
            value = document.texture(value)
        elif kind in _NUMBERS:
            value = _NUMBERS[kind](value)
        elif "vec" in kind:
            value = listed(_PACKED.get(kind) or f"Vector{kind[-1]}", value)
        found[name] = Code(written(value))
    return found


def _without_scene(document: Document) -> dict[str, Code]:
    values = {
        "world_reach": 1e9,
        "depth_reach": _OPEN_REACH,
        "has_horizon": False,
        "is_isolated": True,
        "painted_weather": [],
        "paint_maps": Table(np.full((2, 1, 1, 4), 128, np.uint8), kind="array"),
        "land_fields": Table(np.zeros((3, 2, 2, 4), np.float16), kind="array"),
    }
    return _typed(values, document)


def _variant(project: Project, world: World, shot: Shot, document: Document, cache: Cache) -> dict[str, Any]:
    overlays = [
        {"picture": document.texture(piece["picture"]), "middle": listed("Vector2", piece["middle"])}
        for piece in overlay_pieces(project, world, shot)
    ]
    day = day_of(project, lambda then: _typed(_values(then, world, document, cache), document))
    for stop in day["hours"]:
        stop["drifts"] = [listed("PackedVector4Array", drift) for drift in stop["drifts"]]
    return day | {"values": day["values"] | {"overlay_pieces": overlays}}


def look_resource(variants: Mapping[str, Project], job: ExportJob, progress: Callable[[float], None]) -> bytes:
    document, cache, found = Document(), Cache(), dict[str, object]()
    for done, (name, project) in enumerate(variants.items()):
        progress(done / len(variants))
        found[name] = _variant(project, job.builder.build(Blueprint.of(project)), job.shot, document, cache)
    script = document.script("look_data")
    return document.as_resource({"script": script, "variants": found, "without_scene": _without_scene(document)})
