"""Draws imported models: all the copies of one in a single call."""

from dataclasses import dataclass

import moderngl
import numpy as np

from tonewright.render.camera import Frustum
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Buffer, Mesh
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Sampler, Target, uploaded
from tonewright.render.layers.casters import Casters
from tonewright.render.layers.texels import Table
from tonewright.render.layers.view import SNAP_SLACK
from tonewright.render.passes.stores import stored
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.arrays import Bytes, Ints
from tonewright.world.assets.indexing import distinct_rows
from tonewright.world.assets.model import Model
from tonewright.world.scene.models import COPY, ModelCopies

LEAST_STORED = 20_000  # triangles in view; fewer are quicker to draw again
_MOST_STORED_TEXELS = 1_000_000  # each takes 116 bytes
_STORED = tuple(f"sampled_{name}" for name in ("point", "normal", "face", "albedo", "emission", "root", "swatch"))


def _texture_array(gpu: Gpu, textures: Bytes) -> Sampler:
    return uploaded(gpu.context, Table(textures, kind="array"))


class ModelUpload:
    def __init__(self, gpu: Gpu, model: Model) -> None:
        self.model, self.textures = model, gpu.shared(_texture_array, model.textures)
        self.vertices = Buffer(gpu.context, model.vertices)
        self.indices = Buffer(gpu.context, model.triangles.astype(np.uint32).ravel())
        self.has_holes = bool(model.textures[..., 3].min() < 128)
        self.is_plain = not (self.has_holes or model.vertices["emission"][:, :3].any())


class _Silhouette:
    """For shadows. Vertices that differ only in normal or colour are joined, which leaves about a third of them."""

    def __init__(self, gpu: Gpu, model: Model) -> None:
        positions = model.vertices["position"]
        firsts, joined = distinct_rows(*positions.T)
        self.model, self.vertices = model, Buffer(gpu.context, positions[firsts].view([("position", "f4", 3)])[:, 0])
        self.indices = Buffer(gpu.context, joined[model.triangles].ravel())


@dataclass(frozen=True, eq=False)
class Batch:
    upload: ModelUpload
    source: ModelUpload | _Silhouette  # of the mesh's buffers
    mesh: Mesh
    copies: Buffer


def batches(gpu: Gpu, models: tuple[Model, ...], for_shadows: bool) -> list[Batch]:
    """One for each model, with room for its copies."""
    made = []
    for model in models:
        upload, copies = gpu.shared(ModelUpload, model), Buffer(gpu.context, np.empty(0, COPY))
        source = gpu.shared(_Silhouette, model) if for_shadows and not upload.has_holes else upload
        made.append(Batch(upload, source, Mesh(source.vertices, source.indices, copies), copies))
    return made


def filled(empty: list[Batch], models: ModelCopies, chosen: Ints) -> list[Batch]:
    """Those that have any of the chosen copies."""
    copies, ends = models.copies[chosen], np.bincount(models.owners[chosen], minlength=len(empty)).cumsum().tolist()
    for batch, start, end in zip(empty, [0, *ends], ends, strict=False):
        batch.copies.rewrite(copies[start:end])
    return [batch for batch in empty if batch.copies.count]


def _draw_batch(gpu: Gpu, program: Program, batch: Batch) -> None:
    one_sided_from = 3 * batch.upload.model.two_sided
    program.update("model_textures", batch.upload.textures)
    batch.mesh.draw(program, 0, one_sided_from)
    if one_sided_from < batch.mesh.count:
        gpu.context.enable(moderngl.CULL_FACE)
        batch.mesh.draw(program, one_sided_from)
        gpu.context.disable(moderngl.CULL_FACE)


def _program(state: RenderState, fragment: str, is_plain: bool) -> Program:
    """A shader that can discard loses the early depth test, so models with no holes and no glow get a lighter one."""
    is_steady = state.scene.styles.are_drawn and not state.view.framing.is_perspective
    return state.program(
        with_switches("models/instances.vert", IS_PLAIN=is_plain),
        with_switches(fragment, IS_PLAIN=is_plain, STEADY_DEPTH=is_steady),
    )


def _draw(state: RenderState, target: Target, fragment: str, seen: list[Batch], values: Values) -> None:
    for is_plain in (True, False):
        if chosen := [batch for batch in seen if batch.upload.is_plain == is_plain]:
            program = _program(state, fragment, is_plain)
            state.gpu.begin_geometry(target, program, {**values, "model_textures": chosen[0].upload.textures})
            for batch in chosen:
                _draw_batch(state.gpu, program, batch)
            state.gpu.flush()


def _triangles(models: ModelCopies, seen: Ints) -> int:
    return int(np.take([len(model.triangles) for model in models.models], models.owners[seen]).sum())


def _contents(models: ModelCopies) -> Casters:
    return Casters(models.copies, models.boxes, np.arange(len(models.copies)), models.owners)


def _stored(state: RenderState, every: list[Batch]) -> Values | None:
    models, run, size = state.scene.models, state.cache.run, state.view.framing.buffer_size
    if run(_triangles, models, state.view.models_seen) < LEAST_STORED or size[0] * size[1] > _MOST_STORED_TEXELS:
        return None

    def store(into: Target, values: Values, frustum: Frustum) -> None:
        seen = state.view.copies.seen(frustum, SNAP_SLACK / frustum.texels_per_metre)
        _draw(state, into, "models/store.frag", filled(every, models, seen), values)

    def programs() -> list[Program]:
        return [_program(state, "models/store.frag", is_plain) for is_plain in {b.upload.is_plain for b in every}]

    return stored(state, _STORED, programs, (models.models,), store, run(_contents, models))


def _shade_stored(state: RenderState, target: Target, samples: Values) -> None:
    gpu, values = state.gpu, {**state.uniforms, **samples}
    depths = state.cache.run(Target, gpu.context, target.size, (), target, slot="models' depths")
    gpu.begin_geometry(depths, program := gpu.program("common/farthest.vert", "models/stored_depth.frag"), values)
    gpu.draw_bare(program, 3)
    target.framebuffer.depth_mask, gpu.context.depth_func = False, ">"
    try:
        gpu.begin_geometry(target, program := state.program("common/farthest.vert", "models/stored.frag"), values)
        gpu.draw_bare(program, 3)
    finally:
        target.framebuffer.depth_mask, gpu.context.depth_func = True, "<"
    gpu.flush()


def draw_models_afresh(state: RenderState, target: Target) -> None:
    models, run = state.scene.models, state.cache.run
    if models.models:
        seen = run(filled, run(batches, state.gpu, models.models, False), models, state.view.models_seen)
        _draw(state, target, "models/model.frag", seen, state.uniforms)


def draw_models(state: RenderState, target: Target) -> None:
    """On a target that is still clear. While the view holds still or pans, they are only lit again."""
    if models := state.scene.models.models:
        if samples := _stored(state, state.cache.run(batches, state.gpu, models, False, slot="stored")):
            _shade_stored(state, target, samples)
        else:
            draw_models_afresh(state, target)
