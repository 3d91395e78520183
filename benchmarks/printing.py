"""What a match costs in frames and how near it comes."""

import time

import tonewright
from timing import median_ms, report
from tonewright.render.tones import TARGETS

with tonewright.Renderer() as renderer:
    moor = tonewright.load("moor")
    frame = median_ms(lambda run: renderer.render(moor, time=run / 60))
    report("A frame of the moor, 1024×1024", f"{frame:.0f} ms")
    for name in TARGETS:
        started = time.perf_counter()
        fitted = renderer.match(moor, name)
        frames = (time.perf_counter() - started) * 1000 / frame
        distance, allowed = renderer.distance(fitted, name), 0.04 if name in ("map", "moon") else 0.02
        report(f"Matching {name}", f"{distance:.1%} away, {frames:.0f} frames", frames <= 50 and distance <= allowed)
