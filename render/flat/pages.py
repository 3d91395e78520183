"""Bakes one square of the flat picture, and says what it depends on."""

from dataclasses import dataclass, replace

import numpy as np

from tonewright.projects.paintmap import Box
from tonewright.projects.settings.paint import DETAIL, detail_of
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.flat.ground import Layer, ground_layer, in_cells
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.looks import FlatFrame, dither_thresholds, post_processed
from tonewright.render.flat.props import over, props_over, stamp_solids
from tonewright.render.flat.sprites import Window, shadows, stamp_sprites, standing
from tonewright.shaders.constants import FIRE_OBJECT, OBJECTS
from tonewright.world.arrays import Array, Bytes, Floats, Ints
from tonewright.world.colour.colouring import Colouring
from tonewright.world.colour.halftone import daylight_share, scene_exposure
from tonewright.world.colour.lamplight import is_brighter
from tonewright.world.colour.spaces import luma, to_bytes
from tonewright.world.footprints.clearing import uncovered
from tonewright.world.land.chunks import Chunk
from tonewright.world.land.grid import CELL
from tonewright.world.scene.models import FIRST_MODEL_OBJECT
from tonewright.world.scene.pools import SOLID_GLOW, glow_at, levels_at, pool_exposure
from tonewright.world.sprites.scatter import INSTANCE

PAGE = 128  # texels a side


@dataclass(frozen=True)
class Baked:
    inputs: object
    colour: Bytes
    objects: Ints
    materials: Ints


def places(scene: FlatScene, window: Window) -> tuple[Floats, Floats]:
    """The x of each column as a row, and the z of each row as a column."""
    x, y = (
        (np.arange(side) + start + 0.5) / scene.zoom for start, side in zip(window.origin, window.size, strict=True)
    )
    return x[None], -y[:, None]


def _reach(scene: FlatScene, window: Window) -> tuple[Floats, Floats]:
    """The least and greatest (x, z) of a sprite that could show in the window, or shade it."""
    (x, z), sun = places(scene, window), np.array(scene.sun.direction)
    width, height = scene.atlas.table[:, 0, 2:].max(0) / SPRITE_TEXELS_PER_METRE
    toward_sun = sun[::2] / sun[1] * height
    low = np.array([x.min(), z.min()]) - width + np.minimum(toward_sun, 0)
    return low, np.array([x.max(), z.max()]) + width + np.maximum(toward_sun, (0, height))


def _longest_reach(scene: FlatScene) -> float:
    """From the root of a sprite of size 1, with its shadow."""
    return float(scene.atlas.table[:, 0, 2:].max() / SPRITE_TEXELS_PER_METRE * (1 + 1 / scene.sun.direction[1]))


def _chunks(scene: FlatScene, low: Floats, high: Floats) -> list[Chunk]:
    boxes = scene.world.chunk_bounds[..., ::2]
    return [
        scene.world.chunks[index] for index in np.flatnonzero(((boxes[:, 1] >= low) & (boxes[:, 0] <= high)).all(1))
    ]


def shared_inputs(scene: FlatScene) -> object:
    """All that every page depends on."""
    settings = scene.settings
    return (
        (settings.ground, settings.water, settings.scatter, settings.light, settings.sky, settings.look),
        (settings.theme, settings.themes_shown, scene.colouring, scene.atlas, scene.styles),
        scene.models_at_rest.models,
    )


def inputs_of(scene: FlatScene, window: Window, loose: Array) -> object:
    """All that a page depends on and that differs from page to page, so that a dab bakes few again."""
    (low, high), land, paint = _reach(scene, window), scene.world.land, scene.settings.paint
    folded = (
        np.array([(each.min(), each.max()) for each in in_cells(scene, *places(scene, window))]).T * CELL + land.low
    )
    low, high = np.minimum(low, folded[0] - CELL), np.maximum(high, folded[1] + CELL)
    box = Box(*(low // CELL).astype(int).tolist(), *(high // CELL + 2).astype(int).tolist())
    layers = [
        (name, paint.weight_of(name), layer.map.part(box.scaled(DETAIL)))
        for name, layer in paint.layers.items()
        if detail_of(name) == DETAIL
    ]
    reach = scene.lights[:, 2:4].max(1, keepdims=True)
    shines = ((scene.lights[:, :2] >= low - reach) & (scene.lights[:, :2] <= high + reach)).all(1)
    beyond = 20 + np.maximum(loose["size"][:, None] - 1, 0) * _longest_reach(scene)
    near = ((loose["position"][:, ::2] >= low - beyond) & (loose["position"][:, ::2] <= high + beyond)).all(1)
    copies = over(scene, scene.models_at_rest.boxes, window)
    return (
        _chunks(scene, low, high),
        (scene.models_at_rest.copies[copies].tobytes(), scene.models_at_rest.owners[copies].tobytes()),
        [page.forms[chosen].tobytes() for page, chosen in props_over(scene, window)],
        scene.world.ground.pages_in(box),
        [layer for layer in layers if layer[2]],
        loose[near].tobytes(),
        scene.footprints.near(low, high).tobytes(),
        scene.lights[shines].tobytes(),
    )


def layer_of(scene: FlatScene, window: Window, loose: Array) -> Layer:
    low, high = _reach(scene, window)
    spots = np.concatenate([np.empty(0, INSTANCE), *(chunk.spots for chunk in _chunks(scene, low, high))])
    spots = spots[((spots["position"][:, ::2] >= low) & (spots["position"][:, ::2] <= high)).all(1)]
    sprites = standing(
        scene,
        np.concatenate([uncovered(spots[scene.species.may_fill(spots)], scene.footprints.near(low, high)), loose]),
    )
    thresholds = dither_thresholds(scene.settings.look, window.origin, window.size)
    layer = ground_layer(scene, *places(scene, window), thresholds, shadows(scene, sprites, window))
    stamp_solids(scene, window, *places(scene, window), layer)
    stamp_sprites(scene, sprites, window, layer)
    return layer


def _through_look(scene: FlatScene, window: Window, layer: Layer, colouring: Colouring) -> Bytes:
    frame = FlatFrame(np.rint(layer.colour).astype(np.uint8), layer.dither, window.origin)
    return post_processed(scene.settings.look, colouring, frame)


def _lamplit(scene: FlatScene, window: Window, loose: Array, unlit: Bytes) -> Bytes:
    """Each texel takes the brightest colour of those that its lamps give, as in shaders/lamps/lamplight.frag."""
    whole, best = scene.colouring, unlit.copy()
    for tint, tables in enumerate(() if whole.lamplit is None else whole.lamplit):
        levels = levels_at(scene.lights[scene.lights[:, 4] == tint], *places(scene, window))
        if not levels.any():
            continue
        entries = None if whole.palette is None else np.unique(tables.reshape(-1, 3), axis=0)
        for level, table in enumerate(tables[: levels.max()], 1):
            own = Colouring(table, entries, whole.names)
            lit = _through_look(scene, window, layer_of(replace(scene, colouring=own), window, loose), own)
            shows = (levels >= level) & is_brighter(lit, unlit) & (luma(lit) > luma(best))
            best[shows] = lit[shows]
    return best


def baked(scene: FlatScene, window: Window, loose: Array, inputs: object) -> Baked:
    layer, settings, (x, z) = layer_of(scene, window, loose), scene.settings, places(scene, window)
    (light, focus), day = glow_at(scene.lights, x, z), daylight_share(settings.light.hour)
    if settings.look.traits.is_grey:
        grey = luma(layer.colour.clip(0, 255)) / 255
        is_solid = (layer.objects == OBJECTS.index("prop")) | (layer.objects >= FIRST_MODEL_OBJECT)
        light, focus = (
            np.maximum(own, least * (1 - day) * is_solid) for own, least in zip((light, focus), SOLID_GLOW, strict=True)
        )
        grey *= np.where(layer.objects == FIRE_OBJECT, 1, scene_exposure(day) + pool_exposure(grey, light, day))
        layer.colour[...] = 255 * grey.clip(0, 1)[..., None]
    if settings.look.traits.has_halftone:  # it is screened later, with the whole picture
        grey = layer.colour[..., 0] / 255 if settings.look.traits.is_grey else luma(layer.colour) / 255
        sharpness = np.maximum(day * 96 / 255, focus) + 0.14 + 0.26 * day + scene.painted("look.print.focus", x, z)
        colour = to_bytes(np.stack([grey, sharpness, 0 * light], -1))
    else:
        colour = _through_look(scene, window, layer, scene.colouring.without_lamplight())
        if light.any() and not settings.look.traits.is_grey:
            colour = _lamplit(scene, window, loose, colour)
    return Baked(inputs, colour, layer.objects.astype(np.int16), layer.materials.astype(np.int8))
