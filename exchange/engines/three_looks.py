"""What a three.js kit's shaders are told in each look, and how that differs through the day.

Colours are fitted in numpy, so the kit holds them for a list of hours. The sun itself moves smoothly, in three/sun.js.
"""

from collections.abc import Collection, Hashable

import numpy as np

from tonewright.exchange.engines.three_binary import Binary, Entry
from tonewright.exchange.engines.three_movers import routes_entry
from tonewright.projects.edits import with_value
from tonewright.projects.looks.kinds import LOOKS
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.settings.project import Project
from tonewright.render.camera import MARGIN, Framing, Shot
from tonewright.render.layers.print_uniforms import print_uniforms
from tonewright.render.layers.scene_uniforms import scene_uniforms
from tonewright.render.layers.texels import Table, Texels
from tonewright.render.layers.view import margin_of, view_uniforms
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import darkness, hour_grade
from tonewright.world.colour.halftone import PrintLayout, daylight_share, screen_thresholds, worn_cells
from tonewright.world.scene.build import Scene, scene_of
from tonewright.world.scene.lamps import Lamps

# Closer together at dawn and dusk. Those as far from noon are neighbours, since they often share their colours.
_FROM_NOON = (0, 1, 2, 3, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 9, 10, 11, 12)
HOURS = tuple(dict.fromkeys(12.0 + side * away for away in _FROM_NOON for side in (-1, 1)))
_WEATHERS = ("rain", "snowfall", "leaves", "fireflies", "mist")
_LARGEST_CELL = 48  # pixels


def presses_entry(look: PrintLook) -> Entry:
    """A print's layout depends on the picture's size, which only the game knows."""
    cells = worn_cells(look)
    presses = {
        press.cell: press
        for cell in range(2, _LARGEST_CELL + 1)
        if (press := PrintLayout.of(look, (round(cell * cells),) * 2))
    }
    return {
        "cells": cells,
        "corner": look.corner,
        "square": look.square,
        "presses": {
            cell: {
                "blur": press.blur,
                "reach": press.reach,
                "screen": Table(screen_thresholds(look.dot, cell)[..., None]),
            }
            for cell, press in presses.items()
        },
    }


def _lamps(lamps: Lamps) -> Entry:
    own = {name: getattr(lamps, name) for name in ("table", "heights", "ids", "shadows", "carried")}
    return own | {"hasBody": lamps.has_body, "routes": routes_entry(lamps.routes, lamps.land)}


def _uniforms(scene: Scene, framing: Framing, cache: Cache) -> Entry:
    look, palette, unlit = scene.settings.look, scene.colouring.palette, scene.colouring.unlit_palette
    own = scene_uniforms(scene, False, cache.part("uniforms"))
    values = {**own.numbers, **own.textures, **view_uniforms(scene, framing)}
    if palette is not None:
        values |= {"palette": Table(palette if unlit is None else unlit), "lamplit_palette": Table(palette)}
    if look.traits.has_halftone:
        halftone = cache.run(print_uniforms, look.print, framing.shot.size, values["day_share"])
        values |= {**halftone.numbers, **halftone.textures}
    return values


def _facts(scene: Scene, cache: Cache) -> Entry:
    """For the passes, and not for their shaders."""
    settings, pools = scene.settings, scene.pools
    focus = {"rows": pools.rows, "flicker": pools.flicker, "carried": pools.carried, "areLit": settings.prints_pools}
    return {
        "margin": MARGIN + margin_of(scene),
        "hasLines": scene.styles.are_drawn,
        "hasHalos": bool(scene.tints.glows),
        "lamps": scene.lamps and cache.run(_lamps, scene.lamps),
        "lampPools": focus | {"routes": routes_entry(pools.routes, None)} if settings.look.traits.needs_focus else None,
        "sources": {kind: Table(table) for kind, table in scene.emitters.tables.items()},
        "firefly_paint": scene.emitters.firefly_paint,
        "paintedWeather": [name for name in _WEATHERS if settings.paint.weight_of(f"weather.{name}")],
        "sunHeight": settings.active_theme.sun_height,
        "haze": settings.active_theme.haze,
    }


def _flat(value: object) -> object:
    return np.ravel(value).tolist() if isinstance(value, list) else value


def _lighting(project: Project, hour: float) -> Hashable:
    """Hours that are alike in this differ only in where the sun is."""
    shining = tuple(thing.shines_at(hour) for thing in project.things if thing.light)
    return hour_grade(hour, project.light.colours), darkness(hour, project.light.sun), daylight_share(hour), shining


def _day(project: Project, world: World, shot: Shot, names: Collection[str], binary: Binary, cache: Cache) -> Entry:
    framing = Framing.of(project, Shot(shot.size))

    def values_at(hour: float) -> Entry:
        scene = scene_of(with_value(project, "light.hour", hour), world, cache)
        uniforms = _uniforms(scene, framing, cache).items()
        values = {name: _flat(value) for name, value in uniforms if name in names or isinstance(value, Texels)}
        return dict(binary.packed(values | _facts(scene, cache)))

    base, own = values_at(project.light.hour), project.light.hour
    numbers, changes, hours = {_lighting(project, own): 0}, [dict[str, object]()], {own: 0}
    for hour in HOURS:
        hours[hour] = numbers.setdefault(_lighting(project, hour), len(changes))
        if hours[hour] == len(changes):
            changes.append({name: value for name, value in values_at(hour).items() if value != base.get(name)})
    return {"values": base, "changes": changes, "hours": sorted(hours.items())}


def looks_entry(project: Project, world: World, shot: Shot, names: Collection[str], binary: Binary) -> Entry:
    """Every look, so that a game can switch between them. `names` are the words that the kit's code uses."""
    cache = Cache()
    return {
        kind: {
            "rows": (own := with_value(project, "look.kind", kind)).look.own.rows,
            "shader": look.shader,
            "isGrey": look.is_grey,
            "hasHalftone": look.has_halftone,
            **_day(own, world, shot, names, binary, cache),
        }
        for kind, look in LOOKS.items()
    }
