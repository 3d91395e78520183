"""Uses the settings of worn edges, cliffs, crags, cool earth and airy shafts."""

import tonewright

terraced = tonewright.load("valley", {"terrain.cells": 32, "light.rays.strength": 1, "camera.texels_per_metre": 4})
smooth = tonewright.change(terraced, {"terrain.shape": "smooth", "terrain.step": 3})

with tonewright.Renderer() as renderer:
    for project, path, value in (
        (terraced, "terrain.wear", 0),
        (terraced, "ground.brinks", 0),
        (terraced, "ground.natural_rock", False),
        (terraced, "light.rays.airy", False),
        (terraced, "themes.temperate.cool_earth", 0),
        (smooth, "ground.crags", 0),
    ):
        changed = tonewright.change(project, {path: value})
        assert tonewright.value(changed, path) == value
        assert renderer.render(changed, (160, 120), scale=1) != renderer.render(project, (160, 120), scale=1), path
