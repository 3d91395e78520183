"""Commands on the selection. Each is one step to undo."""

import json
from collections.abc import Callable, Sequence

import numpy as np
from qtpy.QtCore import QMimeData, QPointF
from qtpy.QtGui import QGuiApplication

from tonewright.editor.tools.base import PointerEvent, ViewMapping
from tonewright.editor.tools.building.gesture import named, setting_down
from tonewright.editor.tools.building.handles import turning_pivot
from tonewright.editor.tools.toolbox import WORLD_IS_HIDDEN, Toolbox
from tonewright.projects.edits import with_value
from tonewright.projects.errors import TonewrightError
from tonewright.projects.paint_edits import without_things
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.shaders.constants import FIRST_SPRITE_OBJECT
from tonewright.world.scene.arranging import (
    beside,
    moved,
    put_on_surface,
    regrouped,
    snapped,
    turned,
    with_added,
    with_changed,
)
from tonewright.world.scene.layout import Layout

THINGS_TYPE = "application/x-tonewright-things"
SMALLEST_GRID, LARGEST_GRID = 0.05, 16.0  # metres


def sprite_under(toolbox: Toolbox, position: QPointF) -> str | None:
    """The name of the sprite under a position. It is read from the rendered frame, so generated sprites count too."""
    index = toolbox.viewport.object_at(position) - FIRST_SPRITE_OBJECT
    return SPRITE_NAMES[index] if 0 <= index < len(SPRITE_NAMES) else None


def _attempt(toolbox: Toolbox, label: str, edited: Callable[[Project], Project]) -> bool:
    try:
        toolbox.document.apply(edited(toolbox.document.project), label)
    except TonewrightError as error:
        toolbox.document.refused.emit(str(error))
        return False
    return True


def _unlocked(toolbox: Toolbox) -> list[int]:
    things = toolbox.document.project.things
    indices = [index for index in toolbox.selection if not things[index].locked]
    if len(indices) < len(toolbox.selection):
        toolbox.document.refused.emit("Locked things were left alone")
    return indices


def _pieces(toolbox: Toolbox, indices: Sequence[int]) -> tuple[ViewMapping, Layout] | None:
    mapping = toolbox.view_mapping()
    return (mapping, toolbox.layout(mapping.land).part(indices)) if mapping and indices else None


def _add(toolbox: Toolbox, verb: str, things: Sequence[Thing]) -> None:
    first = len(toolbox.document.project.things)
    if _attempt(toolbox, named(verb, len(things)), lambda project: with_added(project, regrouped(project, things))):
        toolbox.select_many(range(first, first + len(things)))
        if toolbox.tool != "path":
            toolbox.choose("select")


def select_all(toolbox: Toolbox) -> None:
    if toolbox.shows_world and (mapping := toolbox.view_mapping()):
        is_free = toolbox.layout(mapping.land).is_free & toolbox.document.project.show_things
        toolbox.select_many(np.flatnonzero(is_free).tolist())
        toolbox.choose("select")


def delete_selected(toolbox: Toolbox, verb: str = "Delete") -> None:
    if indices := _unlocked(toolbox):
        toolbox.select(None)
        toolbox.document.apply(without_things(toolbox.document.project, set(indices)), named(verb, len(indices)))


def duplicate_selected(toolbox: Toolbox) -> None:
    """The copies stand next to the originals, to the right."""
    if found := _pieces(toolbox, toolbox.selection):
        mapping, pieces = found
        _add(toolbox, "Duplicate", beside(pieces, mapping.framing.axes[0], toolbox.building.grid))


def copy_selected(toolbox: Toolbox) -> None:
    things, data = toolbox.document.project.things, QMimeData()
    copied = [things[index].model_dump(mode="json", exclude_defaults=True) for index in toolbox.selection]
    data.setData(THINGS_TYPE, json.dumps(copied).encode())
    if copied:
        QGuiApplication.clipboard().setMimeData(data)


def cut_selected(toolbox: Toolbox) -> None:
    if indices := _unlocked(toolbox):
        toolbox.select_many(indices)
        copy_selected(toolbox)
        delete_selected(toolbox, "Cut")


def _copied(project: Project, data: QMimeData) -> tuple[Thing, ...]:
    try:
        listed = json.loads(bytes(data.data(THINGS_TYPE).data()))
    except (ValueError, RecursionError):
        raise TonewrightError("its things are damaged") from None
    return with_value(project, "things", listed).things


def paste_things(toolbox: Toolbox) -> bool:
    """Under the pointer or, if that is not on the world, beside where they were. False if none were copied."""
    data, project = QGuiApplication.clipboard().mimeData(), toolbox.document.project
    if not (data and data.hasFormat(THINGS_TYPE)):
        return False
    try:
        things = _copied(project, data)
    except TonewrightError as error:
        toolbox.document.refused.emit(f"Cannot paste from the clipboard: {error}")
        return True
    if not toolbox.shows_world:
        toolbox.document.refused.emit(WORLD_IS_HIDDEN)
    elif things and (mapping := toolbox.view_mapping()):
        layout, pasted = toolbox.layout(mapping.land), None
        if toolbox.hover is not None:
            pasted = setting_down(toolbox, layout, lambda _: things)(mapping, PointerEvent(toolbox.hover))[0]
        if not pasted and things[0] in project.things:
            pasted = beside(layout.with_things(things), mapping.framing.axes[0], toolbox.building.grid)
        _add(toolbox, "Paste", pasted or things)
    return True


def turn_by(toolbox: Toolbox, degrees: float) -> None:
    """Turns what Place holds, or else the selection."""
    if toolbox.tool == "place":
        toolbox.set_building(turn=(toolbox.building.turn + degrees) % 360)
    elif found := _pieces(toolbox, indices := _unlocked(toolbox)):
        things = turned(found[1], 1, degrees, turning_pivot(found[1], toolbox.building.grid))
        _attempt(toolbox, named("Turn", len(indices)), lambda project: with_changed(project, indices, things))


def drop_selected(toolbox: Toolbox) -> None:
    if (indices := _unlocked(toolbox)) and (mapping := toolbox.view_mapping()):
        _attempt(toolbox, named("Drop", len(indices)), lambda project: put_on_surface(project, mapping.land, indices))


def fit_grid(toolbox: Toolbox) -> None:
    """To half the length of the thing selected last, so that walls meet the edges of tiles.

    The selection moves onto it, or nothing that is placed next would meet it.
    """
    if found := _pieces(toolbox, toolbox.selection[-1:]):
        half = found[1].rows["size"][0, ::2].max() / 2
        toolbox.set_building(snaps_to_grid=True, grid_size=float(np.clip(round(half, 4), SMALLEST_GRID, LARGEST_GRID)))
        if (indices := _unlocked(toolbox)) and (held := _pieces(toolbox, indices)):
            origin = held[1].origins[-1]
            offset = (snapped(origin, toolbox.building.grid) - origin) * (1, 0, 1)
            _attempt(toolbox, "Fit to the grid", lambda project: with_changed(project, indices, moved(held[1], offset)))
