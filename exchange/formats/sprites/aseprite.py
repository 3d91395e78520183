"""The structure of Aseprite's own files, with their pixels still packed.

Written here because the libraries that read them all need Python 3.12.
"""

import struct
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.reading import read_bytes, text_of
from tonewright.exchange.formats.signatures import first_bytes
from tonewright.exchange.formats.sprites.blending import BLEND_MODES
from tonewright.exchange.formats.sprites.timeline import USUAL_MS, Tag
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes

ASEPRITE_SUFFIXES = (".aseprite", ".ase")
_MAGIC, _FRAME_MAGIC = b"\xe0\xa5", 0xF1FA
_LAYER, _CEL, _TAGS, _TILESET = 0x2004, 0x2005, 0x2018, 0x2023
_PALETTE, _OLD_PALETTE, _SIX_BIT_PALETTE = 0x2019, 0x0004, 0x0011
_HAS_LAYER_OPACITY, _BLENDS_GROUPS = 1, 2  # the file's flags
_VISIBLE, _BACKGROUND, _REFERENCE = 1, 8, 64  # a layer's
_HOLDS_TILES = 2  # a tileset's
_GROUP_LAYER, _TILEMAP_LAYER = 1, 2
_RAW_CEL, _LINKED_CEL, _PACKED_CEL, _TILEMAP_CEL = range(4)
_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")


@dataclass(frozen=True)
class Grid:
    """Pixels or tile numbers, row by row."""

    width: int
    height: int
    item_size: int
    content: memoryview
    is_packed: bool = True


@dataclass(frozen=True)
class Tileset:
    tile_size: tuple[int, int]
    pixels: Grid  # its tiles, one under another


@dataclass(frozen=True)
class Layer:
    parent: int | None
    is_group: bool
    is_shown: bool  # as are the groups that hold it
    is_background: bool
    mode: str
    opacity: float
    tileset: int | None


@dataclass(frozen=True)
class Cel:
    x: int
    y: int
    opacity: float
    z_index: int
    grid: Grid
    tile_masks: tuple[int, ...] = ()  # in a tilemap, the bits of the number and of the x, y and diagonal flips


@dataclass
class Document:
    size: tuple[int, int]
    pixel_size: int  # 4 bytes for RGBA, 2 for grey, and 1 for an index
    clear_index: int
    blends_groups: bool
    layers: list[Layer] = field(default_factory=list)  # lowest first
    milliseconds: list[int] = field(default_factory=list)
    cels: list[dict[int, Cel]] = field(default_factory=list)  # by frame, and then by layer
    palettes: list[Bytes] = field(default_factory=list)  # RGBA, by frame
    tilesets: dict[int, Tileset] = field(default_factory=dict)
    tags: dict[str, Tag] = field(default_factory=dict)


class _Cursor:
    def __init__(self, content: memoryview) -> None:
        self.rest = content

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= len(self.rest):
            raise ValueError("it ends too early")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return taken

    def numbers(self, layout: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{layout}", self.take(struct.calcsize(f"<{layout}")))

    def text(self) -> str:
        return text_of(bytes(self.take(*self.numbers("H"))))


def is_aseprite(path: Path) -> bool:
    """By content, since Adobe's swatch files are named .ase too."""
    return first_bytes(path, 6)[4:] == _MAGIC


def _layer(chunk: _Cursor, earlier: list[Layer], groups: list[int], file_flags: int) -> Layer:
    """`groups` are those still open, outermost first, and are brought up to date."""
    flags, kind, depth, mode, opacity = chunk.numbers("3H4xHB3x")
    chunk.text()
    del groups[depth:]
    parent = groups[-1] if groups else None
    if kind == _GROUP_LAYER:
        groups.append(len(earlier))
    is_plain = flags & _BACKGROUND or (kind == _GROUP_LAYER and not file_flags & _BLENDS_GROUPS)
    modes = list(BLEND_MODES)
    return Layer(
        parent,
        is_group=kind == _GROUP_LAYER,
        is_shown=flags & (_VISIBLE | _REFERENCE) == _VISIBLE and (parent is None or earlier[parent].is_shown),
        is_background=bool(flags & _BACKGROUND),
        mode="normal" if is_plain else modes[mode] if mode < len(modes) else f"number {mode}",
        opacity=opacity / 255 if file_flags & _HAS_LAYER_OPACITY and not is_plain else 1,
        tileset=chunk.numbers("I")[0] if kind == _TILEMAP_LAYER else None,
    )


def _add_cel(chunk: _Cursor, document: Document) -> None:
    layer, x, y, opacity, kind, z_index = chunk.numbers("HhhBHh5x")
    if layer >= len(document.layers):
        raise ValueError("a cel belongs to no layer")
    place = {"x": x, "y": y, "opacity": opacity / 255, "z_index": z_index}
    if kind == _LINKED_CEL:
        (frame,) = chunk.numbers("H")
        if frame >= len(document.cels) or layer not in document.cels[frame]:
            raise ValueError("a cel is linked to one that is not there")
        cel = replace(document.cels[frame][layer], **place)
    elif kind == _TILEMAP_CEL:
        width, height, bits, *masks = chunk.numbers("3H4I10x")
        cel = Cel(**place, grid=Grid(width, height, bits // 8, chunk.rest), tile_masks=tuple(masks))
    elif kind in (_RAW_CEL, _PACKED_CEL):
        width, height = chunk.numbers("HH")
        cel = Cel(**place, grid=Grid(width, height, document.pixel_size, chunk.rest, kind == _PACKED_CEL))
    else:
        raise TonewrightError(f"it has a cel of type {kind}, which is not read")
    document.cels[-1][layer] = cel


def _add_tileset(chunk: _Cursor, document: Document) -> None:
    number, flags, count, width, height = chunk.numbers("3I2H16x")
    chunk.text()
    if flags & _HOLDS_TILES:
        (length,) = chunk.numbers("8xI" if flags & 1 else "I")  # a link to another file may come first
        pixels = Grid(width, height * count, document.pixel_size, chunk.take(length))
        document.tilesets[number] = Tileset((width, height), pixels)


def _tags(chunk: _Cursor, frames: int) -> Iterator[tuple[str, Tag]]:
    for _ in range(*chunk.numbers("H8x")):
        first, last, direction = chunk.numbers("HHB12x")
        yield chunk.text(), Tag(range(frames)[first : last + 1], _DIRECTIONS[direction if direction < 4 else 0])


def _with_entries(palette: Bytes, first: int, entries: Bytes) -> Bytes:
    if first > max(len(palette), 255):
        raise ValueError("its palette has a gap")
    palette = np.pad(palette, ((0, max(first + len(entries) - len(palette), 0)), (0, 0)))
    palette[first : first + len(entries)] = entries
    return palette


def _new_palette(chunk: _Cursor, palette: Bytes) -> Bytes:
    size, first, last = chunk.numbers("3I8x")
    entries = []
    for _ in range(first, last + 1):
        flags, *colour = chunk.numbers("H4B")
        entries.append(colour)
        if flags & 1:  # it has a name
            chunk.text()
    return _with_entries(palette, first, np.array(entries, np.uint8).reshape(-1, 4))[:size]


def from_six_bits(values: Bytes) -> Bytes:
    """VGA's 0 to 63, stretched so that 63 is 255."""
    return np.asarray(values << 2 | values >> 4, np.uint8)


def _old_palette(chunk: _Cursor, palette: Bytes, is_six_bit: bool) -> Bytes:
    place = 0
    for _ in range(*chunk.numbers("H")):
        skip, count = chunk.numbers("BB")
        colours = np.frombuffer(chunk.take(3 * (count or 256)), np.uint8).reshape(-1, 3)
        opaque = np.pad(from_six_bits(colours) if is_six_bit else colours, ((0, 0), (0, 1)), constant_values=255)
        palette = _with_entries(palette, place + skip, opaque)[:256]
        place += skip + len(colours)
    return palette


def _next_frame(file: _Cursor) -> tuple[int, list[tuple[int, _Cursor]]]:
    """Its time, and its chunks with their types."""
    length, magic, short_count, milliseconds, count = file.numbers("I3H2xI")
    if magic != _FRAME_MAGIC:
        raise ValueError("a frame does not start where it should")
    frame = _Cursor(file.take(length - 16))
    chunks = []
    for _ in range(count or short_count):
        length, kind = frame.numbers("IH")
        chunks.append((kind, _Cursor(frame.take(length - 6))))
    return milliseconds, chunks


def parse_aseprite(content: bytes) -> Document:
    file = _Cursor(memoryview(content))
    frames, width, height, bits, flags, speed, clear_index = file.numbers("6x4HIH8xB99x")
    if bits not in (8, 16, 32) or not frames * width * height:
        raise ValueError(f"it claims {frames} frames of {width}×{height} pixels, with {bits} bits each")
    document = Document((width, height), bits // 8, clear_index, bool(flags & _BLENDS_GROUPS))
    palette = np.zeros((0, 4), np.uint8)
    has_new_palette = False
    groups: list[int] = []
    for _ in range(frames):
        milliseconds, chunks = _next_frame(file)
        document.milliseconds.append(milliseconds or speed or USUAL_MS)
        document.cels.append({})
        has_new_palette |= any(kind == _PALETTE for kind, _ in chunks)  # an old one beside it is a copy without alpha
        for kind, chunk in chunks:
            if kind == _LAYER:
                document.layers.append(_layer(chunk, document.layers, groups, flags))
            elif kind == _CEL:
                _add_cel(chunk, document)
            elif kind == _TILESET:
                _add_tileset(chunk, document)
            elif kind == _TAGS:
                document.tags.update(_tags(chunk, frames))
            elif kind == _PALETTE:
                palette = _new_palette(chunk, palette[:256])  # no pixel can name a later entry
            elif kind in (_OLD_PALETTE, _SIX_BIT_PALETTE) and not has_new_palette:
                palette = _old_palette(chunk, palette, kind == _SIX_BIT_PALETTE)
        document.palettes.append(palette)
    return document


def read_aseprite(path: Path) -> Document:
    content = read_bytes(path)
    if content.startswith(b"ASEF"):
        raise TonewrightError("it is an Adobe palette, not an Aseprite drawing; use it as a palette")
    if content[4:6] != _MAGIC:
        raise TonewrightError("expected an Aseprite drawing, and it does not start like one")
    return parse_aseprite(content)


def palette_colours(document: Document) -> Bytes:
    """RGB, less the transparent entries. The clear index is a colour only where a background layer can show it."""
    palette = document.palettes[0]
    is_colour = palette[:, 3] > 0
    if document.pixel_size == 1 and not any(layer.is_background for layer in document.layers):
        is_colour &= np.arange(len(palette)) != document.clear_index
    return palette[is_colour, :3]
