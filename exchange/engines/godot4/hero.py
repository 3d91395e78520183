"""The figure that the demo's keys walk about."""

from dataclasses import replace
from functools import cache

from tonewright.exchange.engines.godot4.models import ModelNodes
from tonewright.exchange.engines.godot4.resources import Document
from tonewright.exchange.linking import Linker
from tonewright.projects.edits import with_values
from tonewright.projects.files import read_example
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.scene.build import scene_of

_VILLAGER = {
    "models": {"hero": {"file": "builtin:village/villager.glb", "scale": 1.25, "origin": "file"}},
    "things": [{"kind": "model", "model": "hero", "name": "Figure", "clip": "Idle", "in_place": True}],
}


@cache
def hero_file() -> bytes:
    """With no script and no style of its own, as a model that a game has imported would be."""
    project, document = Linker().linked(with_values(read_example("empty"), _VILLAGER)), Document()
    scene = scene_of(project, WorldBuilder().build(Blueprint.of(project)), Cache())
    (figure,) = ModelNodes(document, scene, project).actors()
    (body,) = figure.children[0].children
    body.properties = {key: value for key, value in body.properties.items() if not key.startswith("metadata/")}
    return document.as_scene(replace(figure, properties={"transform": figure.properties["transform"]}))
