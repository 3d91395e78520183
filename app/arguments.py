"""Checks what a script passes to the API. An argument's name says what it should be, in every function."""

import inspect
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from functools import partial, wraps
from numbers import Real
from typing import Any, ParamSpec, TypeVar

import numpy as np
from PIL import Image

from tonewright.projects.errors import SettingError, TonewrightError, explaining_system_errors
from tonewright.projects.settings.project import Project

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
_DEEPEST = 12  # no setting is nested further, and a list may hold itself


class _Unfit(Exception):
    pass


def _plain(value: Any, depth: int = 0) -> Any:
    """With Python's own numbers and lists in place of numpy's."""
    if isinstance(value, np.floating):
        return float(str(value))  # float32's 0.4 would otherwise be just past a limit of 0.4
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray) and not value.ndim:
        return _plain(value[()])
    if depth < _DEEPEST and isinstance(value, Mapping):
        return {_plain(key): _plain(item, depth + 1) for key, item in value.items()}
    if depth < _DEEPEST and isinstance(value, np.ndarray | list | tuple):
        return (tuple if isinstance(value, tuple) else list)(_plain(item, depth + 1) for item in value)
    return value


def _provided(is_fit: object, value: Any) -> Any:
    if not is_fit:
        raise _Unfit
    return value


def _number(value: Any) -> float:
    return float(_provided(isinstance(value, Real), value))


def _whole(value: Any) -> int:
    return int(_provided(_number(value).is_integer(), value))


def _items(value: Any) -> list[Any]:
    return [_plain(item) for item in _provided(isinstance(value, Iterable) and not isinstance(value, str), value)]


def _pair(value: Any) -> tuple[int, ...]:
    return tuple(map(_whole, _provided(len(items := _items(value)) == 2, items)))


def _box(value: Any) -> tuple[int, ...]:
    return tuple(map(_whole, _provided(len(items := _items(value)) == 4, items)))


def _pairs(value: Any) -> dict[str, Any]:
    pairs = _provided(isinstance(value, Mapping), value)
    return {_text(name): each if isinstance(each, str) else _pair(each) for name, each in pairs.items()}


def _finite(value: Any) -> float:
    return float(_provided(np.isfinite(_number(value)), value))


def _point(axes: int, value: Any) -> tuple[float, ...]:
    return tuple(map(_finite, _provided(len(items := _items(value)) == axes, items)))


def _text(value: Any) -> Any:
    return _provided(isinstance(value, str), value)


def _path(value: Any) -> Any:
    text = _text(os.fspath(value) if isinstance(value, os.PathLike) else value)
    return _provided(b"\0" not in os.fsencode(text), value)


def _paths(value: Any) -> list[Any]:
    return [_path(each) for each in ([value] if isinstance(value, str | os.PathLike) else _items(value))]


def _setting(value: Any) -> Any:
    return tuple(map(_text, value)) if isinstance(value, tuple) and value else _text(value)


def _settings(value: Any) -> dict[Any, Any]:
    return {_setting(key): item for key, item in _provided(isinstance(value, Mapping), value).items()}


_CHECKS: dict[str, tuple[Callable[[Any], Any], str]] = {
    name: (check, wanted)
    for names, check, wanted in (
        ("project edited", lambda value: _provided(isinstance(value, Project), value), "a project, as `load` returns"),
        ("source path file preset reference picture", _path, "a file's name or path"),
        ("kind tool view bookmark material clip pack variant name rows", _text, "text"),
        ("setting", _setting, "a setting's name"),
        ("settings", _settings, 'a mapping from names to values, such as {"light.hour": 17}'),
        ("size pan", _pair, "two whole numbers"),
        ("scale reading", _whole, "a whole number"),
        ("crop", _box, "a left, a top, a width and a height, in pixels"),
        ("masks", lambda value: list(map(_box, _items(value))), "a list of boxes, each of four whole numbers"),
        ("pairs", _pairs, 'a mapping from surfaces to colours or pixels, such as {"rock": (100, 50)}'),
        ("strength", lambda value: _provided(0 <= _number(value) <= 1, value), "a number from 0 to 1"),
        ("files", _paths, "a list of files or folders"),
        ("pack_scale", lambda value: _provided(1e-6 <= _number(value) <= 1e6, value), "a number from 1e-06 to 1e+06"),
        ("things", lambda value: list(map(_whole, _items(value))), "a list of things' numbers"),
        ("move", partial(_point, 3), "an x, a y and a z, in metres"),
        ("to", partial(_point, 2), "an x and a z, in metres"),
        ("turn", _finite, "a number of degrees"),
        ("resize spacing", lambda value: _provided(_finite(value) > 0, value), "a number above 0"),
        ("time", _number, "a number of seconds"),
        ("points values row_values", _items, "a list"),
        ("sections", lambda value: list(map(_text, _items(value))), "a list of names"),
        ("progress", lambda value: _provided(callable(value), value), "a function"),
        (
            "force place level spread own_colours own_outline from_above pixel_size",
            lambda value: _provided(value in (True, False), value),
            "true or false",
        ),
    )
    for name in names.split()
}


def _checked_argument(function: str, parameter: inspect.Parameter, value: Any) -> Any:
    value = _plain(value)
    is_picture = function == "stylize" and parameter.name == "picture" and isinstance(value, Image.Image)
    if parameter.name not in _CHECKS or (value is None and parameter.default is None) or is_picture:
        return value
    check, wanted = _CHECKS[parameter.name]
    try:
        return check(value)
    except (_Unfit, OverflowError, UnicodeError):
        error = SettingError if parameter.name in ("setting", "settings", "points", "tool") else TonewrightError
        raise error(f"{parameter.name}: should be {wanted}, not {reprlib.repr(value)}") from None


def checked(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Whole floats and numpy values are accepted. Anything unfit, and any refusal by the system, is our own error."""
    signature = inspect.signature(function)

    @wraps(function)
    def call(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        bound = signature.bind(*arguments, **keywords)
        for name, value in bound.arguments.items():
            bound.arguments[name] = _checked_argument(function.__name__, signature.parameters[name], value)
        with explaining_system_errors():
            return function(*bound.args, **bound.kwargs)

    return call
