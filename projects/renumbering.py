"""Keeps variants pointing at the same things, when others are added, removed or reordered."""

import re

from tonewright.projects.linked_changes import Changes
from tonewright.projects.settings.project import Project

_OF_A_THING = re.compile(r"things\.(\d{1,9})\b", re.IGNORECASE)


def with_things_followed(before: Project, after: Project) -> Project:
    """A change to a deleted thing is kept under that thing's name, where it can apply to nothing."""
    if not before.variants or (after.variants is not before.variants and after.variants != before.variants):
        return after
    if after.things is before.things or not any(
        _OF_A_THING.match(path) for own in before.variants.values() for path in own
    ):
        return after
    places = {id(thing): index for index, thing in enumerate(after.things)}

    old = set(map(id, before.things))

    def followed(found: re.Match[str]) -> str:
        if (index := int(found[1])) >= len(before.things):
            return found[0]
        thing = before.things[index]
        if id(thing) in places:
            return f"things.{places[id(thing)]}"
        if len(after.things) >= len(before.things) and id(after.things[index]) not in old:  # it was edited where it is
            return found[0]
        if thing in after.things:
            return f"things.{after.things.index(thing)}"
        return f"things.deleted {(thing.name or thing.model or thing.kind).replace('.', ' ')} {index}"

    variants: dict[str, Changes] = {
        name: {
            _OF_A_THING.sub(followed, path, 1) if _OF_A_THING.match(path) else path: value
            for path, value in own.items()
        }
        for name, own in before.variants.items()
    }
    return after if variants == before.variants else after.model_copy(update={"variants": variants})
