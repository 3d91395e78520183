"""Takes the project that uses everything new from its file to its exports."""

import json
import warnings
from pathlib import Path

import tonewright

project = tonewright.load(Path(__file__).with_name("everything.tonewright"))
tonewright.save(project, "again.tonewright")
assert tonewright.load("again.tonewright") == project

with tonewright.Renderer() as renderer:
    pictures = tonewright.export(project, "picture", "scene.png", renderer=renderer)
    assert [path.stem for path in pictures] == [f"scene_{name}" for name in ("night", "indoors", "bare", "matched")]
    assert tonewright.load("scene_night.png").light.hour == 23

    project = tonewright.change(project, {"export.each_variant": False})
    names = {path.name for path in tonewright.export(project, "sheets", "everything", renderer=renderer)}
    assert names >= {"inn.png", "puppet.png", "puppet.tres", "puppet.aseprite", "puppet_Wave.gif"}
    tags = json.loads(Path("everything/puppet.json").read_text("utf-8"))["meta"]["frameTags"]
    assert [tag["name"] for tag in tags] == ["Walk_0", "Walk_180", "Wave_0", "Wave_180"]

    assert tonewright.export(project, "gltf", "everything.glb", renderer=renderer)
    with warnings.catch_warnings(action="ignore"):  # of what Godot leaves out
        files = tonewright.export(project, "godot", "everything in Godot", renderer=renderer)
    assert "project.godot" in {path.name for path in files}
