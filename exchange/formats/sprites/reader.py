"""Sprites: single pictures, grid sheets, and the frames to play from a file that has its own."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from tonewright.exchange.formats.reading import reading, warn
from tonewright.exchange.formats.sprites.animated import animated_timeline, is_animated
from tonewright.exchange.formats.sprites.aseprite import ASEPRITE_SUFFIXES, is_aseprite
from tonewright.exchange.formats.sprites.aseprite_frames import aseprite_timeline
from tonewright.exchange.formats.sprites.backdrop import without_backdrop
from tonewright.exchange.formats.sprites.json_sheets import json_timeline
from tonewright.exchange.formats.sprites.timeline import LARGEST_SHEET, Tag, Timeline
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError, suggestion
from tonewright.projects.limits import MAX_SPRITE_FRAMES, MAX_SPRITE_SIDE
from tonewright.projects.settings.life import Indexing
from tonewright.world.arrays import Bytes, Mask
from tonewright.world.sprites.art import Animation, drawing_of
from tonewright.world.sprites.indexing import index_drawing, is_foliage, own_colours, solid_pixels

SPRITE_SUFFIXES = (*ASEPRITE_SUFFIXES, ".json")  # besides pictures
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


def _still(path: Path) -> Bytes:
    return without_backdrop([read_rgba(path, LARGEST_SHEET)])[0]


def is_grid(path: Path, indexing: Indexing) -> bool:
    """Whether its frames are cut by columns and rows. An animated picture's are only if a grid is asked for."""
    if path.suffix.lower() in SPRITE_SUFFIXES or is_aseprite(path):
        return False
    return indexing.columns * indexing.rows > 1 or not is_animated(path)


def aseprite_uses(path: Path) -> list[str]:
    """What an Aseprite file can be used as, likeliest first. Nothing for any other file."""
    is_ours = path.suffix.lower() == ".aseprite" or (path.suffix.lower() == ".ase" and is_aseprite(path))
    return ["sprite", "palette"] if is_ours else []


def _within_limit(path: Path, frames: list[Any]) -> list[Any]:
    if len(frames) > MAX_SPRITE_FRAMES:
        warn(f"{path}: only the first {MAX_SPRITE_FRAMES} of its {len(frames)} frames are used")
    return frames[:MAX_SPRITE_FRAMES]


def _grid(path: Path, indexing: Indexing) -> Sheet:
    picture = _still(path)
    columns = indexing.columns
    rows = indexing.rows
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
    side = solid.shape[1]
    filled = solid.sum(0)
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
        if is_grid(path, Indexing()):
            solid = solid_pixels(_still(path))
            columns, rows = _cells_along(solid), _cells_along(solid.T)
        grid = Indexing(columns=columns, rows=rows, row=int(min(columns, rows) > 1))
    first = next(frame for frame in read_sheet(path, grid).frames if solid_pixels(frame).any())
    has_leaves = is_foliage(first[solid_pixels(first), :3] / 255).any()
    return grid if has_leaves else grid.model_copy(update={"split": "colour"})


def _timeline(path: Path) -> Timeline:
    if path.suffix.lower() in ASEPRITE_SUFFIXES or is_aseprite(path):
        return aseprite_timeline(path)
    return json_timeline(path) if path.suffix.lower() == ".json" else animated_timeline(path)


def _played(path: Path, timeline: Timeline, name: str) -> Sheet:
    tags, durations = timeline.tags, timeline.milliseconds
    if name and name not in tags:
        raise TonewrightError(f"it has no tag {name!r}; {suggestion(name, tags) if tags else 'it has none'}")
    tag = tags[name or next(iter(tags))] if tags else Tag(range(len(durations)))
    chosen = _within_limit(path, list(tag.frames))
    if not chosen:
        raise TonewrightError("it has no frames to play")
    order = list(range(len(chosen)))[:: -1 if "reverse" in tag.direction else 1]
    if "pingpong" in tag.direction:
        order += order[-2:0:-1]
    times = [durations[chosen[index]] for index in order]
    return Sheet(timeline.size, timeline.draw(chosen), order, times, durations, list(tags))


def read_sheet(path: Path, indexing: Indexing) -> Sheet:
    with reading(path, "a sprite or a sheet"):
        sheet = _grid(path, indexing) if is_grid(path, indexing) else _played(path, _timeline(path), indexing.tag)
        if not any(solid_pixels(frame).any() for frame in sheet.frames):
            raise TonewrightError("every pixel is clear or magenta, so there is nothing to draw")
        return sheet


def trimmed(frames: list[Bytes]) -> Bytes:
    """The frames as one array, cropped to the box that holds them all."""
    stack = np.stack(frames)
    rows, columns = np.nonzero(solid_pixels(stack).any(0))
    return stack[:, rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def read_animation(path: Path, indexing: Indexing) -> Animation:
    """All frames are indexed together, so that a colour keeps its tone. One too large is shrunk to fit."""
    sheet = read_sheet(path, indexing)
    with reading(path, "a sprite or a sheet"):
        frames = trimmed(sheet.frames)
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
        return Animation(drawing_of(codes), tuple(sequence.tolist()), 1000 / step, colours, own_colours(frames))
