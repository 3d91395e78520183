"""The add-on against Godot's standard materials and shadowed lights, on the crypt, which is all meshes."""

import sys
import tempfile
from pathlib import Path

import tonewright
from timing import report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from running_godot import run_godot

SCRIPT = """for way in ["ours", "theirs"]:
    if way == "theirs":
        main.get_node("Look/Scene").reparent(main)
        main.look.free()
    await shoot(way, 3)
    var start := Time.get_ticks_usec()
    await frames(5)
    get_viewport().get_texture().get_image()
    var calls := RenderingServer.get_rendering_info(RenderingServer.RENDERING_INFO_TOTAL_DRAW_CALLS_IN_FRAME)
    say(way, [(Time.get_ticks_usec() - start) / 5000.0, calls])"""

with tempfile.TemporaryDirectory() as home:
    tonewright.export(tonewright.load("crypt"), "godot", Path(home, "game"))
    found = run_godot(Path(home, "game"), SCRIPT, (1280, 720), ["--time=1"])

for label, ours, theirs in zip(("ms a frame", "draw calls"), found["ours"], found["theirs"], strict=True):
    figures = f"{ours:.0f}, {theirs:.0f}, {ours / theirs:.2f}×"
    report(f"1280×720, {label}: the add-on, standard materials", figures, ours <= 2 * theirs)
