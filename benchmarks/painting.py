"""What a dab, a comparison and a long history cost."""

import tracemalloc

import numpy as np

import tonewright
from timing import median_ms, report
from tonewright.render.camera import Shot
from tonewright.render.gl.context import standalone_context
from tonewright.render.renderer import GLRenderer
from tonewright.render.tiles import comparison_tiles
from tonewright.world.brushes.brush import Brush, StrokePoint
from tonewright.world.brushes.stroke import Stroke
from tonewright.world.build import Blueprint, WorldBuilder

context = standalone_context()
renderer, valley = GLRenderer(context), tonewright.load("valley")
print(context.info["GL_RENDERER"])
random = np.random.default_rng(1)

large, builder = tonewright.change(valley, {"terrain.cells": 256}), WorldBuilder()
rebuild = median_ms(lambda _: WorldBuilder().build(Blueprint.of(large)), runs=5)
land = builder.build(Blueprint.of(large))
report("A full rebuild of 256 cells", f"{rebuild:.0f} ms")


def dab(tool: str, place: StrokePoint) -> None:
    global large
    large = Stroke(large, land, Brush(tool=tool), place).applied_to(large)
    builder.build(Blueprint.of(large))


for tool in ("raise", "flood", "scatter", "setting"):
    cost = median_ms(lambda _, tool=tool: dab(tool, StrokePoint(*random.uniform(-170, 170, 2))))
    report(f"A dab and its rebuild: {tool}", f"{cost:.1f} ms, 1/{rebuild / cost:.0f}", cost <= rebuild / 10)
cost = median_ms(lambda run: dab(("raise", "lower")[run % 2], StrokePoint(0, 0)))
report("A dab where four chunks meet", f"{cost:.1f} ms, 1/{rebuild / cost:.0f}", cost <= rebuild / 10)

world = renderer.builder.build(Blueprint.of(valley))
for size in ((920, 590), (1280, 720), (1920, 1080)):
    tiles = comparison_tiles(tonewright.change(valley, {"compare.true_pixels": True}), Shot(size))

    def draw_tiles(run: int, tiles: list = tiles) -> None:
        for slot, tile in enumerate(tiles):
            renderer.draw(tile.case.project, Shot(tile.shot.size, run / 60, tile.shot.scale), world, slot)

    one = median_ms(lambda run, size=size: renderer.draw(valley, Shot(size, run / 60), world), context)
    five = median_ms(draw_tiles, context)
    report(
        f"Five true-pixel tiles against one view, {size[0]}×{size[1]}",
        f"{five:.1f} / {one:.1f} ms, {five / one:.2f}×",
        five <= 2 * one,
    )

tracemalloc.start()
history = [large]
for index in range(200):
    brush = Brush(tool=("raise", "setting", "scatter", "river", "erase")[index % 5], size=20)
    points = random.uniform(-140, 140, 2) + random.uniform(-30, 30, (4, 2))
    stroke = Stroke(history[-1], land, brush, StrokePoint(*points[0]))
    for point in points[1:]:
        stroke.extend(StrokePoint(*point))
    history.append(stroke.applied_to(history[-1]))
held = tracemalloc.get_traced_memory()[0] / 2**20
report("200 strokes of history, each 20 m wide and about 90 m long", f"{held:.1f} MB", held < 50)
