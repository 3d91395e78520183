"""A project that is part of the way from one to another."""

from typing import Any

from tonewright.projects.differences import differences
from tonewright.projects.edits import value_at, with_values
from tonewright.projects.errors import SettingError, TonewrightError
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project

_ANGLES = ("hue", "yaw", "azimuth", "direction", "turn")
_STEPPED = ("seed", "terrain", "output", "export", "compare", "time", "variants", "paint", "models")
_MIXED_THEME = "blend"


def _is_colour(value: object) -> bool:
    return isinstance(value, str) and len(value) == 7 and value[0] == "#" and set(value[1:]) <= set("0123456789abcdef")


def _between(keys: Keys, start: Any, end: Any, share: float) -> Any:
    """None for what has nothing between."""
    if keys == ("light", "hour"):  # the day only goes forward
        return (start + (end - start) % 24 * share) % 24
    if type(start) is float and type(end) is float:
        return (
            (start + ((end - start + 180) % 360 - 180) * share) % 360
            if keys[-1] in _ANGLES
            else start + (end - start) * share
        )
    if _is_colour(start) and _is_colour(end):
        pairs = zip(bytes.fromhex(start[1:]), bytes.fromhex(end[1:]), strict=True)
        return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()
    if isinstance(start, tuple) and isinstance(end, tuple) and len(start) == len(end):
        parts = [a if a == b else _between(keys, a, b, share) for a, b in zip(start, end, strict=True)]
        return None if None in parts else parts
    return None


def blended(start: Project, end: Project, share: float) -> Project:
    """Numbers and colours move, and so do the two themes' ramps. All else, the land too, changes halfway."""
    if share in (0, 1):
        return end if share else start
    if start.theme_name != end.theme_name:
        start, end = (
            with_values(each, {("themes", _MIXED_THEME): each.active_theme, "theme.preset": _MIXED_THEME})
            for each in (start, end)
        )
    changes = {}
    for keys, value in differences(start, end).items():
        try:
            between = None if keys[0] in _STEPPED else _between(keys, value_at(start, keys), value, share)
        except SettingError:  # only one of them has it
            between = None
        if between is not None:
            changes[keys] = between
    try:
        return with_values(end if share >= 0.5 else start, changes)
    except TonewrightError as error:
        raise SettingError(f"cannot blend the variants: {error}") from None
