"""Brings stored data of an older format up to today's. A file keeps every value, and its picture."""

from collections.abc import Callable
from typing import Any

from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.paint import Paint
from tonewright.projects.validation import checked

Data = dict[str, Any]


def _from_format_1(data: Data) -> Data:
    """Hiding the paint used to hide placed things too."""
    stored = next((value for key, value in data.items() if key.strip().lower() == "paint"), None)
    if not isinstance(stored, dict):
        return data
    try:
        paint = checked(Paint, {key: value for key, value in stored.items() if key.strip().lower() != "layers"})
    except TonewrightError:
        return data  # validating the whole says what is wrong, and where
    return data if paint.visible and paint.opacity else {"show_things": False} | data


_STEPS: list[Callable[[Data], Data]] = [_from_format_1]
FORMAT = len(_STEPS) + 1


def migrated(data: Data, stated_format: int) -> Data:
    for step in _STEPS[stated_format - 1 :]:
        data = step(data)
    return data
