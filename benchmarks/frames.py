"""Whole frames at 1920×1080, Python included, against the literal method; and each pass's time on the GL device."""

import statistics
import time
from dataclasses import replace

import tonewright
from literal import LITERAL_PASSES, searching_and_not_culling
from timing import median_ms, medians_in_turn, report
from tonewright.render.camera import Shot
from tonewright.render.context import standalone_context
from tonewright.render.looks.kinds import apply_look
from tonewright.render.passes.order import INPUT_PASSES, SCENE_PASSES
from tonewright.render.passes.terrain import SURVEY_AFTER
from tonewright.render.renderer import GLRenderer
from tonewright.render.tiles import comparison_tiles
from tonewright.world.build import Blueprint

SIZE = (1920, 1080)
context = standalone_context()
renderer, is_software = GLRenderer(context), "llvmpipe" in context.info["GL_RENDERER"]
RUNS, STREAM = 11, 1 if is_software else 30
print(context.info["GL_RENDERER"])


def within(cost: float, allowed: float) -> bool | None:
    return None if is_software else cost <= allowed


def streamed(draw):
    return lambda run: [draw(run * STREAM + frame) for frame in range(STREAM)]


def pass_times(project, world, size) -> str:
    query, times = context.query(time=True), {}

    def timed(each):
        def run(job) -> None:
            started = time.perf_counter()
            with query:
                each(job)
            context.finish()
            # Mesa's software timer misses most of the work of drawing geometry.
            seconds = time.perf_counter() - started if is_software else query.elapsed / 1e9
            times.setdefault(each.__name__.partition("_")[2], []).append(seconds * 1000)

        return each if each in INPUT_PASSES else run

    for run in range(RUNS * STREAM):
        renderer.run(map(timed, (*SCENE_PASSES, apply_look)), project, Shot(size, run / 60), world)
    medians = {name: statistics.median(each) for name, each in times.items()}
    return ", ".join(f"{name} {cost:.2f}" for name, cost in medians.items() if cost >= 0.01)


def compare(subject: str, ours, baseline, allowed: float, ratio: float | None = None) -> None:
    """The target is for frames in a stream. Awaiting each keeps Python and the GPU from working at once."""
    cost, other = (each / STREAM for each in medians_in_turn([streamed(ours), streamed(baseline)], context, RUNS))
    holds = other >= ratio * cost if is_software and ratio else within(cost, allowed)
    report(subject, f"{cost:.2f}, {other:.2f} ms, {other / cost:.2f}×", holds)
    if not is_software:
        report("  awaiting each frame", f"{median_ms(ours, context, 101):.2f} ms")
    moving = median_ms(streamed(lambda frame: ours(frame, frame)), context, RUNS) / STREAM
    report("  while the camera moves", f"{moving:.2f} ms", within(moving, allowed))


def measure(name: str, project, allowed: float, size=SIZE) -> None:
    world = renderer.builder.build(Blueprint.of(project))

    def ours(frame: int, pan: int = 0):
        return renderer.draw(project, Shot(size, frame / 60, pan=(pan % 200, 0)), world)

    def literal(frame: int):
        return renderer.run((*LITERAL_PASSES, apply_look), project, Shot(size, frame / 60), world, "literal").picture

    median_ms(ours, context, SURVEY_AFTER)
    with searching_and_not_culling():
        literal(0)  # what a job decides in its first frame stands for the rest
    agreeing, by_pass = (ours(0).pixels() == literal(0).pixels()).all(-1).mean(), pass_times(project, world, size)
    compare(f"{name}: ours, literal", ours, literal, allowed, 2 if name.startswith("valley") else None)
    report("  pixels that agree", f"{agreeing:.1%}")
    report("  by pass, in ms", by_pass)
    renderer.forget("literal")


for example in tonewright.examples():
    measure(example, tonewright.load(example), 1.5)
if is_software:
    measure("valley at 1280×720", tonewright.load("valley"), 1.5, (1280, 720))
else:
    measure("meadow with a million blades", tonewright.load("meadow", {"grass.blades": 1_000_000}), 6)

valley = tonewright.load("valley")
world, tiles = renderer.builder.build(Blueprint.of(valley)), comparison_tiles(valley, Shot(SIZE))


def draw_tiles(frame: int, pan: int = 0) -> None:
    for slot, tile in enumerate(tiles):
        renderer.draw(tile.variant.project, replace(tile.shot, time=frame / 60, pan=(pan % 200, 0)), world, slot)


compare("Five themes, one view", draw_tiles, lambda frame: renderer.draw(valley, Shot(SIZE, frame / 60), world), 3)
assert context.error == "GL_NO_ERROR"
