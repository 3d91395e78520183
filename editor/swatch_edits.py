"""Edits to one swatch, for its whole pack or for some copies."""

from collections.abc import Mapping
from dataclasses import dataclass

from tonewright.projects.edits import with_value, with_values
from tonewright.projects.errors import SettingError
from tonewright.projects.settings.models import SwatchStyle
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.cache import Cache
from tonewright.world.scene.packs import PLAIN_PACK, swatches_of, with_swatches_stored
from tonewright.world.scene.styles import resolved

UNCHANGED = SwatchStyle()


def pack_of(project: Project, thing: Thing) -> str | None:
    return project.models[thing.model].pack if thing.kind == "model" else None


@dataclass(frozen=True)
class SwatchTarget:
    pack: str
    name: str
    copies: tuple[int, ...] = ()  # with none, the whole pack

    def _packs(self, project: Project) -> SwatchStyle:
        return project.packs.get(self.pack, PLAIN_PACK).swatches.get(self.name, UNCHANGED)

    def _copys(self, project: Project) -> SwatchStyle:
        return project.things[self.copies[-1]].swatches.get(self.name, UNCHANGED) if self.copies else UNCHANGED

    def style(self, project: Project) -> SwatchStyle:
        """As it is drawn; of several copies, on the last."""
        return resolved(self._packs(project), self._copys(project))

    def changes(self, project: Project) -> set[str]:
        """The settings that were changed here, and not merely taken from the pack or the file."""
        own = self._copys(project) if self.copies else self._packs(project)
        return {setting for setting in SwatchStyle.model_fields if getattr(own, setting) is not None}

    def _stored(self, project: Project, cache: Cache) -> Project:
        """So that a change stays with its colour when the pack gains or loses a model."""
        stored = project.packs.get(self.pack, PLAIN_PACK).swatches
        is_done = all(name in stored and stored[name].source for name in swatches_of(project, self.pack, cache).names)
        return project if is_done else with_swatches_stored(project, self.pack)

    def changed(self, project: Project, changes: Mapping[str, object], cache: Cache) -> Project:
        project = self._stored(project, cache)
        if not self.copies:
            keys = ("packs", self.pack, "swatches", self.name)
            return with_values(project, {(*keys, setting): value for setting, value in changes.items()})
        things: list[object] = list(project.things)
        for index in self.copies:
            thing = project.things[index]
            style = vars(thing.swatches.get(self.name, UNCHANGED)) | dict(changes)
            swatches: dict[str, object] = {**thing.swatches, self.name: style}
            if style == vars(UNCHANGED):
                del swatches[self.name]
            things[index] = vars(thing) | {"swatches": swatches}
        return with_value(project, "things", things)

    def renamed(self, project: Project, new: str, cache: Cache) -> Project:
        project = self._stored(project, cache)
        swatches = project.packs[self.pack].swatches
        if new != self.name and new in swatches:
            raise SettingError(f"{self.pack} already has a swatch named {new!r}")

        def following(styles: Mapping[str, SwatchStyle]) -> dict[str, SwatchStyle]:
            return {new if name == self.name else name: style for name, style in styles.items()}

        things = [
            vars(thing) | {"swatches": following(thing.swatches)}
            if self.name in thing.swatches and pack_of(project, thing) == self.pack
            else thing
            for thing in project.things
        ]
        return with_values(project, {("packs", self.pack, "swatches"): following(swatches), "things": things})
