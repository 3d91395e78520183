"""Uses the settings that a scene of models is built with."""

from pathlib import Path

import tonewright

ASSETS = Path(__file__).parents[1] / "format_1/assets"
PIECE = {"file": str(ASSETS / "pyramid.obj"), "pack": "kit", "origin": "file", "hidden": []}
THING = {"kind": "model", "model": "piece", "name": "Roof", "group": "Street", "locked": True, "levels_land": True}
changes = {
    "models": {"piece": PIECE, "other": PIECE | {"origin": "base"}},
    "packs": {"kit": {"colours": "swatches", "drawn": True}, "old": {"colours": "exact", "drawn": False}},
    "things": [THING | {"tilt": 20, "roll": 10, "stretch": [1, 2, 1], "grounded": False}, {"kind": "lamp", "light": 5}],
    "sprites.bush.model": "other",
    "scatter.avoids_things": True,
}
project = tonewright.change(tonewright.load("stage"), changes)
with tonewright.Renderer() as renderer:
    shown, hidden = (renderer.render(tonewright.change(project, {"things.0.hidden": on}), (96, 54)) for on in (0, 1))
assert shown != hidden

placed = tonewright.place(
    project,
    "model",
    1,
    2,
    model="piece",
    name="Gable",
    group="Street",
    hidden=False,
    locked=True,
    grounded=True,
    levels_land=True,
    stretch=(1, 2, 1),
    tilt=5,
    roll=5,
    swatches={"roof": {"ramp": "wood"}},
)
assert placed.things[-1].name == "Gable"
