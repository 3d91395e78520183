"""One project at several values of a setting."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tonewright.projects.edits import keys_of, parse_value, value_at, with_value, with_values
from tonewright.projects.errors import SettingError
from tonewright.projects.limits import MAX_TILES
from tonewright.projects.schema import Spec, children
from tonewright.projects.settings.project import MAX_SEED, Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES

_SPREAD = 6
_EXAMPLE_VALUES = {
    "light.hour": (6, 9, 12, 16, 18.3, 23),
    "terrain.cells": (24, 40, 80),
    "camera.yaw": (45, 135, 225, 315),
}


@dataclass(frozen=True)
class Variant:
    label: str
    value: object
    project: Project


def _spec(project: Project, path: str) -> Spec:
    keys = keys_of(project, path)
    value_at(project, keys)  # refuses an unknown name, suggesting the nearest
    spec = next((spec for spec in children(keys[:-1]) if spec.keys == keys), None)
    if spec is None or spec.kind in ("section", "table") or keys[0] in ("compare", "output", "export"):
        raise SettingError(f"{path}: cannot be compared; name one setting of the picture, such as light.hour")
    return spec


def spread(project: Project, path: str) -> tuple[str, ...]:
    """Values that show what a setting does."""
    spec = _spec(project, path)
    if spec.path in ("theme.preset", "theme.second"):
        return tuple(project.themes)[:MAX_TILES]
    if spec.path == "seed":
        first = project.seed // _SPREAD * _SPREAD  # so that adopting one leaves the set as it is
        return tuple(str(seed) for seed in range(first, min(first + _SPREAD, MAX_SEED + 1)))
    if spec.path in _EXAMPLE_VALUES:
        return tuple(map(str, _EXAMPLE_VALUES[spec.path]))
    if spec.low is not None and spec.high is not None:
        steps = np.linspace(spec.low, min(spec.high, spec.low + 5) if spec.high - spec.low < 8 else spec.high, _SPREAD)
        return tuple(dict.fromkeys(f"{step:.0f}" if spec.kind == "int" else f"{step:.3g}" for step in steps))
    if spec.kind == "bool" or spec.choices:
        return spec.choices or ("true", "false")
    raise SettingError(f"{spec.path}: give the values to compare")


def variants(project: Project) -> list[Variant]:
    """What `project.compare` asks for."""
    spec = _spec(project, project.compare.vary)
    found = []
    for text in project.compare.values or spread(project, spec.path):
        changed = with_value(project, spec.keys, parse_value(project, spec.path, text))
        value = value_at(changed, spec.keys)
        if spec.path == "theme.preset":
            label = value.capitalize() if value in BUILT_IN_THEMES else value
        else:
            label = f"{spec.label} {text.strip()} {spec.unit}".strip().replace(" °", "°").removesuffix(" ×")
        found.append(Variant(label, value, changed))
    return found


def split_values(text: str) -> list[str]:
    """From `A,B,C`, or from a JSON list where the values hold commas themselves."""
    try:
        listed = json.loads(f"[{text}]")
    except (ValueError, RecursionError):
        return [part.strip() for part in text.split(",") if part.strip()]
    return [value if isinstance(value, str) else json.dumps(value) for value in listed]


def with_comparison(project: Project, path: str, values: Iterable[object]) -> Project:
    """Sets what the comparison varies. Raises if any value is invalid for that setting."""
    changed = with_values(project, {"compare.vary": _spec(project, path).path, "compare.values": list(values)})
    variants(changed)
    return changed
