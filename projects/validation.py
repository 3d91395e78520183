"""Turns raw data into a project, or into one message that says what is wrong with it."""

import re
import reprlib
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import compress, count
from operator import is_not, not_
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from tonewright.projects.errors import SettingError, suggestion
from tonewright.projects.limits import MAX_THINGS
from tonewright.projects.schema import Keys, all_settings, children
from tonewright.projects.settings.base import Section
from tonewright.projects.settings.project import Project

_MOST_PROBLEMS = 5
Checked = TypeVar("Checked", bound=Section)


def unknown_setting(keys: Keys, root: type[Section] = Project) -> str:
    parent, name = keys[:-1], keys[-1]
    siblings = {spec.keys[-1]: spec.path for spec in children(parent, root)}
    anywhere = {spec.keys[-1]: spec.path for spec in all_settings() if root is Project}
    for known, cutoff in ((siblings, 0.8), (anywhere, 1), (siblings, 0.6), (anywhere, 0.8)):
        if nearest := get_close_matches(name, known, n=1, cutoff=cutoff):
            return f"{'.'.join(keys)}: no such setting; did you mean {known[nearest[0]]}?"
    return f"{'.'.join(keys)}: no such setting" + (f"; choose from {', '.join(siblings)}" if siblings else "")


def _explain(error: ErrorDetails, root: type[Section]) -> str:
    keys = tuple(str(part) for part in error["loc"] if part != "[key]")
    given = reprlib.repr(error["input"])
    spec = next((spec for spec in children(keys[:-1], root) if spec.keys == keys), None)
    match error["type"]:
        case "extra_forbidden":
            return unknown_setting(keys, root)
        case "finite_number":
            cause = f"{given} is not a finite number (NaN and infinity are not allowed)"
        case "greater_than_equal" | "less_than_equal" if spec:
            cause = f"{given} is out of range; it should be from {spec.low} to {spec.high} {spec.unit}".rstrip()
        case "literal_error":
            choices = re.findall(r"'([^']*)'", str(error["ctx"]["expected"]))
            cause = f"{given} is not known; {suggestion(str(error['input']), choices)}"
        case "value_error":
            cause = str(error["ctx"]["error"])
        case "model_type" | "dict_type":
            example = "".join(f", such as {inner.path}" for inner in children(keys, root)[:1])
            cause = f"should be a group of settings{example}, not {given}"
        case "tuple_type":
            cause = f"should be a list, not {given}"
        case "too_long":
            cause = f"should have at most {error['ctx']['max_length']} items, not {given}"
        case "too_short":
            cause = f"should have at least {error['ctx']['min_length']} items, not {given}"
        case "missing":
            cause = "is missing"
        case _:
            cause = f"{error['msg'].removeprefix('Input ').split(', unable')[0]}, not {given}"
    return f"{'.'.join(keys)}: {cause}" if keys else cause


def checked(section: type[Checked], data: object, holder: Path | None = None) -> Checked:
    try:
        return section.model_validate(data, context=holder)
    except ValidationError as refusal:
        problems = [_explain(error, section) for error in refusal.errors()[:_MOST_PROBLEMS]]
        raise SettingError("\n".join(problems)) from None


def validated(data: object, holder: Path | None = None) -> Project:
    """Relative links start beside `holder`, the file that the data came from, or else in the current folder."""
    return checked(Project, data, holder)


def _assign_things(project: Project, given: Sequence[object], holder: Path | None) -> None:
    """Checks only those that it does not have already, so that moving one of thousands is quick."""
    known, things = project.things, list(given)
    if len(things) == len(known):
        is_new = map(is_not, things, known)
    else:
        is_new = map(not_, map(set(map(id, known)).__contains__, map(id, things)))
    new = list(compress(count(), is_new))
    Project.__pydantic_validator__.validate_assignment(project, "things", [things[n] for n in new], context=holder)
    for index, thing in zip(new, project.things, strict=True):
        things[index] = thing
    vars(project)["things"] = tuple(things)


def revalidated(project: Project, sections: dict[str, object], holder: Path | None = None) -> Project:
    """Checks only those sections, so that the rest cost nothing and stay the very same objects."""
    changed = project.model_copy()
    try:
        for name, value in sections.items():
            if name == "things" and isinstance(value, list | tuple) and len(value) <= MAX_THINGS:
                _assign_things(changed, value, holder)
            else:
                Project.__pydantic_validator__.validate_assignment(changed, name, value, context=holder)
    except (ValidationError, SettingError):
        return validated(vars(project) | sections, holder)  # which lists every problem
    return changed
