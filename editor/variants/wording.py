"""A change in an artist's words."""

import json
from contextlib import suppress

from tonewright.projects.edits import keys_of
from tonewright.projects.schema import describe
from tonewright.projects.settings.project import Project

_LONGEST_VALUE = 28


def change_text(project: Project, path: str, value: object) -> str:
    """Such as `Light ▸ Hour: 23 h`."""
    keys, names, unit = keys_of(project, path), [], ""
    for depth, key in enumerate(keys, 1):
        names.append(key)
        with suppress(KeyError):  # a user's own name, or no setting at all
            spec = describe(keys[:depth])
            names[-1], unit = spec.label, spec.unit
    if keys[0] == "things" and len(keys) > 1 and keys[1].isdecimal() and int(keys[1]) < len(project.things):
        thing = project.things[int(keys[1])]
        names[:2] = [thing.name or thing.model or thing.kind]
    text = f"{value:g} {unit}" if isinstance(value, float) else value if isinstance(value, str) else json.dumps(value)
    text = text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"
    return f"{' ▸ '.join(dict.fromkeys(names))}: {text.strip()}"
