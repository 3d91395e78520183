"""Clears the frame, and draws ground, water and sky into it."""

import numpy as np

from tonewright.render.frame import ATTACHMENTS, Frame
from tonewright.render.gpu import Gpu
from tonewright.render.job import Job
from tonewright.shaders.constants import SKY_DEPTH
from tonewright.world.chunks import Chunk
from tonewright.world.fields import FIELD_LAYERS
from tonewright.world.land import Land

_WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over


def clear_frame(job: Job) -> None:
    gpu = job.gpu
    job.buffer = gpu.target("frame", job.framing.buffer_size, ATTACHMENTS, depth=True)
    job.buffer.framebuffer.clear()
    colour, surface, depth, strengths = job.buffer.textures
    gpu.kept("frame depth", job.buffer, lambda: gpu.context.framebuffer([depth])).clear(SKY_DEPTH)
    x, y = job.framing.grid_origin.tolist()
    job.frame = Frame(colour, surface, depth, strengths, (x, y))


class _Fields:
    """The land's fields as one texture, written a chunk at a time as they change."""

    def __init__(self, gpu: Gpu, land: Land) -> None:
        self._first, self._held = land.first, set[Chunk]()
        self.texture = gpu.new_layers(np.zeros((FIELD_LAYERS, *land.levels.shape, 4), np.float16))

    def hold(self, chunks: tuple[Chunk, ...]) -> None:
        for chunk in set(chunks) - self._held:
            layers, rows, columns, _ = chunk.fields.shape
            left, top = np.subtract(chunk.first, self._first).tolist()
            self.texture.write(chunk.fields.tobytes(), (left, top, 0, columns, rows, layers))
        self._held = set(chunks)

    def release(self) -> None:
        self.texture.release()


def upload_land(job: Job) -> None:
    land = job.world.land
    fields = job.gpu.kept("fields", land.box, lambda: _Fields(job.gpu, land))
    fields.hold(job.world.chunks)
    job.values |= {
        "land_fields": fields.texture,
        "land_first": land.first,
        "land_is_smooth": land.is_smooth,
        "terrain_step": land.step,
    }


def draw_ground(job: Job) -> None:
    meshes = [job.scenery.piece(chunk).ground for chunk in job.chunks_in_view()]
    job.draw("terrain.vert", "ground.frag", meshes, depth_bias=0)


def draw_water(job: Job) -> None:
    meshes = [job.scenery.piece(chunk).water for chunk in job.chunks_in_view() if len(chunk.water)]
    seconds = job.clock.stepped(job.project.water.rate)
    job.draw("terrain.vert", "water.frag", meshes, depth_bias=_WATER_BIAS, water_seconds=seconds)


def draw_sky(job: Job) -> None:
    if job.framing.is_perspective:
        program = job.gpu.program("farthest.vert", "sky.frag")
        job.gpu.begin_geometry(job.buffer, program, job.values)
        job.gpu.bare_vertices(program).render(vertices=3)
