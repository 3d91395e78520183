"""Reads the files that a project links to, and reads them again when they change."""

import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path
from weakref import WeakKeyDictionary

from tonewright.exchange.formats.heightmaps.reader import read_height_field
from tonewright.exchange.formats.maps.reader import read_map
from tonewright.exchange.formats.models.reader import read_clip_file, read_model
from tonewright.exchange.formats.reading import Record, recording
from tonewright.exchange.formats.reading import Stamp as Stamp
from tonewright.exchange.formats.reading import stamp as stamp
from tonewright.exchange.formats.sprites.reader import read_animation
from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.limits import MAX_MODEL_BYTES
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project
from tonewright.world.animation.clips import animation_notes
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import Asset
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache
from tonewright.world.ground.textures import pattern_of
from tonewright.world.scene.packs import swatch_notes

_VERSIONS = count(1)
_MOST_KEPT = 128  # files, besides those of the project in hand
_MOST_NOTES = 8
_MODEL_READERS = (read_model, read_clip_file)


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


def model_need(path: Path) -> Need:
    """Of a file that no project names yet."""
    return Need(("models",), Link(path), read_model)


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
        for index, link in enumerate(model.clip_files):
            yield Need(("models", name, "clip_files", str(index)), link, read_clip_file)
    if project.source.picture:
        yield Need(("source", "picture"), project.source.picture, read_rgba)
    for index, overlay in enumerate(project.overlays):
        if overlay.picture:
            yield Need(("overlays", str(index), "picture"), overlay.picture, read_rgba)


def _distinct(wanted: Iterable[Need]) -> dict[Hashable, Need]:
    """Many entries may name one file, which is checked and read only once."""
    return {need.key: need for need in wanted}


@dataclass
class _ModelMemory:
    """What a project's models take together. An array that several share counts once."""

    used: int = 0
    _counted: set[int] = field(default_factory=set)

    def admit(self, content: Model | Asset) -> bool:
        """Adds a model's memory to the total, or that of a file of clips, if it fits within the limit."""
        if isinstance(content, Model):
            own, shared = content.own_bytes, content.shared_arrays
        else:  # its keys are kept a second time, fitted to their borrower
            channels = [channel for clip in content.clips for channel in clip.channels]
            own, shared = sum(2 * each.values.nbytes for each in channels), [each.times for each in channels]
        new = {id(each): each.nbytes for each in shared if id(each) not in self._counted}
        total = self.used + own + sum(new.values())
        if total > MAX_MODEL_BYTES:
            return False
        self.used = total
        self._counted.update(new)
        return True


def _no_room(path: Path) -> str:
    return f"{path}: with it, the project's models take over {MAX_MODEL_BYTES / 2**30:g} GB, which is the limit"


def _instead(need: Need) -> str:
    return "Its clips are left out" if need.read is read_clip_file else "A placeholder is shown"


def _warn(message: str) -> None:
    warnings.warn(message, TonewrightWarning, stacklevel=4)


@dataclass
class Linker:
    """A file that has gone, or is half written, keeps its last good content."""

    warn: Callable[[str], None] = _warn
    _read: dict[Hashable, tuple[Record, Link]] = field(default_factory=dict)
    _noted: tuple[str, ...] = ()  # what was last wrong with its clips, bones and swatches
    _swatches: Cache = field(default_factory=Cache)
    _stale: frozenset[Hashable] = frozenset()
    _newly_lost: dict[Hashable, list[str]] = field(default_factory=dict)  # for a sound file that is stale
    _crowded_out: dict[Hashable, int] = field(default_factory=dict)  # the bytes that other models took at the time
    # Let go from `_read`, though an undo step or an import on its way may still hold the link.
    _dropped: WeakKeyDictionary[Link, tuple[Hashable, Record]] = field(default_factory=WeakKeyDictionary)

    def is_broken(self, need: Need) -> bool:
        """Whether its last good version, or a placeholder, stands in for it."""
        return need.key in self._stale

    def link(self, need: Need, must_read: bool = False) -> Link:
        path = need.link.path
        if need.key not in self._read and (dropped := self._dropped.get(need.link)) and dropped[0] == need.key:
            self._read = self._read | {need.key: (dropped[1], need.link)}
        before, last = self._read.get(need.key, (Record(), Link(path)))
        if before.files and before.is_current() and not must_read:
            return last
        record = Record({path: stamp(path)})
        newly_lost = []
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
            messages = [f"{error}. {_instead(need) if last.content is None else 'Its last good version is shown'}."]
        else:
            lost = [each for each in record.losses if each not in before.losses]
            if lost and last.content is not None and record.files[path] == before.files[path] and not must_read:
                link = last
                messages = [f"{each}. Its last good version is shown." for each in lost]
                record.losses[:], newly_lost = before.losses, lost
        self._stale = self._stale | {need.key} if link is last else self._stale - {need.key}
        self._read = self._read | {need.key: (record, link)}
        if newly_lost or need.key in self._newly_lost:
            self._newly_lost = self._newly_lost | {need.key: newly_lost}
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
        """Whether one of its files could be read as what it is taken for, when it was last tried."""
        newly_lost = self._newly_lost.get(need.key, [])
        if self.is_broken(need) and not newly_lost:
            return False
        return not any(loss.startswith(f"{file}:") for loss in (*self._read[need.key][0].losses, *newly_lost))

    def watched(self, project: Project) -> set[Path]:
        return {path for need in _distinct(needs(project)).values() for path in self.files_of(need)}

    def _model_within(self, need: Need, memory: _ModelMemory) -> Link:
        """Drops a model that exceeds the memory limit.

        It is reread only when it changes or other models free memory.
        """
        if memory.used < self._crowded_out.get(need.key, 0):
            self._read = self._read | {need.key: (Record(), Link(need.link.path))}
            self._crowded_out = self._crowded_out | {need.key: 0}
        link = self.link(need)
        if link.content is None or memory.admit(link.content):
            return link
        self._read = self._read | {need.key: (self._read[need.key][0], Link(link.path))}
        self._crowded_out = self._crowded_out | {need.key: memory.used}
        self._stale = self._stale | {need.key}
        self.warn(f"{_no_room(link.path)}. {_instead(need)}.")
        return Link(link.path)

    def model_reader(self, project: Project) -> Callable[[Path], Link]:
        """Reads models that are about to join a project. It raises for one that would exceed the memory limit."""
        memory = _ModelMemory()
        counted = {
            need.key
            for need in _distinct(needs(project)).values()
            if need.read in _MODEL_READERS and self._model_within(need, memory).content is not None
        }

        def read(path: Path) -> Link:
            need = model_need(path)
            link = self.link(need, must_read=True)
            if need.key not in counted and not memory.admit(link.content):
                self._read = {key: entry for key, entry in self._read.items() if key != need.key}
                raise TonewrightError(_no_room(path))
            return link

        return read

    def linked(self, project: Project) -> Project:
        wanted = list(needs(project))
        memory = _ModelMemory()
        links = {
            key: self._model_within(need, memory) if need.read in _MODEL_READERS else self.link(need)
            for key, need in _distinct(wanted).items()
        }
        fresh = {need.keys: link for need in wanted if (link := links[need.key]) != need.link}
        if len(self._read) > len(links) + _MOST_KEPT:
            kept = {*list(self._read)[-_MOST_KEPT:], *links}
            self._dropped.update({link: (key, record) for key, (record, link) in self._read.items() if key not in kept})
            self._read = {key: entry for key, entry in self._read.items() if key in kept}
        project = with_values(project, fresh) if fresh else project
        noted, self._noted = (
            self._noted,
            tuple(
                dict.fromkeys(
                    islice(chain(animation_notes(project), swatch_notes(project, self._swatches)), _MOST_NOTES)
                )
            ),
        )
        for note in self._noted:
            if note not in noted:
                self.warn(note)
        return project
