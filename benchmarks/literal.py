"""The literal ways to draw the same pictures, as baselines."""

from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import moderngl
import numpy as np

from tonewright.render.camera import Framing
from tonewright.render.looks import kinds
from tonewright.render.passes.grass import draw_grass
from tonewright.render.passes.order import SCENE_PASSES
from tonewright.render.passes.shadow import draw_shadows
from tonewright.render.passes.terrain import draw_ground, draw_ground_afresh
from tonewright.render.program import Program
from tonewright.shaders.assembly import assembled, assembled_source
from tonewright.world.colour.palette import CANDIDATES, LOOKUP_SIZE

_EVERYTHING = np.array([(0.0, 0, 0, 1)] * 4)
_NO_SHORT_LISTS = np.zeros((*[LOOKUP_SIZE] * 3, CANDIDATES), np.uint8)


@contextmanager
def searching_and_not_culling():
    """Draw in a slot of its own, so that nothing made here is reused outside."""
    with (
        mock.patch.object(Framing, "planes", lambda *_: _EVERYTHING),
        mock.patch.object(kinds, "candidate_lookup", lambda *_: _NO_SHORT_LISTS),
    ):
        yield


def redraw_shadows(job) -> None:
    if "shadow_map" in job.values:
        job.gpu.target("shadow map", job.values["shadow_map"].size).holds = None
    draw_shadows.__wrapped__(job)


def draw_every_blade(job) -> None:
    """Each is an instance of four segments, worked out at every vertex with a loop over 12 movers."""
    gpu, field = job.gpu, job.world.blades
    if field is None:
        return
    if "blade_atlas" not in job.values:
        draw_grass(job)  # for its textures

    def compiled() -> Program:
        source = Path(__file__).with_name("literal_blade.vert").read_text()
        return Program(gpu.context, assembled_source(source), assembled("grass/blade.frag"))

    program = gpu.kept("literal blade", None, compiled)
    roots = gpu.kept("literal roots", field, lambda: gpu.context.buffer(field.roots.tobytes()))
    cards = gpu.kept("literal cards", field, lambda: gpu.context.vertex_array(program.gl, [(roots, "2f/i", "ground")]))
    gpu.begin_geometry(job.buffer, program, job.values | {"movers": [(999.0, 0, 1, 0)] * 12})
    cards.render(moderngl.TRIANGLE_STRIP, 10, instances=field.count)


_LITERAL = {draw_shadows: redraw_shadows, draw_grass: draw_every_blade, draw_ground: draw_ground_afresh}
LITERAL_PASSES = [_LITERAL.get(each, each) for each in SCENE_PASSES]
