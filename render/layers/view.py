"""A view: the framing, what is in sight, and the fit of shadows. It is remade when the camera moves."""

import math
from dataclasses import dataclass

from tonewright.projects.settings.view import Camera
from tonewright.render.camera import Framing, Frustum, Pair, Region, Shot, dot
from tonewright.render.layers.air import AirCells, air_in_view
from tonewright.render.layers.mirrors import has_puddles, headroom, highest_water, reflection_reach
from tonewright.render.layers.scene_uniforms import Uniforms
from tonewright.render.layers.shadow_fit import ShadowFit
from tonewright.render.layers.visibility import (
    BladeOrder,
    LandPieces,
    Mirroring,
    SortedBatches,
    SortedCopies,
    SortedSpots,
    batch_boxes,
    box_columns,
    chunks_near,
)
from tonewright.shaders.constants import RIPPLE_REACH
from tonewright.world.arrays import Ints, Mask
from tonewright.world.brushes.brush import modulated
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import compass
from tonewright.world.footprints.clearing import free_spots
from tonewright.world.land.chunks import Chunk
from tonewright.world.scene.build import Scene
from tonewright.world.scene.lamps import Lamps

GRASS_MAP_SIDE = 640  # texels
_GRASS_MAP_STRIDE, _FINEST_GRASS_TEXEL = 32, 0.25  # texels, and metres
_SPRITE_STEP, _SOLID_STEP = 16, 32  # texels by which culling moves
LAND_STEP = 64  # and by which the land in view does; the stores cover that much more
_LAMP_SLACK = 1.0  # metres
_LINE_MARGIN = 6  # texels from which lines and glows reach a texel
SNAP_SLACK = 1.0  # texels by which snapping may move a model


@dataclass(frozen=True, eq=False)
class GrassView:
    order: BladeOrder
    map_placing: tuple[float, ...]  # the scale and offset from metres to the maps of wakes and clearings


@dataclass(frozen=True, eq=False)
class View:
    framing: Framing  # its shot's time is not the moment's
    uniforms: Uniforms
    land: tuple[tuple[Mirroring, Chunk], ...]
    spots: SortedSpots
    spots_seen: Ints
    copies: SortedCopies
    models_seen: Ints  # among the scene's copies
    grass: GrassView | None
    shadow_fit: ShadowFit
    lamps_seen: Ints | None
    air: dict[str, AirCells]
    reflection_reach: Pair | None


def view_uniforms(scene: Scene, framing: Framing) -> Uniforms:
    settings, shot, (right, up, forward) = scene.settings, framing.shot, framing.directions
    fog_start = round(dot(forward, framing.camera.target), 3) + settings.sky.fog_start
    return {
        "camera_right": right,
        "camera_up": up,
        "camera_forward": forward,
        "camera_texels_per_metre": framing.texels_per_metre,
        "camera_centre": framing.centre,
        "camera_convergence": framing.convergence,
        "camera_eye": framing.eye,
        "buffer_origin": framing.buffer_origin,
        "buffer_size": framing.buffer_size,
        "grid_origin": framing.grid_origin,
        "scale": framing.scale,
        "pixel_shift": framing.pixel_shift,
        "region_offset": framing.region.offset,
        "fog_depths": (fog_start, fog_start + settings.sky.fog_depth),
        "rim_direction": (0.6 * dot(right, compass(scene.sun.azimuth)), 0.8),
        "from_above": framing.from_above,
        "is_isolated": shot.is_isolated or scene.world.land.is_absent,
        "has_focus": settings.look.traits.needs_focus or shot.view == "focus",
        "backdrop_is_even": framing.from_above or scene.has_horizon,
    }


def _grass_map_placing(scene: Scene, framing: Framing) -> tuple[float, ...]:
    """It moves by whole texels, so that a pan changes no blade."""
    seen, radius = framing.corners_between(0, scene.bounds.item(1, 1)).T[::2].tolist(), scene.settings.grass.radius
    span = min(round(max(max(each) - min(each) for each in seen), 2), 2 * radius)
    coarseness = max(span / (GRASS_MAP_SIDE - _GRASS_MAP_STRIDE) / _FINEST_GRASS_TEXEL, 1)
    texel = _FINEST_GRASS_TEXEL * 2 ** math.ceil(math.log2(coarseness))
    middles = (min(max((min(each) + max(each)) / 2, span / 2 - radius), radius - span / 2) for each in seen)
    offsets = (
        0.5 - round(middle / texel / _GRASS_MAP_STRIDE) * _GRASS_MAP_STRIDE / GRASS_MAP_SIDE for middle in middles
    )
    return (*[1 / (texel * GRASS_MAP_SIDE)] * 2, *offsets)


def _grass_view(scene: Scene, framing: Framing, fog_end: float, cache: Cache) -> GrassView | None:
    settings, field, run = scene.settings, scene.world.blades, cache.run
    if field is None or framing.from_above:
        return None
    tallest = (
        modulated(settings, "grass.height", 1) if settings.paint.weight_of("grass.height") else settings.grass.height
    )
    batches = run(SortedBatches.of, field, *run(batch_boxes, field, scene.world.land), framing.directions[2])
    farthest = fog_end + 3 if settings.sky.fog >= 1 else math.inf
    order = run(SortedBatches.seen, batches, framing.frustum(), tallest, settings.grass.width, farthest)
    return GrassView(order, _grass_map_placing(scene, framing))


def _kept(chosen: Ints, is_kept: Mask) -> Ints:
    return chosen[is_kept[chosen]]


def _lamps_seen(lamps: Lamps, frustum: Frustum) -> Ints:
    return frustum.sees(box_columns(lamps.boxes), _LAMP_SLACK)


def margin_of(scene: Scene) -> int:
    """Texels to draw beyond each side of a picture, besides those for its edges."""
    return _LINE_MARGIN * (scene.styles.are_drawn or bool(scene.tints.glows))


def _land_seen(scene: Scene, framing: Framing, cache: Cache, slot: str) -> tuple[tuple[Mirroring, Chunk], ...]:
    pieces = cache.run(LandPieces.of, scene.world, scene.has_horizon, scene.horizon_stretch, framing.directions[2])
    frustum = framing.frustum(_SOLID_STEP if framing.is_perspective else LAND_STEP)
    return cache.run(LandPieces.seen, pieces, frustum, slot=slot)


def _framed(
    scene: Scene, camera: Camera, shot: Shot, region: Region | None, cache: Cache
) -> tuple[Framing, Pair | None]:
    """And how far reflections reach, if any are in view."""
    look, margin = scene.settings.look, margin_of(scene)
    framing = Framing(camera, look, shot, region, margin)
    if not scene.settings.water.reflection or framing.from_above or shot.is_isolated:
        return framing, None
    water = cache.run(highest_water, _land_seen(scene, framing, cache, "mirrors"), framing.frustum(LAND_STEP))
    if water is None and not has_puddles(scene):
        return framing, None
    reach = reflection_reach(scene, framing)
    above = headroom(framing, reach, water, has_puddles(scene))
    return Framing(camera, look, shot, region, margin + RIPPLE_REACH, above), reach


def view_of(scene: Scene, camera: Camera, shot: Shot, region: Region | None, cache: Cache) -> View:
    (framing, reach), world, run = _framed(scene, camera, shot, region, cache), scene.world, cache.run
    forward, wide, uniforms = framing.directions[2], framing.frustum(_SOLID_STEP), view_uniforms(scene, framing)
    spots = run(
        SortedSpots.of,
        run(chunks_near, world, run(box_columns, world.chunk_bounds), wide),
        scene.species,
        scene.atlas,
        forward,
    )
    is_free = run(free_spots, spots.spots, scene.footprints, cache.part("free spots"))
    copies = run(SortedCopies.of, scene.models, forward)
    view = View(
        framing=framing,
        uniforms=uniforms,
        land=_land_seen(scene, framing, cache, "drawn"),
        spots=spots,
        spots_seen=run(_kept, run(SortedSpots.seen, spots, framing.frustum(_SPRITE_STEP)), is_free),
        copies=copies,
        models_seen=run(SortedCopies.seen, copies, wide, SNAP_SLACK / framing.texels_per_metre),
        grass=_grass_view(scene, framing, uniforms["fog_depths"][1], cache),
        shadow_fit=run(ShadowFit.whole, scene.bounds, scene.sun).narrowed_to(framing),
        lamps_seen=run(_lamps_seen, scene.lamps, wide) if scene.lamps else None,
        air=air_in_view(scene, framing),
        reflection_reach=reach,
    )
    cache.sweep()
    return view
