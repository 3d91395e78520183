"""Reads the files that a project links to, and reads them again when they change."""

import warnings
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from tonewright.exchange.formats.heightmaps.reader import read_height_field
from tonewright.exchange.formats.maps.reader import read_map
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.formats.reading import Record, recording
from tonewright.exchange.formats.reading import Stamp as Stamp
from tonewright.exchange.formats.reading import stamp as stamp
from tonewright.exchange.formats.sprites.reader import read_animation
from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Floats
from tonewright.world.ground.textures import pattern_of

_VERSIONS = count(1)
_MOST_KEPT = 128  # files, besides those of the project in hand


@dataclass(frozen=True)
class Need:
    keys: Keys
    link: Link
    read: Callable[..., object]
    options: tuple[Hashable, ...] = ()

    @property
    def key(self) -> Hashable:
        return self.link.path, self.read, self.options


def read_pattern(path: Path) -> Floats:
    return pattern_of(read_rgba(path))


def needs(project: Project) -> Iterator[Need]:
    terrain = project.terrain
    if terrain.heightmap:
        yield Need(("terrain", "heightmap"), terrain.heightmap, read_height_field, (terrain.raw, terrain.heights))
    if terrain.map:
        yield Need(("terrain", "map"), terrain.map, read_map)
    for material, link in project.ground.textures.items():
        yield Need(("ground", "textures", material), link, read_pattern)
    for name, sprite in project.sprites.items():
        if sprite.file:
            yield Need(("sprites", name, "file"), sprite.file, read_animation, (sprite.indexing,))
    for name, model in project.models.items():
        yield Need(("models", name, "file"), model.file, read_model)
    if project.source.picture:
        yield Need(("source", "picture"), project.source.picture, read_rgba)
    for index, overlay in enumerate(project.overlays):
        if overlay.picture:
            yield Need(("overlays", str(index), "picture"), overlay.picture, read_rgba)


def _warn(message: str) -> None:
    warnings.warn(message, TonewrightWarning, stacklevel=4)


@dataclass
class Linker:
    """A file that has gone, or is half written, keeps its last good content."""

    warn: Callable[[str], None] = _warn
    _read: dict[Hashable, tuple[Record, Link]] = field(default_factory=dict)
    _stale: frozenset[Hashable] = frozenset()

    def is_broken(self, need: Need) -> bool:
        """Whether its last good version, or a placeholder, stands in for it."""
        return need.key in self._stale

    def link(self, need: Need, must_read: bool = False) -> Link:
        path = need.link.path
        before, last = self._read.get(need.key, (Record(), Link(path)))
        if before.files and before.is_current() and not must_read:
            return last
        record = Record({path: stamp(path)})
        try:
            if record.files[path] and not path.is_file():
                raise TonewrightError(f"{path}: cannot read: it is a folder, a pipe or a device, not a file")
            with recording(record):
                link = Link(path, next(_VERSIONS), need.read(path, *need.options))
            messages = record.warnings
        except TonewrightError as error:
            if must_read:
                raise
            link = last
            messages = [f"{error}. {'A placeholder' if last.content is None else 'Its last good version'} is shown."]
        else:
            lost = [each for each in record.losses if each not in before.losses]
            if lost and last.content is not None and record.files[path] == before.files[path] and not must_read:
                link, messages = last, [f"{each}. Its last good version is shown." for each in lost]
                record.losses[:] = before.losses
        self._stale = self._stale | {need.key} if link is last else self._stale - {need.key}
        self._read = self._read | {need.key: (record, link)}
        for message in dict.fromkeys(messages):
            self.warn(message)
        return link

    def files_of(self, need: Need) -> list[Path]:
        """The linked file, and each that it named when it was last read, whether or not they exist."""
        if need.key in self._read:
            return list(self._read[need.key][0].files)
        quiet = Linker(lambda _: None)  # its warnings are for whoever draws it
        quiet.link(need)
        return quiet.files_of(need)

    def was_read(self, need: Need, file: Path) -> bool:
        """Whether one of its files went into what was read."""
        record = self._read[need.key][0]
        return not self.is_broken(need) and not any(loss.startswith(f"{file}:") for loss in record.losses)

    def watched(self, project: Project) -> set[Path]:
        return {path for need in needs(project) for path in self.files_of(need)}

    def linked(self, project: Project) -> Project:
        wanted = list(needs(project))
        fresh = {need.keys: link for need in wanted if (link := self.link(need)) != need.link}
        if len(self._read) > len(wanted) + _MOST_KEPT:
            kept = {*list(self._read)[-_MOST_KEPT:], *(need.key for need in wanted)}
            self._read = {key: entry for key, entry in self._read.items() if key in kept}
        return with_values(project, fresh) if fresh else project
