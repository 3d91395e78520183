"""The passes, in the order that they run."""

from collections.abc import Callable, Sequence

from tonewright.render.gbuffer import ATTACHMENTS, GBuffer
from tonewright.render.gl.textures import Target
from tonewright.render.passes.actors import add_actors_shadows, draw_actors
from tonewright.render.passes.grass import draw_grass
from tonewright.render.passes.lamps import add_halos, add_lamplight
from tonewright.render.passes.lines import add_lines
from tonewright.render.passes.models import draw_models
from tonewright.render.passes.props import draw_props
from tonewright.render.passes.rays import add_rays
from tonewright.render.passes.shadow import draw_shadows
from tonewright.render.passes.sprites import draw_sprites
from tonewright.render.passes.terrain import draw_ground, draw_sky, draw_water
from tonewright.render.passes.weather import add_reflections, add_wet_and_mist, draw_particles
from tonewright.render.state import RenderState

SurfacePass = Callable[[RenderState, Target], None]
Effect = Callable[[RenderState, GBuffer], GBuffer]

# What stands on the ground comes first, and hides its costlier texels.
SURFACE_PASSES: tuple[SurfacePass, ...] = (
    draw_models,
    draw_sprites,
    draw_props,
    draw_actors,
    draw_grass,
    draw_water,
    draw_ground,
    draw_sky,
    draw_particles,
)
ISOLATED_PASSES: tuple[SurfacePass, ...] = (draw_models, draw_props, draw_actors)
EFFECTS: tuple[Effect, ...] = (add_rays, add_wet_and_mist, add_halos, add_reflections, add_lamplight)


def cleared_target(state: RenderState) -> Target:
    target = state.target("G-buffer", state.view.framing.buffer_size, ATTACHMENTS, depth=True)
    target.framebuffer.clear()
    return target


def draw_scene(state: RenderState, passes: Sequence[SurfacePass] = SURFACE_PASSES) -> GBuffer:
    is_isolated = state.view.framing.shot.is_isolated
    state = state.plus(draw_shadows(state))
    target = cleared_target(state)
    state.gpu.flush()
    for draw in ISOLATED_PASSES if is_isolated else passes:
        draw(state, target)
    state.gpu.flush()
    gbuffer = add_lines(state, add_actors_shadows(state, GBuffer.of(target, state.view.framing.grid_origin)))
    for effect in () if is_isolated else EFFECTS:
        if (changed := effect(state, gbuffer)) is not gbuffer:
            state.gpu.flush()
        gbuffer = changed
    return gbuffer
