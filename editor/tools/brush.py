"""Paints strokes, and draws the brush's ring."""

from dataclasses import replace

import numpy as np
from qtpy.QtGui import QPainter

from tonewright.editor.tools.base import PointerEvent, Sight, Tool, draw_line
from tonewright.editor.tools.things import sprite_under
from tonewright.editor.tools.toolbox import TOOLS, Toolbox
from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.paint import DETAIL
from tonewright.world.brushes.brush import Touch, modulated
from tonewright.world.brushes.stroke import Stroke, acting_tool
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.land.grid import CELL, Land

_INVERTED = "#ff9c8a"


class BrushTool(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._stroke: Stroke | None = None
        self._land: Land | None = None  # as the stroke found it; aiming at land that it is moving would wander
        self._label = ""
        self._left: object = None  # what the stroke last made of the project
        self._document.replaced.connect(self.release)

    def _touch(self, sight: Sight, press: PointerEvent) -> Touch:
        x, _, z = replace(sight, land=self._land or sight.land).ground_under(press.position).tolist()
        return Touch(x, z, press.pressure)

    def _world(self) -> World:
        """Built here only if the press comes before a new seed's world does."""
        project = self._document.project
        world = self._toolbox.worlds.newest(project)
        if world and (world.blueprint.seed, world.blueprint.terrain) == (project.seed, project.terrain):
            return world
        return WorldBuilder().build(Blueprint.of(project))

    def press(self, press: PointerEvent) -> bool:
        if sight := self._toolbox.sight():
            if press.picks:
                self._pick(sight, press)
            else:
                brush = self._toolbox.brush.model_copy(update={"inverted": press.inverts})
                if brush.model and brush.model not in self._document.project.models:
                    self._document.refused.emit(f"{brush.model} is no longer in this project; choose something else")
                    return True
                self._land, self._label = sight.land, TOOLS[acting_tool(brush)].label
                self._stroke = Stroke(self._document.project, self._world(), brush, self._touch(sight, press))
                self._show(self._stroke)
        return True

    def drag(self, press: PointerEvent) -> None:
        if self._left != self._painted():  # changed by an undo, say; going on would bring back what that took away
            self.release()
        if self._stroke and (sight := self._toolbox.sight()):
            self._stroke.extend(self._touch(sight, press))
            self._show(self._stroke)

    def _show(self, stroke: Stroke) -> None:
        self._document.apply(stroke.applied_to(self._document.project), self._label, stroke.identity)
        self._left = self._painted()

    def _painted(self) -> object:
        project = self._document.project
        return project.paint, project.things, set(project.models)

    def release(self) -> None:
        self._stroke = self._land = None

    def _pick(self, sight: Sight, press: PointerEvent) -> None:
        toolbox, touch, project = self._toolbox, self._touch(sight, press), self._document.project
        options = TOOLS[toolbox.tool].options
        if "sprite" in options:
            toolbox.set(
                sprite=sprite_under(toolbox, press.position)
                or (None if toolbox.tool == "erase" else toolbox.brush.sprite or "oak"),
                model="",
            )
        elif "parameter" in options:
            column, row = (round(along * DETAIL / CELL) for along in (touch.x, touch.z))
            amount = project.paint.map_of(toolbox.brush.parameter).read(Box(column, row, column + 1, row + 1)).item()
            toolbox.set(value=modulated(project, toolbox.brush.parameter, amount / FULL))
        elif "material" in options:
            ground = self._world().ground
            tile = np.clip(
                [touch.z // CELL - ground.box.top, touch.x // CELL - ground.box.left], 0, len(ground.tiles) - 1
            )
            toolbox.set_material(MATERIALS[ground.tiles[tuple(tile.astype(int))]])
        elif toolbox.tool != "rub_out":
            toolbox.choose("flatten")
            toolbox.set(level=int(sight.land.level_at(np.array(touch.x), np.array(touch.z))))

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if hover and (sight := self._toolbox.sight()):
            touch, brush = self._touch(sight, hover), self._toolbox.brush
            colour, radius = (
                _INVERTED if hover.inverts else "white",
                brush.size / 2 if "size" in TOOLS[self._toolbox.tool].options else 0.7,
            )
            draw_line(painter, sight.ring(touch.x, touch.z, radius), colour)
            if "softness" in TOOLS[self._toolbox.tool].options and brush.softness:
                painter.setOpacity(0.45)
                draw_line(painter, sight.ring(touch.x, touch.z, radius * (1 - brush.softness)), colour, 1)
