"""What a three.js kit's shaders are told in each look. The sun is left to three/sun.js."""

from collections.abc import Collection

import numpy as np

from tonewright.exchange.engines.day import day_of
from tonewright.exchange.engines.three_binary import Binary, Entry
from tonewright.exchange.engines.three_movers import routes_entry
from tonewright.exchange.engines.values import LARGEST_CELL, overlay_pieces, rows_of, scene_and_values
from tonewright.projects.edits import with_value
from tonewright.projects.looks.kinds import LOOKS
from tonewright.projects.looks.printing import PrintLook
from tonewright.projects.settings.project import Project
from tonewright.render.camera import MARGIN, Framing, Shot
from tonewright.render.layers.print_uniforms import print_uniforms
from tonewright.render.layers.texels import Table, Texels
from tonewright.render.layers.view import margin_of, view_uniforms
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.colour.halftone import PrintLayout, screen_thresholds, worn_cells
from tonewright.world.scene.build import Scene
from tonewright.world.scene.lamps import Lamps


def presses_entry(look: PrintLook) -> Entry:
    """A print's layout depends on the picture's size, which only the game knows."""
    cells = worn_cells(look)
    presses = {
        press.cell: press
        for cell in range(2, LARGEST_CELL + 1)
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


def _facts(scene: Scene, cache: Cache) -> Entry:
    """For the passes, and not for their shaders."""
    settings, pools = scene.settings, scene.pools
    focus = {"rows": pools.rows, "flicker": pools.flicker, "carried": pools.carried, "areLit": settings.prints_pools}
    return {
        "margin": MARGIN + margin_of(scene),
        "lamps": scene.lamps and cache.run(_lamps, scene.lamps),
        "lampPools": focus | {"routes": routes_entry(pools.routes, None)} if settings.look.traits.needs_focus else None,
        "sources": {kind: Table(table) for kind, table in scene.emitters.tables.items()},
    }


def _flat(value: object) -> object:
    return np.ravel(value).tolist() if isinstance(value, list) else value


def _day(project: Project, world: World, shot: Shot, names: Collection[str], binary: Binary, cache: Cache) -> Entry:
    framing = Framing.of(project, Shot(shot.size))

    def values_at(then: Project) -> Entry:
        scene, uniforms = scene_and_values(then, world, cache)
        uniforms |= view_uniforms(scene, framing)
        if then.look.traits.has_halftone:
            halftone = cache.run(print_uniforms, then.look.print, shot.size, uniforms["day_share"])
            uniforms |= {**halftone.numbers, **halftone.textures}
        used = {name: _flat(value) for name, value in uniforms.items() if name in names or isinstance(value, Texels)}
        return dict(binary.packed(used | _facts(scene, cache)))

    return day_of(project, values_at)


def looks_entry(project: Project, world: World, shot: Shot, names: Collection[str], binary: Binary) -> Entry:
    """Every look, so that a game can switch between them. `names` are the words that the kit's code uses."""
    cache = Cache()
    return {
        kind: {
            "rows": rows_of(own := with_value(project, "look.kind", kind)),
            "overlays": binary.packed(list(overlay_pieces(own, world, shot))),
            "shader": look.shader,
            "isGrey": look.is_grey,
            "hasHalftone": look.has_halftone,
            **_day(own, world, shot, names, binary, cache),
        }
        for kind, look in LOOKS.items()
    }
