"""Gives drawn models their lines, and shades the places where they meet things."""

from dataclasses import replace

from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.textures import RGBA8
from tonewright.render.state import RenderState


def add_lines(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    if not (state.scene.styles.are_drawn and (len(state.view.models_seen) or state.moment.actors)):
        return gbuffer
    marks = state.fill("marks", gbuffer.size, "models/marks.frag", gbuffer.uniforms()).texture
    target = state.target("lines", gbuffer.size, (RGBA8, RGBA8))
    state.gpu.fill(
        target, state.shader("models/lines.frag"), {**state.uniforms, **gbuffer.uniforms(), "frame_marks": marks}
    )
    return replace(gbuffer, colour=target.textures[0], strengths=target.textures[1])
