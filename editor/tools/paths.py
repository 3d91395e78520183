"""Draws the path that a creature follows."""

import numpy as np
from qtpy.QtGui import QPainter

from tonewright.editor.tools.base import PointerEvent, Tool, draw_line
from tonewright.editor.tools.things import SelectTool
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.projects.limits import MAX_PATH_POINTS
from tonewright.world.clock import Clock
from tonewright.world.life.routes import place_at

_SPACING = 0.9  # metres between points; the route is smoothed through them


class PathTool(SelectTool):
    def press(self, press: PointerEvent) -> bool:
        toolbox, sight, things = self._toolbox, self._toolbox.sight(), self._document.project.things
        if sight is None:
            return True
        x, _, z = sight.ground_under(press.position).round(2).tolist()
        if not sight.land.contains(x, z):
            return True
        index = toolbox.selected if toolbox.selected is not None and things[toolbox.selected].is_sprite else len(things)
        kept = (
            dict(things[index])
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

    def drag(self, press: PointerEvent) -> None:
        sight, index = self._toolbox.sight(), self._toolbox.selected
        if sight and index is not None and self._gesture and (thing := self._document.project.things[index]).path:
            ground = np.clip(sight.ground_under(press.position)[::2], sight.land.low, sight.land.high)
            point = (ground - (thing.x, thing.z)).round(2)
            if np.hypot(*(point - thing.path[-1])) >= _SPACING and len(thing.path) < MAX_PATH_POINTS:
                self._document.edit({f"things.{index}.path": [*thing.path, point.tolist()]}, "Draw path", self._gesture)


class WalkTool(Tool):
    """The keys do the walking. This only marks the figure, so that it is never lost behind a tree."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        project, sight = self._toolbox.document.project, self._toolbox.sight()
        if sight and (figure := next((thing for thing in project.things if thing.kind == "walker"), None)):
            x, z = place_at(figure, Clock(sight.framing.shot.time, project.time.loop))
            painter.setOpacity(0.6)
            draw_line(painter, sight.ring(x, z, 0.8), width=1)
