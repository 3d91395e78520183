"""Where each frame goes on a sheet."""

import hashlib
import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from tonewright.exchange.exports.sheets.frames import Run, Sheet
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.projects.settings.sheets import SheetSetup
from tonewright.render.camera import Pair
from tonewright.world.arrays import Bytes, Ints

_EVERY_GPU = 4096  # pixels a side


@dataclass(frozen=True, eq=False)
class Tag:
    """A clip from one direction. At rest, one tag has every direction."""

    name: str
    run: Run
    first: int
    frames: list[Pair]  # each one's direction, and its place in the clip


def tags_of(sheet: Sheet) -> list[Tag]:
    tags: list[Tag] = []
    for run in sheet.runs:
        if run.timing.clip is None:
            return [Tag(run.timing.name, run, 0, [(direction, 0) for direction in range(len(sheet.angles))])]
        for direction, angle in enumerate(sheet.angles):
            first = tags[-1].first + len(tags[-1].frames) if tags else 0
            frames = [(direction, index) for index in range(len(run.timing.seconds))]
            tags.append(Tag(f"{run.timing.name}_{angle:.4g}", run, first, frames))
    return tags


def each_frame(tags: list[Tag]) -> Iterator[tuple[Run, Pair]]:
    return ((tag.run, place) for tag in tags for place in tag.frames)


@dataclass(frozen=True, eq=False)
class Layout:
    size: Pair
    corners: Ints  # for each frame, x and y on the sheet
    boxes: Ints  # for each, the part of it that is kept: x, y, width and height

    def picture(self, tags: list[Tag], layer: str) -> Bytes:
        pixels = np.zeros((self.size[1], self.size[0], 4), np.uint8)
        for (run, at), (x, y), (left, top, width, height) in zip(
            each_frame(tags), self.corners, self.boxes, strict=True
        ):
            pixels[y : y + height, x : x + width] = run.layers[layer][at][top : top + height, left : left + width]
        return pixels


def _refuse_size(size: Pair) -> None:
    if max(size) > MAX_IMAGE_SIDE:
        raise TonewrightError(
            f"the sheet would be {size[0]:,} × {size[1]:,} pixels, and the limit is {MAX_IMAGE_SIDE:,} a side; "
            "use smaller frames, less padding, or fewer clips, frames or directions"
        )


def grid(counts: list[int], frame: Pair, padding: int) -> Layout:
    """A row for each tag. Where that would be too long for some GPUs, frames run on from row to row."""
    cell, total = np.add(frame, padding), sum(counts)
    numbers, columns = np.arange(total), max(counts)
    longest = (cell * (columns, len(counts))).max() + padding
    if longest <= (_EVERY_GPU if len(counts) > 1 else MAX_IMAGE_SIDE):
        numbers += np.repeat([row * columns - first for row, first in enumerate([0, *accumulate(counts[:-1])])], counts)
    else:
        columns = max(min(math.ceil(math.sqrt(total * cell[1] / cell[0])), (MAX_IMAGE_SIDE - padding) // cell[0]), 1)
    corners = np.stack([numbers % columns, numbers // columns], 1) * cell + padding
    width, height = (corners.max(0) + cell).tolist()
    _refuse_size((width, height))
    return Layout((width, height), corners, np.tile((0, 0, *frame), (total, 1)))


def _shelved(sizes: Ints, order: list[int], room: float) -> Ints:
    corners = np.zeros_like(sizes)
    x = y = shelf = 0
    for number in order:
        if x + sizes[number, 0] > room:
            x, y, shelf = 0, y + shelf, 0
        corners[number] = x, y
        x, shelf = x + sizes[number, 0], max(shelf, sizes[number, 1])
    return corners


def _packed(tags: list[Tag], padding: int) -> Layout:
    """On shelves, tallest first. It is about square, unless only the widest sheet holds it."""
    boxes, twins, firsts = [], [], dict[tuple[int, bytes], int]()
    for number, (run, at) in enumerate(each_frame(tags)):
        layers = np.stack([layer[at] for layer in run.layers.values()])
        rows, columns = np.nonzero(layers[..., 3].any(0))
        left, top, right, bottom = (
            (columns.min(), rows[0], columns.max() + 1, rows[-1] + 1) if len(rows) else (0, 0, 1, 1)
        )
        boxes.append((left, top, right - left, bottom - top))
        content = hashlib.sha1(layers[:, top:bottom, left:right].tobytes(), usedforsecurity=False).digest()
        twins.append(firsts.setdefault((int(right - left), content), number))
    sizes, widest = np.array(boxes)[:, 2:] + padding, MAX_IMAGE_SIDE - padding
    order = sorted(firsts.values(), key=lambda number: -sizes[number, 1])
    room = max(math.sqrt(sizes[order].prod(1).sum() * 1.05), sizes[:, 0].max())
    corners = _shelved(sizes, order, room) + padding
    if (corners + sizes)[order].max() > MAX_IMAGE_SIDE:
        corners = _shelved(sizes, order, widest) + padding
    width, height = (corners + sizes)[order].max(0).tolist()
    _refuse_size((width, height))
    return Layout((width, height), corners[twins], np.array(boxes))


def layout_of(sheet: Sheet, tags: list[Tag], setup: SheetSetup) -> Layout:
    if setup.layout == "packed":
        return _packed(tags, setup.padding)
    return grid([len(tag.frames) for tag in tags], sheet.size, setup.padding)
