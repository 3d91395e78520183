"""The sun's shadow map. It is drawn again only when its fit, its casters or what their shaders read has changed."""

import moderngl
import numpy as np

from tonewright.render.camera import overlapping
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Mesh, card_mesh
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Sampler, Target
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, ShadowFit
from tonewright.render.layers.visibility import SPRITE_REACH, filled_spots
from tonewright.render.passes.models import Batch, batches, filled
from tonewright.render.passes.props import props_mesh
from tonewright.render.passes.sprites import placed_cards
from tonewright.render.passes.terrain import ChunkUpload
from tonewright.render.state import RenderState
from tonewright.world.arrays import Floats, Ints
from tonewright.world.build import World
from tonewright.world.land.chunks import Chunk
from tonewright.world.scene.models import ModelCopies
from tonewright.world.sprites.habitats import HABITATS
from tonewright.world.sprites.species import SpeciesTable

_COVER = [kind for kind, habitat in enumerate(HABITATS) if habitat.style == "cover"]
_DEPTH_ONLY = "common/depth_only.frag"
Casters = tuple[Program, Values, tuple[Mesh, ...]]  # a program, the uniforms that it reads, and what it draws


def _within(boxes: Floats, fit: ShadowFit, reach: float) -> Ints:
    return np.flatnonzero(overlapping(boxes, fit.axes, np.subtract(fit.low, reach), np.add(fit.high, reach)))


def _casting_chunks(world: World, fit: ShadowFit) -> tuple[Chunk, ...]:
    return tuple(world.chunks[index] for index in _within(world.chunk_bounds, fit, SPRITE_REACH))


class _CastingGround:
    def __init__(self, gpu: Gpu, chunks: tuple[Chunk, ...]) -> None:
        self._uploads = [gpu.shared(ChunkUpload, chunk) for chunk in chunks]
        self.meshes = tuple(upload.ground for upload in self._uploads)


def _casting_cards(context: moderngl.Context, chunks: tuple[Chunk, ...], species: SpeciesTable) -> Mesh:
    spots = filled_spots(chunks, species)
    return card_mesh(context, spots[~np.isin(spots["kind"], _COVER)])


def _casters(state: RenderState) -> tuple[Casters, ...]:
    gpu, scene, framing, run = state.gpu, state.scene, state.view.framing, state.cache.run
    chunks = () if framing.shot.is_isolated else run(_casting_chunks, scene.world, state.view.shadow_fit)
    cards: tuple[Mesh, ...] = (run(_casting_cards, gpu.context, chunks, scene.species), placed_cards(state))
    groups = [("sprites/sprite_shadow.vert", "sprites/sprite_shadow.frag", cards)]
    if not framing.from_above:
        groups.insert(0, ("terrain/ground_shadow.vert", _DEPTH_ONLY, run(_CastingGround, gpu, chunks).meshes))
        if props := props_mesh(state):
            groups.append(("models/prop_shadow.vert", _DEPTH_ONLY, (props,)))
    programs = ((gpu.program(vertex, fragment), meshes) for vertex, fragment, meshes in groups)
    return tuple((program, program.used(state.uniforms), meshes) for program, meshes in programs)


def _draw_models(gpu: Gpu, target: Target, casting: list[Batch], values: Values) -> None:
    for batch in casting:
        if batch.upload.has_holes:
            program = gpu.program("models/instances_shadow.vert", "models/model_shadow.frag")
        else:
            program = gpu.program("models/plain_shadow.vert", _DEPTH_ONLY)
        gpu.begin_geometry(target, program, {**values, "model_textures": batch.upload.textures})
        batch.mesh.draw(program, 0, 3 * batch.upload.model.casting)
        gpu.flush()


def _shadow_map(
    gpu: Gpu,
    target: Target,
    fit: ShadowFit,
    casters: tuple[Casters, ...],
    models: ModelCopies | None,
    empty: list[Batch],
) -> Values:
    matrix = {"sun_matrix": fit.matrix()}
    target.framebuffer.clear()
    for program, values, meshes in casters:
        gpu.begin_geometry(target, program, {**values, **matrix})
        for mesh in meshes:
            mesh.draw(program)
    gpu.flush()
    if models:
        _draw_models(gpu, target, filled(empty, models, _within(models.boxes, fit, 0)), matrix)
    return matrix | {"shadow_map": Sampler(target.depth)}


def draw_shadows(state: RenderState) -> Values:
    """Returns the uniforms by which surfaces look it up."""
    gpu, run, models = state.gpu, state.cache.run, None if state.view.framing.from_above else state.scene.models
    target = state.target("shadow map", (SHADOW_SIZE, SHADOW_SIZE), formats=(), depth=True)
    empty = run(batches, gpu, models.models if models else (), True, slot="casting")
    return run(_shadow_map, gpu, target, state.view.shadow_fit, _casters(state), models, empty)
