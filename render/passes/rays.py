"""Adds god rays to the G-buffer's colour."""

from dataclasses import replace

from tonewright.render.gbuffer import GBuffer
from tonewright.render.layers.scene_uniforms import ray_strength
from tonewright.render.state import RenderState


def add_rays(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    if ray_strength(state.scene) <= 0:
        return gbuffer
    target = state.target("rays", gbuffer.size, depth=True)
    state.gpu.fill_sparsely(target, state.shader("sky/rays.frag"), {**state.uniforms, **gbuffer.uniforms()})
    return replace(gbuffer, colour=target.texture)
