"""Edits to the user's own ramps, which keep whatever names them valid."""

from typing import TypeVar

from tonewright.projects.edits import with_value, with_values
from tonewright.projects.errors import SettingError
from tonewright.projects.settings.life import SpriteSettings
from tonewright.projects.settings.models import Pack, SwatchStyle
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.theme import Ramp
from tonewright.projects.settings.things import Thing

_Named = TypeVar("_Named", SwatchStyle, Thing)
_Styled = TypeVar("_Styled", Pack, Thing)


def _require_free(project: Project, name: str, apart_from: str = "") -> None:
    if name.lower() in (taken.lower() for taken in project.ramp_names if taken != apart_from):
        raise SettingError(f"there is already a ramp named {name!r}")


def with_ramp_added(project: Project, name: str, like: Ramp) -> Project:
    _require_free(project, name)
    return with_value(project, ("ramps", name), dict(like))


def _replacing(project: Project, ramps: object, old: str, new: str | None) -> Project:
    def named(entry: _Named) -> _Named:
        return entry.model_copy(update={"ramp": new}) if entry.ramp == old else entry

    def styled(entry: _Styled) -> _Styled:
        swatches = {name: named(swatch) for name, swatch in entry.swatches.items()}
        return entry if swatches == entry.swatches else entry.model_copy(update={"swatches": swatches})

    def inked(sprite: SpriteSettings) -> SpriteSettings:
        if not (sprite.ramps and old in sprite.ramps):
            return sprite
        kept = [name for name in (new if each == old else each for each in sprite.ramps) if name]
        return sprite.model_copy(update={"ramps": (kept[0], kept[-1]) if kept else None})

    changes = {
        "ramps": ramps,
        "packs": {name: styled(pack) for name, pack in project.packs.items()},
        "sprites": {name: inked(sprite) for name, sprite in project.sprites.items()},
        "things": [named(styled(thing)) for thing in project.things],
    }
    return with_values(project, changes)


def with_ramp_renamed(project: Project, old: str, new: str) -> Project:
    _require_free(project, new, apart_from=old)
    return _replacing(project, {new if name == old else name: ramp for name, ramp in project.ramps.items()}, old, new)


def without_ramp(project: Project, name: str) -> Project:
    """Swatches and copies that had it go back to their own colours. A sprite is left with its other ramp."""
    return _replacing(project, {key: ramp for key, ramp in project.ramps.items() if key != name}, name, None)
