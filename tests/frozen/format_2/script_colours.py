"""Uses the settings by which the look reaches models and imported sprites."""

from pathlib import Path

import tonewright

ASSETS = Path(__file__).parents[1] / "format_1/assets"
SETTINGS = {
    "light.ambient": [0.5],
    "light.sun.strength": [0.3],
    "look.edges.contact": [0.5],
    "look.edges.inner": [0.5],
    "look.pixel.each_theme": [True],
    "models.piece.hidden": [[]],
    "models.piece.origin": ["base", "file"],
    "models.piece.pack": ["kit"],
    "packs.kit.colours": ["exact", "swatches"],
    "packs.kit.drawn": [True],
    "packs.kit.swatches.roof.colour": ["#2040ff"],
    "packs.kit.swatches.roof.dither": [0],
    "packs.kit.swatches.roof.outline": [2],
    "packs.kit.swatches.roof.ramp": ["slate"],
    "packs.kit.swatches.roof.source": ["#c04030"],
    "ramps.slate.dark": [0.1],
    "ramps.slate.hue": [220],
    "ramps.slate.light": [0.6],
    "ramps.slate.locked": [{"2": "#445566"}],
    "ramps.slate.saturation": [0.2],
    "ramps.slate.steps": [4],
    "sky.backdrop": ["#101018"],
    "sky.shown": [False],
    "sprites.oak.colours": ["own", "ramps"],
    "sprites.oak.outline": [0],
    "themes.dusk.model_grade": [0.5],
    "things.0.grounded": [True],
    "things.0.group": ["Street"],
    "things.0.levels_land": [True],
    "things.0.locked": [True],
    "things.0.name": ["Gable"],
    "things.0.roll": [10],
    "things.0.stretch": [[1, 2, 1]],
    "things.0.swatches": [{"roof": {"colour": "#20ff40"}}],
    "things.0.tilt": [10],
    "things.1.kind": ["lamp"],
}
first = project = tonewright.load(
    "stage",
    {
        "models": {"piece": {"file": str(ASSETS / "pyramid.obj")}},
        "ramps": {"slate": {}},
        "packs": {"kit": {"swatches": {"roof": {}}}},
        "things": [{"kind": "model", "model": "piece"}, {"kind": "oak"}],
    },
)
for name, values in SETTINGS.items():
    for value in values:
        project = tonewright.change(project, {name: value})
with tonewright.Renderer() as renderer:
    assert renderer.render(first, (96, 54)) != renderer.render(project, (96, 54))
