"""Sprites: single pictures, grid sheets, and Aseprite's JSON sheets."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from tonewright.exchange.formats.reading import companion, read_bytes, reading
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.limits import MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE
from tonewright.projects.settings.life import Indexing
from tonewright.world.arrays import Bytes
from tonewright.world.indexing import index_drawing, solid_pixels
from tonewright.world.sprites import Animation, drawing_of

_LARGEST = 4096  # pixels a side of a sheet
_MOST_STEPS = 240
_GRID_MS = 140


@dataclass(frozen=True, eq=False)
class Sheet:
    size: tuple[int, int]  # of the picture that the frames came from
    frames: list[Bytes]
    order: list[int]
    milliseconds: list[int]
    tags: list[str]


def _keyed(rgba: Bytes) -> Bytes:
    """With no alpha and no magenta, a colour that fills most of the border is a backdrop."""
    from scipy.ndimage import binary_propagation

    border = np.ones(rgba.shape[:2], bool)
    border[1:-1, 1:-1] = False
    colours, counts = np.unique(rgba[border], axis=0, return_counts=True)
    away = np.abs(rgba.astype(np.int16) - colours[counts.argmax()]).max(-1)
    if not solid_pixels(rgba).all() or (away[border] <= 8).mean() < 0.4 or (away <= 8).all():
        return rgba
    # Only what joins the border, so that the whites of the eyes stay.
    return np.where(binary_propagation(border & (away <= 8), mask=away <= 8)[..., None], np.uint8(0), rgba)


def _grid(path: Path, indexing: Indexing) -> Sheet:
    picture, columns, rows = _keyed(read_rgba(path, _LARGEST)), indexing.columns, indexing.rows
    height, width = len(picture) // rows, picture.shape[1] // columns
    if not height * width or indexing.row > rows:
        raise TonewrightError(f"it cannot be cut into {columns}×{rows} cells with a row {indexing.row}")
    cells = picture[: height * rows, : width * columns].reshape(rows, height, columns, width, 4).swapaxes(1, 2)
    chosen = cells[indexing.row - 1 : indexing.row] if indexing.row else cells
    frames = [cell for row in chosen for cell in row if solid_pixels(cell).any()][:MAX_SPRITE_FRAMES]
    return Sheet((picture.shape[1], len(picture)), frames, list(range(len(frames))), [_GRID_MS] * len(frames), [])


def _untrimmed(picture: Bytes, entry: dict[str, Any]) -> Bytes:
    x, y, width, height = (int(entry["frame"][key]) for key in "xywh")
    size, offset = entry.get("sourceSize", entry["frame"]), entry.get("spriteSourceSize", {"x": 0, "y": 0})
    if (
        not (0 < min(size["w"], size["h"]) <= max(size["w"], size["h"]) <= _LARGEST // 4)
        or min(x, y, offset["x"], offset["y"]) < 0
    ):
        raise TonewrightError(f"a frame is misplaced, or over {_LARGEST // 4} pixels a side")
    art = (
        np.rot90(picture[y : y + width, x : x + height])
        if entry.get("rotated")
        else picture[y : y + height, x : x + width]
    )
    frame = np.zeros((size["h"], size["w"], 4), np.uint8)
    frame[offset["y"] : offset["y"] + height, offset["x"] : offset["x"] + width] = art
    return frame


def _aseprite(path: Path, tag: str) -> Sheet:
    data = json.loads(read_bytes(path))
    entries = list(data["frames"].values()) if isinstance(data["frames"], dict) else data["frames"]
    picture = read_rgba(companion(path, data["meta"].get("image", path.stem + ".png")), _LARGEST)
    tags = {str(each["name"]): each for each in data["meta"].get("frameTags", [])}
    if tag and tag not in tags:
        raise TonewrightError(f"it has no tag {tag!r}; {suggestion(tag, tags) if tags else 'it has none'}")
    span = tags[tag or next(iter(tags))] if tags else {"from": 0, "to": len(entries) - 1}
    entries, direction = entries[span["from"] : span["to"] + 1][:MAX_SPRITE_FRAMES], str(span.get("direction", ""))
    order = list(range(len(entries)))[:: -1 if "reverse" in direction else 1]
    order += order[-2:0:-1] * ("pingpong" in direction)
    times = [max(int(entries[index].get("duration", 100)), 1) for index in order]
    return Sheet(
        (picture.shape[1], len(picture)), [_untrimmed(picture, entry) for entry in entries], order, times, list(tags)
    )


def read_sheet(path: Path, indexing: Indexing) -> Sheet:
    with reading(path, "a sprite or a sheet"):
        sheet = _aseprite(path, indexing.tag) if path.suffix.lower() == ".json" else _grid(path, indexing)
        if not any(solid_pixels(frame).any() for frame in sheet.frames):
            raise TonewrightError("every pixel is clear or magenta, so there is nothing to draw")
        return sheet


def read_animation(path: Path, indexing: Indexing) -> Animation:
    """All frames are indexed together, so that a colour keeps its tone. One too large is shrunk to fit."""
    sheet = read_sheet(path, indexing)
    with reading(path, "a sprite or a sheet"):
        frames = np.stack(sheet.frames)
        _, rows, columns = np.nonzero(solid_pixels(frames))
        frames = frames[:, rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
        if (shrink := max(frames.shape[1:3]) / MAX_SPRITE_SIDE) > 1:
            size = (max(int(frames.shape[2] / shrink), 1), max(int(frames.shape[1] / shrink), 1))
            frames = np.stack(
                [np.asarray(Image.fromarray(frame).resize(size, Image.Resampling.NEAREST)) for frame in frames]
            )
        codes = index_drawing(frames, indexing.split, indexing.cuts)
        step = max(int(np.gcd.reduce(sheet.milliseconds)), sum(sheet.milliseconds) // _MOST_STEPS)
        sequence = np.repeat(sheet.order, np.maximum(np.rint(np.divide(sheet.milliseconds, step)), 1).astype(int))
        means = [frames[(codes > low) & (codes <= low + 4), :3] for low in (0, 4)]
        colours = tuple(tuple((each if len(each) else means[0]).mean(0).tolist()) for each in means)
        return Animation(drawing_of(codes), tuple(sequence.tolist()), 1000 / step, colours)
