"""Draws ground, water and sky."""

from collections.abc import Iterator
from itertools import count

from tonewright.render.camera import Pair
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Mesh
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Target
from tonewright.render.layers.view import LAND_STEP
from tonewright.render.layers.visibility import Mirroring
from tonewright.render.passes.ground_store import FORMATS, GroundStore
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.land.chunks import Chunk

STORED_AFTER = 3  # frames with the same ground; a slider would waste any that was stored sooner
WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over
_SPARSE_GRASS = 20_000  # blades
Surfaces = list[tuple[Mirroring, Mesh]]


class ChunkUpload:
    def __init__(self, gpu: Gpu, chunk: Chunk) -> None:
        self.chunk, self.ground, self.water = (
            chunk,
            Mesh.of(gpu.context, chunk.ground),
            Mesh.of(gpu.context, chunk.water),
        )


class _LandInView:
    def __init__(self, gpu: Gpu, pieces: tuple[tuple[Mirroring, Chunk], ...]) -> None:
        self._uploads = uploads = [(mirroring, gpu.shared(ChunkUpload, chunk)) for mirroring, chunk in pieces]
        self.ground = [(mirroring, each.ground) for mirroring, each in uploads if each.ground.count]
        self.water = [(mirroring, each.water) for mirroring, each in uploads if each.water.count]


def _land(state: RenderState) -> _LandInView:
    return state.cache.run(_LandInView, state.gpu, state.view.land)


def _draw(gpu: Gpu, target: Target, program: Program, surfaces: Surfaces, values: Values, bias: float = 0) -> None:
    gpu.begin_geometry(target, program, {**values, "mirroring": surfaces[0][0], "depth_bias": bias})
    for mirroring, mesh in surfaces:
        program.update("mirroring", mirroring)
        mesh.draw(program)


def _ground_program(state: RenderState, name: str) -> Program:
    ending = "_printed" if state.scene.settings.look.traits.is_grey else ""
    ground, is_smooth = state.scene.settings.ground, state.scene.world.land.is_smooth
    fragment = with_switches(
        f"terrain/{name}{ending}.frag",
        ONLY_SLABS=ground.natural_rock,
        ONLY_BLOCKS=not ground.natural_rock,
        NO_BRINKS=is_smooth or not ground.brinks,
        NO_CRAGS=not (is_smooth and ground.crags),
    )
    return state.program("terrain/terrain.vert", fragment)


def _frames_with(*_inputs: object) -> Iterator[int]:
    return count()


def _cover(state: RenderState, target: Target, fragment: str, more: Values) -> None:
    program = state.program("common/farthest.vert", fragment)
    state.gpu.begin_geometry(target, program, {**state.uniforms, **more})
    state.gpu.draw_bare(program, 3)


def draw_ground_afresh(state: RenderState, target: Target) -> None:
    if surfaces := _land(state).ground:
        _draw(state.gpu, target, _ground_program(state, "ground"), surfaces, state.uniforms)
        state.gpu.flush()


def _stored_ground(state: RenderState, surfaces: Surfaces, is_still: bool) -> Values | None:
    """In a pan the store moves by LAND_STEP texels at a time, and is larger than the buffer by as much."""
    framing, scene, run, step = state.view.framing, state.scene, state.cache.run, 1 if is_still else LAND_STEP
    (x, y), (left, bottom), (width, height) = framing.grid_origin, framing.buffer_origin, framing.buffer_size
    program, size = _ground_program(state, "store"), (width + step - 1, height + step - 1)
    values = program.used({**state.uniforms, "grid_origin": (0, 0), "buffer_origin": (0, 0), "buffer_size": size})
    inputs = (program, values, scene.world.chunks, scene.has_horizon, is_still and (left, bottom, x, y))
    target = state.target("ground", size, FORMATS, depth=True)
    if not is_still and next(run(_frames_with, *inputs)) < STORED_AFTER:
        return None

    def draw(origin: Pair) -> None:
        window = {"grid_origin": origin, "buffer_origin": (left + (origin[0] - x), bottom + (origin[1] - y))}
        _draw(state.gpu, target, program, surfaces, {**values, **window})

    return run(GroundStore, target, *inputs).hold((x - x % step, y - y % step), (x, y), draw)


def draw_ground(state: RenderState, target: Target) -> None:
    """While the view holds still or pans, only clouds are worked out again.

    Rounding gives a rare texel on an edge to another face when the window differs, so only a live pan uses a wider one.
    """
    framing, surfaces = state.view.framing, _land(state).ground
    is_still = next(state.cache.run(_frames_with, state.view, slot="view")) >= STORED_AFTER
    may_pan = state.is_live and framing.camera.snap and not framing.is_perspective
    is_hidden = state.scene.settings.grass.blades > _SPARSE_GRASS  # too little of it shows to gain
    if surfaces and (is_still or may_pan) and not is_hidden and (stored := _stored_ground(state, surfaces, is_still)):
        _cover(state, target, "terrain/stored.frag", stored)
        state.gpu.flush()
    else:
        draw_ground_afresh(state, target)


def draw_water(state: RenderState, target: Target) -> None:
    if surfaces := _land(state).water:
        program = state.program("terrain/terrain.vert", "terrain/water.frag")
        _draw(state.gpu, target, program, surfaces, state.uniforms, WATER_BIAS)


def draw_sky(state: RenderState, target: Target) -> None:
    if state.view.framing.is_perspective:
        _cover(state, target, "sky/sky.frag", {})
