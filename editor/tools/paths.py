"""Draws the path that a creature or a model follows."""

import numpy as np
from qtpy.QtGui import QPainter

from tonewright.editor.characters import setting_off
from tonewright.editor.tools.base import PointerEvent, Tool, draw_line
from tonewright.editor.tools.building.marks import draw_things
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.limits import MAX_PATH_POINTS
from tonewright.world.clock import Clock
from tonewright.world.life.routes import place_at

FIGURE = "walker"
_SPACING = 0.9  # metres between points; the route is smoothed through them


class PathTool(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._gesture: object = None

    def press(self, event: PointerEvent) -> bool:
        toolbox = self._toolbox
        mapping = self._toolbox.view_mapping()
        things = self._document.project.things
        if mapping is None:
            return True
        x, _, z = mapping.ground_under(event.position).round(2).tolist()
        if not mapping.land.contains(x, z):
            return True
        index = toolbox.selected
        if index is None or not (things[index].is_sprite or things[index].kind == "model") or things[index].locked:
            index = len(things)
        kept = (
            dict(things[index]) | setting_off(things[index])
            if index < len(things)
            else {"kind": toolbox.brush.sprite, "size": 0.55 if toolbox.brush.sprite == "duck" else 1}
        )
        drawn = kept | {"x": x, "z": z, "path": [(0, 0)], "times": ()}
        self._gesture = object()
        if self._document.edit({"things": [*things[:index], drawn, *things[index + 1 :]]}, "Draw path", self._gesture):
            toolbox.select(index)
        else:
            self.release()
        return True

    def drag(self, event: PointerEvent) -> None:
        mapping = self._toolbox.view_mapping()
        index = self._toolbox.selected
        if mapping and index is not None and self._gesture and (thing := self._document.project.things[index]).path:
            ground = mapping.land.clamped(mapping.ground_under(event.position)[::2])
            point = (ground - (thing.x, thing.z)).round(2)
            if np.hypot(*(point - thing.path[-1])) >= _SPACING and len(thing.path) < MAX_PATH_POINTS:
                self._document.edit({f"things.{index}.path": [*thing.path, point.tolist()]}, "Draw path", self._gesture)

    def release(self) -> None:
        self._gesture = None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if (index := self._toolbox.selected) is not None and (mapping := self._toolbox.view_mapping()):
            layout = self._toolbox.layout(mapping.land)
            draw_things(painter, self._document.project, layout, np.array([index]), mapping)


def walked(toolbox: Toolbox) -> int | None:
    """The thing that the keys walk: the selected model, or else the project's figure."""
    things, index = toolbox.document.project.things, toolbox.selected
    if index is not None and things[index].kind == "model" and not (things[index].locked or things[index].hidden):
        return index
    return next((index for index, thing in enumerate(things) if thing.kind == FIGURE), None)


class WalkTool(Tool):
    """The keys do the walking. This only marks the figure, so that it is never lost behind a tree."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        project = self._toolbox.document.project
        mapping = self._toolbox.view_mapping()
        if mapping and (index := walked(self._toolbox)) is not None:
            x, z = place_at(project.things[index], Clock(mapping.framing.shot.time, project.time.loop))
            painter.setOpacity(0.6)
            draw_line(painter, mapping.ring(x, z, 0.8), width=1)
