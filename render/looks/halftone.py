"""The halftone, which takes the place of the upscale."""

from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.textures import Target
from tonewright.render.layers.print_uniforms import print_uniforms
from tonewright.render.looks.texels import overlay_sampler, post_process
from tonewright.render.state import RenderState, upload
from tonewright.world.colour.halftone import daylight_share


def draw_halftone(state: RenderState, gbuffer: GBuffer, fragment: str) -> Target:
    settings, framing, run = state.scene.settings, state.view.framing, state.cache.run
    greys = {"post_processed": post_process(state, gbuffer, fragment), "overlays": overlay_sampler(state)}
    if framing.shot.view == "unprinted":
        return state.fill("picture", framing.region.size, "looks/print_input.frag", greys)
    uniforms = run(print_uniforms, settings.look.print, framing.shot.size, daylight_share(settings.light.hour))
    values = {**greys, **run(upload, state.gpu, uniforms, state.cache.part("halftone"), slot="halftone")}
    (width, height), reach = framing.region.size, uniforms.numbers["print_reach"]
    screened = state.fill("screened", (width + 2 * reach, height + 2 * reach), "looks/print_screen.frag", values)
    return state.fill("picture", framing.region.size, "looks/print.frag", values | {"screened": screened.texture})
