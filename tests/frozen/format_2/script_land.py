"""Uses the settings by which things clear and level the land, and those of their pose."""

from pathlib import Path

import tonewright

PIECE = {"file": str(Path(__file__).parents[1] / "format_1/assets/pyramid.obj"), "scale": 3}
THINGS = [{"kind": "cottage", "x": -9, "z": -9, "size": 1.5}, {"kind": "model", "model": "piece", "x": 8, "lift": 2}]
WOOD = {"terrain": {"cells": 32, "levels": 14, "hills": 16, "river": {"width": 0}}, "scatter.woodland": 1, "camera.texels_per_metre": 3}
project = tonewright.change(tonewright.load("valley"), WOOD | {"models": {"piece": PIECE}, "things": THINGS})
assert project.scatter.avoids_things

with tonewright.Renderer() as renderer:
    plain = renderer.render(project, (160, 120), scale=1)
    for path, value in {
        "scatter.avoids_things": False,
        "things.0.levels_land": True,
        "things.0.lift": 3,
        "things.1.grounded": True,
        "things.1.tilt": 40,
        "things.1.roll": 40,
        "things.1.stretch": (1, 3, 1),
        "things.1.hidden": True,
        "sprites.oak.model": "piece",
    }.items():
        assert renderer.render(tonewright.change(project, {path: value}), (160, 120), scale=1) != plain, path

for origin in ("base", "file"):
    changed = tonewright.change(project, {"models.piece.origin": origin, "models.piece.hidden": ["lid"]})
    assert (changed.models["piece"].origin, changed.models["piece"].hidden) == (origin, ("lid",))
