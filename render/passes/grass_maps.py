"""Maps round the camera of where grass is pushed aside, and where it is cut. Blades read them in one step each,
however many movers there are."""

import moderngl
import numpy as np

from tonewright.render.gl.gpu import Gpu, TextureSlot
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import Target
from tonewright.render.layers.texels import Table
from tonewright.render.layers.view import GRASS_MAP_SIDE
from tonewright.render.state import RenderState
from tonewright.world.arrays import Floats

_STAMPS_ACROSS = 256


def _stamped(
    gpu: Gpu,
    target: Target,
    table: TextureSlot,
    fragment: str,
    capsules: Floats | None,
    placing: tuple[float, ...],
    furrow: float,
) -> Target:
    target.framebuffer.clear()
    if capsules is None or not len(capsules):
        return target
    rows = np.zeros((-(-len(capsules) // _STAMPS_ACROSS), 2 * _STAMPS_ACROSS, 4), np.float32)
    rows.reshape(-1, 8)[: len(capsules)] = capsules
    program = gpu.program("grass/stamp.vert", fragment)
    target.framebuffer.use()
    program.bind({"stamps": table.hold(Table(rows)), "wake_placing": placing, "grass_furrow": furrow})
    gpu.context.enable_only(moderngl.BLEND)
    gpu.context.blend_equation = (moderngl.MAX, moderngl.MAX)
    gpu.draw_bare(program, 6 * len(capsules))
    gpu.context.blend_equation = (moderngl.FUNC_ADD, moderngl.FUNC_ADD)
    return target


def _joined(stamps: tuple[Floats, ...]) -> Floats | None:
    return np.concatenate(stamps) if stamps else None


def draw_grass_maps(state: RenderState, placing: tuple[float, ...]) -> Values:
    gpu, run, furrow = state.gpu, state.cache.run, state.scene.settings.grass.furrow

    def drawn(name: str, fragment: str, capsules: Floats | None) -> Target:
        target = state.target(name, (GRASS_MAP_SIDE, GRASS_MAP_SIDE), smooth=True)
        return run(
            _stamped, gpu, target, run(TextureSlot, gpu, slot=name), fragment, capsules, placing, furrow, slot=name
        )

    return {
        "wakes": drawn("wakes", "grass/wake.frag", state.moment.wakes).texture,
        "glades": drawn("glades", "grass/glade.frag", run(_joined, state.scene.grass_stamps)).texture,
        "wake_placing": placing,
    }
