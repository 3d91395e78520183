"""Palettes: GIMP, hex lists, JASC, RIFF, Paint.NET, Adobe's two, and pictures of swatches."""

import re
import struct
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.reading import read_bytes, reading, text_of
from tonewright.exchange.formats.swatches import swatch_colours
from tonewright.exchange.picture import PICTURE_SUFFIXES, read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_PALETTE_COLOURS
from tonewright.world.arrays import Floats
from tonewright.world.colour import from_linear, to_bytes

Palette = list[str]
PALETTE_SUFFIXES = (".gpl", ".hex", ".pal", ".txt", ".ase", ".act")
_LARGEST = 4 * 2**20
_ACT_TABLE = 768
_CODE = re.compile(r"#[0-9a-f]{3}|(#|0x)?([0-9a-f]{2}){3,4}")
_D50_WHITE = np.array([0.96422, 1, 0.82521])
_D50_TO_RGB = np.array([(3.13386, -1.61687, -0.49061), (-0.97877, 1.91614, 0.03345), (0.07195, -0.22899, 1.40524)])


def _hex(codes: bytes) -> Palette:
    return ["#" + codes[start : start + 3].hex() for start in range(0, len(codes) - 2, 3)]


def _numbered(lines: list[tuple[int, str]]) -> Palette:
    """Three numbers, and then anything: an alpha or a name, even a numeric one."""
    colours = []
    for number, line in lines:
        found = re.match(r"([0-9]{1,3})\s+([0-9]{1,3})\s+([0-9]{1,3})(?!\S)", line)
        if not found or max(map(int, found.groups())) > 255:
            raise TonewrightError(f"line {number}: {line[:40]!r} should start with three numbers from 0 to 255")
        colours += _hex(bytes(map(int, found.groups())))
    return colours


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,;:=\"'\[\]{}()]+", text)


def _line_codes(line: str) -> list[str]:
    """A semicolon starts a comment, unless it stands between colours. Words beside a #code are its name."""
    before, _, after = re.split(r"//|^\s*#(?:\s|$)", line)[0].partition(";")
    words = _words(before)
    if words and all(map(_CODE.fullmatch, _words(after))):
        words += _words(after)
    if any(word.startswith("#") for word in words):
        return [word for word in words if word.startswith("#") or _CODE.fullmatch(word)]
    return words


def hex_codes(text: str) -> Palette:
    """RRGGBB, with or without #, or #RGB. Eight digits are RRGGBBAA after a #, and otherwise Paint.NET's AARRGGBB."""
    colours = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        for word in _line_codes(line):
            if not _CODE.fullmatch(word):
                raise TonewrightError(f"line {number}: {word[:40]!r} is not a colour such as #80a050")
            if len(word) == len("#rgb"):
                colours.append("#" + "".join(2 * digit for digit in word[1:]))
            else:
                colours.append(word[:7] if word.startswith("#") else "#" + word[-6:])
    return colours


def _text_palette(text: str) -> Palette:
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    heading = lines[0][1].lower() if lines else ""
    if heading.startswith("gimp palette"):
        return _numbered(
            [line for line in lines[1:] if not re.match(r"#|(name|columns|channels)\s*:", line[1], re.IGNORECASE)]
        )
    if heading.startswith("jasc-pal"):
        count, colours = int(lines[2][1]), _numbered(lines[3:])
        if len(colours) < count:
            raise TonewrightError(f"it promises {count} colours and holds {len(colours)}, as if truncated")
        return colours[:count]
    return hex_codes(text)


def _riff(content: bytes) -> Palette:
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
    colours, start = [], 12
    for _ in range(struct.unpack_from(">I", content, 8)[0]):
        kind, length = struct.unpack_from(">HI", content, start)
        if kind == 1:  # the others open and close groups
            body = start + 8 + 2 * struct.unpack_from(">H", content, start + 6)[0]
            colours += _hex(to_bytes(np.nan_to_num(_adobe_colour(content[body : body + 20]))).tobytes())
        start += 6 + length
    return colours


def _adobe_table(content: bytes) -> Palette:
    if len(content) not in (_ACT_TABLE, _ACT_TABLE + 4):
        raise TonewrightError(f"a colour table has 768 or 772 bytes, not {len(content)}")
    return _hex(content[:_ACT_TABLE])[: int.from_bytes(content[_ACT_TABLE : _ACT_TABLE + 2], "big") or 256]


def checked_palette(colours: Palette) -> Palette:
    if not 1 <= len(set(colours)) <= MAX_PALETTE_COLOURS:
        raise TonewrightError(f"it holds {len(set(colours))} colours, and a palette has 1 to {MAX_PALETTE_COLOURS}")
    return colours


def read_palette(path: Path) -> Palette:
    """In the file's order, with any repeats."""
    with reading(path, "a palette"):
        if path.suffix.lower() in PICTURE_SUFFIXES:
            return checked_palette(_hex(swatch_colours(read_rgba(path)).tobytes()))
        content = read_bytes(path, _LARGEST)
        if content[4:6] == b"\xe0\xa5":
            raise TonewrightError("this is an Aseprite drawing, not an Adobe palette; export its palette as .gpl")
        if binary := {b"RIFF": _riff, b"ASEF": _adobe_swatches}.get(content[:4]):
            return checked_palette(binary(content))
        return checked_palette(
            _adobe_table(content) if path.suffix.lower() == ".act" else _text_palette(text_of(content))
        )
