"""Draws particles, and adds wet ground, mist and reflections to the frame."""

from dataclasses import replace

from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import RGBA8, Target
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.shaders.constants import AIR_SLOTS, CONSTANTS, EMITTER_SLOTS


def _draw(state: RenderState, target: Target, kind: str, count: int, values: Values) -> None:
    switch = {f"IS_{kind.upper()}": True}
    program = state.program(*(with_switches(f"weather/particle.{stage}", **switch) for stage in ("vert", "frag")))
    state.gpu.begin_geometry(target, program, {**state.uniforms, **values})
    state.gpu.draw_bare(program, 3 * count)


def draw_particles(state: RenderState, target: Target) -> None:
    if state.view.framing.from_above:
        return
    emitters = state.scene.emitters
    for kind, table in emitters.tables.items():
        _draw(state, target, kind, len(table) * EMITTER_SLOTS, {"emitters": state.table(kind, table)})
    for kind, cells in state.view.air.items():
        values = {
            "air_cells": (*cells.first, cells.counts[0]),
            "air_cell_size": cells.size,
            "air_paintable": CONSTANTS[f"PAINT_WEATHER_{kind.upper()}"],
            "air_amount": getattr(state.scene.settings.weather, kind),
            "firefly_paint": emitters.firefly_paint,
        }
        _draw(state, target, kind, cells.counts[0] * cells.counts[1] * AIR_SLOTS, values)


def add_wet_and_mist(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    is_raining, is_misty = map(state.scene.settings.has_weather, ("rain", "mist"))
    if state.view.framing.from_above or not (is_raining or is_misty):
        return gbuffer
    target = state.target("wet", gbuffer.size, (RGBA8,) * 3)
    fragment = state.shader("weather/wet.frag", IS_RAINING=is_raining, IS_MISTY=is_misty)
    state.gpu.fill(target, fragment, {**state.uniforms, **gbuffer.uniforms()})
    return replace(gbuffer, colour=target.textures[0], surface=target.textures[1], strengths=target.textures[2])


def add_reflections(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    if not (reach := state.view.reflection_reach):
        return gbuffer
    target = state.target("reflections", gbuffer.size, (RGBA8,) * 3, depth=True)
    values = {**state.uniforms, **gbuffer.uniforms(), "reflection_reach": reach}
    state.gpu.fill_sparsely(target, state.shader("weather/reflection.frag"), values)
    colour, strengths, mirrored = target.textures
    return replace(gbuffer, colour=colour, strengths=strengths, mirrored=mirrored)
