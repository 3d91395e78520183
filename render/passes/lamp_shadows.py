"""The lamps' shadow maps. Each is drawn when its lamp comes into view, and again if anything in its reach changes."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import moderngl
import numpy as np

from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Buffer, Mesh, card_mesh
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import Target, Texture
from tonewright.render.layers.lamp_casters import LampCasters, Surroundings
from tonewright.render.passes.actors import each_troupe
from tonewright.render.passes.models import ModelUpload
from tonewright.render.passes.terrain import ChunkUpload
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.shaders.constants import LAMP_SHADOW_SIDE, LAMP_SHADOWS_ACROSS, NO_CASTER
from tonewright.world.animation.actors import Actors
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.scene.lamps import Lamps
from tonewright.world.scene.models import COPY, ModelCopies

_FACES, _CLIP_DISTANCES = 6, (0x3000, 0x3001)
_HOUSINGS = {False: 0.2, True: 1.2}  # metres round a lamp in which nothing casts, or a lantern would keep its light in
_MODELS, _FRAGMENT = "lamps/model_shadow.vert", "lamps/lamp_shadow.frag"
_CARDS = ("lamps/sprite_shadow.vert", with_switches(_FRAGMENT, IS_CARD=True))
_Gather = Callable[[Floats, bool, int], LampCasters]


class _CastingModel:
    """What glows casts nothing, since its lamp is usually inside it."""

    def __init__(self, gpu: Gpu, model: Model) -> None:
        self.upload, self.copies = gpu.shared(ModelUpload, model), Buffer(gpu.context, np.empty(0, COPY))
        triangles = model.triangles[: model.casting]
        if not self.upload.is_plain and not (textured := model.vertices["emission_uv"][:, 2] >= 0).all():
            triangles = triangles[(textured | ~model.vertices["emission"][:, :3].any(1))[triangles[:, 0]]]
        self.mesh = Mesh(self.upload.vertices, Buffer(gpu.context, triangles.astype(np.uint32).ravel()), self.copies)


def _viewport(place: int, count: int = 1) -> tuple[int, int, int, int]:
    (row, column), side = divmod(place, LAMP_SHADOWS_ACROSS), LAMP_SHADOW_SIDE
    return column * _FACES * side, row * side, count * _FACES * side, side


@contextmanager
def _drawing_cubes(gpu: Gpu, atlas: Target, first: int, count: int = 1) -> Iterator[None]:
    """Clears that many, which must be in one row."""
    context = gpu.context
    atlas.framebuffer.viewport = viewport = _viewport(first, count)
    atlas.framebuffer.use()
    atlas.framebuffer.clear(NO_CASTER, NO_CASTER, viewport=viewport)
    context.enable_only(moderngl.BLEND)
    context.blend_equation = moderngl.MIN, moderngl.MIN
    for plane in _CLIP_DISTANCES:
        context.enable_direct(plane)
    yield
    for plane in _CLIP_DISTANCES:
        context.disable_direct(plane)
    context.blend_equation = moderngl.FUNC_ADD, moderngl.FUNC_ADD


def _draw(gpu: Gpu, atlas: Target, place: int, casters: LampCasters, values: Values) -> object:
    """Returns its uploads, which are shared only for as long as they are held."""
    context = gpu.context
    chunks = [gpu.shared(ChunkUpload, chunk) for chunk in casters.chunks]
    models = [gpu.shared(_CastingModel, model) for model, *_ in casters.models]
    values = {
        **values,
        "lamp_position": casters.position,
        "lamp_has_body": casters.has_body,
        "lamp_housing": _HOUSINGS[False],
    }

    def draw(vertex: str, fragment: str, mesh: Mesh, **more: object) -> None:
        if mesh.count:
            (program := gpu.program(vertex, fragment)).bind({**values, **more})
            mesh.draw(program, times=_FACES)

    with _drawing_cubes(gpu, atlas, place):
        for chunk in chunks:
            draw("lamps/ground_shadow.vert", _FRAGMENT, chunk.ground)
        if len(spots := casters.spots):
            draw(*_CARDS, card_mesh(context, spots))
        if len(props := casters.props):
            draw("lamps/prop_shadow.vert", _FRAGMENT, Mesh.of(context, props))
        for model, (_, houses, rows) in zip(models, casters.models, strict=True):
            model.copies.rewrite(np.frombuffer(rows, COPY).repeat(_FACES))
            vertex, fragment = (with_switches(n, HAS_HOLES=model.upload.has_holes) for n in (_MODELS, _FRAGMENT))
            draw(vertex, fragment, model.mesh, model_textures=model.upload.textures, lamp_housing=_HOUSINGS[houses])
    return chunks, models


@dataclass(frozen=True, eq=False)
class _Atlas:
    gpu: Gpu
    target: Target
    drawn: Cache  # never swept, so that a lamp that leaves the view keeps its map

    def update(self, lamps: Lamps, table: Floats, chosen: Ints, gather: _Gather, values: Mapping[str, object]) -> None:
        for index in chosen.tolist():
            casters = gather(table[index, 0], lamps.has_body.item(index), lamps.ids.item(index))
            place = lamps.shadows.item(index)
            self.drawn.run(
                _draw, self.gpu, self.target, place, casters, values if casters.spot_bytes else {}, slot=place
            )


def _atlas(gpu: Gpu, columns: int, rows: int) -> _Atlas:
    size = columns * _FACES * LAMP_SHADOW_SIDE, rows * LAMP_SHADOW_SIDE
    return _Atlas(gpu, Target(gpu.context, size, ((2, "f2"),)), Cache())


def _casting(lamps: Lamps, seen: Ints) -> tuple[Ints, Ints, int]:
    """Those in view that stand still, those that are carried, and how many maps all the lamps need."""
    seen = seen[lamps.shadows[seen] >= 0]
    is_carried = np.isin(seen, lamps.carried)
    return seen[~is_carried], seen[is_carried], lamps.shadows.max().item() + 1


def lamp_shadows(state: RenderState) -> Texture | None:
    scene, run, lamps, table, seen = (
        state.scene,
        state.cache.run,
        state.scene.lamps,
        state.moment.lamps,
        state.view.lamps_seen,
    )
    assert lamps and table is not None and seen is not None
    still, carried, count = run(_casting, lamps, seen)
    if not count:
        return None
    atlas = run(_atlas, state.gpu, LAMP_SHADOWS_ACROSS, -(-count // LAMP_SHADOWS_ACROSS))
    around = run(
        Surroundings, scene.world, scene.species, scene.footprints, scene.sprites, scene.prop_pages, scene.models
    )
    values = state.gpu.program(*_CARDS).used(state.uniforms)
    run(_Atlas.update, atlas, lamps, lamps.table, still, around.of, values)
    if len(carried):
        run(_Atlas.update, atlas, lamps, table, carried, around.of_carried, values, slot="carried")
    return atlas.target.texture


def _may_hold(lamps: Lamps, actors: Actors) -> Mask:
    """For each lamp and actor, whether the one could cast the other's shadow."""
    return np.asarray((lamps.shadows >= 0)[:, None] & (lamps.ids[:, None] != ModelCopies.ids_of(actors.rows)))


def _actors_cubes(
    may_hold: Mask, table: Floats, seen: Ints, places: Floats, reaches: Floats
) -> tuple[list[tuple[int, Values, Mask]], Floats]:
    """For each, its place in the atlas, its lamp, and which actors it holds; and for each lamp, that place or -1."""
    offsets = table[:, None, 0, :3] - places
    holds = may_hold & (np.einsum("lai,lai->la", offsets, offsets) < (table[:, 0, 3:] + reaches) ** 2)
    chosen, by_lamp = np.flatnonzero(holds.any(1)), np.full((1, len(table), 1), -1, np.float32)
    cubes: list[tuple[int, Values, Mask]] = []
    in_view = seen.tolist()
    for place, index in enumerate(chosen[:LAMP_SHADOWS_ACROSS].tolist()):
        if index in in_view:
            lamp = {"lamp_position": tuple(table[index, 0, :3].tolist()), "lamp_housing": _HOUSINGS[False]}
            cubes.append((place, lamp, holds[index]))
            by_lamp[0, index] = place
    return cubes, by_lamp


def actors_lamp_shadows(state: RenderState) -> Values:
    """The first few lamps that have an actor in reach get a second cube, which holds only actors."""
    gpu, scene, table, posed, seen = (
        state.gpu,
        state.scene,
        state.moment.lamps,
        state.moment.actors,
        state.view.lamps_seen,
    )
    if not (scene.lamps and scene.actors) or table is None or posed is None or seen is None:
        return {}
    may_hold = state.cache.run(_may_hold, scene.lamps, scene.actors)
    table = table if scene.lamps.carries_shadows else scene.lamps.table  # which stays the same from frame to frame
    cubes, places = state.cache.run(_actors_cubes, may_hold, table, seen, posed.places, posed.reaches)
    if not cubes:
        return {}
    size = LAMP_SHADOWS_ACROSS * _FACES * LAMP_SHADOW_SIDE, LAMP_SHADOW_SIDE
    atlas = state.target("actors' lamp shadows", size, ((2, "f2"),))
    with _drawing_cubes(gpu, atlas, first := cubes[0][0], cubes[-1][0] + 1 - first):
        for place, lamp, held in cubes:
            atlas.framebuffer.viewport = _viewport(place)
            for upload in each_troupe(state, posed, held, _FACES):
                holes = {"HAS_HOLES": upload.still.has_holes}
                program = gpu.program(upload.shader(_MODELS, **holes), with_switches(_FRAGMENT, **holes))
                program.bind({**upload.uniforms, **lamp})
                upload.mesh.draw(program, 0, 3 * upload.still.model.casting)
    return {"actor_cubes": atlas.texture, "actor_cube_places": state.table("actors' cubes", places)}
