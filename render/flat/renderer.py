"""Puts pages together into a picture, baking those nearest the middle first."""

import math
import time
from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
from PIL import Image

from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.paint import DETAIL
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Pair, Shot
from tonewright.render.chart import as_charted
from tonewright.render.flat.finishing import finished, source_picture
from tonewright.render.flat.ground import in_cells
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.pages import PAGE, Baked, baked, inputs_of, places, shared_inputs
from tonewright.render.flat.sprites import Window
from tonewright.render.layers.moment import creatures_at
from tonewright.shaders.constants import FLAT_VIEWS
from tonewright.world.arrays import Array, Bytes, bilinear
from tonewright.world.brushes.overlay import overlay_amounts
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.colour.halftone import daylight_share
from tonewright.world.colour.spaces import luma
from tonewright.world.ground.overview import overview
from tonewright.world.land.grid import CELL
from tonewright.world.scene.build import scene_of

_SPARE_PAGES = 200
_STILL = "still"


@dataclass
class _Shelf:
    """What is kept for one view. A page stays on show while stale, as long as the zoom is the same."""

    cache: Cache = field(default_factory=Cache)
    pages: dict[Pair, Baked] = field(default_factory=dict)
    zoom: float = 0


def _loose_sprites(scene: FlatScene, clock: Clock) -> Array:
    creatures = creatures_at(scene, clock, np.array([1.0, 0]), Cache())
    return scene.sprites if creatures is None else np.concatenate([scene.sprites, creatures])


def _sketch(scene: FlatScene, cache: Cache, window: Window) -> Bytes:
    """A flat colour for each tile, to show until a page is ready."""
    tiles = cache.run(overview, scene.world.ground, scene.world.land, scene.colouring)
    u, v = (np.minimum(each.astype(int), len(tiles) - 1) for each in in_cells(scene, *places(scene, window)))
    return np.asarray(tiles[v[:, 0]][:, u[0]])


def _tinted(scene: FlatScene, window: Window, colour: Bytes, layer: str | None) -> Bytes:
    """The twin of shaders/looks/overlay.frag."""
    box, (x, z) = scene.world.land.detailed_box(DETAIL), places(scene, window)
    amount = bilinear(
        overlay_amounts(scene.settings.paint, layer, box), x * DETAIL / CELL - box.left, z * DETAIL / CELL - box.top
    )
    quiet, tint = 0.4 * colour + 0.6 * luma(colour)[..., None], np.where(amount > 0, (255, 77, 140), (26, 166, 255))
    return np.asarray(quiet + (tint - quiet) * (np.abs(amount) >= 0.02) * (0.2 + 0.45 * np.abs(amount)), np.uint8)


def _label_colours(labels: Array) -> Bytes:
    return np.asarray(255 * (0.55 + 0.4 * np.cos(labels[..., None] * 2.4 + np.array([0, 2.1, 4.2]))), np.uint8)


class FlatRenderer:
    def __init__(self, builder: WorldBuilder | None = None) -> None:
        self.builder = builder or WorldBuilder()
        self.pages_baked = 0
        self._shelves: defaultdict[Hashable, _Shelf] = defaultdict(_Shelf)

    def _bake(self, scene: FlatScene, shelf: _Shelf, keys: list[Pair], clock: Clock, deadline: float) -> bool:
        if shelf.zoom != scene.zoom:
            shelf.pages, shelf.zoom = {}, scene.zoom
            if deadline < math.inf:
                return False  # a cold view shows its sketch first
        loose, shared = _loose_sprites(scene, clock), shared_inputs(scene)
        for key in keys:
            window = Window((key[0] * PAGE, key[1] * PAGE), (PAGE, PAGE))
            inputs = (shared, inputs_of(scene, window, loose))
            if key not in shelf.pages or shelf.pages[key].inputs != inputs:
                if time.perf_counter() > deadline:
                    return False
                shelf.pages[key] = baked(scene, window, loose, inputs)
                self.pages_baked += 1
        return True

    def draw(
        self, project: Project, shot: Shot, world: World, slot: Hashable = None, budget: float = math.inf
    ) -> tuple[Bytes, bool]:
        """The picture, top row first, and whether `budget` seconds were enough to finish it."""
        if shot.view not in FLAT_VIEWS:
            raise TonewrightError(f"view: {shot.view!r} needs OpenGL; the flat renderer has {', '.join(FLAT_VIEWS)}")
        if project.source.picture:
            return source_picture(project, shot, self._shelves[slot].cache), True
        deadline, shelf, framing = (
            time.perf_counter() + budget,
            self._shelves[slot],
            Framing.of(project, replace(shot, from_above=True)),
        )
        project, clock = shelf.cache.run(as_charted, project), Clock(shot.time, project.time.loop)
        whole = scene_of(project, world, shelf.cache)
        lights = whole.pools.at(clock, project.camera.target[::2], models_move=False)  # it draws them at rest
        scene = FlatScene.of(whole, project.camera.texels_per_metre, lights)
        (left, bottom), (width, height) = framing.grid_origin, framing.buffer_size
        spans = (
            range(left // PAGE, (left + width - 1) // PAGE + 1),
            range(bottom // PAGE, (bottom + height - 1) // PAGE + 1),
        )
        middle = np.array([left + width / 2, bottom + height / 2]) / PAGE - 0.5
        keys = sorted(product(*spans), key=lambda key: math.dist(key, middle))
        is_whole = self._bake(scene, shelf, keys, clock, deadline)

        window = Window((spans[0].start * PAGE, spans[1].start * PAGE), (len(spans[0]) * PAGE, len(spans[1]) * PAGE))
        texels = np.empty((*window.size[::-1], 3), np.uint8) if is_whole else _sketch(scene, shelf.cache, window)
        for key in shelf.pages.keys() & keys:
            page, (x, y) = shelf.pages[key], np.multiply(key, PAGE) - window.origin
            texels[y : y + PAGE, x : x + PAGE] = (
                _label_colours(page.materials) if shot.view == "coverage" else page.colour
            )
        if shot.view == "mask":
            texels[...] = (
                255
                * (world.land.contains(*places(scene, window)) & (not world.land.is_absent) | scene.has_horizon)[
                    ..., None
                ]
            )
        if len(shelf.pages) > len(keys) + _SPARE_PAGES:
            shelf.pages = {key: shelf.pages[key] for key in shelf.pages.keys() & keys}
        if shot.view == "paint":
            texels = texels[..., [0, 0, 0]] if project.look.traits.has_halftone else texels
            texels = _tinted(scene, window, texels, shot.layer)
        columns, rows = (
            (np.arange(side) + start) // framing.scale - origin
            for side, start, origin in zip(shot.size, framing.corner, window.origin, strict=True)
        )
        pixels = texels[rows][:, columns]
        if shot.view in ("final", "top", "unprinted") and (
            is_whole or not project.look.traits.has_halftone
        ):  # a print is slow to repeat
            sheet = scene.overlays.sheet(shelf.cache, shot.size, framing.scale, world.land, project.camera, shot.time)
            pixels = finished(
                project, scene.colouring, pixels, sheet, framing.scale, daylight_share(project.light.hour), shot.view
            )
        elif project.look.traits.has_halftone and shot.view in ("final", "top"):
            pixels = pixels[..., [0, 0, 0]]
        return pixels[::-1], is_whole

    def image(self, project: Project, shot: Shot, world: World | None = None) -> Image.Image:
        return Image.fromarray(self.draw(project, shot, world or self.builder.build(Blueprint.of(project)), _STILL)[0])

    def object_at(self, project: Project, shot: Shot, world: World, pixel: Pair) -> int:
        framing = Framing.of(project, replace(shot, from_above=True))
        across, up = pixel[0] - shot.size[0] // 2, shot.size[1] - 1 - pixel[1] - shot.size[1] // 2
        self.draw(
            project, replace(shot, size=(1, 1), scale=framing.scale, pan=(across, -up), view="top"), world, _STILL
        )
        x, y = ((framing.corner + np.array([pixel[0], shot.size[1] - 1 - pixel[1]])) // framing.scale).tolist()
        return int(self._shelves[_STILL].pages[x // PAGE, y // PAGE].objects[y % PAGE, x % PAGE])

    def forget(self, slot: Hashable = _STILL) -> None:
        self._shelves.pop(slot, None)


def difference(first: Bytes, second: Bytes) -> Bytes:
    """Amplified four times."""
    return np.asarray(np.minimum(np.abs(first.astype(np.int16) - second) * 4, 255), np.uint8)
