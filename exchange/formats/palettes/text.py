"""Palettes in text: GIMP, JASC, Paint.NET and lists of hex codes."""

import re

from tonewright.exchange.formats.reading import text_of
from tonewright.projects.errors import TonewrightError

Line = tuple[int, str]  # its number and its text
Entry = tuple[str, bool]  # a colour, and whether its alpha is 0
_EXPECTED = "a GIMP, JASC or Paint.NET palette, or a list of hex codes"
_CODE = re.compile(r"#[0-9a-f]{3}|(#|0x)?([0-9a-f]{2}){3,4}")
_HEADING = re.compile(r"\s*(gimp palette|jasc-pal)", re.IGNORECASE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_NOT_UTF_8 = "\N{REPLACEMENT CHARACTER}"
# Plain letters with zeros between them. A byte order mark alone is no proof, since a bare palette can start with one.
_WIDE_TEXT = {
    "UTF-32": re.compile(rb"(\xff\xfe\0\0)?([\s -~]\0\0\0){4}|(\0\0\xfe\xff)?(\0\0\0[\s -~]){4}"),
    "UTF-16": re.compile(rb"\xff\xfe([\s -~]\0){2}|\xfe\xff(\0[\s -~]){2}|([\s -~]\0){6}|(\0[\s -~]){6}"),
}
_MARKS = {b"\xff\xfe\0\0": "UTF-32", b"\0\0\xfe\xff": "UTF-32", b"\xff\xfe": "UTF-16", b"\xfe\xff": "UTF-16"}


def _wide_encoding(content: bytes) -> str | None:
    return next((name for name, pattern in _WIDE_TEXT.items() if pattern.match(content)), None)


def is_text(content: bytes) -> bool:
    """A few bytes that are not UTF-8 may stand in names and comments, which are not read."""
    text = text_of(content)
    if _HEADING.match(text) or _wide_encoding(content):
        return True
    return not _CONTROL.search(text) and text.count(_NOT_UTF_8) <= len(text) / 4


def _bad_line(number: int, text: str, complaint: str) -> TonewrightError:
    if _NOT_UTF_8 in text:
        return TonewrightError(f"line {number} is not in UTF-8; save the file as UTF-8")
    return TonewrightError(f"line {number}: {text[:40]!r} {complaint}")


def _visible(entries: list[Entry]) -> list[str]:
    """Drops transparent entries. If every alpha is 0, it is only padding, as in 0x00RRGGBB, and all are kept."""
    return [colour for colour, is_clear in entries if not is_clear] or [colour for colour, _ in entries]


def _numbered(lines: list[Line]) -> list[Entry]:
    """Three numbers, and then anything. Only the heading says whether a fourth is an alpha or a name."""
    entries = []
    for number, line in lines:
        found = re.match(r"([0-9]{1,3})\s+([0-9]{1,3})\s+([0-9]{1,3})(\s+0+)?(?!\S)", line)
        if not found or max(channels := [int(each) for each in found.groups()[:3]]) > 255:
            raise _bad_line(number, line, "should start with three numbers from 0 to 255")
        entries.append(("#" + bytes(channels).hex(), bool(found[4])))
    return entries


def _gimp(lines: list[Line]) -> list[str]:
    has_alpha = any(re.match(r"channels\s*:\s*rgba", line, re.IGNORECASE) for _, line in lines)
    rows = [line for line in lines if not re.match(r"#|(name|columns|channels)\s*:", line[1], re.IGNORECASE)]
    return [colour for colour, is_clear in _numbered(rows) if not (has_alpha and is_clear)]


def _jasc(lines: list[Line]) -> list[str]:
    """Aseprite adds an alpha to each line."""
    count = int(lines[1][1])
    entries = _numbered(lines[2:])
    if len(entries) < count:
        raise TonewrightError(f"it promises {count} colours and holds {len(entries)}, as if truncated")
    return _visible(entries[:count])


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


def hex_codes(text: str) -> list[str]:
    """RRGGBB, with or without #, or #RGB. Eight digits are RRGGBBAA after a #, and otherwise Paint.NET's AARRGGBB."""
    entries: list[Entry] = []
    for number, line in enumerate(text.lower().splitlines(), 1):
        for word in _line_codes(line):
            if not _CODE.fullmatch(word):
                advice = "" if entries else f"; expected {_EXPECTED}"
                raise _bad_line(number, word, f"is not a colour such as #80a050{advice}")
            if len(word) == len("#rgb"):
                entries.append(("#" + "".join(2 * digit for digit in word[1:]), False))
            elif word.startswith("#"):
                entries.append((word[:7], word[7:] == "00"))
            else:
                entries.append(("#" + word[-6:], word[-8:-6] == "00"))
    return _visible(entries)


def text_palette(content: bytes) -> list[str]:
    marked = next((name for mark, name in _MARKS.items() if content.startswith(mark)), None)
    if encoding := marked or _wide_encoding(content):
        raise TonewrightError(f"it is saved as {encoding}; save it as UTF-8")
    if not is_text(content):
        raise TonewrightError(f"it is not text in UTF-8; expected {_EXPECTED}")
    text = text_of(content)
    if not (heading := _HEADING.match(text)):
        return hex_codes(text)
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    return _jasc(lines[1:]) if heading[1].lower() == "jasc-pal" else _gimp(lines[1:])
