"""What Godot and three.js are both told of a project."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from tonewright.exchange.exports.job import ExportJob
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.projects.variants import with_variant
from tonewright.render.camera import Framing, Shot
from tonewright.render.layers.scene_uniforms import scene_uniforms
from tonewright.render.layers.texels import Table
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.overlays.sheet import Overlays, frame_of
from tonewright.world.scene.build import Scene, scene_of

LARGEST_CELL = 48  # pixels, of a print's screen
_WEATHER = ("rain", "snowfall", "leaves", "fireflies", "mist")
# So that a game's own lights have tints to choose from, where the project has no lamp.
_SPARE_LAMPS = (Thing(kind="lamp", light=4), Thing(kind="lamp", light=4, light_colour="#b8d0ff"))
_OF_LAMPS = (
    "lamplit_table",
    "lamplit_palette",
    "lamp_tints",
    "lamp_tint_range",
    "lamp_colours",
    "first_glow_tint",
    "last_glow_tint",
)


def held_variants(job: ExportJob) -> dict[str, Project]:
    """An export that is one of a set, one for each variant, holds no others."""
    names = () if job.project.export.each_variant else job.project.variants
    return {name: job.linker.linked(with_variant(job.project, name, job.warnings.append)) for name in names}


def rows_of(project: Project) -> int:
    """Of texels. An engine takes the whole number of pixels to a texel that comes nearest to this."""
    return project.output.game[1] if project.output.game else project.look.own.rows


def _uniforms(scene: Scene, cache: Cache) -> dict[str, Any]:
    own, colouring = scene_uniforms(scene, False, cache), scene.colouring
    values = {**own.numbers, **own.textures, "lamp_colours": scene.tints_of_lamps}
    if colouring.palette is not None:
        unlit = colouring.palette if colouring.unlit_palette is None else colouring.unlit_palette
        values |= {"palette": Table(unlit), "lamplit_palette": Table(colouring.palette)}
    return values


def scene_and_values(project: Project, world: World, cache: Cache) -> tuple[Scene, dict[str, Any]]:
    scene = scene_of(project, world, cache.part("scene"))
    values, settings = _uniforms(scene, cache.part("uniforms")), scene.settings
    if not scene.lamps and not settings.prints_pools:
        lit = project.model_copy(update={"things": project.shown_things + _SPARE_LAMPS, "show_things": True})
        spare = _uniforms(scene_of(lit, world, cache.part("lit scene")), cache.part("lit uniforms"))
        values |= {name: spare[name] for name in _OF_LAMPS if name in spare}
    return scene, values | {
        "has_glows": bool(scene.tints.glows),
        "has_lines": scene.styles.are_drawn,
        "prints_pools": settings.prints_pools,
        "painted_weather": [name for name in _WEATHER if settings.paint.weight_of(f"weather.{name}")],
        "firefly_paint": scene.emitters.firefly_paint,
        "sun_height": float(settings.active_theme.sun_height),
        "haze": float(settings.active_theme.haze),
    }


def overlay_pieces(project: Project, world: World, shot: Shot) -> Iterator[dict[str, Any]]:
    """Each as it is in this shot, with its middle as shares of the frame, from the lower left."""
    overlays, scale = Overlays.of(project), Framing.of(project, shot).scale
    corner, span = np.reshape(frame_of(project.look, shot.size), (2, 2)) / scale
    for overlay in overlays.items:
        alone = replace(overlays, items=(overlay,))
        sheet = alone.sheet(Cache(), shot.size, scale, world.land, project.camera, shot.time)
        if sheet is not None and len(places := np.argwhere(sheet[..., 3].T)):
            (left, bottom), (right, top) = low, high = places.min(0), places.max(0) + 1
            middle = ((low + high) / 2 - corner) / span
            yield {"picture": Table(sheet[bottom:top, left:right].copy()), "middle": middle.tolist()}


def overlay_warnings(project: Project) -> Iterator[str]:
    if any(overlay.kind == "hex_map" for overlay in project.overlays):
        yield "a hex map is exported as a picture, and will not follow its walker"
