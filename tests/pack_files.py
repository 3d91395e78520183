"""Small kits, and a level in one file."""

import numpy as np

from assets import Gltf, written
from model_files import CUBE

# The width, height and depth of each, at a quarter of life size, and its colour.
PIECES = {
    "church": ((1.5, 2.25, 2), (0.7, 0.05, 0.03)),
    "house": ((1.25, 1.5, 1), (0.8, 0.7, 0.5)),
    "wall": ((1, 0.8, 0.2), (0.2, 0.2, 0.22)),
    "crate": ((0.22, 0.22, 0.22), (0.3, 0.13, 0.04)),
}


def block(size, colour=(0.5, 0.5, 0.5)):
    """Its origin is at a corner of its base."""
    return Gltf((CUBE + 0.5) * size).coloured({"baseColorFactor": [*colour, 1]})


def kit(folder, scale=1):
    folder.mkdir(parents=True)
    for name, (size, colour) in PIECES.items():
        written(folder / f"{name}.glb", block(np.multiply(size, scale), colour).binary())
    return folder


def level(path):
    """Two blocks 20 m apart, a light, a sun, and a camera that looks north and 30° down."""
    model, half_turn = block((2, 3, 2)), np.radians(-15)
    model.node |= {"name": "West", "translation": [-10, 0, 4]}
    model.json["nodes"] += [
        {"name": "East", "mesh": 0, "translation": [10, 0, 4]},
        {"name": "Torch", "translation": [3, 2, 5], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "Sun", "extensions": {"KHR_lights_punctual": {"light": 1}}},
        {
            "name": "Gate",
            "camera": 0,
            "translation": [0, 10, 22],
            "rotation": [np.sin(half_turn), 0, 0, np.cos(half_turn)],
        },
    ]
    model.json |= {
        "scenes": [{"nodes": list(range(5))}],
        "cameras": [{"type": "perspective", "perspective": {"yfov": np.radians(40), "znear": 0.1}}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "range": 7}, {"type": "directional"}]}},
    }
    return written(path, model.binary())
