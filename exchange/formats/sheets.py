"""Sprites: single pictures, grid sheets, and Aseprite's JSON sheets."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from tonewright.exchange.formats.reading import companion, json_of, read_bytes, reading, warn
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.limits import MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE
from tonewright.projects.settings.life import Indexing
from tonewright.world.arrays import Bytes, Mask
from tonewright.world.indexing import index_drawing, is_foliage, solid_pixels
from tonewright.world.sprites import Animation, drawing_of

_LARGEST = 4096  # pixels a side of a sheet
_LARGEST_FRAME = 1024
_LONGEST_MS = 65535  # of a frame, as in Aseprite
_MOST_STEPS = 240
_GRID_MS, _LEAST_CELL = 140, 8


@dataclass(frozen=True, eq=False)
class Sheet:
    size: tuple[int, int]  # of the picture that the frames came from
    frames: list[Bytes]  # those of the chosen tag or row
    order: list[int]
    milliseconds: list[int]  # for each step of that order
    every_duration: list[int]  # of each frame in the file
    tags: list[str]


def _keyed(rgba: Bytes) -> Bytes:
    """With no alpha and no magenta, a colour that fills most of the border is a backdrop."""
    from scipy.ndimage import binary_propagation

    border = np.ones(rgba.shape[:2], bool)
    border[1:-1, 1:-1] = False
    if not solid_pixels(rgba).all():
        return rgba
    colours, counts = np.unique(rgba[border], axis=0, return_counts=True)
    away = np.abs(rgba.astype(np.int16) - colours[counts.argmax()]).max(-1)
    if (away[border] <= 8).mean() < 0.4 or (away <= 8).all():
        return rgba
    # Only what joins the border, so that the whites of the eyes stay.
    return np.where(binary_propagation(border & (away <= 8), mask=away <= 8)[..., None], np.uint8(0), rgba)


def _within_limit(path: Path, frames: list[Any]) -> list[Any]:
    if len(frames) > MAX_SPRITE_FRAMES:
        warn(f"{path}: only the first {MAX_SPRITE_FRAMES} of its {len(frames)} frames are used")
    return frames[:MAX_SPRITE_FRAMES]


def _grid(path: Path, indexing: Indexing) -> Sheet:
    picture, columns, rows = _keyed(read_rgba(path, _LARGEST)), indexing.columns, indexing.rows
    height, width = len(picture) // rows, picture.shape[1] // columns
    if not height * width or indexing.row > rows:
        raise TonewrightError(f"it cannot be cut into {columns}×{rows} cells with a row {indexing.row}")
    cells = picture[: height * rows, : width * columns].reshape(rows, height, columns, width, 4).swapaxes(1, 2)
    chosen = cells[indexing.row - 1 : indexing.row] if indexing.row else cells
    frames = _within_limit(path, [cell for row in chosen for cell in row if solid_pixels(cell).any()])
    times = [_GRID_MS] * len(frames)
    return Sheet((picture.shape[1], len(picture)), frames, list(range(len(frames))), times, times, [])


def _cells_along(solid: Mask) -> int:
    """How many times the figure repeats along the second axis, with room between."""
    side, filled = solid.shape[1], solid.sum(0)
    for count in range(min(side // _LEAST_CELL, 64), 1, -1):
        if side % count == 0:
            cell = side // count
            seams = np.minimum(filled[cell - 1 : -1 : cell], filled[cell::cell]).mean()
            here, following = solid[:, :-cell], solid[:, cell:]
            if seams < 0.4 * filled.mean() and (here & following).sum() > 0.45 * (here | following).sum():
                return count
    return 1


def guessed_indexing(path: Path) -> Indexing:
    """A grid where a picture plainly has one, and a split by colour where there are no leaves to tell from a trunk."""
    with reading(path, "a sprite or a sheet"):
        columns = rows = 1
        if path.suffix.lower() != ".json":
            solid = solid_pixels(_keyed(read_rgba(path, _LARGEST)))
            columns, rows = _cells_along(solid), _cells_along(solid.T)
        grid = Indexing(columns=columns, rows=rows, row=int(min(columns, rows) > 1))
    first = read_sheet(path, grid).frames[0]
    has_leaves = is_foliage(first[solid_pixels(first), :3] / 255).any()
    return grid if has_leaves else grid.model_copy(update={"split": "colour"})


def _untrimmed(picture: Bytes, entry: dict[str, Any]) -> Bytes:
    x, y, width, height = (int(entry["frame"][key]) for key in "xywh")
    inner = {"x": 0, "y": 0, "w": width, "h": height} | entry.get("spriteSourceSize", {})
    left, top, across, down = (int(inner[key]) for key in "xywh")
    full_width, full_height = (int(entry.get("sourceSize", inner)[key]) for key in "wh")
    if max(full_width, full_height) > _LARGEST_FRAME:
        raise TonewrightError(f"a frame is over {_LARGEST_FRAME} pixels a side")
    art = np.rot90(picture[y:, x:][:width, :height]) if entry.get("rotated") else picture[y:, x:][:height, :width]
    if min(x, y, left, top) < 0 or art.shape[:2] != (height, width):
        raise TonewrightError(f"the frame at {x}, {y} lies outside the picture")
    padding = max(min(width - across, height - down), 0) // 2  # Aseprite counts inner padding in a frame's size
    frame = np.zeros((full_height, full_width, 4), np.uint8)
    place = frame[top : top + height - 2 * padding, left : left + width - 2 * padding]
    place[...] = art[padding:, padding:][: len(place), : place.shape[1]]
    return frame


def _same_size(frames: list[Bytes]) -> list[Bytes]:
    """Smaller frames stand at the foot of the largest, in its middle."""
    largest = np.max([frame.shape for frame in frames], 0)
    spares = [largest - frame.shape for frame in frames]
    return [
        np.pad(frame, ((above, 0), (beside // 2, beside - beside // 2), (0, 0)))
        for frame, (above, beside, _) in zip(frames, spares, strict=True)
    ]


def _in_order(frames: dict[str, Any]) -> list[Any]:
    """Tools reorder JSON's keys, so names that differ only in their last number are taken by that number."""
    names = [found for name in frames if (found := re.fullmatch(r"(.*\D|)(\d{1,9})(\D*)", name))]
    if len(names) < len(frames) or len({(name[1], name[3]) for name in names}) != 1:
        return list(frames.values())
    return [frames[name[0]] for name in sorted(names, key=lambda name: int(name[2]))]


def _aseprite(path: Path, tag: str) -> Sheet:
    data = json_of(read_bytes(path))
    entries = _in_order(data["frames"]) if isinstance(data["frames"], dict) else data["frames"]
    meta = data.get("meta", {})
    picture = _keyed(read_rgba(companion(path, meta.get("image", path.stem + ".png")), _LARGEST))
    tags = {str(each["name"]): each for each in meta.get("frameTags", [])}
    if tag and tag not in tags:
        raise TonewrightError(f"it has no tag {tag!r}; {suggestion(tag, tags) if tags else 'it has none'}")
    span = tags[tag or next(iter(tags))] if tags else {"from": 0, "to": len(entries) - 1}
    durations = [int(np.clip(int(entry.get("duration", 100)), 1, _LONGEST_MS)) for entry in entries]
    chosen = _within_limit(path, list(range(len(entries)))[int(span["from"]) : int(span["to"]) + 1])
    if not chosen:
        raise TonewrightError("it has no frames to play")
    direction = str(span.get("direction", "")).lower()
    order = list(range(len(chosen)))[:: -1 if "reverse" in direction else 1]
    order += order[-2:0:-1] * ("pingpong" in direction)
    frames = _same_size([_untrimmed(picture, entries[index]) for index in chosen])
    times = [durations[chosen[index]] for index in order]
    return Sheet((picture.shape[1], len(picture)), frames, order, times, durations, list(tags))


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
        rows, columns = np.nonzero(solid_pixels(frames).any(0))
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
