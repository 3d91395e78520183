"""Reads the files that a project links to, and reads them again when they change."""

import warnings
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project

Stamp = tuple[int, int, int] | None
_VERSIONS = count(1)
_MOST_KEPT = 64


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


def needs(project: Project) -> Iterator[Need]:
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

    def _link(self, need: Need) -> Link:
        path, key = need.link.path, (need.link.path, need.read, need.options)
        known, now = self._read.get(key), stamp(path)
        if known and known[0] == now:
            return known[1]
        try:
            link = Link(path, next(_VERSIONS), need.read(path, *need.options))
        except TonewrightError as error:
            link = known[1] if known else Link(path)
            self.warn(f"{error}. {'A placeholder' if link.content is None else 'Its last good version'} is shown.")
        self._read = dict(list(self._read.items())[-_MOST_KEPT:]) | {key: (now, link)}
        return link

    def linked(self, project: Project) -> Project:
        fresh = {need.keys: link for need in needs(project) if (link := self._link(need)) != need.link}
        return with_values(project, fresh) if fresh else project
