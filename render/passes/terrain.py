"""Draws ground, water and sky."""

from collections.abc import Iterator
from itertools import count

from tonewright.render.camera import Framing
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Mesh
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Target
from tonewright.render.layers.view import LAND_STEP
from tonewright.render.layers.visibility import Mirroring
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.land.chunks import Chunk

STORED_AFTER = 3  # frames with the same ground; a slider or a fast pan would waste any that was stored sooner
WATER_BIAS = -0.03  # metres; a fall's face lies in the plane of the ledge that it pours over
_STORED_TEXTURES = ("stored_world", "stored_normal", "stored_place", "stored_tones")
_STORED_FORMATS = ((4, "f4"),) * len(_STORED_TEXTURES)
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
    return state.gpu.program("terrain/terrain.vert", fragment)


def _stored_ground(gpu: Gpu, target: Target, program: Program, surfaces: Surfaces, values: Values) -> Values:
    target.framebuffer.clear()
    _draw(gpu, target, program, surfaces, values)
    return dict(zip(_STORED_TEXTURES, target.textures, strict=True))


def _frames_with(*_inputs: object) -> Iterator[int]:
    return count()


def _stored_window(framing: Framing, step: int) -> Values:
    """It moves by `step` texels at a time, and is larger than the buffer by as much."""
    (x, y), (left, bottom), (width, height) = framing.grid_origin, framing.buffer_origin, framing.buffer_size
    dx, dy = x % step, y % step
    return {
        "grid_origin": (x - dx, y - dy),
        "buffer_origin": (left - dx, bottom - dy),
        "buffer_size": (width + step - 1, height + step - 1),
        "stored_offset": (dx, dy),
    }


def _cover(state: RenderState, target: Target, fragment: str, more: Values) -> None:
    program = state.gpu.program("common/farthest.vert", fragment)
    state.gpu.begin_geometry(target, program, {**state.uniforms, **more})
    state.gpu.draw_bare(program, 3)


def draw_ground_afresh(state: RenderState, target: Target) -> None:
    if surfaces := _land(state).ground:
        _draw(state.gpu, target, _ground_program(state, "ground"), surfaces, state.uniforms)
        state.gpu.flush()


def draw_ground(state: RenderState, target: Target) -> None:
    """While the view holds still or pans slowly, only clouds are worked out again.

    Rounding gives a rare texel on an edge to another face when the window differs, so only a live pan uses a wider one.
    """
    framing, run, surfaces = state.view.framing, state.cache.run, _land(state).ground
    is_still = next(run(_frames_with, state.view, slot="view")) >= STORED_AFTER
    may_pan = state.is_live and framing.camera.snap and not framing.is_perspective
    is_hidden = state.scene.settings.grass.blades > _SPARSE_GRASS  # too little of it shows to gain
    if surfaces and (is_still or may_pan) and not is_hidden:
        program, window = _ground_program(state, "store"), _stored_window(framing, 1 if is_still else LAND_STEP)
        values = program.used({**state.uniforms, **window})
        store = state.target("ground", window["buffer_size"], _STORED_FORMATS, depth=True)
        if is_still or next(run(_frames_with, surfaces, values)) >= STORED_AFTER:
            stored = run(_stored_ground, state.gpu, store, program, surfaces, values)
            _cover(state, target, "terrain/stored.frag", {**stored, "stored_offset": window["stored_offset"]})
            state.gpu.flush()
            return
    draw_ground_afresh(state, target)


def draw_water(state: RenderState, target: Target) -> None:
    if surfaces := _land(state).water:
        program = state.gpu.program("terrain/terrain.vert", "terrain/water.frag")
        _draw(state.gpu, target, program, surfaces, state.uniforms, WATER_BIAS)


def draw_sky(state: RenderState, target: Target) -> None:
    if state.view.framing.is_perspective:
        _cover(state, target, "sky/sky.frag", {})
