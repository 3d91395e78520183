"""Sprite sheets as whole commands, against Blender's Workbench."""

import json
import os
import sys
import tempfile
import warnings
from pathlib import Path

import tonewright
from timing import command_cost, commands_in_turn, report

SAMPLES = Path(os.environ.get("TONEWRIGHT_SAMPLES", Path(__file__).parents[2] / "shared/samples"))
KNIGHT, CLIP = SAMPLES / "animated/Knight.glb", "Walking_A"
QUIETLY = ("sh", "-c", '"$@" >/dev/null 2>&1', "sh")

if not KNIGHT.exists():
    print("Skipped: it needs KayKit's animated/Knight.glb, in the folder that TONEWRIGHT_SAMPLES names")
    sys.exit()

with tempfile.TemporaryDirectory() as name:
    folder, project = Path(name), Path(name, "knight.tonewright")
    with warnings.catch_warnings(action="ignore"):  # of his spare weapons
        knight = tonewright.import_file(tonewright.load("empty"), KNIGHT)
    tonewright.save(knight, project)
    export = [*QUIETLY, sys.executable, "-m", "tonewright", "export", project, "sheet", "-o", folder / "a.png"]
    export += ["--frame-size", 64]
    script = Path(__file__).with_name("blender_sheet.py")
    # It would take its Python from the first on the path.
    blender = [
        *QUIETLY,
        "env",
        "PATH=/usr/bin:/bin",
        "blender",
        "-b",
        "--python-exit-code",
        1,
        "-P",
        script,
        "--",
        KNIGHT,
        CLIP,
        folder / "b",
        *knight.models["Knight"].hidden,
    ]

    def frames() -> int:
        return len(json.loads((folder / "a.json").read_text())["frames"])

    ours, theirs = commands_in_turn([[*export, "--clips", CLIP, "--clip-frames", 12], blender])
    assert frames() == len(list(folder.glob("b/*.png"))) == 96
    ratio = theirs.seconds / ours.seconds
    report("A walk from 8 sides: ours; Workbench", f"{ours}; {theirs}; {ratio:.1f}× as fast", ratio >= 3)
    every = command_cost([*export, "--clips", "all"])
    report(f"Every clip: {frames():,} frames", str(every), every.megabytes < 1000)
