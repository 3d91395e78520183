"""A still view at 1920×1080 against the literal method, and each pass's time on the GL device."""

import statistics
import time
from collections import defaultdict

import tonewright
from literal import draw_literally
from timing import median_ms, medians_in_turn, report
from tonewright.render.camera import Shot
from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.context import standalone_context
from tonewright.render.looks.applying import apply_look
from tonewright.render.passes.order import EFFECTS, SURFACE_PASSES, cleared_target
from tonewright.render.passes.shadow import draw_shadows
from tonewright.render.passes.stores import STORED_AFTER
from tonewright.render.renderer import GLRenderer
from tonewright.world.build import Blueprint

SIZE = (1920, 1080)
context = standalone_context()
renderer, is_software = GLRenderer(context), "llvmpipe" in context.info["GL_RENDERER"]
RUNS = 11 if is_software else 101
print(context.info["GL_RENDERER"])


def pass_times(project, world, size) -> str:
    query, times = context.query(time=True), defaultdict(list)

    def timed(each, *arguments):
        started = time.perf_counter()
        with query:
            result = each(*arguments)
        context.finish()
        # Mesa's software timer misses most of the work of drawing geometry.
        seconds = time.perf_counter() - started if is_software else query.elapsed / 1e9
        times[each.__name__.partition("_")[2]].append(seconds * 1000)
        return result

    for run in range(RUNS):
        state = renderer.state(project, Shot(size, run / 60), world)
        state = state.plus(timed(draw_shadows, state))
        target = timed(cleared_target, state)
        for each in SURFACE_PASSES:
            timed(each, state, target)
        gbuffer = GBuffer.of(target, state.view.framing.grid_origin)
        for each in EFFECTS:
            gbuffer = timed(each, state, gbuffer)
        timed(apply_look, state, gbuffer)
        renderer.end_frame(state)
    medians = {name: statistics.median(each) for name, each in times.items()}
    return ", ".join(f"{name} {cost:.2f}" for name, cost in medians.items() if cost >= 0.01)


def measure(name: str, project, size=SIZE) -> None:
    world = renderer.builder.build(Blueprint.of(project))

    def ours(frame: int):
        return renderer.draw(project, Shot(size, frame / 60), world)

    def literal(frame: int):
        return draw_literally(renderer, project, Shot(size, frame / 60), world)

    median_ms(ours, context, STORED_AFTER)
    cost, other = medians_in_turn([ours, literal], context, RUNS)
    holds = other >= 2 * cost if is_software and name.startswith("valley") else None
    report(f"{name}: ours, literal", f"{cost:.2f}, {other:.2f} ms, {other / cost:.2f}×", holds)
    report("  pixels that agree", f"{(ours(0).pixels() == literal(0).pixels()).all(-1).mean():.1%}")
    report("  by pass, in ms", pass_times(project, world, size))
    renderer.forget("literal")


for example in tonewright.examples():
    measure(example, tonewright.load(example))
if is_software:
    measure("valley at 1280×720", tonewright.load("valley"), (1280, 720))
else:
    measure("meadow with a million blades", tonewright.load("meadow", {"grass.blades": 1_000_000}))
assert context.error == "GL_NO_ERROR"
