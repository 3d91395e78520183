"""Clears the frame, and draws ground and water into it."""

from collections.abc import Callable

from tonewright.render.frame import ATTACHMENTS, Frame
from tonewright.render.job import Job
from tonewright.render.scenery import Mesh, Piece
from tonewright.shaders.constants import SKY_DEPTH

_WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over


def clear_frame(job: Job) -> None:
    gpu = job.gpu
    job.buffer = gpu.target("frame", job.framing.buffer_size, ATTACHMENTS, depth=True)
    job.buffer.framebuffer.clear()
    colour, surface, depth, strengths = job.buffer.textures
    gpu.kept("frame depth", job.buffer, lambda: gpu.context.framebuffer([depth])).clear(SKY_DEPTH)
    x, y = job.framing.grid_origin.tolist()
    job.frame = Frame(colour, surface, depth, strengths, (x, y))


def _draw_surfaces(job: Job, fragment: str, bias: float, mesh_of: Callable[[Piece], Mesh]) -> None:
    program = job.gpu.program("terrain.vert", fragment)
    for index, piece in enumerate(map(job.scenery.piece, job.chunks_in_view())):
        if index == 0:
            job.gpu.begin_geometry(job.buffer, program, job.values | piece.values | {"depth_bias": bias})
        program.update(piece.values)
        mesh_of(piece).draw(program)


def draw_ground(job: Job) -> None:
    _draw_surfaces(job, "ground.frag", 0, lambda piece: piece.ground)


def draw_water(job: Job) -> None:
    _draw_surfaces(job, "water.frag", _WATER_BIAS, lambda piece: piece.water)
