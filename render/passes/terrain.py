"""Draws ground, water and sky."""

from tonewright.render.camera import Frustum
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Mesh
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Target
from tonewright.render.layers.visibility import Mirroring
from tonewright.render.passes.stores import stored
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.land.chunks import Chunk

WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over
_STORED = ("stored_world", "stored_normal", "stored_place", "stored_tones")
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


def _cover(state: RenderState, target: Target, fragment: str, more: Values) -> None:
    program = state.program("common/farthest.vert", fragment)
    state.gpu.begin_geometry(target, program, {**state.uniforms, **more})
    state.gpu.draw_bare(program, 3)


def draw_ground_afresh(state: RenderState, target: Target) -> None:
    if surfaces := _land(state).ground:
        _draw(state.gpu, target, _ground_program(state, "ground"), surfaces, state.uniforms)
        state.gpu.flush()


def draw_ground(state: RenderState, target: Target) -> None:
    """While the view holds still or pans, only clouds are worked out again."""
    scene, surfaces = state.scene, _land(state).ground

    def store(into: Target, values: Values, _frustum: Frustum) -> None:
        _draw(state.gpu, into, _ground_program(state, "store"), surfaces, values)

    is_hidden = scene.settings.grass.blades > _SPARSE_GRASS  # too little of it shows to gain
    inputs, samples = (scene.world.chunks, scene.has_horizon), None
    if surfaces and not is_hidden:
        samples = stored(state, _STORED, lambda: [_ground_program(state, "store")], inputs, store)
    if samples:
        _cover(state, target, "terrain/stored.frag", samples)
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
