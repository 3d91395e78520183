"""Clears the frame, and draws ground, water and sky into it."""

from collections.abc import Callable
from itertools import product

import numpy as np

from tonewright.render.chart import horizon_stretch
from tonewright.render.frame import ATTACHMENTS, Frame
from tonewright.render.job import Job
from tonewright.render.land_maps import MaterialTextures
from tonewright.render.scenery import Mesh, Piece
from tonewright.shaders.constants import SKY_DEPTH

WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over


def clear_frame(job: Job) -> None:
    gpu = job.gpu
    job.buffer = gpu.target("frame", job.framing.buffer_size, ATTACHMENTS, depth=True)
    job.buffer.framebuffer.clear()
    colour, surface, depth, strengths = job.buffer.textures
    gpu.kept("frame depth", job.buffer, lambda: gpu.context.framebuffer([depth])).clear(SKY_DEPTH)
    x, y = job.framing.grid_origin.tolist()
    job.frame = Frame(colour, surface, depth, strengths, (x, y))


def upload_land(job: Job) -> None:
    gpu, land, maps = job.gpu, job.world.land, job.scenery.maps(job.world)
    textures = gpu.kept("materials", None, lambda: MaterialTextures(gpu), shared=True)
    needs_rock, needs_snow = job.framing.from_above, any(theme.snow for theme in job.project.themes_shown)
    textures.hold(
        {*job.world.ground.materials, *["rock"] * needs_rock, *["snow"] * needs_snow}, job.project.ground.textures
    )
    job.values |= {
        "land_fields": maps.fields,
        "horizon_stretch": horizon_stretch(job.project),
        "land_first": land.first,
        "land_is_smooth": land.is_smooth,
        "terrain_step": land.step,
        "ground_coverage": maps.coverage,
        "material_textures": textures.texture,
    }


def mirrorings(job: Job) -> list[tuple[float, ...]]:
    """The land itself, and for a horizon its reflections in its own edges, which meet it with no step."""
    land, has_horizon = job.world.land, job.project.ground.edge == "horizon"
    stretch = horizon_stretch(job.project)
    axes = [
        [(1.0, 0.0), (-stretch, (1 + stretch) * low), (-stretch, (1 + stretch) * high)][: 3 if has_horizon else 1]
        for low, high in zip(land.low, land.high, strict=True)
    ]
    return [(flip_x, flip_z, float(x), float(z)) for (flip_x, x), (flip_z, z) in product(*axes)]


def _draw_surfaces(job: Job, fragment: str, mesh_of: Callable[[Piece], Mesh], **values: object) -> None:
    for mirroring in mirrorings(job):
        boxes = job.world.chunk_bounds.copy()
        boxes[..., ::2] = np.sort(boxes[..., ::2] * mirroring[:2] + mirroring[2:], axis=1)
        meshes = [mesh_of(job.scenery.piece(chunk)) for chunk in job.chunks_in_view(boxes=boxes)]
        job.draw("terrain.vert", fragment, meshes, mirroring=mirroring, **values)


def draw_ground(job: Job) -> None:
    _draw_surfaces(
        job,
        "ground_printed.frag" if job.project.look.kind == "print" else "ground.frag",
        lambda piece: piece.ground,
        depth_bias=0,
    )


def draw_water(job: Job) -> None:
    seconds = job.clock.stepped(job.project.water.rate)
    _draw_surfaces(job, "water.frag", lambda piece: piece.water, depth_bias=WATER_BIAS, water_seconds=seconds)


def draw_sky(job: Job) -> None:
    if job.framing.is_perspective:
        program = job.gpu.program("farthest.vert", "sky.frag")
        job.gpu.begin_geometry(job.buffer, program, job.values)
        job.gpu.bare_vertices(program).render(vertices=3)
