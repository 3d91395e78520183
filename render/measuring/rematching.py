"""Keeps a match open to correction. The project records the look before it, and each new try starts from that."""

from contextlib import suppress
from typing import Any

from tonewright.projects.differences import differences
from tonewright.projects.edits import keys_of, value_at, with_values, without
from tonewright.projects.errors import TonewrightError
from tonewright.projects.links import Link
from tonewright.projects.schema import Keys
from tonewright.projects.settings.project import Project
from tonewright.projects.variants import with_changes
from tonewright.render.measuring.region import Region
from tonewright.world.scene.packs import PLAIN_PACK


def region_of(project: Project) -> Region:
    return Region(project.match.crop, project.match.masks)


def _is_in_use(project: Project) -> bool:
    return bool(project.match.before) and project.theme.preset == project.match.theme


def is_matched(project: Project) -> bool:
    """To its present reference."""
    return _is_in_use(project) and (f"themes.{project.match.theme}", None) in project.match.before


def with_reference(project: Project, link: Link | None, region: Region) -> Project:
    """Another picture has choices of its own, and leaves the last one's theme in the list."""
    match, boxes = project.match, {"crop": region.crop, "masks": region.masks}
    if link and match.picture and link.path == match.picture.path:
        return with_values(project, {"match": dict(match) | boxes})
    before = [each for each in match.before if each[0] != f"themes.{match.theme}"]
    return with_values(project, {"match": {"picture": link, "theme": match.theme, "before": before, **boxes}})


def unmatched(project: Project) -> Project:
    """The project as it is, but for the match that it shows."""
    if not _is_in_use(project):
        return project
    before = dict(project.match.before)
    restored = {path: value for path, value in before.items() if value is not None}
    project = with_changes(project, {**restored, "match.before": []})[0]
    made = [path for path in before if path not in restored]
    plain = [("packs", name) for name, pack in project.packs.items() if pack == PLAIN_PACK]
    with suppress(TonewrightError):
        return without(project, *made, *plain)
    for path in made:
        with suppress(TonewrightError):  # something else has come to use it
            project = without(project, path)
    return project


def _overlaps(first: Keys, second: Keys) -> bool:
    return first[: len(second)] == second[: len(first)]


def with_later_edits(project: Project, last: Project, new: Project) -> Project:
    """`last` is what the project's match gave. Edits made since carry over to `new`, except where the two differ."""
    edits = dict[Keys, Any]()
    for path, _ in project.match.before:
        with suppress(TonewrightError):
            edits |= differences(value_at(last, path), value_at(project, path), keys_of(project, path))
    moved = differences(last, new)
    kept = {keys: value for keys, value in edits.items() if not any(_overlaps(keys, each) for each in moved)}
    # A table of swatches that lacks some is no edit: their models came after the match.
    kept = {keys: value for keys, value in kept.items() if keys[-1] != "swatches"}
    with suppress(TonewrightError):
        return with_values(new, kept)
    return new
