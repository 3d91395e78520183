"""The sun's shadow map. It is drawn again when its fit, the land or what its shaders read has changed.

When things change, only the patch of it that they cover is. Each texel holds the nearest caster, whatever the order of
drawing, so the result is the same.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import moderngl
import numpy as np

from tonewright.render.camera import overlapping
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Buffer, Mesh, card_indices, card_mesh
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Sampler, Target
from tonewright.render.layers.casters import WHOLE_MAP, Casters, Patch, card_boxes, patch_round, prop_casters
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, ShadowFit
from tonewright.render.layers.visibility import SPRITE_REACH, filled_spots
from tonewright.render.passes.models import Batch, batches, filled
from tonewright.render.passes.props import prop_meshes
from tonewright.render.passes.sprites import placed_cards
from tonewright.render.passes.terrain import ChunkUpload
from tonewright.render.state import RenderState
from tonewright.world.arrays import Array, Floats, Mask
from tonewright.world.build import World
from tonewright.world.footprints.clearing import free_spots
from tonewright.world.land.chunks import Chunk
from tonewright.world.scene.models import ModelCopies
from tonewright.world.sprites.habitats import HABITATS
from tonewright.world.sprites.species import SpeciesTable

_COVER = [kind for kind, habitat in enumerate(HABITATS) if habitat.style == "cover"]
_DEPTH_ONLY = "common/depth_only.frag"
_SHADERS = {
    "ground": ("terrain/ground_shadow.vert", _DEPTH_ONLY),
    "cards": ("sprites/sprite_shadow.vert", "sprites/sprite_shadow.frag"),
    "props": ("models/prop_shadow.vert", _DEPTH_ONLY),
}


def _casting_chunks(world: World, fit: ShadowFit) -> tuple[Chunk, ...]:
    low, high = np.subtract(fit.low, SPRITE_REACH), np.add(fit.high, SPRITE_REACH)
    return tuple(world.chunks[index] for index in np.flatnonzero(overlapping(world.chunk_bounds, fit.axes, low, high)))


class _CastingGround:
    def __init__(self, gpu: Gpu, chunks: tuple[Chunk, ...]) -> None:
        self.uploads = [gpu.shared(ChunkUpload, chunk) for chunk in chunks]
        boxes = np.reshape([chunk.bounds for chunk in chunks], (-1, 2, 3))
        self.casters = Casters(boxes, boxes, np.arange(len(chunks)))


def _casting_spots(chunks: tuple[Chunk, ...], species: SpeciesTable) -> Array:
    spots = filled_spots(chunks, species)
    return np.asarray(spots[~np.isin(spots["kind"], _COVER)])


def _card_casters(spots: Array, boxes: Floats, is_free: Mask | None) -> Casters:
    return Casters(spots, boxes, np.arange(len(spots)) if is_free is None else np.flatnonzero(is_free))


def _model_casters(models: ModelCopies, from_above: bool) -> Casters:
    return Casters(models.copies, models.boxes, np.arange(0 if from_above else len(models.copies)), models.owners)


def _with_own_indices(context: moderngl.Context, cards: Mesh) -> Mesh:
    return Mesh(cards.vertices, Buffer(context, np.empty(0, np.uint32)))


@dataclass(frozen=True)
class _Things:
    """All that an edit to a thing can change, each with what it is drawn from."""

    cards: tuple[tuple[Casters, Mesh], ...]
    props: tuple[Casters, tuple[Mesh, ...]]
    models: tuple[Casters, ModelCopies]

    def changes(self, earlier: "_Things") -> Floats:
        pairs = zip(*((*each.cards, each.props, each.models) for each in (self, earlier)), strict=True)
        return np.concatenate([new[0].changes(old[0]) for new, old in pairs])


class _ShadowMap:
    def __init__(
        self,
        gpu: Gpu,
        target: Target,
        fit: ShadowFit,
        values: Mapping[str, Values],
        ground: _CastingGround,
        empty: list[Batch],
    ) -> None:
        self._gpu, self._target, self._fit, self._values = gpu, target, fit, values
        self._ground, self._empty, self._matrix = ground, empty, {"sun_matrix": fit.matrix()}
        self._things: _Things | None = None
        self._uniforms: Values = {}

    def _draw_meshes(self, kind: str, meshes: list[Mesh]) -> None:
        if meshes := [mesh for mesh in meshes if mesh.count]:
            program = self._gpu.program(*_SHADERS[kind])
            self._gpu.begin_geometry(self._target, program, {**self._values[kind], **self._matrix})
            for mesh in meshes:
                mesh.draw(program)

    def _draw_models(self, casting: list[Batch]) -> None:
        gpu = self._gpu
        for batch in casting:
            if batch.upload.has_holes:
                program = gpu.program("models/instances_shadow.vert", "models/model_shadow.frag")
            else:
                program = gpu.program("models/plain_shadow.vert", _DEPTH_ONLY)
            gpu.begin_geometry(self._target, program, {**self._matrix, "model_textures": batch.upload.textures})
            batch.mesh.draw(program, 0, 3 * batch.upload.model.casting)
            gpu.flush()

    def _draw(self, things: _Things, patch: Patch) -> None:
        fit, ground, (props, pages), (models, copies) = self._fit, self._ground, things.props, things.models
        self._target.framebuffer.use()
        self._target.framebuffer.clear()
        self._draw_meshes("ground", [ground.uploads[index].ground for index in ground.casters.within(fit, patch)])
        for cards, mesh in things.cards:
            assert mesh.indices
            mesh.indices.rewrite(card_indices(cards.within(fit, patch)))
        self._draw_meshes("cards", [mesh for _, mesh in things.cards])
        if pages and props.owners is not None:
            self._draw_meshes("props", [pages[index] for index in np.unique(props.owners[props.within(fit, patch)])])
        self._gpu.flush()
        if len(models.chosen):
            self._draw_models(filled(self._empty, copies, models.within(fit, patch)))

    def hold(self, things: _Things) -> Values:
        earlier, self._things = self._things, things
        if earlier != things and (patch := patch_round(things.changes(earlier), self._fit) if earlier else WHOLE_MAP):
            self._target.framebuffer.scissor = patch
            try:
                self._draw(things, patch)
            finally:  # or it would also clip the next target's clearing
                self._target.framebuffer.scissor = None  # type: ignore[assignment]
            self._uniforms = self._matrix | {"shadow_map": Sampler(self._target.depth)}
        return self._uniforms


def _cards(state: RenderState, chunks: tuple[Chunk, ...]) -> tuple[tuple[Casters, Mesh], ...]:
    context, scene, run, from_above = state.gpu.context, state.scene, state.cache.run, state.view.framing.from_above
    spots = run(_casting_spots, chunks, scene.species)
    is_free = run(free_spots, spots, scene.footprints, state.cache.part("casting spots"))
    scattered = run(card_mesh, context, spots, slot="casting")
    placed = run(_with_own_indices, context, placed_cards(state))
    return tuple(
        (run(_card_casters, rows, run(card_boxes, rows, scene.atlas, from_above, slot=n), free, slot=n), mesh)
        for n, (rows, free, mesh) in enumerate([(spots, is_free, scattered), (scene.sprites, None, placed)])
    )


def draw_shadows(state: RenderState) -> Values:
    """Returns the uniforms by which surfaces look it up."""
    gpu, scene, run, fit = state.gpu, state.scene, state.cache.run, state.view.shadow_fit
    from_above, is_isolated = state.view.framing.from_above, state.view.framing.shot.is_isolated
    chunks = () if is_isolated else run(_casting_chunks, scene.world, fit)
    props = () if from_above else scene.prop_pages
    kinds = ["cards", *["ground"] * (not from_above), *["props"] * bool(props)]
    programs: dict[str, Program] = {kind: gpu.program(*_SHADERS[kind]) for kind in kinds}
    shadow_map = run(
        _ShadowMap,
        gpu,
        state.target("shadow map", (SHADOW_SIZE, SHADOW_SIZE), formats=(), depth=True),
        fit,
        {kind: program.used(state.uniforms) for kind, program in programs.items()},
        run(_CastingGround, gpu, () if from_above else chunks),
        run(batches, gpu, () if from_above else scene.models.models, True, slot="casting"),
    )
    models = run(_model_casters, scene.models, from_above), scene.models
    return shadow_map.hold(
        _Things(_cards(state, chunks), (run(prop_casters, props), prop_meshes(state) if props else ()), models)
    )
