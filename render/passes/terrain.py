"""Clears the frame, and draws ground, water and sky into it."""

from collections.abc import Callable
from itertools import product
from operator import attrgetter
from typing import Any

import numpy as np

from tonewright.projects.links import Link
from tonewright.render.chart import horizon_stretch
from tonewright.render.frame import ATTACHMENTS, Frame
from tonewright.render.gpu import Target
from tonewright.render.job import Job, steady
from tonewright.render.land_maps import MaterialTextures
from tonewright.render.program import Values, plain
from tonewright.render.scenery import Mesh, Piece
from tonewright.world.arrays import Floats, Mask
from tonewright.world.land.chunks import Chunk

SURVEY_AFTER = 3  # frames of one view; a drag would waste any survey made sooner
_SURVEY_TEXTURES = ("survey_world", "survey_normal", "survey_place", "survey_tones")
_SPARSE_GRASS = 20_000  # blades
WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over


def clear_frame(job: Job) -> None:
    job.buffer = job.gpu.target("frame", job.framing.buffer_size, ATTACHMENTS, depth=True)
    job.buffer.framebuffer.clear()
    colour, surface, depth, strengths = job.buffer.textures
    job.frame = Frame(colour, surface, depth, strengths, job.values["grid_origin"])


@steady
def _describe_land(job: Job) -> dict[str, Link | None]:
    """Returns the materials in use, with the picture that each is linked to."""
    land, links = job.world.land, job.project.ground.textures
    job.values |= {
        "horizon_stretch": horizon_stretch(job.project),
        "land_first": land.first,
        "land_is_smooth": land.is_smooth,
        "terrain_step": land.step,
    }
    needs_rock, needs_snow = job.framing.from_above, any(theme.snow for theme in job.project.themes_shown)
    materials: set[Any] = {*job.world.ground.materials, *["rock"] * needs_rock, *["snow"] * needs_snow}
    return {material: links.get(material) for material in materials}


def upload_land(job: Job) -> None:
    """With every frame, since views share these textures."""
    gpu, maps = job.gpu, job.scenery.maps(job.world)
    textures = gpu.kept("materials", None, lambda: MaterialTextures(gpu), shared=True)
    textures.hold(_describe_land(job))
    job.values |= {"land_fields": maps.fields, "ground_coverage": maps.coverage, "material_textures": textures.texture}


def mirrorings(job: Job) -> list[tuple[float, ...]]:
    """The land itself, and for a horizon its reflections in its own edges, which meet it with no step."""
    land, has_horizon = job.world.land, job.project.ground.edge == "horizon"
    stretch = horizon_stretch(job.project)
    axes = [
        [(1.0, 0.0), (-stretch, (1 + stretch) * low), (-stretch, (1 + stretch) * high)][: 3 if has_horizon else 1]
        for low, high in zip(land.low, land.high, strict=True)
    ]
    return [(flip_x, flip_z, float(x), float(z)) for (flip_x, x), (flip_z, z) in product(*axes)]


def _nearest_first(job: Job, boxes: Floats, is_seen: Mask) -> list[Chunk]:
    """So that the depth test spares the most work."""
    seen = np.flatnonzero(is_seen)
    order = seen[np.argsort(boxes[seen, 0, ::2] @ job.framing.axes[2, ::2], kind="stable")]
    return [job.world.chunks[index] for index in order]


@steady
def _copies_in_view(job: Job) -> list[tuple[Values, list[Chunk]]]:
    copies = np.array(mirrorings(job))[:, None, None]
    boxes = np.repeat(job.world.chunk_bounds[None], len(copies), 0)
    boxes[..., ::2] = np.sort(boxes[..., ::2] * copies[..., :2] + copies[..., 2:], axis=2)
    return [
        ({"mirroring": plain(copy)}, _nearest_first(job, own, is_seen))
        for copy, own, is_seen in zip(copies, boxes, job.framing.sees(boxes, 0), strict=True)
        if is_seen.any()
    ]


def _draw_surfaces(job: Job, target: Target, fragment: str, mesh_of: Callable[[Piece], Mesh], bias: float = 0) -> None:
    program = None
    for placing, chunks in _copies_in_view(job):
        if meshes := [mesh for chunk in chunks if (mesh := mesh_of(job.scenery.piece(chunk))).count]:
            if program is None:
                program = job.gpu.program("terrain/terrain.vert", fragment)
                job.gpu.begin_geometry(target, program, {**job.values, **placing, "depth_bias": bias})
            program.update(placing)
            for mesh in meshes:
                mesh.draw(program)


def _for_look(job: Job, shader: str) -> str:
    return f"terrain/{shader}_printed.frag" if job.project.look.kind == "print" else f"terrain/{shader}.frag"


@steady
def _survey_ground(job: Job) -> None:
    survey = job.gpu.target("survey", job.framing.buffer_size, ((4, "f4"),) * 4, depth=True)
    survey.framebuffer.clear()
    _draw_surfaces(job, survey, _for_look(job, "store"), attrgetter("ground"))
    job.values.update(zip(_SURVEY_TEXTURES, survey.textures, strict=True))


def draw_ground_afresh(job: Job) -> None:
    _draw_surfaces(job, job.buffer, _for_look(job, "ground"), attrgetter("ground"))


def draw_ground(job: Job) -> None:
    """In a view that holds still, only clouds and lamps are worked out again. Dense grass hides too much to gain."""
    if job.frames_drawn < SURVEY_AFTER or job.project.grass.blades > _SPARSE_GRASS:
        draw_ground_afresh(job)
    else:
        _survey_ground(job)
        _cover_frame(job, "terrain/stored.frag")


def draw_water(job: Job) -> None:
    _draw_surfaces(job, job.buffer, "terrain/water.frag", attrgetter("water"), WATER_BIAS)


def _cover_frame(job: Job, fragment: str) -> None:
    program = job.gpu.program("common/farthest.vert", fragment)
    job.gpu.begin_geometry(job.buffer, program, job.values)
    job.gpu.bare_vertices(program).render(vertices=3)


def draw_sky(job: Job) -> None:
    if job.framing.is_perspective:
        _cover_frame(job, "sky/sky.frag")
