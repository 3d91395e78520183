"""Sheets that a JSON file describes, as Aseprite and TexturePacker write it."""

import re
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.json_kinds import SHEET, json_document, kind_of, unexpected
from tonewright.exchange.formats.reading import companion, read_bytes
from tonewright.exchange.formats.sprites.backdrop import without_backdrop
from tonewright.exchange.formats.sprites.blending import blended
from tonewright.exchange.formats.sprites.split_layers import Part, listed_tags, split_layers
from tonewright.exchange.formats.sprites.timeline import (
    LARGEST_SHEET,
    USUAL_MS,
    Timeline,
    check_frame_size,
    check_pixel_count,
)
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes

Entry = dict[str, Any]
_EXPECTED = 'a sheet with a list of "frames", as Aseprite writes'
_LONGEST_MS = 65535  # of a frame, as in Aseprite


def _full_size(entry: Entry) -> tuple[int, int]:
    size = entry.get("sourceSize", entry["frame"] | entry.get("spriteSourceSize", {}))
    check_frame_size(int(size["w"]), int(size["h"]))
    return int(size["w"]), int(size["h"])


def _untrimmed(picture: Bytes, entry: Entry) -> Bytes:
    x, y, width, height = (int(entry["frame"][key]) for key in "xywh")
    inner = {"x": 0, "y": 0, "w": width, "h": height} | entry.get("spriteSourceSize", {})
    left, top, across, down = (int(inner[key]) for key in "xywh")
    full_width, full_height = _full_size(entry)
    art = np.rot90(picture[y:, x:][:width, :height]) if entry.get("rotated") else picture[y:, x:][:height, :width]
    if min(x, y, left, top) < 0 or art.shape[:2] != (height, width):
        raise TonewrightError(f"the frame at {x}, {y} lies outside the picture")
    padding = max(min(width - across, height - down), 0) // 2  # Aseprite counts inner padding in a frame's size
    frame = np.zeros((full_height, full_width, 4), np.uint8)
    place = frame[top : top + height - 2 * padding, left : left + width - 2 * padding]
    place[...] = art[padding:, padding:][: len(place), : place.shape[1]]
    return frame


def _padded(frame: Bytes, width: int, height: int) -> Bytes:
    """A smaller frame stands at the foot of the largest, in its middle."""
    beside = width - frame.shape[1]
    return np.pad(frame, ((height - len(frame), 0), (beside // 2, beside - beside // 2), (0, 0)))


def _drawn(picture: Bytes, frames: list[list[Part]]) -> list[Bytes]:
    """A layer's opacity is in its exported pixels already, so only its blend mode is left to apply."""
    sizes = [_full_size(part.entry) for parts in frames for part in parts]
    width, height = map(max, zip(*sizes, strict=True))
    check_pixel_count(len(sizes) * width * height)
    drawn = []
    for lowest, *others in frames:
        canvas = _padded(_untrimmed(picture, lowest.entry), width, height)
        for part in others:
            canvas = blended(canvas, _padded(_untrimmed(picture, part.entry), width, height), part.mode)
        drawn.append(canvas)
    return drawn


def _in_order(frames: dict[str, Entry]) -> list[Entry]:
    """Tools reorder JSON's keys, so names that differ only in their last number are taken by that number."""
    names = [found for name in frames if (found := re.fullmatch(r"(.*\D|)(\d{1,9})(\D*)", name))]
    if len(names) < len(frames) or len({(name[1], name[3]) for name in names}) != 1:
        return list(frames.values())
    return [frames[name[0]] for name in sorted(names, key=lambda name: int(name[2]))]


def json_timeline(path: Path) -> Timeline:
    data = json_document(read_bytes(path), _EXPECTED)
    if kind_of(data) != SHEET:
        raise unexpected(data, _EXPECTED)
    listed = data["frames"]
    meta = data.get("meta", {})
    is_hash = isinstance(listed, dict)
    named = list(listed.items()) if is_hash else [(str(entry.get("filename", "")), entry) for entry in listed]
    if layered := split_layers(named, meta):
        frames, tags = layered
    else:
        frames = [[Part(entry)] for entry in (_in_order(listed) if is_hash else listed)]
        tags = listed_tags(meta, len(frames))
    (picture,) = without_backdrop([read_rgba(companion(path, meta.get("image", path.stem + ".png")), LARGEST_SHEET)])

    def draw(indices: list[int]) -> list[Bytes]:
        return _drawn(picture, [frames[index] for index in indices])

    times = [min(max(int(parts[0].entry.get("duration", USUAL_MS)), 1), _LONGEST_MS) for parts in frames]
    return Timeline((picture.shape[1], len(picture)), times, draw, tags)
