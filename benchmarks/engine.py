"""Our exported valley against three.js's RenderPixelatedPass with shadows, in one headless Chromium."""

import statistics
import sys
import tempfile
from pathlib import Path

import tonewright
from timing import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import browse

# What the other cannot draw is switched off.
PLAIN = {"light.rays.strength": 0, "light.clouds.cover": 0, "water.speed": 0, "water.reflection": 0, "wind.trees": 0}

with tempfile.TemporaryDirectory() as home:
    tonewright.export(tonewright.load("valley", PLAIN), "kit", Path(home, "kit"))
    script = Path(__file__).with_name("pixelated.js").read_text()
    (found,) = browse(Path(home, "kit"), "size=1280x720&scale=4&time=0", script + "\n")

print(found["driver"])
ours, theirs, kept = (statistics.median(found["times"][name]) for name in ("ours", "theirs", "kept"))
report("1280×720: ours, RenderPixelatedPass", f"{ours:.0f}, {theirs:.0f} ms, {theirs / ours:.2f}×", ours < theirs)
report("  with its shadow map kept between frames", f"{kept:.0f} ms, {kept / ours:.2f}×", ours < kept)
crawls = (f"{found['crawls'][name]:.1%}" for name in ("ours", "theirs", "snapped"))
report("Crawl: ours, theirs, theirs moving by whole texels", ", ".join(crawls))
