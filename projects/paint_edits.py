"""Edits to layers and placed things."""

from collections.abc import Mapping

from tonewright.projects.edits import with_value, with_values
from tonewright.projects.paintmap import PaintMap
from tonewright.projects.schema import describe
from tonewright.projects.settings.paint import SPRITE_LAYERS, Layer
from tonewright.projects.settings.project import LAYER_NAMES, PAINTABLE, Project


def layer_label(layer: str) -> str:
    if layer in PAINTABLE:
        return describe(tuple(layer.split("."))).label
    return SPRITE_LAYERS.get(layer, layer).replace("_", " ").capitalize()


def with_maps(project: Project, maps: Mapping[str, PaintMap]) -> Project:
    """Replaces layers' maps. A changed layer is made visible, so that new paint shows, and an empty one is removed."""
    layers: dict[str, object] = dict(project.paint.layers)
    changed = {name: painted for name, painted in maps.items() if painted != project.paint.map_of(name)}
    for name, painted in changed.items():
        opacity = project.paint.layers.get(name, Layer()).opacity or 1.0
        layers[name] = {"opacity": opacity, "map": painted} if painted else None
    ordered = {name: layers[name] for name in LAYER_NAMES if layers.get(name)}
    shown = {"paint.visible": True, "paint.opacity": project.paint.opacity or 1.0}
    return with_values(project, {"paint.layers": ordered, **shown}) if changed else project


def with_thing(project: Project, kind: str, x: float, z: float, **details: object) -> Project:
    thing = {"kind": kind, "x": x, "z": z, **details}
    return with_values(project, {"things": [*project.things, thing], "show_things": True})


def without_things(project: Project, indices: set[int]) -> Project:
    kept = [thing for index, thing in enumerate(project.things) if index not in indices]
    return with_value(project, "things", kept) if indices else project
