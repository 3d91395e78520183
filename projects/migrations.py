"""Brings stored data of an older format up to today's. A file keeps every value, and its picture."""

from collections.abc import Callable
from typing import Any

from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.base import fold_case
from tonewright.projects.settings.models import DEFAULT_PACK
from tonewright.projects.settings.paint import Paint
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.projects.validation import checked

Data = dict[str, Any]

# Better art that format 2 has on by default, with the values that drew format 1's pictures.
_FORMAT_1_ART: Data = {
    "scatter": {"avoids_things": False, "fine_pixels": False, "detailed_props": False},
    "grass": {"furrow": 0},
    "sprites": {name: {"redrawn": False} for name in ("birch", "rabbit", "duck")},
    "terrain": {"wear": 0},
    "ground": {"brinks": 0, "crags": 0, "natural_rock": False},
    "light": {"glow": 0, "rays": {"airy": False}},
    "water": {"reflection": 0},
    "wind": {"trees": 0},
    "look": {
        "pixel": {"each_theme": True, "keeps_lamp_share": False, "follows_ramps": False},
        "print": {"pools": True},
    },
}
_FORMAT_1_THEME = {"cool_earth": 0}
_FORMAT_1_DUSK_RAMPS = {
    "rock": {"hue": 335, "saturation": 0.24, "dark": 0.15, "light": 0.55},
    "soil": {"hue": 350, "saturation": 0.28, "dark": 0.28, "light": 0.6},
}
_FORMAT_1_LAMP_HOURS = (18.7, 5.3)
_FORMAT_1_PACKS = {DEFAULT_PACK: {"colours": "exact", "drawn": False}}


def _key(data: Data, name: str) -> str:
    """As it was typed."""
    return next((key for key in data if fold_case(key) == name), name)


def _with_defaults(data: Any, defaults: Any) -> Any:
    """Data of the wrong shape is left for validation, which says what is wrong, and where."""
    if not (isinstance(data, dict) and isinstance(defaults, dict)):
        return data
    keys = {_key(data, name): value for name, value in defaults.items()}
    return data | {key: _with_defaults(data.get(key, value), value) for key, value in keys.items()}


def _hides_things(data: Data) -> bool:
    """Hiding the paint used to hide placed things too."""
    if not isinstance(stored := data.get(_key(data, "paint")), dict):
        return False
    try:
        paint = checked(Paint, {key: value for key, value in stored.items() if fold_case(key) != "layers"})
    except TonewrightError:
        return False
    return not (paint.visible and paint.opacity)


def _grounded(thing: Any) -> Any:
    """Only models used to be lifted."""
    if (
        isinstance(thing, dict)
        and thing.get(_key(thing, "lift"))
        and fold_case(thing.get(_key(thing, "kind"))) != "model"
    ):
        return _with_defaults(thing, {"grounded": True})
    return thing


def _unmoved(thing: Any) -> Any:
    """Only sprites used to follow their paths."""
    is_model = isinstance(thing, dict) and fold_case(thing.get(_key(thing, "kind"))) == "model"
    return _with_defaults(thing, {"follows_path": False}) if is_model and thing.get(_key(thing, "path")) else thing


def _lit_at_night(thing: Any) -> Any:
    is_lit = isinstance(thing, dict) and thing.get(_key(thing, "light"))
    return _with_defaults(thing, {"light_hours": _FORMAT_1_LAMP_HOURS}) if is_lit else thing


def _format_1_themes(stored: Any, is_whole: bool) -> Data:
    bases = {name: name for name in BUILT_IN_THEMES if is_whole}
    for name, theme in stored.items() if isinstance(stored, dict) else ():
        base = theme.get(_key(theme, "base"), name) if isinstance(theme, dict) else name
        bases[str(fold_case(name))] = str(fold_case(base))
    dusk = _FORMAT_1_THEME | {"ramps": _FORMAT_1_DUSK_RAMPS}
    return {name: dusk if base == "dusk" else _FORMAT_1_THEME for name, base in bases.items()}


def _from_format_1(data: Data, is_whole: bool) -> Data:
    defaults = {name: old for name, old in _FORMAT_1_ART.items() if is_whole or _key(data, name) in data}
    if is_whole or _key(data, "models") in data:
        defaults["packs"] = _FORMAT_1_PACKS
    if themes := _format_1_themes(data.get(_key(data, "themes")), is_whole):
        defaults["themes"] = themes
    if _hides_things(data):
        defaults["show_things"] = False
    if isinstance(things := data.get(key := _key(data, "things")), list):
        data = data | {key: [_unmoved(_lit_at_night(_grounded(thing))) for thing in things]}
    return dict(_with_defaults(data, defaults))


_STEPS: list[Callable[[Data, bool], Data]] = [_from_format_1]
FORMAT = len(_STEPS) + 1


def migrated(data: Data, stated_format: int, is_whole: bool = True) -> Data:
    """A preset is not whole, and gains no section that it would then replace."""
    for step in _STEPS[stated_format - 1 :]:
        data = step(data, is_whole)
    return data
