"""Sheets described as Aseprite describes them."""

from importlib import metadata
from typing import Any

from tonewright.render.camera import Pair

Data = dict[str, Any]


def frame_entry(name: str, corner: Pair, size: Pair, milliseconds: int = 100) -> Data:
    whole = {"w": size[0], "h": size[1]}
    return {
        "filename": name,
        "frame": {"x": corner[0], "y": corner[1], **whole},
        "rotated": False,
        "trimmed": False,
        "spriteSourceSize": {"x": 0, "y": 0, **whole},
        "sourceSize": whole,
        "duration": milliseconds,
    }


def tag_entry(name: str, first: int, count: int) -> Data:
    return {"name": name, "from": first, "to": first + count - 1, "direction": "forward"}


def sheet_data(image: str, size: Pair, frames: list[Data], tags: list[Data], **more: object) -> Data:
    meta = {"app": "Tonewright", "version": metadata.version("tonewright"), "image": image, "format": "RGBA8888"}
    return {
        "frames": frames,
        "meta": meta | {"size": {"w": size[0], "h": size[1]}, "scale": "1", "frameTags": tags, **more},
    }
