"""Every file that goes with a project: those that it draws, its reference, and those that only a variant names."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tonewright.exchange.linking import Need, needs
from tonewright.exchange.picture import read_rgba
from tonewright.projects.edits import with_values
from tonewright.projects.linked_changes import Changes, linked_paths, with_links_rewritten
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project
from tonewright.projects.variants import with_changes


def _own(project: Project) -> list[Need]:
    reference = project.match.picture
    return [*needs(project), *([Need(("match", "picture"), reference, read_rgba)] if reference else [])]


def _stored_changes(project: Project) -> dict[Keys, Changes]:
    found: dict[Keys, Changes] = {("variants", name): changes for name, changes in project.variants.items()}
    return found | ({("compare", "pinned"): project.compare.pinned} if project.compare.pinned else {})


def carried(project: Project) -> list[Need]:
    """The keys of a variant's link are those of its setting in that variant."""
    found = _own(project)
    for changes in _stored_changes(project).values():
        if paths := linked_paths(changes):
            found += [need for need in _own(with_changes(project, changes)[0]) if need.link.path in paths]
    return found


def relinked(project: Project, places: Mapping[Path, Path]) -> Project:
    """With each link to one of those files pointed at its new place."""

    def moved(text: str) -> str:
        path = Link.named(text).path
        return Link(places.get(path, path)).stored()

    edits: dict[Keys, Any] = {need.keys: places[need.link.path] for need in _own(project) if need.link.path in places}
    for keys, changes in _stored_changes(project).items():
        if (rewritten := with_links_rewritten(changes, moved)) != changes:
            edits[keys] = rewritten
    return with_values(project, edits) if edits else project
