"""Presets: chosen sections of a project, to apply to any other."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

import platformdirs

from tonewright.projects.edits import with_values
from tonewright.projects.errors import SettingError, TonewrightError, suggestion
from tonewright.projects.files import SUFFIX as PROJECT_SUFFIX
from tonewright.projects.files import current_settings, prefixing_errors
from tonewright.projects.inputs import read_input
from tonewright.projects.jsontext import format_json, parse_object
from tonewright.projects.limits import MAX_PROJECT_BYTES
from tonewright.projects.links import real_path
from tonewright.projects.migrations import FORMAT
from tonewright.projects.settings.base import fold_case, fold_keys
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import Theme
from tonewright.projects.validation import unknown_setting

SUFFIX = ".preset.json"
SECTIONS = {
    "theme": ("themes", "theme", "ramps"),
    "look": ("look", "overlays"),
    "light": ("light", "sky", "wind", "weather"),
    "camera": ("camera", "output"),
    "scene": (
        "source",
        "seed",
        "terrain",
        "ground",
        "water",
        "scatter",
        "grass",
        "creatures",
        "birds",
        "time",
        "sprites",
        "models",
        "packs",
        "things",
        "show_things",
    ),
}
_KEYS = [key for keys in SECTIONS.values() for key in keys]
LOOK_SECTIONS = ("theme", "look", "light")
_LOOK_KEYS = [key for section in LOOK_SECTIONS for key in SECTIONS[section]]


@dataclass(frozen=True)
class Preset:
    name: str
    description: str
    settings: dict[str, Any]
    source: str

    @property
    def holds_scene(self) -> bool:
        """Whether it would replace the land or what stands on it. Ground and water settings are part of a look too."""
        return any(key in SECTIONS["scene"] and key not in ("ground", "water") for key in self.settings)

    def without_scene(self) -> "Preset":
        return replace(self, settings={key: value for key, value in self.settings.items() if key in _LOOK_KEYS})


def user_folder() -> Path:
    return platformdirs.user_data_path("tonewright", appauthor=False) / "presets"


def _parsed(content: bytes, file_name: str, source: str) -> Preset:
    with prefixing_errors(source):
        try:
            settings: Any = fold_keys(current_settings(parse_object(content), is_whole=False))
        except ValueError as error:
            raise SettingError(str(error)) from None
        description = settings.pop("description", "")
        if not isinstance(description, str):
            raise SettingError("description: should be text")
        for key in settings:
            if key not in _KEYS:
                is_known = key in Project.model_fields
                raise SettingError(
                    f"{key}: belongs in a project, not a preset" if is_known else unknown_setting((key,))
                )
        if not settings:
            raise SettingError("this preset holds no settings")
    name = file_name[: -len(SUFFIX)] if file_name.lower().endswith(SUFFIX) else Path(file_name).stem
    return Preset(name, description, settings, source)


@cache
def built_in_presets() -> dict[str, Preset]:
    entries = sorted((files("tonewright.projects") / "built_in_presets").iterdir(), key=lambda entry: entry.name)
    presets = (_parsed(entry.read_bytes(), entry.name, entry.name) for entry in entries)
    return {preset.name: preset for preset in presets}


def user_preset_files() -> list[Path]:
    return sorted(user_folder().glob("*.[jJ][sS][oO][nN]"))


def read_preset(source: str | os.PathLike[str]) -> Preset:
    """From a file, or else the name of a built-in preset or one of the user's."""
    path = Path(source)
    if isinstance(source, str) and not path.is_file():
        own = {file.name.lower().removesuffix(SUFFIX): file for file in user_preset_files()}
        if source.lower() in built_in_presets():
            return built_in_presets()[source.lower()]
        path = own.get(source.lower(), path)
        if not path.suffix:
            raise TonewrightError(
                f"{source}: no such file or preset; {suggestion(source, [*built_in_presets(), *own])}"
            )
    return _parsed(read_input(path, MAX_PROJECT_BYTES), path.name, str(path))


@cache
def _shipped_themes() -> dict[str, Theme]:
    stored = (preset.settings["themes"] for preset in built_in_presets().values())
    return {name: Theme.model_validate(theme) for themes in stored for name, theme in themes.items()}


def _merged(own: dict[str, Any], given: object) -> object:
    if not isinstance(given, dict):
        return given  # for validation to refuse
    replaced = {fold_case(name) for name in given}
    return {name: value for name, value in own.items() if name.lower() not in replaced} | given


def with_preset(project: Project, preset: Preset) -> Project:
    """Each section that the preset names replaces the project's. Its themes join those already there."""
    changes = dict(preset.settings)
    for key in changes.keys() & {"theme", "themes", "ramps"}:
        changes[key] = _merged(dict(getattr(project, key)), changes[key])
    with prefixing_errors(preset.source):
        applied = with_values(project, changes, Path(preset.source))
    # Browsing would otherwise leave a theme behind for each preset tried.
    left = project.theme.preset
    is_needed = left in (applied.theme.preset, applied.theme.second, *applied.compare.values)
    if not is_needed and left in _shipped_themes() and applied.themes.get(left) == _shipped_themes()[left]:
        return with_values(applied, {"themes": {name: each for name, each in applied.themes.items() if name != left}})
    return applied


def preset_text(project: Project, path: Path, sections: Iterable[str] | None = None) -> str:
    """Links are written relative to `path`, the file that the text is for."""
    if PROJECT_SUFFIX in (path.suffix.lower(), real_path(path).suffix.lower()):
        raise TonewrightError(f"{path}: that is a project's name; a preset's ends in {SUFFIX}")
    chosen = [name.strip().lower() for name in (SECTIONS if sections is None else sections)]
    for name in chosen or [""]:
        if name not in SECTIONS:
            raise SettingError(f"{name!r} is not a section of a preset; {suggestion(name, SECTIONS)}")
    stored = project.model_dump(mode="json", context=path, include={key for name in chosen for key in SECTIONS[name]})
    if "scene" in chosen and "ramps" not in stored:  # its things may name them
        stored |= project.model_dump(mode="json", include={"ramps"})
    if "themes" in stored:
        in_use = (project.theme_name, project.second_theme_name)
        stored["themes"] = {name: theme for name, theme in stored["themes"].items() if name in in_use}
    return format_json({"format": FORMAT, **stored}) + "\n"
