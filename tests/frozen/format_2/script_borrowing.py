"""Lets a model play a clip from another file."""

from pathlib import Path

import tonewright

FOLDER = Path(__file__).parent / "assets"
project = tonewright.import_file(tonewright.load("empty"), FOLDER / "puppet.gltf")
imported = tonewright.import_file(project, FOLDER / "Wave.gltf")
named = tonewright.change(project, {"models.puppet.clip_files": [str(FOLDER / "Wave.gltf")]})

with tonewright.Renderer() as renderer:
    first, second = (
        renderer.render(tonewright.change(each, {"things.0.clip": "Wave"}), (160, 120), scale=1, time=0.4)
        for each in (imported, named)
    )
    assert first == second != renderer.render(project, (160, 120), scale=1, time=0.4)
