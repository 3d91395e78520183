"""Looks that work texel by texel: post-process the scene, the sky and the overlays, then scale by a whole number."""

import math

import numpy as np

from tonewright.projects.settings.paint import DETAIL
from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import Sampler, Target, Texture
from tonewright.render.layers.paint_texels import placing
from tonewright.render.state import RenderState
from tonewright.world.brushes.overlay import overlay_amounts
from tonewright.world.colour.dither import PATTERN_SIZE

_CLEAR = np.zeros((1, 1, 4), np.uint8)


def post_process(state: RenderState, gbuffer: GBuffer, fragment: str) -> Texture:
    return state.fill("post-processed", gbuffer.size, gbuffer.program(fragment), gbuffer.uniforms()).texture


def overlay_sampler(state: RenderState) -> Sampler:
    return state.table("overlays", _CLEAR if state.moment.overlays is None else state.moment.overlays)


def _post_process_picture(state: RenderState, name: str, picture: Sampler, fragment: str) -> Sampler:
    gbuffer = GBuffer.of_colour(state, picture)
    return state.fill_if_changed(name, gbuffer.size, fragment, gbuffer.uniforms())


def _backdrop(state: RenderState, fragment: str) -> Sampler:
    rows = math.ceil(state.view.framing.shot.size[1] / state.view.framing.scale)
    strip = state.fill_if_changed("sky strip", (PATTERN_SIZE, rows), "sky/backdrop.frag", {"backdrop_rows": rows})
    return _post_process_picture(state, "backdrop", strip, fragment)


def _tinted_by_paint(state: RenderState, gbuffer: GBuffer, scene: Texture) -> Texture:
    box = state.scene.world.land.detailed_box(DETAIL)
    amounts = state.cache.run(overlay_amounts, state.scene.settings.paint, state.view.framing.shot.layer, box)
    tint = {"overlay": state.table("paint amounts", amounts, smooth=True), "overlay_placing": placing(box, DETAIL)}
    return state.fill(
        "tinted", gbuffer.size, "looks/overlay.frag", {**gbuffer.uniforms(), **tint, "post_processed": scene}
    ).texture


def post_process_and_upscale(state: RenderState, gbuffer: GBuffer, fragment: str) -> Target:
    framing, scene = state.view.framing, post_process(state, gbuffer, fragment)
    layers: Values = {
        "post_processed": _tinted_by_paint(state, gbuffer, scene) if framing.shot.view == "paint" else scene,
        "backdrop": _backdrop(state, fragment),
    }
    if state.moment.overlays is None:
        return state.fill("picture", framing.region.size, "looks/upscale_bare.frag", layers)
    overlays = _post_process_picture(state, "post-processed overlays", overlay_sampler(state), fragment)
    return state.fill("picture", framing.region.size, "looks/upscale.frag", {**layers, "overlays": overlays})
