"""Reads and changes settings by path. Every edit goes through here, so every edit is validated.

A path is a dotted string, or a tuple of keys. Sections that an edit leaves alone are shared with
the old project, which makes snapshots cheap.
"""

import json
import pathlib
from collections.abc import Mapping
from typing import Any

from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.renumbering import with_things_followed
from tonewright.projects.schema import Keys
from tonewright.projects.settings.base import Section, fold_case
from tonewright.projects.settings.project import Project
from tonewright.projects.validation import revalidated, unknown_setting, validated

Path = str | Keys
_REMOVE = object()
_LONGEST_INDEX = 10  # digits
_HOW_TO_MAKE = {"themes": ".base", "bookmarks": " to {}"}


def _entries(node: object) -> dict[str, Any]:
    if isinstance(node, Section):
        return dict(vars(node))  # iterating over it is slow, and every field of every form asks at each edit
    if isinstance(node, dict):
        return {str(key): value for key, value in node.items()}
    if isinstance(node, tuple | list):
        return {str(index): value for index, value in enumerate(node)}
    return {}


def _index(node: object, key: str) -> int | None:
    """If the key names an entry of a list. Thousands of things are then not named one by one."""
    if isinstance(node, tuple | list) and key.isdecimal() and len(key) < _LONGEST_INDEX:
        return int(key) if str(int(key)) == key and int(key) < len(node) else None
    return None


def _keys(root: object, path: Path) -> Keys:
    """Splits a dotted path in any letter case, allowing for users' names that hold dots."""
    if not isinstance(path, str):
        return path
    head, dot, rest = path.partition(".")
    if isinstance(root, tuple | list) and (index := _index(root, head)) is not None:
        return (head, *_keys(root[index], rest)) if dot else (head,)
    if isinstance(root, Section) and head in vars(root):  # a section's own names have no dots
        return (head, *_keys(vars(root)[head], rest)) if dot else (head,)
    entries, parts = _entries(root), path.split(".")
    names = {name.lower(): name for name in entries}
    taken = next((n for n in range(len(parts), 1, -1) if ".".join(parts[:n]).strip().lower() in names), 1)
    head = ".".join(parts[:taken]).strip()
    head = names.get(head.lower(), head)
    return (head, *_keys(entries.get(head), ".".join(parts[taken:]))) if parts[taken:] else (head,)


def _replaced(node: object, keys: Keys, value: object, depth: int = 0) -> object:
    if isinstance(node, tuple | list) and (index := _index(node, keys[depth])) is not None:
        entry = _replaced(node[index], keys, value, depth + 1) if depth + 1 < len(keys) else value
        return [*node[:index], *([] if entry is _REMOVE else [entry]), *node[index + 1 :]]
    entries, key = _entries(node), keys[depth]
    if key not in entries:
        if value is _REMOVE:
            return node
        if isinstance(node, tuple | list | str | int | float):
            raise SettingError(unknown_setting(keys[: depth + 1]))
    if depth + 1 < len(keys):
        entries[key] = _replaced(entries.get(key), keys, value, depth + 1)
    elif value is _REMOVE:
        del entries[key]
    else:
        entries[key] = value
    return entries


def keys_of(project: Project, path: Path) -> Keys:
    return _keys(project, path)


def value_at(project: Project, path: Path, default: object = ...) -> Any:
    """With a `default`, a missing setting is no error, and no time is spent on finding one to suggest."""
    node: Any = project
    keys = _keys(project, path)
    for depth, key in enumerate(keys, 1):
        if (index := _index(node, key)) is not None:
            node = node[index]
        elif key in (entries := _entries(node)):
            node = entries[key]
        elif default is not ...:
            return default
        else:
            raise SettingError(unknown_setting(keys[:depth]))
    return node


def _refuse_stray_names(project: Project, changes: Mapping[Any, object]) -> None:
    """Setting part of a theme or a bookmark that is not there would make one. That is a slip, unless more says so."""
    paths = {_keys(project, path): value for path, value in changes.items() if value is not _REMOVE}
    if not any(keys[0] in _HOW_TO_MAKE for keys in paths if keys):
        return
    folded = {tuple(map(fold_case, keys)): fold_case(value) for keys, value in paths.items()}
    for keys in (keys for keys in paths if len(keys) > 2 and keys[0] in _HOW_TO_MAKE):
        table, name, known = keys[0], keys[1].lower(), getattr(project, keys[0])
        is_made = any(each in folded for each in ((table,), (table, name), (table, name, "base")))
        is_chosen = table == "themes" and name in (folded.get(("theme", "preset")), folded.get(("theme", "second")))
        if not (keys[1] in known or is_made or is_chosen):
            path = f"{table}.{keys[1]}"
            nearest = f"; {suggestion(keys[1], known)}" if known else ""
            raise SettingError(f"{path}: no such {table[:-1]} (setting {path}{_HOW_TO_MAKE[table]} makes it){nearest}")


def with_values(project: Project, changes: Mapping[Any, object], holder: pathlib.Path | None = None) -> Project:
    """Applies several changes, keyed by path, and validates them together."""
    _refuse_stray_names(project, changes)
    data: object = project
    for path, value in changes.items():
        data = _replaced(data, _keys(data, path), value)
    if not isinstance(data, dict):
        return project
    touched = {key: value for key, value in data.items() if value is not vars(project).get(key, _REMOVE)}
    if data.keys() == vars(project).keys() and not touched.keys() & Project.NAMED_ELSEWHERE:
        return with_things_followed(project, revalidated(project, touched, holder))
    return with_things_followed(project, validated(data, holder))


def with_value(project: Project, path: Path, value: object) -> Project:
    return with_values(project, {path: value})


def without(project: Project, *paths: Path) -> Project:
    """Returns settings to their defaults, and removes entries that have none, such as a lock or a user's theme."""
    return with_values(project, dict.fromkeys(paths, _REMOVE))


def default_at(project: Project, path: Path) -> Any:
    """A setting's default, which for a theme's settings depends on the theme."""
    return value_at(without(project, path), path)


def parse_value(project: Project, path: str, text: str) -> object:
    """Reads a typed value: JSON or a comma-separated list where that fits the setting, and otherwise text."""
    try:
        current = value_at(project, path)
    except SettingError:
        current = None
    text = text.strip()
    if isinstance(current, str) or ".locked." in path.lower():
        return text
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        is_list = isinstance(current, tuple) or (current is None and "," in text)
        return [part.strip() for part in text.split(",") if text] if is_list else text
    return [value] if isinstance(current, tuple) and isinstance(value, int | float) else value


def with_assignments(project: Project, assignments: list[str]) -> Project:
    """Applies `KEY=VALUE` strings."""
    changes: dict[str, object] = {}
    for assignment in assignments:
        path, equals, text = assignment.partition("=")
        if not equals:
            raise SettingError(f"{assignment!r} should be KEY=VALUE, such as light.hour=17")
        changes.pop(path, None)  # a repeated key takes effect in its last place
        changes[path] = parse_value(project, path, text)
    return with_values(project, changes)
