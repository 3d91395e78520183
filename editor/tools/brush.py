"""Paints strokes, and draws the brush's ring."""

from dataclasses import replace

import numpy as np
from qtpy.QtGui import QPainter

from tonewright.editor.tools.base import PointerEvent, Tool, ViewMapping, draw_line
from tonewright.editor.tools.things import sprite_under
from tonewright.editor.tools.toolbox import TOOLS, Toolbox
from tonewright.projects.errors import TonewrightError
from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.paint import DETAIL
from tonewright.world.brushes.brush import StrokePoint, modulated
from tonewright.world.brushes.stroke import Stroke, acting_tool
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.land.grid import CELL, Land

_INVERTED = "#ff9c8a"


class BrushTool(Tool):
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._stroke: Stroke | None = None
        # The land before the stroke; aiming at land that the stroke is moving would drift.
        self._land: Land | None = None
        self._label = ""
        self._last_painted: object = None  # the paint and things as this stroke last left them
        self._document.replaced.connect(self.release)

    def _touch(self, mapping: ViewMapping, event: PointerEvent) -> StrokePoint:
        x, _, z = replace(mapping, land=self._land or mapping.land).ground_under(event.position).tolist()
        return StrokePoint(x, z, event.pressure)

    def _world(self) -> World:
        """The current world. If the background build for a new seed or terrain has not finished, it is built here."""
        project = self._document.project
        world = self._toolbox.worlds.newest(project)
        if world and (world.blueprint.seed, world.blueprint.terrain) == (project.seed, project.terrain):
            return world
        return WorldBuilder().build(Blueprint.of(project))

    def press(self, event: PointerEvent) -> bool:
        if mapping := self._toolbox.view_mapping():
            if event.picks:
                self._pick(mapping, event)
            else:
                brush = self._toolbox.brush.model_copy(update={"inverted": event.inverts})
                if brush.model and brush.model not in self._document.project.models:
                    self._document.refused.emit(f"{brush.model} is no longer in this project; choose something else")
                    return True
                self._land = mapping.land
                self._label = TOOLS[acting_tool(brush)].label
                try:
                    self._stroke = Stroke(self._document.project, self._world(), brush, self._touch(mapping, event))
                    self._show(self._stroke)
                except TonewrightError as error:
                    self.release()
                    self._document.refused.emit(str(error))
        return True

    def drag(self, event: PointerEvent) -> None:
        # Something else changed the paint, such as an undo. Continuing the stroke would restore what that removed.
        if self._last_painted != self._painted():
            self.release()
        if self._stroke and (mapping := self._toolbox.view_mapping()):
            self._stroke.extend(self._touch(mapping, event))
            self._show(self._stroke)

    def _show(self, stroke: Stroke) -> None:
        self._document.apply(stroke.applied_to(self._document.project), self._label, stroke.identity)
        self._last_painted = self._painted()

    def _painted(self) -> object:
        project = self._document.project
        return project.paint, project.things, set(project.models)

    def release(self) -> None:
        self._stroke = self._land = None

    def _pick(self, mapping: ViewMapping, event: PointerEvent) -> None:
        toolbox = self._toolbox
        touch = self._touch(mapping, event)
        project = self._document.project
        options = TOOLS[toolbox.tool].options
        if "sprite" in options:
            toolbox.set(
                sprite=sprite_under(toolbox, event.position)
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
            toolbox.set(level=int(mapping.land.level_at(np.array(touch.x), np.array(touch.z))))

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if hover and (mapping := self._toolbox.view_mapping()):
            touch = self._touch(mapping, hover)
            brush = self._toolbox.brush
            colour = _INVERTED if hover.inverts else "white"
            radius = brush.size / 2 if "size" in TOOLS[self._toolbox.tool].options else 0.7
            draw_line(painter, mapping.ring(touch.x, touch.z, radius), colour)
            if "softness" in TOOLS[self._toolbox.tool].options and brush.softness:
                painter.setOpacity(0.45)
                draw_line(painter, mapping.ring(touch.x, touch.z, radius * (1 - brush.softness)), colour, 1)
