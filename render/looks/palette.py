"""The table of the palette entries worth trying for each colour, worked out on the GPU since an edit changes it."""

from collections.abc import Mapping

import moderngl

from tonewright.render.gl.textures import Sampler, blank_texture
from tonewright.render.layers.texels import Layout
from tonewright.render.state import RenderState
from tonewright.world.colour.palette import CANDIDATES, LOOKUP_SIZE

_LAYOUT = Layout("3d", (*[LOOKUP_SIZE] * 3, CANDIDATES), "B")
_SLICES = (LOOKUP_SIZE, LOOKUP_SIZE**2)


class _Volume:
    """GL 3.3 cannot draw a volume in one go, so it is drawn as slices and copied, without leaving the GPU."""

    def __init__(self, context: moderngl.Context) -> None:
        self._texture = blank_texture(context, _LAYOUT)
        self._buffer = context.buffer(reserve=LOOKUP_SIZE**3 * CANDIDATES)

    def copied_from(self, slices: Sampler) -> Sampler:
        slices.texture.read_into(self._buffer)
        self._texture.write(self._buffer)
        return Sampler(self._texture)


def palette_uniforms(state: RenderState) -> Mapping[str, Sampler]:
    colours, run = state.scene.colouring.palette, state.cache.run
    assert colours is not None
    palette = {"palette": state.table("palette", colours)}
    slices = state.fill_if_changed("candidates", _SLICES, "looks/palette_candidates.frag", palette)
    return palette | {"palette_candidates": run(_Volume.copied_from, run(_Volume, state.gpu.context), slices)}
