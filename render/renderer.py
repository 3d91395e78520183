"""Draws pictures with OpenGL. The viewport, exports and the command line all come through here."""

from collections import defaultdict
from collections.abc import Hashable
from itertools import product

import moderngl
import numpy as np
from PIL import Image

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Pair, Region, Shot
from tonewright.render.chart import as_charted
from tonewright.render.figures.drawing import FigureShot, draw_figure
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.textures import Target
from tonewright.render.layers.moment import moment_of
from tonewright.render.layers.scene_uniforms import scene_uniforms
from tonewright.render.layers.view import view_of
from tonewright.render.layers.zeros import zeros_among
from tonewright.render.looks.applying import apply_look
from tonewright.render.looks.palette import palette_uniforms
from tonewright.render.passes.order import draw_scene
from tonewright.render.state import RenderState, upload
from tonewright.world.arrays import Array
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.scene.build import scene_of

TILE = 2048  # pixels a side drawn at once
_STILL = "still"


class GLRenderer:
    """Use it only while its context is current. A `slot` names a view, so that those drawn in turn keep their own."""

    def __init__(self, context: moderngl.Context, builder: WorldBuilder | None = None) -> None:
        self.gpu = Gpu(context)
        self.builder = builder or WorldBuilder()
        self.pictures_drawn = 0
        self.caches: defaultdict[Hashable, Cache] = defaultdict(Cache)

    def state(
        self, project: Project, shot: Shot, world: World, slot: Hashable = None, region: Region | None = None
    ) -> RenderState:
        """Project to scene, to view, to moment. Each layer is remade only if what it is made of has changed."""
        cache = self.caches[slot]
        run, part = cache.run, cache.part
        scene = scene_of(run(as_charted, project) if shot.is_from_above else project, world, cache)
        uniforms = run(scene_uniforms, scene, shot.is_from_above, part("uniforms"))
        view = run(view_of, scene, project.camera, shot.timeless(), region, part("view"))
        moment = moment_of(scene, view.framing, shot.time, cache)
        values = {**run(upload, self.gpu, uniforms, part("textures")), **view.uniforms, **moment.uniforms}
        zeros = zeros_among(values, shot) if self.gpu.is_software else ()
        state = RenderState(self.gpu, cache, scene, view, moment, values, slot != _STILL, zeros)
        return state.plus(palette_uniforms(state)) if scene.settings.look.traits.has_palette else state

    def end_frame(self, state: RenderState) -> None:
        state.cache.sweep()
        self.gpu.collect()

    def draw(
        self, project: Project, shot: Shot, world: World, slot: Hashable = None, region: Region | None = None
    ) -> Target:
        """The picture stays on the GPU until the next one in the same slot."""
        state = self.state(project, shot, world, slot, region)
        picture = apply_look(state, draw_scene(state))
        self.end_frame(state)
        self.pictures_drawn += 1
        return picture

    def image(self, project: Project, shot: Shot, world: World | None = None) -> Image.Image:
        """A picture of any size. Without a world, it builds the project's own."""
        if isinstance(shot, FigureShot):
            return draw_figure(self.gpu, self.caches[_STILL], shot)
        world = world or self.builder.build(Blueprint.of(project))
        width, height = shot.size
        image = Image.new("RGB", shot.size)
        for x, y in product(range(0, width, TILE), range(0, height, TILE)):
            region = Region((x, y), (min(TILE, width - x), min(TILE, height - y)))
            tile = self.draw(project, shot, world, _STILL, region).pixels()
            image.paste(Image.fromarray(tile), (x, height - y - len(tile)))
        return image

    def wind_map(self, project: Project, shot: Shot, world: World, slot: Hashable) -> Array:
        """The wind over 80 m round the target, from above."""
        state, place = (
            self.state(project, shot, world, slot),
            {"map_size": shot.size, "map_middle": project.camera.target[::2]},
        )
        pixels = state.fill("wind map", shot.size, "grass/wind_map.frag", place).pixels()
        self.end_frame(state)
        return pixels

    def object_at(self, project: Project, shot: Shot, world: World, pixel: Pair) -> int:
        """The id of what is seen at a pixel, counted from the upper left."""
        state = self.state(project, shot, world, _STILL, Region((pixel[0], shot.size[1] - 1 - pixel[1]), (1, 1)))
        gbuffer, framing = draw_scene(state), state.view.framing
        x, y = (shift // framing.scale for shift in framing.pixel_shift)
        return int(np.frombuffer(gbuffer.depth.read(), np.float32).reshape(-1, gbuffer.size[0], 2)[y, x, 1])

    def forget(self, slot: Hashable = _STILL) -> None:
        """Frees what was kept for a slot."""
        self.caches.pop(slot, None)
        self.gpu.collect()

    def release(self) -> None:
        self.caches.clear()
        self.gpu.release()
