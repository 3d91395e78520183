"""A Godot project, as a user's script would export it."""

from pathlib import Path

import tonewright

tonewright.export(tonewright.change(tonewright.load("empty"), {"export.kind": "godot"}), "godot", "game")
assert all(Path("game", name).is_file() for name in ("project.godot", "scene.tscn", "addons/tonewright/look.gd"))
