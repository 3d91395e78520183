"""The grass pass against the literal method, the cost of many movers, and a million blades."""

import tracemalloc
from dataclasses import replace

import numpy as np

import tonewright
from literal import draw_every_blade
from timing import median_ms, report
from tonewright.render.camera import Shot
from tonewright.render.gl.context import standalone_context
from tonewright.render.passes.grass import draw_grass
from tonewright.render.passes.order import cleared_target
from tonewright.render.passes.shadow import draw_shadows
from tonewright.render.renderer import GLRenderer
from tonewright.world.build import Blueprint
from tonewright.world.life.blades import blade_field

context = standalone_context()
renderer, meadow = GLRenderer(context), tonewright.load("meadow")
is_software = "llvmpipe" in context.info["GL_RENDERER"]
print(context.info["GL_RENDERER"])


def prepared(wanderers: int):
    project = tonewright.change(
        meadow, {"things": [], "creatures.wanderers": wanderers, "grass.wake": 2.5 * bool(wanderers)}
    )
    state = renderer.state(project, Shot((1280, 720), 3), renderer.builder.build(Blueprint.of(project)))
    return state.plus(draw_shadows(state))


def cleared_and_drawn(state, draw):
    """With wakes that are new to it, as they are whenever creatures step."""
    wakes, target = state.moment.wakes, cleared_target(state)
    draw(replace(state, moment=replace(state.moment, wakes=None if wakes is None else wakes.copy())), target)
    return target


def timed(state, draw) -> float:
    return median_ms(lambda _: cleared_and_drawn(state, draw), context, 31)


state, pictures, costs = prepared(0), [], []
for draw in (draw_every_blade, draw_grass):
    costs.append(timed(state, draw))
    pictures.append(cleared_and_drawn(state, draw).pixels().astype(float))
drawn = pictures[0].any(-1) & pictures[1].any(-1)
report(
    "The grass pass: literal, ours",
    f"{costs[0]:.1f}, {costs[1]:.1f} ms, {costs[0] / costs[1]:.1f}×",
    costs[0] >= 3 * costs[1] if is_software else None,
)
report("Their mean difference", f"{np.abs(pictures[0] - pictures[1])[drawn].mean():.1f} of 255")

one, many = (min(timed(prepared(count), draw_grass) for _ in range(3)) for count in (1, 256))
report(
    "The grass pass with 1 mover, with 256",
    f"{one:.1f}, {many:.1f} ms, {many / one - 1:+.0%}",
    many <= 1.15 * one if is_software else None,
)

tracemalloc.start()
blade_field(1_000_000, 74)
peak = tracemalloc.get_traced_memory()[1] / 2**20
tracemalloc.stop()
report(
    "Building a million blades",
    f"{median_ms(lambda _: blade_field(1_000_000, 74), runs=3):.0f} ms, {peak:.0f} MB at most",
    peak < 300,
)
