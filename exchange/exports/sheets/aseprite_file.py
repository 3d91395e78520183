"""Writes a sheet as Aseprite's own file. The libraries for the format only read it."""

import struct
import zlib
from collections.abc import Iterator

import numpy as np

from tonewright.exchange.exports.sheets.frames import Run, Sheet
from tonewright.exchange.exports.sheets.layout import Tag, each_frame
from tonewright.render.camera import Pair
from tonewright.world.arrays import Bytes

_LAYER, _CEL, _TAGS, _PALETTE, _SLICE = 0x2004, 0x2005, 0x2018, 0x2019, 0x2022
_VISIBLE, _EDITABLE, _COMPRESSED, _HAS_PIVOT = 1, 2, 2, 2
_SHOWN = ("Colour", "Outline")


def _text(text: str) -> bytes:
    data = text.encode("utf-8", "replace")[:65535]
    return struct.pack("<H", len(data)) + data


def _chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<IH", len(data) + 6, kind) + data


def _layers(run: Run, at: Pair) -> dict[str, Bytes]:
    """From the bottom up."""
    own = {name.capitalize(): layer[at] for name, layer in run.layers.items()}
    final, below = own.pop("Final"), {"Shadow": own.pop("Shadow")} if "Shadow" in own else {}
    if run.outline is None:
        return below | {"Colour": final} | own
    return below | {"Colour": final * (1 - run.outline[at]), "Outline": final * run.outline[at]} | own


def _cels(layers: dict[str, Bytes]) -> Iterator[bytes]:
    for number, pixels in enumerate(layers.values()):
        rows, columns = np.nonzero(pixels[..., 3])
        if len(rows):
            kept = pixels[rows[0] : rows[-1] + 1, columns.min() : columns.max() + 1]
            head = struct.pack("<HhhBHh5xHH", number, columns.min(), rows[0], 255, _COMPRESSED, 0, *kept.shape[1::-1])
            yield _chunk(_CEL, head + zlib.compress(kept.tobytes()))


def _opening(sheet: Sheet, tags: list[Tag], palette: Bytes) -> Iterator[bytes]:
    entries = b"".join(struct.pack("<H4B", 0, *colour, 255) for colour in palette.tolist())
    yield _chunk(_PALETTE, struct.pack("<III8x", len(palette), 0, len(palette) - 1) + entries)
    for name in _layers(sheet.runs[0], (0, 0)):
        flags = _EDITABLE | _VISIBLE * (name in _SHOWN)
        yield _chunk(_LAYER, struct.pack("<6HB3x", flags, 0, 0, 0, 0, 0, 255) + _text(name))
    spans = (
        struct.pack("<HHBH10x", tag.first, tag.first + len(tag.frames) - 1, 0, not tag.run.timing.loops)
        + _text(tag.name)
        for tag in tags
    )
    yield _chunk(_TAGS, struct.pack("<H8x", len(tags)) + b"".join(spans))
    key = struct.pack("<IiiIIii", 0, 0, 0, *sheet.size, *sheet.pivot)
    yield _chunk(_SLICE, struct.pack("<III", 1, _HAS_PIVOT, 0) + _text("pivot") + key)


def aseprite_bytes(sheet: Sheet, tags: list[Tag], palette: Bytes) -> bytes:
    frames = []
    for number, (run, at) in enumerate(each_frame(tags)):
        chunks = [*(() if number else _opening(sheet, tags, palette)), *_cels(_layers(run, at))]
        body = b"".join(chunks)
        frames.append(
            struct.pack("<IHHH2xI", len(body) + 16, 0xF1FA, len(chunks), run.timing.milliseconds, len(chunks))
        )
        frames.append(body)
    body, count = b"".join(frames), len(frames) // 2
    head = struct.pack("<I5HIH12xHBB", len(body) + 128, 0xA5E0, count, *sheet.size, 32, 1, 100, len(palette), 1, 1)
    return head.ljust(128, b"\0") + body
