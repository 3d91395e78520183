"""Gives an own palette inked sprites and a tinted dusk, as a user's script would."""

import tonewright

project = tonewright.load("stage", {"look.pixel.palette": ["#101020", "#78b02c", "#fac882"], "light.hour": 19})
for path, value in {"look.pixel.tints_palette": True, "look.edges.ink": 1}.items():
    assert tonewright.value(tonewright.change(project, {path: value}), path) == value
