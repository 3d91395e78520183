"""A kit of plain boxes, on a grid of 2 m."""

from houses import PLASTER, ROOF, TIMBER, box, boxes_gltf

import tonewright
from assets import written
from tonewright.exchange.linking import Linker

STONE = "#8a8a8a"
PIECES = {
    "tile": [box((-1, -0.1, -1), (1, 0.05, 1), STONE)],
    "wall": [box((-1, 0, -0.2), (1, 2.5, 0.2), PLASTER)],
    "table": [box((-0.7, 0, -0.7), (0.7, 0.8, 0.7), TIMBER)],
    "crate": [box((-0.25, 0, -0.25), (0.25, 0.5, 0.25), TIMBER)],
    "torch": [box((-0.1, -0.3, 0), (0.1, 0.3, 0.3), TIMBER)],
    "house": [box((-1.2, 0, -1), (1.2, 2, 1), PLASTER), box((-1.5, 2, -1.2), (1.5, 2.4, 1.2), ROOF)],
}


def kit_folder(folder):
    for name, boxes in PIECES.items():
        written(folder / f"{name}.gltf", boxes_gltf(*boxes).text())
    return folder


def piece(name, x=0, z=0, **settings):
    return {"kind": "model", "model": name, "x": x, "z": z} | settings


def scene(folder, things=(), changes=(), example="empty"):
    kit_folder(folder)
    models = {name: {"file": folder / f"{name}.gltf", "origin": "file"} for name in PIECES}
    settings = {"models": models, "things": list(things)} | dict(changes)
    return Linker(lambda note: None).linked(tonewright.load(example, settings))
