"""Draws a figure's frames finely, and reduces each to one surface a texel.

Every frame is drawn at the same place in the same target, so a part that has not moved gives the very same texels.
"""

from dataclasses import dataclass, field

import moderngl
import numpy as np
from PIL import Image

from tonewright.render.camera import Pair, Shot
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Buffer, Mesh
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import RGBA8, Sampler, Target, uploaded
from tonewright.render.layers.texels import Table
from tonewright.render.passes.models import ModelUpload
from tonewright.shaders.assembly import with_switches
from tonewright.shaders.constants import FIGURE_SAMPLES
from tonewright.world.animation.rig import rig_of
from tonewright.world.arrays import Array, Floats
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.scene.styles import Style, Styles

PLANES = 5  # shaders/figures/reduce.frag says what is in each
_FINE = ((4, "f4"), RGBA8, RGBA8, RGBA8)


@dataclass(frozen=True, eq=False)
class Studio:
    """What all a sheet's frames share. Places are in texels from the pivot: right, up, and toward the eye."""

    size: Pair
    pivot: Pair  # from the lower left
    reach: float
    models: tuple[Model, ...]
    paints: tuple[tuple[Style, float], ...]  # for each model, its style and its one ramp
    styles: Styles
    sun_axes: Floats | None  # the last points at the sun
    flattening: Floats | None  # [3, 4]: lays the figure on the ground, for its shadow

    def projection(self, placing: Floats | None = None) -> Floats:
        (width, height), (x, y), matrix = self.size, self.pivot, np.eye(4)
        matrix[:3] = np.eye(4)[:3] if placing is None else placing
        clip = np.diag([2 / width, 2 / height, -1 / (2 * self.reach), 1])
        clip[:2, 3] = 2 * x / width - 1, 2 * y / height - 1
        return np.asarray(clip @ matrix)


@dataclass(frozen=True, eq=False, kw_only=True)
class FigureShot(Shot):
    """Its picture is data: the frames from the bottom up, for each of the planes in turn."""

    studio: Studio
    tables: tuple[Floats, ...] = field(
        repr=False
    )  # for each model: a `Troupe`'s row for each frame, then one to light each


class _Upload:
    def __init__(self, gpu: Gpu, model: Model) -> None:
        self.model, self.still, self.rig = model, gpu.shared(ModelUpload, model), rig_of(model)
        self.mesh = Mesh(Buffer(gpu.context, self.rig.vertices), self.still.indices)
        self.uniforms: Values = {
            "model_textures": self.still.textures,
            "figure_morphs": uploaded(gpu.context, Table(self.rig.morphs)),
            "figure_bone_count": len(self.rig.nodes),
        }

    def draw(self, gpu: Gpu, target: Target, values: Values, is_shadow: bool) -> None:
        switches = {"IS_PLAIN": self.still.is_plain, "IS_SHADOW": is_shadow}
        program = gpu.program(
            with_switches("figures/figure.vert", HAS_MORPHS=len(self.rig.rest_weights), **switches),
            with_switches("figures/figure.frag", **switches),
        )
        gpu.begin_geometry(target, program, {**values, **self.uniforms})
        if is_shadow:
            self.mesh.draw(program, 0, 3 * self.model.casting)
            return
        self.mesh.draw(program, 0, 3 * self.model.two_sided)
        gpu.context.enable(moderngl.CULL_FACE)
        self.mesh.draw(program, 3 * self.model.two_sided)


def _texture(gpu: Gpu, array: Array) -> Sampler:
    return uploaded(gpu.context, Table(array))


def _uniform(matrix: Floats) -> tuple[float, ...]:
    return tuple(matrix.T.ravel().tolist())


def draw_figure(gpu: Gpu, cache: Cache, shot: FigureShot) -> Image.Image:
    studio, count, run, context = shot.studio, len(shot.tables[0]) // 2, cache.run, gpu.context
    (width, height), to_sun = studio.size, np.eye(4)
    fine = run(Target, context, (width * FIGURE_SAMPLES, height * FIGURE_SAMPLES), _FINE, True, slot="figure")
    frames = run(Target, context, (width, height * count), (RGBA8,) * PLANES, slot="frames")
    sun = run(Target, context, (min(int(4 * studio.reach) + 1, 2048),) * 2, (), True, slot="figure's sun")
    ground = run(Target, context, studio.size, (), True, slot="figure's ground")
    views = [(fine, _uniform(studio.projection()))]
    if studio.sun_axes is not None:
        to_sun[:3, :3] = studio.sun_axes * [[1], [1], [-1]] / studio.reach
        views.insert(0, (sun, _uniform(to_sun)))
    if studio.flattening is not None:
        views.append((ground, _uniform(studio.projection(studio.flattening))))
    shared = {
        "figure_lookup": run(_texture, gpu, studio.styles.lookup, slot="lookup"),
        "figure_styles": run(_texture, gpu, studio.styles.table, slot="styles"),
        "figure_shadow_map": sun.depth,
        "figure_sun_matrix": _uniform(to_sun),
        "figure_sun_direction": (0, 0, 1) if studio.sun_axes is None else tuple(studio.sun_axes[2].tolist()),
        "figure_reach": studio.reach,
        "ground_shadow": ground.depth,
        **dict(zip(("fine_surface", "fine_light", "fine_albedo", "fine_emission"), fine.textures, strict=True)),
    }
    pieces = [
        (
            run(_Upload, gpu, model, slot=model),
            shared | {"figure_poses": _texture(gpu, table), "style": style[:2], "own_ramp": ramp, "piece": number},
        )
        for number, (model, (style, ramp), table) in enumerate(
            zip(studio.models, studio.paints, shot.tables, strict=True)
        )
    ]
    for target in (sun, ground):
        target.framebuffer.clear()
    for index in range(count):
        for target, projection in views:
            target.framebuffer.clear()
            for upload, values in pieces:
                upload.draw(gpu, target, values | {"pose": index, "projection": projection}, target is not fine)
        frames.framebuffer.viewport = (0, index * height, width, height)
        gpu.fill_framebuffer(frames.framebuffer, "figures/reduce.frag", shared | {"frame_bottom": index * height})
    data = b"".join(texture.read() for texture in frames.textures)
    cache.sweep()
    gpu.collect()
    return Image.frombytes("RGBA", (width, height * count * PLANES), data)
