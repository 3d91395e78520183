"""Uses a scene with no land, and the switch that hides things."""

import tonewright

project = tonewright.change(tonewright.load("stage"), {"terrain.shape": "none", "things": [{"kind": "cottage"}]})
with tonewright.Renderer() as renderer:
    shown, hidden = (renderer.render(tonewright.change(project, {"show_things": on}), (96, 54)) for on in (True, False))
assert shown != hidden
