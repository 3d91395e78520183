"""Applies the scene's look, or the debug view that stands in for it."""

from tonewright.render.camera import Framing, dot
from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import Target
from tonewright.render.looks.halftone import draw_halftone
from tonewright.render.looks.texels import post_process_and_upscale
from tonewright.render.state import RenderState
from tonewright.shaders.constants import FINISHED_VIEWS, VIEWS


def _debug_uniforms(framing: Framing) -> Values:
    _, up, forward = framing.directions
    span = framing.shot.size[1] / framing.pixels_per_metre
    if not framing.shot.is_isolated:
        span = span * up[1] / max(-forward[1], 0.25) + 24
    return {"view": VIEWS.index(framing.shot.view), "depth_span": (dot(forward, framing.camera.target), span)}


def apply_look(state: RenderState, gbuffer: GBuffer) -> Target:
    look, framing = state.scene.settings.look.traits, state.view.framing
    if framing.shot.view not in FINISHED_VIEWS:
        return post_process_and_upscale(state.plus(_debug_uniforms(framing)), gbuffer, "looks/inspect.frag")
    if not look.has_halftone:
        return post_process_and_upscale(state, gbuffer, look.shader)
    if framing.shot.view == "paint":  # a tint would be lost in the inks
        return post_process_and_upscale(state, gbuffer, "looks/plain.frag")
    return draw_halftone(state, gbuffer, look.shader)
