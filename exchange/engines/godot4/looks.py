"""The look as a resource: all that shaders are told, for each variant at each hour."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from tonewright.exchange.engines.godot4.programs import shaders
from tonewright.exchange.engines.godot4.resources import Code, Document, listed, written
from tonewright.projects.edits import with_value
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.render.camera import axes_facing
from tonewright.render.layers.print_uniforms import print_uniforms
from tonewright.render.layers.scene_uniforms import scene_uniforms
from tonewright.render.layers.texels import Table, Texels
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import compass
from tonewright.world.colour.halftone import PrintLayout, screen_thresholds, worn_cells
from tonewright.world.colour.ramps import NO_RAMP, ramp_row
from tonewright.world.life.blade_art import blade_atlas
from tonewright.world.scene.build import Scene, scene_of

HOURS = range(24)
_WEATHER = ("rain", "snowfall", "leaves", "fireflies", "mist")
_LARGEST_CELL = 48  # pixels
_OPEN_REACH = 2048.0  # metres from the origin that a game with no scene of ours may use
# So that a game's own lights have tints to choose from, where the project has no lamp.
_SPARE_LAMPS = (Thing(kind="lamp", light=4), Thing(kind="lamp", light=4, light_colour="#b8d0ff"))
_OF_LAMPS = ("lamplit_table", "lamplit_palette", "lamp_tints", "lamp_colours", "first_glow_tint", "last_glow_tint")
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
    return [document.texture(Table(screen_thresholds(dot, cell)[..., None])) for cell in range(2, _LARGEST_CELL + 1)]


def _scene_values(scene: Scene, cache: Cache) -> dict[str, Any]:
    own, colouring = scene_uniforms(scene, False, cache), scene.colouring
    values = {**own.numbers, **own.textures, "lamp_colours": scene.tints_of_lamps}
    if colouring.palette is not None:
        unlit = colouring.palette if colouring.unlit_palette is None else colouring.unlit_palette
        values |= {"palette": Table(unlit), "lamplit_palette": Table(colouring.palette)}
    return values


def _values(project: Project, world: World, document: Document, cache: Cache) -> dict[str, Any]:
    scene = scene_of(project, world, cache.part("scene"))
    values, settings, look = _scene_values(scene, cache.part("uniforms")), scene.settings, project.look.traits
    if not scene.lamps and not settings.prints_pools:
        lit = project.model_copy(update={"things": project.shown_things + _SPARE_LAMPS, "show_things": True})
        spare = _scene_values(scene_of(lit, world, cache.part("lit scene")), cache.part("lit uniforms"))
        values |= {name: spare[name] for name in _OF_LAMPS if name in spare}
    if look.has_halftone:
        values |= _print_values(project.look.print, values["day_share"], document, cache)
    values.pop("lamp_grid", None)  # the add-on lists the lamps in view, as one cell
    styles = {pack: listed("Vector3", style) for (pack, own), style in scene.styles.numbers.items() if pack and not own}
    return values | {
        "lamp_grid_placing": (0, 0, 0, 0),
        "look_shader": look.shader.partition("/")[2].removesuffix(".frag"),
        "rows": project.look.own.rows,
        "camera_snap": project.camera.snap,
        "time_moment": float(project.time.moment),
        "has_halftone": look.has_halftone,
        "has_focus": look.needs_focus,
        "has_glows": bool(scene.tints.glows),
        "has_lines": scene.styles.are_drawn,
        "prints_pools": settings.prints_pools,
        "painted_weather": [name for name in _WEATHER if settings.paint.weight_of(f"weather.{name}")],
        "from_above": False,
        "region_offset": (0, 0),
        "is_isolated": world.land.is_absent,
        "backdrop_is_even": scene.has_horizon,
        "firefly_paint": scene.emitters.firefly_paint,
        "blade_atlas": cache.run(Table, cache.run(blade_atlas)),
        "sun_axes": listed("Basis", axes_facing(scene.sun.azimuth, scene.sun.elevation)),
        "sun_heading": listed("Vector3", compass(scene.sun.azimuth)),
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


def look_resource(variants: Mapping[str, Project], world: World, progress: Callable[[float], None]) -> bytes:
    document, cache, found = Document(), Cache(), dict[str, object]()
    for done, (name, project) in enumerate(variants.items()):
        states = list[dict[str, Code]]()
        for hour in (project.light.hour, *(hour for hour in HOURS if hour != project.light.hour)):
            progress((done + len(states) / (len(HOURS) + 1)) / len(variants))
            values = _values(with_value(project, "light.hour", float(hour)), world, document, cache)
            states.append(_typed(values | {"state": f"{done} {hour}"}, document))
        own, *others = states
        hours = [{key: value for key, value in each.items() if value != own.get(key)} for each in others]
        found[name] = {"values": own, "hours": hours}
    script = document.script("look_data")
    return document.as_resource({"script": script, "variants": found, "without_scene": _without_scene(document)})
