"""The literal ways to draw the same pictures, as baselines."""

from pathlib import Path
from unittest import mock

import moderngl
import numpy as np

from tonewright.render.camera import Frustum
from tonewright.render.gl.program import Program
from tonewright.render.layers.texels import Table
from tonewright.render.looks import applying
from tonewright.render.passes import order, shadow
from tonewright.render.passes.grass import draw_grass, grass_uniforms
from tonewright.render.passes.models import draw_models, draw_models_afresh
from tonewright.render.passes.order import SURFACE_PASSES, draw_scene
from tonewright.render.passes.terrain import draw_ground, draw_ground_afresh
from tonewright.shaders.assembly import assembled, assembled_source
from tonewright.world.colour.palette import CANDIDATES, LOOKUP_SIZE

_EVERYTHING = np.array([(0, 0, 0, 1)] * 4, np.float32)
_NO_SHORT_LISTS = Table(np.zeros((*[LOOKUP_SIZE] * 3, CANDIDATES), np.uint8), kind="3d")


def _blade_program(context: moderngl.Context) -> Program:
    source = Path(__file__).with_name("literal_blade.vert").read_text()
    return Program(context, assembled_source(source), assembled("grass/blade.frag"))


def _blade_instances(program: Program, roots: np.ndarray) -> moderngl.VertexArray:
    context = program.gl.ctx
    return context.vertex_array(program.gl, [(context.buffer(roots.tobytes()), "2f/i", "ground")])


def draw_every_blade(state, target) -> None:
    """Each is an instance of four segments, worked out at every vertex with a loop over 12 movers."""
    gpu, field = state.gpu, state.scene.world.blades
    if field is None:
        return
    program = gpu.cache.run(_blade_program, gpu.context)
    values = {**grass_uniforms(state, field, state.view.grass), "movers": [(999.0, 0, 1, 0)] * 12}
    gpu.begin_geometry(target, program, values)
    gpu.cache.run(_blade_instances, program, field.roots).render(moderngl.TRIANGLE_STRIP, 10, instances=field.count)


_LITERAL = {draw_grass: draw_every_blade, draw_ground: draw_ground_afresh, draw_models: draw_models_afresh}
_PASSES = [_LITERAL.get(each, each) for each in SURFACE_PASSES]


def _no_short_lists(state) -> dict:
    colouring, no_lists = state.scene.colouring, state.sampler("no short lists", _NO_SHORT_LISTS)
    unlit = colouring.without_lamplight().palette
    return {
        "palette": state.table("palette", unlit),
        "lamplit_palette": state.table("lamplit palette", colouring.palette),
        "palette_candidates": no_lists,
        "lamplit_candidates": no_lists,
    }


def _always_redrawn(state) -> dict:
    """With a cache in which the map is never found."""
    run = state.cache.run

    def afresh(stage, *inputs, **options):
        return stage(*inputs) if stage is shadow._ShadowMap else run(stage, *inputs, **options)

    with mock.patch.object(state.cache, "run", afresh):
        return shadow.draw_shadows(state)


def draw_literally(renderer, project, shot, world):
    """With nothing culled, the shadow map redrawn, and the whole palette searched for each texel."""
    with (
        mock.patch.object(Frustum, "planes", _EVERYTHING),
        mock.patch("tonewright.render.renderer.palette_uniforms", _no_short_lists),
        mock.patch.object(order, "draw_shadows", _always_redrawn),
    ):
        state = renderer.state(project, shot, world, "literal")
        picture = applying.apply_look(state, draw_scene(state, _PASSES))
    renderer.end_frame(state)
    return picture
