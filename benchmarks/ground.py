"""The coverage field against scipy's distance transforms, a dab against the field, and a cold flat view."""

import time

import numpy as np
from scipy import ndimage

import tonewright
from timing import median_ms, report
from tonewright.projects.paintmap import Box
from tonewright.render.camera import Shot
from tonewright.render.flat.renderer import FlatRenderer
from tonewright.world.build import Blueprint
from tonewright.world.ground import coverage
from tonewright.world.ground.owner import build_ground

random = np.random.default_rng(0)
tiles = np.argmax([ndimage.gaussian_filter(random.random((256, 256)), 3) for _ in range(4)], 0).astype(np.uint8)
box, blending = Box(-128, -128, 128, 128), coverage.Blending(8, 0.7, 0.3)
masks = [np.kron(tiles != material, np.ones((8, 8), bool)) for material in range(4)]


def whole_field(_run: int):
    coverage._kernels_and_noise.cache_clear()  # so that making the warp is timed too
    return build_ground(0, box, tiles, blending)


def dab(_run: int) -> None:
    painted, (row, column) = tiles.copy(), random.integers(0, 253, 2)
    painted[row : row + 3, column : column + 3] = 5
    build_ground(0, box, painted, blending, ground)


scipy = median_ms(lambda _: [ndimage.distance_transform_edt(mask) for mask in masks], runs=3)
field, ground = median_ms(whole_field, runs=5), whole_field(0)
report(
    "256 tiles, 8 texels, 4 materials: ours, scipy",
    f"{field:.0f}, {scipy:.0f} ms, {field / scipy:.2f}×",
    field <= scipy / 2,
)
cost = median_ms(dab)
report("A dab three tiles wide", f"{cost:.1f} ms, 1/{field / cost:.0f}", cost <= field / 50)

renderer, frontier = FlatRenderer(), tonewright.load("frontier")
world, times, is_whole = renderer.builder.build(Blueprint.of(frontier)), [time.perf_counter()], False
while not is_whole:
    is_whole = renderer.draw(frontier, Shot((1280, 720), scale=1), world, budget=0.03)[1]
    times.append(time.perf_counter())
first, last = (1000 * (each - times[0]) for each in (times[1], times[-1]))
report("A cold flat view of 1280×720 texels: first picture, last", f"{first:.0f}, {last:.0f} ms")
