"""Keeps a project's links good when its folder is renamed or moved while it is open."""

import os
from contextlib import suppress
from pathlib import Path

from tonewright.exchange.carrying import carried, relinked
from tonewright.exchange.linking import Stamp, stamp
from tonewright.projects.edits import with_values
from tonewright.projects.settings.project import Project

FolderMove = tuple[Path, Path]  # a folder's old place, and its new one


def renamed_folder(path: Path, last_seen: Stamp) -> FolderMove | None:
    """For a file that has gone: a folder above it that now has another name, with that very file inside."""
    gone = [folder for folder in path.parents if not os.path.lexists(folder)]
    if gone and last_seen:
        with suppress(OSError):
            for other in gone[-1].parent.iterdir():
                if stamp(other / path.relative_to(gone[-1])) == last_seen:
                    return gone[-1], other
    return None


def moved_path(path: Path, move: FolderMove) -> Path:
    return move[1] / path.relative_to(move[0]) if path.is_relative_to(move[0]) else path


def with_moved_links(project: Project, move: FolderMove) -> Project:
    paths = [need.link.path for need in carried(project) if not need.link.is_built_in]
    project = relinked(project, {path: moved_path(path, move) for path in paths if path.is_relative_to(move[0])})
    if (export := project.export.file) and export.path.is_relative_to(move[0]):
        return with_values(project, {"export.file": moved_path(export.path, move)})
    return project


def with_found_links(project: Project, move: FolderMove) -> Project:
    """Relinks each missing file that exists at the same relative path from the new folder."""
    found = {}
    for need in carried(project):
        with suppress(ValueError):  # on another drive
            there = Path(os.path.normpath(move[1] / os.path.relpath(need.link.path, move[0])))
            if not stamp(need.link.path) and stamp(there):
                found[need.link.path] = there
    return relinked(project, found)
