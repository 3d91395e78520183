"""How one project differs from another, as changes that would make it so."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic_core import to_jsonable_python

from tonewright.projects.linked_changes import Changes
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.base import Section
from tonewright.projects.settings.project import Project


def _entries(before: object, after: object) -> Iterator[tuple[str, Any, Any]] | None:
    """None if the two cannot be compared entry by entry."""
    if isinstance(before, Section) and type(after) is type(before):
        return ((key, old, getattr(after, key)) for key, old in vars(before).items())
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() <= after.keys():
        return ((str(key), before.get(key, ...), new) for key, new in after.items())
    if isinstance(before, tuple) and isinstance(after, tuple) and len(before) == len(after):
        pairs = enumerate(zip(before, after, strict=True))
        return ((str(n), old, new) for n, (old, new) in pairs) if before and isinstance(before[0], Section) else None
    return None


def differences(before: object, after: object, keys: Keys = ()) -> dict[Keys, Any]:
    """The smallest parts that differ. A list that grew or shrank, or a table that lost an entry, is one part."""
    if before is after:
        return {}
    if (entries := _entries(before, after)) is None:
        return {} if before == after else {keys: after}
    return {k: v for key, old, new in entries if old is not new for k, v in differences(old, new, (*keys, key)).items()}


def as_stored(project: Project, changes: Mapping[Keys, Any]) -> Changes:
    """Each setting's value in the project, as a file would hold it."""
    stored: Changes = {}
    for keys in changes:
        owner: Any = project
        for key in keys[:-1]:
            owner = (
                owner[int(key)]
                if isinstance(owner, tuple)
                else (owner if isinstance(owner, dict) else vars(owner))[key]
            )
        is_field = isinstance(owner, Section)
        value = owner.model_dump(mode="json", include={keys[-1]})[keys[-1]] if is_field else changes[keys]
        stored[".".join(keys)] = value.stored() if isinstance(value, Link) else to_jsonable_python(value)
    return stored
