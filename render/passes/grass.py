"""Draws the blades in view, nearest first, with fewer segments the smaller they are."""

from functools import partial

import moderngl
import numpy as np

from tonewright.render.gpu import Gpu
from tonewright.render.job import Job, steady
from tonewright.render.passes.wakes import draw_wakes
from tonewright.render.program import Program, plain
from tonewright.shaders.constants import STATES_ACROSS
from tonewright.world.arrays import Floats, Ints, grown
from tonewright.world.brushes.brush import modulated
from tonewright.world.land.grid import CELL, Land
from tonewright.world.life.blade_art import blade_atlas
from tonewright.world.life.blades import BLADES_ACROSS, BladeField

_SLICE = STATES_ACROSS * 256  # blades worked out at once
_STATE = ((4, "f4"), (4, "f2"), (4, "f2"))
_VERTEX_STRIDE = 16
_SEGMENTS = (4, 2, 1)
_TALLER_THAN = (26, 13)  # texels, for each but the last; below them a straight card misses the curve by under one


class _Cards:
    """Indices for a slice of cards. There are no vertices: the shader fetches each blade by `gl_VertexID`."""

    def __init__(self, gpu: Gpu, program: Program, segments: int) -> None:
        quads = (2 * np.arange(segments)[:, None] + (0, 1, 2, 1, 3, 2)).ravel()
        self._indices = gpu.context.buffer((np.arange(_SLICE)[:, None] * _VERTEX_STRIDE + quads).astype("u4").tobytes())
        self._array, self._each = gpu.context.vertex_array(program.gl, [], self._indices), len(quads)

    def draw(self, first: int, end: int) -> None:
        self._array.render(moderngl.TRIANGLES, (end - first) * self._each, first=first * self._each)

    def release(self) -> None:
        self._array.release()
        self._indices.release()


def batch_boxes(field: BladeField, land: Land) -> tuple[Ints, Floats]:
    """The batches that touch the land, and a box for each, with the heights of the land near it."""
    reach = int(np.ceil(np.percentile(np.ptp(field.bounds, axis=1), 95) / 2 / CELL)) + 1
    column, row = np.clip(np.rint(field.bounds.mean(1) / CELL) - land.first, 0, len(land.levels) - 1).astype(int).T
    heights = [sign * grown(sign * land.levels, min(reach, 8))[row, column] * land.step for sign in (-1, 1)]
    boxes = np.insert(field.bounds, 1, np.stack(heights, 1), axis=2)
    boxes[np.ptp(field.bounds, axis=1).max(1) > 2 * (min(reach, 8) - 1) * CELL, :, 1] = 0, land.levels.max() * land.step
    on_land = np.flatnonzero((field.bounds[:, 1] > land.low).all(1) & (field.bounds[:, 0] < land.high).all(1))
    return on_land, boxes[on_land]


def sorted_batches(batches: Ints, boxes: Floats, forward: tuple[float, ...]) -> tuple[Floats, Floats, Floats]:
    """Nearest first: their numbers, depths, and boxes as six rows of middles and half sizes. A pan keeps the order."""
    middles, halves = (boxes[:, 1] + boxes[:, 0]) / 2, (boxes[:, 1] - boxes[:, 0]) / 2
    order = np.argsort(depths := middles @ forward, kind="stable")
    return batches[order].astype(np.float32), depths[order], np.hstack([middles, halves])[order].T.copy()


class _Order:
    """The batches in view, and the number of blades up to the end of each level of detail."""

    def __init__(self, job: Job, field: BladeField, tallest: float) -> None:
        framing, project, run = job.framing, job.project, job.cache.run
        batches, depths, boxes = run(sorted_batches, *run(batch_boxes, field, job.world.land), plain(framing.axes[2]))
        clear = np.searchsorted(depths, job.values["fog_depths"][1] + 3) if project.sky.fog >= 1 else len(depths)
        planes, reach = framing.planes().astype(np.float32), 1.3 * tallest + project.grass.width
        inside = np.hstack([planes[:, :3], np.abs(planes[:, :3])]) @ boxes[:, :clear] + planes[:, 3:]
        seen = np.flatnonzero(inside.min(0) >= -reach)
        spread = 1 + framing.convergence * (depths[seen] - framing.centre[2])
        texels = tallest * framing.texels_per_metre / np.maximum(spread, 1e-3)
        self.ends = [int(np.count_nonzero(texels > least)) * field.batch for least in (*_TALLER_THAN, -1)]
        rows = np.zeros((len(seen) // BLADES_ACROSS + 2, BLADES_ACROSS, 1), np.float32)
        rows.ravel()[: len(seen)] = batches[seen]
        self.texture = job.gpu.new_texture(rows)

    def release(self) -> None:
        self.texture.release()


@steady
def _order(job: Job, field: BladeField) -> _Order:
    project = job.project
    tallest = modulated(project, "grass.height", 1) if project.paint.weight_of("grass.height") else project.grass.height
    inputs = (job.world, project.camera, job.framing.planes().tobytes(), project.grass, project.sky, tallest)
    return job.gpu.kept("blade order", inputs, lambda: _Order(job, field, tallest))


def draw_grass(job: Job) -> None:
    gpu, field = job.gpu, job.world.blades
    if field is None or job.framing.from_above:
        return
    draw_wakes(job)
    order, state = _order(job, field), gpu.target("blade state", (STATES_ACROSS, _SLICE // STATES_ACROSS), _STATE)
    job.values |= dict(zip(("blade_root", "blade_pose", "blade_paint"), state.textures, strict=True)) | {
        "blade_roots": gpu.kept("blade roots", field, lambda: gpu.new_texture(field.roots)),
        "blade_atlas": gpu.table("blade atlas", blade_atlas()),
        "batch_order": order.texture,
        "batch_shift": field.batch.bit_length() - 1,
        "segments": 1,
    }
    program = gpu.program("grass/blade.vert", "grass/blade.frag")
    for first in range(0, order.ends[-1], _SLICE):
        ends = [min(max(end - first, 0), _SLICE) for end in order.ends]
        state.framebuffer.viewport = (0, 0, STATES_ACROSS, -(-ends[-1] // STATES_ACROSS))
        gpu.fill(state, "grass/blade_state.frag", job.values | {"first_blade": first})
        gpu.begin_geometry(job.buffer, program, job.values)
        for segments, start, end in zip(_SEGMENTS, [0, *ends], ends, strict=False):
            if end > start:
                program.update({"segments": segments})
                gpu.kept(("cards", segments), None, partial(_Cards, gpu, program, segments), shared=True).draw(
                    start, end
                )
