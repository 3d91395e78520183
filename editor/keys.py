"""Shortcuts and their names, by the conventions of each system. Elsewhere they are written as on Linux."""

import re
import sys

SYSTEM: str = sys.platform

# Qt itself puts Ctrl on a Mac's Cmd key. These differ by more than that.
_INSTEAD: dict[str, dict[tuple[str, ...], tuple[str, ...]]] = {
    "darwin": {
        ("Del",): ("Backspace", "Del"),  # the key marked "delete" is Qt's Backspace
        ("Backspace",): ("Ctrl+Backspace",),
        ("Ctrl+M",): ("Ctrl+Shift+M",),  # Cmd+M minimises the window
        ("Ctrl+Shift+Z", "Ctrl+Y"): ("Ctrl+Shift+Z",),
        ("F1",): ("Ctrl+/", "F1"),
        ("F2",): ("Return",),
    },
    "win32": {("Ctrl+Shift+Z", "Ctrl+Y"): ("Ctrl+Y", "Ctrl+Shift+Z")},
}
_MAC_NAMES = {"Ctrl": "Cmd", "Alt": "Option", "Backspace": "Delete", "Del": "Fn+Delete"}


def local_keys(*keys: str) -> tuple[str, ...]:
    """One command's shortcuts on this system, for Qt. The first is the one to show."""
    return _INSTEAD.get(SYSTEM, {}).get(keys, keys)


def with_key_names(text: str) -> str:
    """Our own words, or one of `local_keys`, with each key named as this system's keyboards name it."""
    if SYSTEM != "darwin":
        return text
    return re.sub(r"\w+", lambda word: _MAC_NAMES.get(word[0], word[0]), text)


def key_label(keys: str) -> str:
    return with_key_names(local_keys(keys)[0])
