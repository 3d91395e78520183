"""Palettes: RIFF, bare RGB, Adobe's two, Aseprite's, those in text, and pictures of swatches."""

import struct
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.palettes.swatches import swatch_colours
from tonewright.exchange.formats.palettes.text import is_text, text_palette
from tonewright.exchange.formats.reading import read_bytes, reading, text_of, warn
from tonewright.exchange.formats.sprites.aseprite import (
    ASEPRITE_SUFFIXES,
    from_six_bits,
    is_aseprite,
    palette_colours,
    read_aseprite,
)
from tonewright.exchange.picture import PICTURE_SUFFIXES, read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.world.arrays import Floats
from tonewright.world.colour.spaces import from_linear, to_bytes

Palette = list[str]
PALETTE_SUFFIXES = (".gpl", ".hex", ".pal", ".txt", ".ase", ".act")
_LARGEST = 4 * 2**20
_ACT_TABLE = 768
_NES_TABLE, _NES_EMPHASES = 192, 8  # the plain colours, and then seven tinted copies
_OTHER_FILES = (b"\x89PNG", b"GIF8", b"PK\3\4", b"\x1f\x8b\x08")  # small enough to pass for a bare palette
_D50_WHITE = np.array([0.96422, 1, 0.82521])
_D50_TO_RGB = np.array([(3.13386, -1.61687, -0.49061), (-0.97877, 1.91614, 0.03345), (0.07195, -0.22899, 1.40524)])


def _hex(codes: bytes) -> Palette:
    return ["#" + codes[start : start + 3].hex() for start in range(0, len(codes) - 2, 3)]


def _riff(content: bytes) -> Palette:
    if len(content) >= 12 and content[8:11] != b"PAL":
        raise TonewrightError(f"it is a RIFF file of type {text_of(content[8:12])!r}, not a palette")
    start = 12
    while (header := struct.unpack_from("<4sI", content, start))[0] != b"data":
        start += 8 + header[1] + header[1] % 2
    count = struct.unpack_from("<H", content, start + 10)[0]
    return _hex(np.frombuffer(content, np.uint8, 4 * count, start + 12).reshape(-1, 4)[:, :3].tobytes())


def _from_lab(light: float, a: float, b: float) -> Floats:
    root = (light * 100 + 16) / 116 + np.array([a / 500, 0, -b / 200])
    return from_linear(_D50_TO_RGB @ (np.where(root > 6 / 29, root**3, (root - 4 / 29) * 108 / 841) * _D50_WHITE))


def _adobe_colour(body: bytes) -> Floats:
    match body[:4].strip().upper():
        case b"RGB":
            return np.frombuffer(body, ">f4", 3, 4).astype(float)
        case b"GRAY":
            return np.frombuffer(body, ">f4", 1, 4).astype(float).repeat(3)
        case b"LAB":
            return _from_lab(*struct.unpack_from(">3f", body, 4))
        case b"CMYK":
            inks = np.frombuffer(body, ">f4", 4, 4)
            return np.asarray((1 - inks[:3]) * (1 - inks[3]))
    raise ValueError(f"a swatch has the unknown colour model {text_of(body[:4])!r}")


def _adobe_swatches(content: bytes) -> Palette:
    colours = []
    start = 12
    for _ in range(struct.unpack_from(">I", content, 8)[0]):
        kind, length = struct.unpack_from(">HI", content, start)
        if kind == 1:  # the others open and close groups
            body = start + 8 + 2 * struct.unpack_from(">H", content, start + 6)[0]
            colours += _hex(to_bytes(np.nan_to_num(_adobe_colour(content[body : body + 20]))).tobytes())
        start += 6 + length
    return colours


def _adobe_table(path: Path, content: bytes) -> Palette:
    if len(content) not in (_ACT_TABLE, _ACT_TABLE + 4):
        raise TonewrightError(f"a colour table has 768 or 772 bytes, not {len(content)}")
    count, clear_index = struct.unpack(">HH", content[_ACT_TABLE:]) if content[_ACT_TABLE:] else (256, None)
    if clear_index == 0 and not any(content[:3]):  # as from the writers that leave the field blank
        warn(f"{path}: its first colour, black, is kept, though the file may mean it to be transparent")
        clear_index = None
    return [colour for index, colour in enumerate(_hex(content[:_ACT_TABLE])[: count or 256]) if index != clear_index]


def _bare(path: Path, content: bytes) -> Palette:
    """Three bytes a colour and nothing else, as emulators and DOS games keep them."""
    if len(content) == _NES_TABLE * _NES_EMPHASES:
        content = content[:_NES_TABLE]
    if len(content) % 3 or len(content) > _ACT_TABLE or content.startswith(_OTHER_FILES):
        raise TonewrightError(
            f"expected a JASC or RIFF palette, or up to 256 colours of three bytes each; it has {len(content)} bytes"
        )
    if 0 < max(content) < 64:
        warn(f"{path}: no value is over 63, so it is read as a 6-bit VGA palette")
        content = from_six_bits(np.frombuffer(content, np.uint8)).tobytes()
    return _hex(content)


def checked_palette(colours: Palette) -> Palette:
    if not 1 <= len(set(colours)) <= MAX_PALETTE_COLOURS:
        raise TonewrightError(f"it holds {len(set(colours))} colours, and a palette has 1 to {MAX_PALETTE_COLOURS}")
    return colours


def _colours(path: Path) -> Palette:
    suffix = path.suffix.lower()
    if suffix in PICTURE_SUFFIXES:
        return _hex(swatch_colours(read_rgba(path)).tobytes())
    if suffix not in (".act", ".pal") and is_aseprite(path):  # any bytes at all may start those two
        return _hex(palette_colours(read_aseprite(path)).tobytes())
    content = read_bytes(path, _LARGEST)
    if binary := {b"RIFF": _riff, b"ASEF": _adobe_swatches}.get(content[:4]):
        return binary(content)
    if suffix == ".act":
        return _adobe_table(path, content)
    if suffix == ".pal" and not is_text(content):
        return _bare(path, content)
    if suffix in ASEPRITE_SUFFIXES and not is_text(content):
        raise TonewrightError("expected Adobe swatches or an Aseprite drawing, and it starts like neither")
    return text_palette(content)


def read_palette(path: Path) -> Palette:
    """In the file's order, with any repeats and without transparent entries."""
    with reading(path, "a palette"):
        return checked_palette(_colours(path))
