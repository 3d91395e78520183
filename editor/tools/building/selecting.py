"""Selects things by a click or a box, and carries them or works their handles."""

import numpy as np
from qtpy.QtCore import QRectF
from qtpy.QtGui import QColor, QPainter, QPolygonF

from tonewright.editor.tools.base import PointerEvent, Tool, ViewMapping, draw_line
from tonewright.editor.tools.building.gesture import Gesture, carrying
from tonewright.editor.tools.building.handles import AIM, Handle, Handles
from tonewright.editor.tools.building.lights import Beam
from tonewright.editor.tools.building.marks import draw_grid, draw_lamps, draw_reading, draw_things
from tonewright.editor.tools.building.picking import group_of, thing_under, things_within
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.world.scene.layout import Layout

CLICK_SLACK = 4  # pixels that the pointer may stray in a click


class BuildingTool(Tool):
    """What Place, Select and Repeat share: at most one gesture, and the marks that are always shown."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox, self._document = toolbox, toolbox.document
        self._gesture: Gesture | None = None

    def drag(self, event: PointerEvent) -> None:
        if self._gesture:
            self._gesture.follow(event)

    def release(self) -> None:
        self._gesture = None

    def cancel(self) -> None:
        """Takes back the drag so far."""
        if self._gesture:
            self._gesture.cancel()
        self._gesture = None

    def draw(self, painter: QPainter, hover: PointerEvent | None) -> None:
        if mapping := self._toolbox.view_mapping():
            layout = self._toolbox.layout(mapping.land)
            if self._document.project.show_things:
                draw_lamps(painter, layout, mapping)
            self._draw(painter, layout, mapping, hover)
        if hover and self._gesture and self._gesture.reading:
            draw_reading(painter, hover.position, self._gesture.reading)

    def _draw(self, painter: QPainter, layout: Layout, mapping: ViewMapping, hover: PointerEvent | None) -> None:
        if len(chosen := self._toolbox.free_selection(layout)):
            if self._gesture:
                draw_grid(painter, mapping, layout.origins[chosen[-1]], self._toolbox.building.grid)
            draw_things(painter, self._document.project, layout, chosen, mapping)


class SelectTool(BuildingTool):
    def __init__(self, toolbox: Toolbox) -> None:
        super().__init__(toolbox)
        self._press: PointerEvent | None = None
        self._pressed: int | None = None  # the thing under it
        self._was_selected = False
        self._box: QRectF | None = None
        self._handle: Handle | None = None
        self._pointed: tuple[object, int | None] | None = None
        self._pieces: tuple[Layout, tuple[int, ...], Layout, Beam | None] | None = None

    def handles(self) -> Handles | None:
        if (mapping := self._toolbox.view_mapping()) is None:
            return None
        layout, selection = self._toolbox.layout(mapping.land), self._toolbox.selection
        if not len(chosen := self._toolbox.free_selection(layout)):
            return None
        if self._pieces is None or self._pieces[:2] != (layout, selection):
            beam = Beam.of(layout, int(chosen[0])) if len(chosen) == 1 else None
            self._pieces = layout, selection, layout.part(chosen.tolist()), beam
        return Handles(self._pieces[2], mapping, self._toolbox.building, self._pieces[3])

    def _under(self, layout: Layout, mapping: ViewMapping, event: PointerEvent) -> int | None:
        """Remembered, since every frame asks while the pointer rests."""
        project, framing = self._document.project, mapping.framing
        shot = framing.shot if (layout.rows["moves"] | layout.rows["is_actor"]).any() else framing.shot.timeless()
        key = (layout, project.show_things, framing.camera, framing.scale, shot, event.position)
        if self._pointed is None or self._pointed[0] != key:
            self._pointed = key, thing_under(project, layout, mapping, event.position)
        return self._pointed[1]

    def _meant(self, layout: Layout, index: int) -> list[int]:
        """A thing's whole group, unless only a part of that group is selected now."""
        group, selection = group_of(layout, index), set(self._toolbox.selection)
        return [index] if selection & {*group} and not selection >= {*group} else group

    def press(self, event: PointerEvent) -> bool:
        toolbox = self._toolbox
        self._end()
        if (mapping := toolbox.view_mapping()) is None:
            return False
        layout, handles = toolbox.layout(mapping.land), self.handles()
        if handles and (handle := handles.under(event)):
            held = toolbox.free_selection(layout).tolist()
            verb, motion = "Aim" if handle.axis == AIM else handles.mode.capitalize(), handles.motion(handle, event)
            self._handle, self._gesture = handle, Gesture(toolbox, verb, held, motion)
            return True
        self._press, self._pressed = event, self._under(layout, mapping, event)
        self._was_selected = self._pressed in toolbox.selection
        if self._pressed is not None and not (self._was_selected or event.inverts or event.picks):
            toolbox.select_many(self._meant(layout, self._pressed))
        return True

    def _carry(self, start: PointerEvent, index: int) -> None:
        toolbox = self._toolbox
        if (mapping := toolbox.view_mapping()) is None or index >= len(self._document.project.things):
            return
        layout = toolbox.layout(mapping.land)
        if index not in toolbox.selection:
            toolbox.select_many(self._meant(layout, index))
        if held := toolbox.free_selection(layout).tolist():
            motion = carrying(toolbox, mapping, held, start, layout.origins[index], start.picks)
            verb = "Duplicate" if start.picks else "Move"
            self._gesture = Gesture(toolbox, verb, () if start.picks else held, motion)

    def drag(self, event: PointerEvent) -> None:
        start = self._press
        if start and (self._box is not None or (event.position - start.position).manhattanLength() > CLICK_SLACK):
            if self._pressed is None or (start.inverts and not self._was_selected):
                self._box = QRectF(start.position, event.position).normalized()
            else:
                self._press = None
                self._carry(start, self._pressed)
        super().drag(event)

    def _click(self, layout: Layout, start: PointerEvent, index: int) -> None:
        toolbox, meant = self._toolbox, self._meant(layout, index)
        if start.inverts or start.picks:
            changed = set(meant)
            kept = [each for each in toolbox.selection if each not in changed]
            toolbox.select_many(kept if self._was_selected else kept + meant)
        elif self._was_selected:  # a second click goes into a group
            toolbox.select_many([index] if set(meant) == set(toolbox.selection) else meant)

    def release(self) -> None:
        toolbox, start = self._toolbox, self._press
        if start and (mapping := toolbox.view_mapping()):
            layout, kept = toolbox.layout(mapping.land), toolbox.selection if start.inverts or start.picks else ()
            if self._box is not None:
                boxed = things_within(self._document.project, layout, mapping, self._box)
                toolbox.select_many([*kept, *boxed.tolist()])
            elif self._pressed is not None and self._pressed < len(layout.things):
                self._click(layout, start, self._pressed)
            else:
                toolbox.select_many(kept)
        self._end()

    def cancel(self) -> None:
        super().cancel()
        self._end()

    def _end(self) -> None:
        self._press = self._box = self._handle = self._gesture = None

    def _draw(self, painter: QPainter, layout: Layout, mapping: ViewMapping, hover: PointerEvent | None) -> None:
        project = self._document.project
        super()._draw(painter, layout, mapping, hover)
        if self._box is not None:
            if len(boxed := things_within(project, layout, mapping, self._box)):
                draw_things(painter, project, layout, boxed, mapping)
            painter.fillRect(self._box, QColor(255, 255, 255, 28))
            draw_line(painter, QPolygonF(self._box), width=1)
            return
        handles = None if self._gesture and not self._handle else self.handles()
        lit = self._handle or (handles.under(hover) if handles else None)
        if hover and not (lit or self._gesture or self._press):
            index = self._under(layout, mapping, hover)
            if index is not None and index not in self._toolbox.selection:
                painter.setOpacity(0.5)
                draw_things(painter, project, layout, np.array([index]), mapping)
                painter.setOpacity(1)
        if handles:
            handles.draw(painter, lit, self._handle is not None)
