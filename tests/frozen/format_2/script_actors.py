"""Uses the settings by which a model plays clips, walks and carries things."""

from pathlib import Path

import tonewright

FOLDER = Path(__file__).parent / "assets"
project = tonewright.load("empty", {"models": {name: {"file": str(FOLDER / f"{name}.gltf")} for name in ("puppet", "ball")}})
playing = {"clip": "Dash", "walk_clip": "Walk", "clip_speed": 1, "clip_phase": 0, "clip_rate": 0, "clip_time": None}
project = tonewright.place(project, "model", 0, 0, model="puppet", in_place=False, attachments=[], follows_path=True, **playing)
walking = tonewright.change(project, {"things.0.path": [(0, 0), (4, 0)]})

with tonewright.Renderer() as renderer:
    for before, changes in {
        0: {"clip": "Walk", "clip_speed": 2, "clip_phase": 0.3, "clip_rate": 1, "clip_time": 0.9, "in_place": True},
        1: {"walk_clip": "Idle", "follows_path": False, "attachments": [{"model": "ball", "bone": "Hand", "offset": (0, 1, 0)}]},
    }.items():
        start = (project, walking)[before]
        plain = renderer.render(start, (160, 120), scale=1, time=0.4)
        for key, value in changes.items():
            assert renderer.render(tonewright.change(start, {f"things.0.{key}": value}), (160, 120), scale=1, time=0.4) != plain, key
