"""Works out the colour of all that lamps reach, and the halo round what glows."""

from dataclasses import replace

from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.textures import RGBA8
from tonewright.render.passes.lamp_shadows import actors_lamp_shadows, lamp_shadows
from tonewright.render.state import RenderState


def add_halos(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    if not state.scene.tints.glows:
        return gbuffer
    rows = state.fill("glow rows", gbuffer.size, "lamps/glow_rows.frag", gbuffer.uniforms()).texture
    target = state.target("halos", gbuffer.size, (RGBA8, RGBA8))
    fragment = state.shader("lamps/halo.frag", IS_GREY=state.scene.settings.look.traits.is_grey)
    state.gpu.fill(target, fragment, {**state.uniforms, **gbuffer.uniforms(), "glow_rows": rows})
    return replace(gbuffer, colour=target.textures[0], strengths=target.textures[1])


def add_lamplight(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    table, seen = state.moment.lamps, state.view.lamps_seen
    if table is None or seen is None or not len(seen):
        return gbuffer
    values = {**gbuffer.uniforms(), "lamp_table": state.table("lamps", table), "lamp_shadows": lamp_shadows(state)}
    values |= actors_lamp_shadows(state)
    fragment = state.shader(
        "lamps/lamplight.frag",
        HAS_ACTORS="actor_cubes" in values,
        HAS_SHADOWS=values["lamp_shadows"],
        IS_MIRRORED=gbuffer.mirrored,
        HAS_PALETTE=state.scene.settings.look.traits.has_palette,
        IS_GREY=state.scene.settings.look.traits.is_grey,
    )
    target = state.target("lamplit", gbuffer.size, depth=True)
    state.gpu.fill_sparsely(target, fragment, {**state.uniforms, **values})
    return replace(gbuffer, lamplit=target.texture)
