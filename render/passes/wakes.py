"""Maps round the camera of where grass is pushed aside, and where it is cut. Blades read them in one step each,
however many movers there are."""

import moderngl
import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import GLADE
from tonewright.render.gpu import Target
from tonewright.render.job import Job, steady
from tonewright.world.arrays import Floats
from tonewright.world.scene.models import prop_extent

_STRIDE = 32
_SIDE, _FINEST = 640, 0.25  # texels, and metres to one
_STAMPS_ACROSS = 256
_AGES = np.linspace(0, 1, 4)  # moments along a wake
_GLADE_CUT = 0.6
_FRINGE = 1.5


@steady
def _placing(job: Job) -> tuple[float, ...]:
    """It moves by whole texels, so that a pan changes no blade."""
    seen, radius = job.corners_in_view(0, job.world.bounds[1, 1])[:, ::2], job.project.grass.radius
    span = min(np.ptp(seen, axis=0).max().round(2), 2 * radius)
    texel = _FINEST * 2 ** np.ceil(np.log2(max(span / (_SIDE - _STRIDE) / _FINEST, 1)))
    middle = np.clip((seen.min(0) + seen.max(0)) / 2, span / 2 - radius, radius - span / 2)
    corner = np.rint(middle / texel / _STRIDE) * _STRIDE - _SIDE / 2
    return (*[1 / (texel * _SIDE)] * 2, *(-corner / _SIDE).tolist())


def _stamp(job: Job, target: Target, fragment: str, stamps: Floats) -> None:
    gpu = job.gpu
    target.framebuffer.clear()
    if not len(stamps):
        return
    rows = np.zeros((-(-len(stamps) // _STAMPS_ACROSS), 2 * _STAMPS_ACROSS, 4), np.float32)
    rows.reshape(-1, 8)[: len(stamps)] = stamps
    texture = gpu.kept(("stamps", fragment), len(rows), lambda: gpu.new_texture(rows))
    texture.write(rows.data)
    program = gpu.program("grass/stamp.vert", fragment)
    target.framebuffer.use()
    program.bind(job.values | {"stamps": texture})
    gpu.context.enable_only(moderngl.BLEND)
    gpu.context.blend_equation = (moderngl.MAX, moderngl.MAX)
    gpu.bare_vertices(program).render(vertices=6 * len(stamps))
    gpu.context.blend_equation = (moderngl.FUNC_ADD, moderngl.FUNC_ADD)


def _glade_stamps(project: Project) -> Floats:
    cutting = [
        (t.x, t.z, prop_extent(project, t)[0] * _FRINGE, t.kind == GLADE)
        for t in project.shown_things
        if not t.is_sprite
    ]
    x, z, radius, is_glade = np.array(cutting, float).reshape(-1, 4).T
    return np.stack([x, z, x, z, radius, np.where(is_glade, _GLADE_CUT, 1), x, x], 1)


def _wake_stamps(job: Job) -> Floats:
    if job.routes is None:
        return np.empty((0, 8))
    trail = job.routes.at(job.clock, job.clock.stepped(job.project.creatures.rate) - _AGES * job.project.grass.wake)
    stamps = np.zeros((len(_AGES) - 1, trail.shape[1], 8))
    stamps[..., :2], stamps[..., 2:4] = trail[:-1], trail[1:]
    stamps[..., 4] = 0.55 + 0.6 * job.sprite_sizes[job.routes.sprites, 0] * job.routes.sizes
    stamps[..., 5], stamps[..., 6] = 1 - _AGES[:-1, None] ** 2, 1 - _AGES[1:, None] ** 2
    return stamps.reshape(-1, 8)


def draw_wakes(job: Job) -> None:
    placing = job.values["wake_placing"] = _placing(job)
    wakes, glades = (job.gpu.target(name, (_SIDE, _SIDE), smooth=True) for name in ("wakes", "glades"))
    _stamp(job, wakes, "grass/wake.frag", _wake_stamps(job))
    if glades.holds != (inputs := (placing, job.project.shown_things, job.project.models)):
        _stamp(job, glades, "grass/glade.frag", _glade_stamps(job.project))
        glades.holds = inputs
    job.values |= {"wakes": wakes.texture, "glades": glades.texture}
