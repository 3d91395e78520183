"""Works out the colour of all that lamps reach, and the halo round what glows."""

from dataclasses import replace

from tonewright.render.gbuffer import GBuffer
from tonewright.render.passes.lamp_shadows import lamp_shadows
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches


def add_lamplight(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    scene, table, seen = state.scene, state.moment.lamps, state.view.lamps_seen
    has_lamps, has_halo = seen is not None and len(seen), scene.tints.glows
    if not (has_lamps or has_halo):
        return gbuffer
    values = dict(gbuffer.uniforms())
    if has_lamps and table is not None:
        values |= {"lamp_table": state.table("lamps", table), "lamp_shadows": lamp_shadows(state)}
    if has_halo:
        values["glow_rows"] = state.fill("glow rows", gbuffer.size, "lamps/glow_rows.frag", values).texture
    fragment = with_switches(
        "lamps/lamplight.frag",
        HAS_LAMPS=has_lamps,
        HAS_SHADOWS=values.get("lamp_shadows"),
        HAS_HALO=has_halo,
        IS_MIRRORED=state.view.reflection_reach,
        IS_GREY=scene.settings.look.traits.is_grey,
    )
    return replace(gbuffer, lamplit=state.fill("lamplit", gbuffer.size, fragment, values).texture)
