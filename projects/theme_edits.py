"""Edits to the list of themes, which keep the choice of theme valid."""

from tonewright.projects.edits import with_values, without
from tonewright.projects.errors import SettingError
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import BUILT_IN_THEMES


def _require_free(project: Project, name: str, apart_from: str = "") -> None:
    if name.lower() in (taken.lower() for taken in project.themes if taken != apart_from):
        raise SettingError(f"there is already a theme named {name!r}")


def with_theme_copy(project: Project, source: str, name: str) -> Project:
    _require_free(project, name)
    return with_values(project, {("themes", name): project.themes[source], "theme.preset": name})


def _replacing(project: Project, themes: object, old: str, new: str) -> Project:
    choices = {key: new if value == old else value for key, value in project.theme}
    compared = project.compare.values
    if project.compare.vary in ("theme.preset", "theme.second"):
        compared = tuple(dict.fromkeys(new if value == old else value for value in compared))
    return with_values(project, {"themes": themes, "theme": choices, "compare.values": compared})


def with_theme_renamed(project: Project, old: str, new: str) -> Project:
    _require_free(project, new, apart_from=old)
    return _replacing(project, {new if key == old else key: theme for key, theme in project.themes.items()}, old, new)


def without_theme(project: Project, name: str) -> Project:
    """Deletes one of the user's themes, or returns a built-in one to how it shipped."""
    if name in BUILT_IN_THEMES:
        return without(project, ("themes", name))
    others = {key: theme for key, theme in project.themes.items() if key != name}
    return _replacing(project, others, name, project.themes[name].base)
