"""The size of exported loops, against gifsicle's smallest."""

import subprocess
import tempfile
import warnings
from pathlib import Path

import tonewright
from timing import report

SETTINGS = {"output": {"width": 640, "height": 360}, "export.animation.seconds": 2}

with tempfile.TemporaryDirectory() as folder, tonewright.Renderer() as renderer:
    for name in ("valley", "meadow", "frontier", "moor"):
        project, gif, apng = tonewright.load(name, SETTINGS), Path(folder, "a.gif"), Path(folder, "a.apng")
        with warnings.catch_warnings(record=True, action="always") as reduced:
            for path in (gif, apng):
                tonewright.export(project, "animation", path, renderer=renderer)
        smallest = len(subprocess.run(["gifsicle", "-O3", gif], capture_output=True, check=True).stdout)
        for label, path in (("GIF", gif), ("APNG, full colour" if reduced else "APNG", apng)):
            size = path.stat().st_size
            holds = None if "full" in label else size <= 1.3 * smallest
            report(f"{name}: {label}", f"{size / 1000:.0f} kB, {size / smallest:.2f}×", holds)
