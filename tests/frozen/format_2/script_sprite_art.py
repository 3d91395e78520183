"""Uses the settings for finer sprites and props, the furrow of a wake, and the woods on the horizon."""

import tonewright

VALUES = {
    "grass.furrow": (0, 1),
    "scatter.far_woods": (0, 0.7),
    "scatter.fine_pixels": (False, True),
    "scatter.detailed_props": (False, True),
    "sprites.duck.redrawn": (False, True),
}
project = tonewright.load("meadow", {"terrain.cells": 48, "grass.blades": 9000, "grass.radius": 30})

with tonewright.Renderer() as renderer:
    for path, values in VALUES.items():
        off, on = (renderer.render(tonewright.change(project, {path: value}), (320, 180), scale=1) for value in values)
        assert off != on, path
