"""The add-on against Godot's standard materials and shadowed lights, on the crypt, which is all meshes."""

import sys
import tempfile
from pathlib import Path

import numpy as np

import tonewright
from timing import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from running_godot import run_godot

# A hidden look gives the window back to Godot. The two take turns, so that a busy spell slows both.
SCRIPT = """var plain: Node3D = load("res://scene.tscn").instantiate()
main.add_child(plain)
var found := {"ours": [], "theirs": []}
for turn in 4:
    for way in found:
        main.look.visible = way == "ours"
        plain.visible = way == "theirs"
        await shoot(way, 3)
        var start := Time.get_ticks_usec()
        await frames(4)
        get_viewport().get_texture().get_image()
        var calls := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
        found[way].append([(Time.get_ticks_usec() - start) / 4000.0, calls])
say("found", found.values())"""

with tempfile.TemporaryDirectory() as home:
    tonewright.export(tonewright.load("crypt"), "godot", Path(home, "game"))
    found = run_godot(Path(home, "game"), SCRIPT, (1280, 720), ["--time=1"])

for label, ours, theirs in zip(("ms a frame", "draw calls"), *np.median(found["found"], axis=1), strict=True):
    figures = f"{ours:.0f}, {theirs:.0f}, {ours / theirs:.2f}×"
    report(f"1280×720, {label}: the add-on, standard materials", figures, ours <= 2 * theirs)
