"""One project at several values of a setting, or in several variants or presets."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tonewright.projects.edits import keys_of, parse_value, value_at, with_value, with_values
from tonewright.projects.errors import SettingError
from tonewright.projects.limits import MAX_TILES
from tonewright.projects.presets import built_in_presets, read_preset, with_preset
from tonewright.projects.schema import Spec, children
from tonewright.projects.settings.project import MAX_SEED, Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES
from tonewright.projects.variants import BASE, Warn, variant_named, warn_caller, with_variant

VARIANT, PRESET = "variant", "preset"
_SPREAD = 6
_EXAMPLE_VALUES = {
    "light.hour": (6, 9, 12, 16, 18.3, 23),
    "terrain.cells": (24, 40, 80),
    "camera.yaw": (45, 135, 225, 315),
}


@dataclass(frozen=True)
class Case:
    label: str
    project: Project
    variant: str | None = None  # if variants are compared; empty for the base


def _spec(project: Project, path: str) -> Spec:
    keys = keys_of(project, path)
    value_at(project, keys)  # refuses an unknown name, suggesting the nearest
    spec = next((spec for spec in children(keys[:-1]) if spec.keys == keys), None)
    if spec is None or spec.kind in ("section", "table") or keys[0] in ("compare", "output", "export"):
        raise SettingError(f"{path}: cannot be compared; name one setting of the picture, such as light.hour")
    return spec


def spread(project: Project, path: str) -> tuple[str, ...]:
    """Values that show what a setting does."""
    if path == VARIANT:
        return (BASE, *(name for name in project.variants if name.lower() != BASE))[-MAX_TILES:]
    if path == PRESET:
        return tuple(built_in_presets())[:MAX_TILES]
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


def _case(project: Project, path: str, text: str, warn: Warn) -> Case:
    if path == VARIANT:
        changed = with_variant(project, text, warn)
        name = (
            ""
            if text.lower() == BASE and BASE not in map(str.lower, project.variants)
            else variant_named(project, text)
        )
        return Case(name or BASE.capitalize(), changed, name)
    if path == PRESET:
        preset = read_preset(text)
        return Case(
            preset.name.capitalize() if preset.name in built_in_presets() else preset.name, with_preset(project, preset)
        )
    spec = _spec(project, path)
    changed = with_value(project, spec.keys, parse_value(project, spec.path, text))
    if spec.path == "theme.preset":
        name = changed.theme.preset
        return Case(name.capitalize() if name in BUILT_IN_THEMES else name, changed)
    return Case(f"{spec.label} {text.strip()} {spec.unit}".strip().replace(" °", "°").removesuffix(" ×"), changed)


def cases(project: Project, warn: Warn = warn_caller) -> list[list[Case]]:
    """What `project.compare` asks for, as one row or as a grid. A setting is applied after a variant or a preset."""
    compare = project.compare
    columns = [(compare.vary, text) for text in compare.values or spread(project, compare.vary)]
    if not compare.rows:
        return [[_case(project, *each, warn) for each in columns]]
    rows = [
        (compare.rows, text)
        for text in compare.row_values or spread(project, compare.rows)[: MAX_TILES // len(columns)]
    ]
    if compare.rows == compare.vary:
        raise SettingError(f"compare.rows: {compare.rows} is varied already")
    if len(rows) * len(columns) > MAX_TILES:
        raise SettingError(f"compare: at most {MAX_TILES} tiles can be compared, not {len(columns)} × {len(rows)}")

    def crossed(*choices: tuple[str, str]) -> Case:
        labels, changed, variant = {}, project, None
        for choice in sorted(choices, key=lambda each: (each[0] != VARIANT, each[0] != PRESET)):
            case = _case(changed, *choice, warn)
            labels[choice], changed = case.label, case.project
            variant = variant if case.variant is None else case.variant
        return Case(", ".join(labels[choice] for choice in choices), changed, variant)

    return [[crossed(column, row) for column in columns] for row in rows]


def split_values(text: str) -> list[str]:
    """From `A,B,C`, or from a JSON list where the values hold commas themselves."""
    try:
        listed = json.loads(f"[{text}]")
    except (ValueError, RecursionError):
        return [part.strip() for part in text.split(",") if part.strip()]
    return [value if isinstance(value, str) else json.dumps(value) for value in listed]


def _axis(project: Project, path: str) -> str:
    return path.strip().lower() if path.strip().lower() in (VARIANT, PRESET) else _spec(project, path).path


def with_comparison(
    project: Project, path: str, values: Iterable[object], rows: str = "", row_values: Iterable[object] = ()
) -> Project:
    """Sets what the comparison varies. Raises if any value is invalid for that setting."""
    axes = {
        "vary": _axis(project, path),
        "values": list(values),
        "rows": rows and _axis(project, rows),
        "row_values": list(row_values),
    }
    changed = with_values(project, {f"compare.{key}": value for key, value in axes.items()})
    cases(changed, lambda _: None)
    return changed
