"""What a match costs in frames and how near it comes, and the memory that a large photograph takes."""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import tonewright
from timing import median_ms, report
from tonewright.render.tones import TARGETS

with tempfile.TemporaryDirectory() as folder:
    smooth = np.random.default_rng(0).integers(0, 255, (30, 40, 3), np.uint8)
    Image.fromarray(smooth).resize((4000, 3000)).save(photo := Path(folder, "photo.jpg"))
    for example in ("valley", "moor"):
        started = time.perf_counter()
        subprocess.run(
            [sys.executable, "-m", "tonewright", "stylize", photo, "--project", example, "-o", Path(folder, "a.png")],
            check=True,
        )
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
        report(
            f"Stylizing 12 megapixels as {example}",
            f"{time.perf_counter() - started:.1f} s, {peak:.0f} MB at most",
            peak < 1024,
        )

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
