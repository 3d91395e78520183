"""The table of the palette entries worth trying for each colour, worked out on the GPU since an edit changes it."""

from collections.abc import Mapping

import moderngl

from tonewright.render.gl.textures import Sampler, blank_texture
from tonewright.render.layers.texels import Layout
from tonewright.render.state import RenderState
from tonewright.world.arrays import Bytes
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


def _with_candidates(state: RenderState, name: str, colours: Bytes) -> tuple[Sampler, Sampler]:
    palette, run = state.table(name, colours), state.cache.run
    slices = state.fill_if_changed(f"{name} slices", _SLICES, "looks/palette_candidates.frag", {"palette": palette})
    return palette, run(_Volume.copied_from, run(_Volume, state.gpu.context, slot=name), slices, slot=name)


def palette_uniforms(state: RenderState) -> Mapping[str, Sampler]:
    """What no lamp reaches keeps to the entries that it would have with no lamps."""
    whole, unlit = state.scene.colouring.palette, state.scene.colouring.unlit_palette
    assert whole is not None
    first = second = _with_candidates(state, "palette", whole if unlit is None else unlit)
    if unlit is not None and unlit is not whole:
        second = _with_candidates(state, "lamplit palette", whole)
    return dict(
        zip(("palette", "palette_candidates", "lamplit_palette", "lamplit_candidates"), first + second, strict=True)
    )
