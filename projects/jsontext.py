"""The JSON that projects are stored in: strict to read, and laid out for readable diffs."""

import json
import re
from typing import Any

from tonewright.projects.errors import TonewrightError

_LINE = 120
_PARTIAL_TOKEN = re.compile(r"[\w.+-]*\s*")  # what a cut through a number or a `true` leaves


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise ValueError(f"the key {key!r} is given twice")
        entries[key] = value
    return entries


def parse_object(content: bytes | str) -> dict[str, Any]:
    if isinstance(content, str):
        content = content.removeprefix("\ufeff")  # json skips a byte order mark only in bytes
    if not content.strip():
        raise TonewrightError("the file is empty")
    try:
        data = json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        is_cut = error.pos > 0 and error.msg != "Extra data" and _PARTIAL_TOKEN.fullmatch(error.doc, error.pos)
        ends_early = is_cut or error.msg.startswith("Unterminated")
        cause = "it ends too early, as if truncated" if ends_early else error.msg.removesuffix(" at")
        raise TonewrightError(f"not valid JSON at line {error.lineno}, column {error.colno}: {cause}") from None
    except UnicodeDecodeError:
        raise TonewrightError("not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise TonewrightError(f"not valid JSON: {error}") from None
    if not isinstance(data, dict):
        raise TonewrightError('should hold a JSON object, such as {"format": 1, "seed": 7}')
    return data


def one_line_json(value: Any) -> str:
    """The bytes of a file name that is not UTF-8 are kept as escapes, which JSON reads back."""
    return json.dumps(value, ensure_ascii=False).encode("utf-8", "backslashreplace").decode()


def format_json(value: Any, indent: str = "") -> str:
    """One setting a line near the top; deeper down, whatever is short shares a line."""
    one_line = one_line_json(value)
    is_shallow = isinstance(value, dict) and len(indent) < 4
    if not value or not isinstance(value, dict | list) or (not is_shallow and len(one_line) + len(indent) < _LINE):
        return one_line
    inner = indent + "  "
    if isinstance(value, list):
        return "[\n" + ",\n".join(inner + format_json(item, inner) for item in value) + f"\n{indent}]"
    lines = (f"{inner}{one_line_json(key)}: {format_json(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
