"""A small kit coloured as real ones are: one material, and a gradient of each colour."""

import numpy as np

import tonewright
from assets import Gltf, written
from model_files import CUBE
from tonewright.exchange.linking import Linker
from tonewright.world.colour.spaces import from_hex

ROOF, PLASTER, TIMBER = "#c8402c", "#e6dcc4", "#3c6a9c"
# As an artist would make one: a few ramps that share their darks.
PALETTE = (
    *("#14121f", "#2b2744", "#474668", "#6f7391", "#a5a9b8", "#f4f1e4"),
    *("#1f3f45", "#2a6650", "#47924c", "#8cbf55", "#d3e37c"),
    *("#4a2735", "#7e4140", "#b56a48", "#e0a062", "#f7d794"),
    *("#2c3f7c", "#3a6fb0", "#59a9d1", "#9fe0e0", "#c23d4b", "#8a4a86"),
)
CAMERA = {"yaw": 35, "pitch": 30, "target": (0, 1.5, 0), "texels_per_metre": 12}


def box(low, high, colour):
    """Its points, and their linear colours, which darken toward its foot."""
    shade = 0.9 + 0.2 * CUBE[:, 1:2]
    return np.add(low, (CUBE + 0.5) * np.subtract(high, low)), (from_hex(colour) * shade) ** 2.2


def boxes_gltf(*boxes, **material):
    points, colours = map(np.concatenate, zip(*boxes, strict=True))
    model = Gltf(points).coloured({}, **material)
    model.primitive["attributes"]["COLOR_0"] = model.accessor(colours)
    return model


def house_file(folder):
    walls, roof = box((-1.5, 0, -1.5), (1.5, 2.5, 1.5), PLASTER), box((-1.8, 2.5, -1.8), (1.8, 3, 1.8), ROOF)
    return written(folder / "house.gltf", boxes_gltf(walls, roof, box((-0.5, 0, 1.5), (0.5, 1.8, 1.7), TIMBER)).text())


def panel_file(folder):
    """Its red fades smoothly from foot to top, so that it has transitions to dither."""
    model = Gltf(points := CUBE * (5, 5, 1)).coloured({})
    model.primitive["attributes"]["COLOR_0"] = model.accessor((from_hex(ROOF) * (0.8 + 0.18 * points[:, 1:2])) ** 2.2)
    return written(folder / "panel.gltf", model.text())


def street(folder, changes=(), things=({},), example="empty"):
    settings = {
        "models": {"house": {"file": house_file(folder), "origin": "file"}},
        "things": [{"kind": "model", "model": "house"} | thing for thing in things],
        "camera": CAMERA | {"target": (0, 1.5 if example == "empty" else 5, 0)},
    }
    return Linker(lambda note: None).linked(tonewright.load(example, settings | dict(changes)))


def colours_in(picture):
    return np.unique(np.reshape(picture, (-1, 3)), axis=0)
