"""Draws imported models: all the copies of one in a single call."""

from dataclasses import dataclass

import moderngl
import numpy as np

from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Buffer, Mesh
from tonewright.render.gl.program import Program
from tonewright.render.gl.textures import Sampler, Target, uploaded
from tonewright.render.layers.texels import Table
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.arrays import Bytes, Ints
from tonewright.world.assets.indexing import distinct_rows
from tonewright.world.assets.model import Model
from tonewright.world.scene.models import COPY, ModelCopies

# A shader that can discard loses the early depth test, so models with no holes and no glow get a lighter one.
_SHADERS = {
    True: ("models/plain_instances.vert", "models/plain_model.frag"),
    False: ("models/instances.vert", "models/model.frag"),
}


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


def draw_models(state: RenderState, target: Target) -> None:
    gpu, models, run = state.gpu, state.scene.models, state.cache.run
    if not models.models:
        return
    seen = run(filled, run(batches, gpu, models.models, False), models, state.view.models_seen)
    is_steady = state.scene.styles.are_drawn and not state.view.framing.is_perspective
    for is_plain, (vertex, fragment) in _SHADERS.items():
        if chosen := [batch for batch in seen if batch.upload.is_plain == is_plain]:
            program = state.program(vertex, with_switches(fragment, STEADY_DEPTH=is_steady))
            gpu.begin_geometry(target, program, {**state.uniforms, "model_textures": chosen[0].upload.textures})
            for batch in chosen:
                _draw_batch(gpu, program, batch)
            gpu.flush()
