"""Variants: named sets of changes. One may name what is no longer there, and is kept whole all the same."""

import warnings
from collections.abc import Callable, Iterable
from contextlib import suppress

from tonewright.projects.differences import as_stored, differences
from tonewright.projects.edits import keys_of, value_at, with_values
from tonewright.projects.errors import SettingError, TonewrightError, TonewrightWarning, suggestion
from tonewright.projects.linked_changes import Changes
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project

Warn = Callable[[str], None]
BASE = "base"
# What is shared by all variants, unless one names it already.
_SHARED = ("variants", "compare", "export", "output", "bookmarks", "camera", "paint", "models", "time")
_PLACING = ("name", "group", "locked", "x", "z", "lift", "turn", "tilt", "roll", "size", "stretch", "path", "times")


def warn_caller(message: str) -> None:
    warnings.warn(message, TonewrightWarning, stacklevel=2)


def variant_named(project: Project, name: str) -> str:
    """As the project spells it."""
    if (found := next((own for own in project.variants if own == name), None)) is None:
        found = next((own for own in project.variants if own.lower() == name.strip().lower()), None)
    if found is None:
        hint = suggestion(name, project.variants) if project.variants else "this project has none"
        raise SettingError(f"variant: {name!r} is not one of the project's; {hint}")
    return found


def with_changes(project: Project, changes: Changes) -> tuple[Project, dict[str, str]]:
    """With as many of them as hold, and what is wrong with each of the rest."""
    with suppress(TonewrightError):
        return with_values(project, changes), {}
    problems: dict[str, str] = {}
    for _ in range(2):  # one may need another that comes after it
        problems = dict.fromkeys(problems or changes, "")
        for path in list(problems):
            try:
                project = with_values(project, {path: changes[path]})
                del problems[path]
            except TonewrightError as error:
                is_deleted = path.lower().startswith("things.deleted ")
                problems[path] = f"{path}: that thing was deleted" if is_deleted else str(error).splitlines()[0]
        if not problems:
            break
    return project, problems


def with_variant(project: Project, name: str, warn: Warn = warn_caller) -> Project:
    """`base` is the project itself, unless a variant has that name."""
    if name.strip().lower() == BASE and BASE not in map(str.lower, project.variants):
        return project
    name = variant_named(project, name)
    changed, problems = with_changes(project, project.variants[name])
    for problem in problems.values():
        warn(f"variant {name}: {problem}. The rest of it applies.")
    return changed


def _is_shared(before: Project, keys: Keys, value: object) -> bool:
    """Adding, moving or removing a thing, adding a theme or a ramp, or linking a file, is for every variant."""
    if keys[0] == "match":  # so that a night can have a screenshot of its own
        return False
    try:
        old = value_at(before, keys)
    except SettingError:
        return (keys[0] in ("themes", "ramps") and len(keys) == 2) or keys[0] in _SHARED or type(value) is Link
    if keys[0] == "things" and keys[2:3] and keys[2] in _PLACING:
        return True
    return keys[0] in _SHARED or keys in (("things",), ("themes",), ("ramps",)) or Link in (type(old), type(value))


def _with_own(project: Project, name: str, changes: Changes) -> Project:
    return with_values(project, {"variants": project.variants | {name: changes}})


def with_edit(base: Project, name: str, shown: Project, edited: Project, to_variant: bool) -> Project:
    """Takes an edit of a variant as it is `shown` back to the project that holds it."""
    own, changes = base.variants[name], differences(shown, edited)
    places = {id(thing): index for index, thing in enumerate(shown.things)} if edited.things is not shown.things else {}
    if places and any(places.get(id(thing), index) != index for index, thing in enumerate(edited.things)):  # reordered
        changes = {keys: value for keys, value in changes.items() if keys[0] != "things"} | {("things",): edited.things}
    paths = {keys_of(base, path): path for path in own}
    for_variant = {k: v for k, v in changes.items() if to_variant and (k in paths or not _is_shared(shown, k, v))}
    for_base = {keys: value for keys, value in changes.items() if keys not in for_variant}
    if ("things",) in for_base:  # those that the variant changed must not take its changes along
        originals = {id(seen): thing for seen, thing in zip(shown.things, base.things, strict=False)}
        for_base["things",] = [originals.get(id(thing), thing) for thing in edited.things]
    if any(keys[0] == "variants" for keys in for_base):
        for_base = {keys: value for keys, value in for_base.items() if keys[0] != "variants"} | {
            ("variants",): edited.variants
        }
    try:
        project = with_values(base, for_base)
    except SettingError:  # such as a ramp's removal, for which the base must stop using it too
        project = with_values(base, for_variant | for_base)
    if not for_variant or name not in project.variants:
        return project
    replaced = {paths.get(keys) for keys in for_variant}
    for keys, value in list(for_variant.items()):
        with suppress(SettingError):
            if value_at(project, keys) == value:  # back at the base's value, so no longer a change
                del for_variant[keys]
    kept = {path: value for path, value in project.variants[name].items() if path not in replaced}
    return _with_own(project, name, kept | as_stored(edited, for_variant))


def own_changes(before: Project, edited: Project) -> list[Keys]:
    """Those that a variant could hold."""
    return [keys for keys, value in differences(before, edited).items() if not _is_shared(before, keys, value)]


def with_new_variant(before: Project, edited: Project, name: str, chosen: Iterable[Keys] | None = None) -> Project:
    """`edited`, with what was changed since `before`, or the `chosen` part of that, moved into a new variant."""
    if name.lower() in (BASE, *map(str.lower, edited.variants)):
        raise SettingError(f"variants: the name {name!r} is taken")
    own = {keys: value_at(edited, keys) for keys in (own_changes(before, edited) if chosen is None else chosen)}
    undone = {}
    for keys in own:
        with suppress(SettingError):
            undone[keys] = value_at(before, keys)
    return _with_own(with_values(edited, undone), name, as_stored(edited, own))


def with_changes_reverted(project: Project, name: str, paths: Iterable[str]) -> Project:
    gone = set(paths)
    return _with_own(project, name, {path: value for path, value in project.variants[name].items() if path not in gone})


def _relisted(project: Project, variants: dict[str, Changes], names: dict[str, str | None]) -> Project:
    """Comparisons follow a variant's name."""
    changes: dict[str, object] = {"variants": variants}
    for axis, key in (("vary", "values"), ("rows", "row_values")):
        if getattr(project.compare, axis) == "variant":
            changes[f"compare.{key}"] = [new for old in getattr(project.compare, key) if (new := names.get(old, old))]
    return with_values(project, changes)


def with_variant_renamed(project: Project, name: str, new: str) -> Project:
    if new.lower() in (BASE, *(own.lower() for own in project.variants if own != name)):
        raise SettingError(f"variants: the name {new!r} is taken")
    return _relisted(
        project, {new if own == name else own: each for own, each in project.variants.items()}, {name: new}
    )


def without_variant(project: Project, name: str) -> Project:
    return _relisted(project, {own: each for own, each in project.variants.items() if own != name}, {name: None})
