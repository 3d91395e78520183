"""The peak memory of each command that reads a picture, for blank PNGs of the largest size.

Give names from PICTURES to measure only those.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from imagecodecs import png_encode

from timing import command_cost, report
from tonewright.projects.limits import MAX_IMAGE_SIDE

BUDGET = 2048  # MB
PICTURES = {"grey": ((), np.uint8), "grey16": ((), np.uint16), "rgb": ((3,), np.uint8), "rgba": ((4,), np.uint8)}
KINDS = ("heightmap", "reference", "source", "texture", "plate", "palette")
QUIETLY = ("sh", "-c", '"$@" > /dev/null', "sh", sys.executable, "-m", "tonewright")

with tempfile.TemporaryDirectory() as home:
    path, project = Path(home, "blank.png"), Path(home, "out.tonewright")
    for name in sys.argv[1:] or PICTURES:
        channels, depth = PICTURES[name]
        path.write_bytes(png_encode(np.full((MAX_IMAGE_SIDE, MAX_IMAGE_SIDE, *channels), 200, depth), level=1))
        commands = {"inspect": ("inspect", path), "measure": ("measure", path)}
        for kind in KINDS:
            commands[f"import --as {kind}"] = ("import", "valley", path, "--as", kind, "-o", project)
        for words, arguments in commands.items():
            project.unlink(missing_ok=True)
            cost = command_cost([*QUIETLY, *arguments])
            report(f"{MAX_IMAGE_SIDE:,} pixels a side, {name}: {words}", str(cost), cost.megabytes <= BUDGET)
