"""Edits to many things or models at once, each one step to undo."""

from collections.abc import Iterable, Mapping
from itertools import count

from tonewright.editor.document import Document
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.asset_edits import without_models
from tonewright.projects.edits import without
from tonewright.projects.settings.project import Project

Changes = Mapping[str, object]


def change_each(document: Document, changes: Mapping[int, Changes], label: str, gesture: object = None) -> bool:
    """Takes settings by a thing's index. Things that already have them stay the very same objects."""
    before = document.project.things
    things: list[object] = list(before)
    for index, settings in changes.items():
        if (changed := vars(before[index]) | dict(settings)) != vars(before[index]):
            things[index] = changed
    return document.edit({"things": things}, label, gesture)


def change_all(document: Document, indices: Iterable[int], settings: Changes, label: str) -> bool:
    return change_each(document, dict.fromkeys(indices, settings), label)


def group_selection(toolbox: Toolbox) -> str:
    """Returns the new group's name."""
    taken = {thing.group for thing in toolbox.document.project.things}
    name = next(name for number in count(1) if (name := f"Group {number}") not in taken)
    change_all(toolbox.document, toolbox.selection, {"group": name}, "Group")
    return name


def ungroup_selection(toolbox: Toolbox) -> None:
    change_all(toolbox.document, toolbox.selection, {"group": ""}, "Ungroup")


def without_pack(project: Project, pack: str) -> Project:
    """Removes its models, their copies and its colours. Species that they stood in for are sprites again."""
    names = {name for name, model in project.models.items() if model.pack == pack}
    return without(without_models(project, names), *([("packs", pack)] if pack in project.packs else []))
