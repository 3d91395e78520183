"""Draws the blades in view, nearest first, with fewer segments the smaller they are."""

import moderngl
import numpy as np

from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Target
from tonewright.render.layers.view import GrassView
from tonewright.render.layers.visibility import BLADE_SEGMENTS
from tonewright.render.passes.grass_maps import draw_grass_maps
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.shaders.constants import STATES_ACROSS
from tonewright.world.life.blade_art import blade_atlas
from tonewright.world.life.blades import BladeField

_SLICE = STATES_ACROSS * 256  # blades worked out at once
_STATE_TEXTURES, _STATE_FORMATS = ("blade_root", "blade_pose", "blade_paint"), ((4, "f4"), (4, "f2"), (4, "f2"))
_VERTEX_STRIDE = 16
_MARK_FORMATS = ((2, "f4"),)
_TEXELS_TO_A_BLADE = 40  # where blades are thicker than that, software GL gains by shading them afterwards


def _indices(context: moderngl.Context, segments: int) -> moderngl.Buffer:
    quads = (2 * np.arange(segments)[:, None] + (0, 1, 2, 1, 3, 2)).ravel()
    return context.buffer((np.arange(_SLICE)[:, None] * _VERTEX_STRIDE + quads).astype("u4").tobytes())


class _Cards:
    """A slice of cards. There are no vertices: the shader fetches each blade by `gl_VertexID`."""

    def __init__(self, gpu: Gpu, program: Program, segments: int) -> None:
        indices = gpu.cache.run(_indices, gpu.context, segments, slot=segments)
        self._array, self._each = gpu.context.vertex_array(program.gl, [], indices), 6 * segments

    def draw(self, first: int, end: int) -> None:
        self._array.render(moderngl.TRIANGLES, (end - first) * self._each, first=first * self._each)


def grass_uniforms(state: RenderState, field: BladeField, grass: GrassView) -> Values:
    return {
        **state.uniforms,
        **draw_grass_maps(state, grass.map_placing),
        "blade_roots": state.table("blade roots", field.roots),
        "blade_atlas": state.table("blade atlas", blade_atlas()),
        "batch_order": state.table("batch order", grass.order.batches),
        "batch_shift": field.batch.bit_length() - 1,
    }


def blade_states(state: RenderState) -> Target:
    """A texel for each blade of a slice: its root and height, its pose, and its colour."""
    return state.target("blade state", (STATES_ACROSS, _SLICE // STATES_ACROSS), _STATE_FORMATS)


def _draw_cards(gpu: Gpu, target: Target, program: Program, values: Values, ends: list[int]) -> None:
    gpu.begin_geometry(target, program, values)
    for segments, start, end in zip(BLADE_SEGMENTS, [0, *ends], ends, strict=False):
        if end > start:
            program.update("segments", segments)
            gpu.cache.run(_Cards, gpu, program, segments, slot=(program, segments)).draw(start, end)


def _mark_and_shade(state: RenderState, target: Target, values: Values, ends: list[int], furrows: object) -> None:
    gpu, run = state.gpu, state.cache.run
    marks = run(Target, gpu.context, target.size, _MARK_FORMATS, target, slot="blade marks")
    marks.framebuffer.depth_mask = False
    marks.framebuffer.clear()
    marks.framebuffer.depth_mask = True
    marking = state.program(with_switches("grass/blade.vert", IS_MARKING=True), "grass/blade_mark.frag")
    _draw_cards(gpu, marks, marking, values, ends)
    shading = state.shader("grass/blade_marked.frag", FURROWS=furrows)
    gpu.fill_framebuffer(target.framebuffer, shading, {**values, "blade_marks": marks.texture})


def draw_grass(state: RenderState, target: Target) -> None:
    gpu, field, grass = state.gpu, state.scene.world.blades, state.view.grass
    if field is None or grass is None:
        return
    blades = blade_states(state)
    values = {**grass_uniforms(state, field, grass), **dict(zip(_STATE_TEXTURES, blades.textures, strict=True))}
    furrows = state.scene.settings.grass.furrow and state.moment.wakes is not None
    for first in range(0, grass.order.ends[-1], _SLICE):
        ends = [min(max(end - first, 0), _SLICE) for end in grass.order.ends]
        blades.framebuffer.viewport = (0, 0, STATES_ACROSS, -(-ends[-1] // STATES_ACROSS))
        values |= {"first_blade": first, "segments": 1}
        gpu.fill(blades, state.shader("grass/blade_state.frag"), values)
        if gpu.is_software and ends[-1] * _TEXELS_TO_A_BLADE > target.size[0] * target.size[1]:
            _mark_and_shade(state, target, values, ends, furrows)
        else:
            program = state.program("grass/blade.vert", with_switches("grass/blade.frag", FURROWS=furrows))
            _draw_cards(gpu, target, program, values, ends)
        gpu.flush()
