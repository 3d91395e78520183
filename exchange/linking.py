"""Reads the files that a project links to, and reads them again when they change."""

import warnings
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from tonewright.exchange.formats.heightmaps import read_heights
from tonewright.exchange.formats.maps import read_map
from tonewright.exchange.formats.models import read_model
from tonewright.exchange.formats.sheets import read_animation
from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Floats
from tonewright.world.ground.textures import pattern_of

Stamp = tuple[int, int, int] | None
_VERSIONS = count(1)
_MOST_KEPT = 128


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@dataclass(frozen=True)
class Need:
    keys: Keys
    link: Link
    read: Callable[..., object]
    options: tuple[Hashable, ...] = ()


def read_pattern(path: Path) -> Floats:
    return pattern_of(read_rgba(path))


def needs(project: Project) -> Iterator[Need]:
    terrain = project.terrain
    if terrain.heightmap:
        yield Need(("terrain", "heightmap"), terrain.heightmap, read_heights, (terrain.raw,))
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
    _read: dict[Hashable, tuple[Stamp, Link]] = field(default_factory=dict)

    def link(self, need: Need, must_read: bool = False) -> Link:
        path, key = need.link.path, (need.link.path, need.read, need.options)
        known, now = self._read.get(key), stamp(path)
        if known and known[0] == now and not must_read:
            return known[1]
        try:
            with warnings.catch_warnings(record=True) as noted:
                warnings.simplefilter("always", TonewrightWarning)
                link = Link(path, next(_VERSIONS), need.read(path, *need.options))
            for each in noted:
                self.warn(str(each.message))
        except TonewrightError as error:
            if must_read:
                raise
            link = known[1] if known else Link(path)
            self.warn(f"{error}. {'A placeholder' if link.content is None else 'Its last good version'} is shown.")
        self._read = dict(list(self._read.items())[-_MOST_KEPT:]) | {key: (now, link)}
        return link

    def linked(self, project: Project) -> Project:
        fresh = {need.keys: link for need in needs(project) if (link := self.link(need)) != need.link}
        return with_values(project, fresh) if fresh else project
