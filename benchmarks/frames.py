"""Whole frames at 1920×1080, Python included, against the literal method; and each pass's time on the GL device."""

import statistics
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
RUNS = 11 if is_software else 201
print(context.info["GL_RENDERER"])


def within(cost: float, allowed: float) -> bool | None:
    return None if is_software else cost <= allowed


def pass_times(project, world) -> str:
    query, times = context.query(time=True), {}

    def timed(each):
        def run(job) -> None:
            with query:
                each(job)
            context.finish()
            times.setdefault(each.__name__.partition("_")[2], []).append(query.elapsed / 1e6)

        return each if each in INPUT_PASSES else run

    for run in range(RUNS):
        renderer.run(map(timed, (*SCENE_PASSES, apply_look)), project, Shot(SIZE, run / 60), world)
    medians = {name: statistics.median(each) for name, each in times.items()}
    return ", ".join(f"{name} {cost:.2f}" for name, cost in medians.items() if cost >= 0.01)


def measure(name: str, project, allowed: float) -> None:
    world = renderer.builder.build(Blueprint.of(project))

    def ours(run: int):
        return renderer.draw(project, Shot(SIZE, run / 60), world)

    def literal(run: int):
        return renderer.run((*LITERAL_PASSES, apply_look), project, Shot(SIZE, run / 60), world, "literal").picture

    median_ms(ours, context, SURVEY_AFTER)
    with searching_and_not_culling():
        literal(0)  # what a job decides in its first frame stands for the rest
    cost, baseline = medians_in_turn((ours, literal), context, RUNS)
    holds = baseline >= 2 * cost if is_software and name == "valley" else within(cost, allowed)
    report(f"{name}: ours, literal", f"{cost:.2f}, {baseline:.2f} ms, {baseline / cost:.1f}×", holds)
    report("  pixels that agree", f"{(ours(0).pixels() == literal(0).pixels()).all(-1).mean():.1%}")
    report("  by pass, in ms", pass_times(project, world))
    panning = median_ms(lambda run: renderer.draw(project, Shot(SIZE, run / 60, pan=(run, 0)), world), context, RUNS)
    report("  while the camera moves", f"{panning:.2f} ms", within(panning, allowed))
    renderer.forget("literal")


for example in tonewright.examples():
    measure(example, tonewright.load(example), 1.5)
if not is_software:
    measure("meadow with a million blades", tonewright.load("meadow", {"grass.blades": 1_000_000}), 6)

valley = tonewright.load("valley")
world, tiles = renderer.builder.build(Blueprint.of(valley)), comparison_tiles(valley, Shot(SIZE))


def draw_tiles(run: int, pan: int = 0) -> None:
    for slot, tile in enumerate(tiles):
        renderer.draw(tile.variant.project, replace(tile.shot, time=run / 60, pan=(pan, 0)), world, slot)


five, one = medians_in_turn((draw_tiles, lambda run: renderer.draw(valley, Shot(SIZE, run / 60), world)), context, RUNS)
report("Five themes, one view", f"{five:.2f}, {one:.2f} ms, {five / one:.1f}×", within(five, 3))
five = median_ms(lambda run: draw_tiles(run, run), context, RUNS)
report("  while the camera moves", f"{five:.2f} ms", within(five, 3))
assert context.error == "GL_NO_ERROR"
