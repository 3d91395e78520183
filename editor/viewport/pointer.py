"""Sends the viewport's mouse and pen events to a comparison, the selected tool, or else the camera."""

from dataclasses import replace

from qtpy.QtCore import QEvent, QObject, QPointF, Qt
from qtpy.QtGui import QDropEvent, QKeyEvent, QMouseEvent, QPainter, QPointingDevice, QTabletEvent, QWheelEvent

from tonewright.editor.tools.base import PointerEvent, Tool
from tonewright.editor.tools.brush import BrushTool
from tonewright.editor.tools.building.placing import PlaceTool, RepeatTool, can_place
from tonewright.editor.tools.building.selecting import BuildingTool, SelectTool
from tonewright.editor.tools.choices import THING_TYPE
from tonewright.editor.tools.overlays import OverlayTool
from tonewright.editor.tools.paths import PathTool, WalkTool
from tonewright.editor.tools.swatches import SwatchTool
from tonewright.editor.tools.toolbox import Toolbox
from tonewright.editor.viewport.comparing import Comparing
from tonewright.editor.viewport.navigation import Navigation
from tonewright.projects.settings.project import Project

_Type, _Cursor, _Modifier = QEvent.Type, Qt.CursorShape, Qt.KeyboardModifier
_PRESSES = (_Type.MouseButtonPress, _Type.MouseButtonDblClick, _Type.TabletPress)
_RELEASES = (_Type.MouseButtonRelease, _Type.TabletRelease)
_CLICK_SLACK = 4


def _modifiers(event: QMouseEvent | QTabletEvent | QKeyEvent) -> dict[str, bool]:
    held = event.modifiers()
    return {"inverts": bool(held & _Modifier.ShiftModifier), "picks": bool(held & _Modifier.ControlModifier)}


def _pointer_event(event: QMouseEvent | QTabletEvent) -> PointerEvent:
    held = _modifiers(event)
    if not isinstance(event, QTabletEvent):
        return PointerEvent(event.position(), 1, held["inverts"], held["picks"])
    is_eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
    return PointerEvent(event.position(), event.pressure(), held["inverts"] != is_eraser, held["picks"])


class Pointer(QObject):
    def __init__(self, toolbox: Toolbox, navigation: Navigation, comparing: Comparing) -> None:
        super().__init__(toolbox.viewport)
        self._toolbox, self._viewport = toolbox, toolbox.viewport
        self._navigation, self._comparing = navigation, comparing
        self._brush = BrushTool(toolbox)
        self._overlays = OverlayTool(toolbox)
        self._place, self.select = PlaceTool(toolbox), SelectTool(toolbox)
        self._tools = {
            "pan": Tool(),
            "place": self._place,
            "select": self.select,
            "repeat": RepeatTool(toolbox),
            "swatch": SwatchTool(toolbox),
            "path": PathTool(toolbox),
            "walk": WalkTool(toolbox),
        }
        self._dragging_tool: Tool | None = None  # what took the press; with none, a drag pans
        self._button: Qt.MouseButton | None = None
        self._click: QPointF | None = None  # where the button went down, until the pointer leaves there
        self._hover: PointerEvent | None = None
        self._viewport.installEventFilter(self)
        self._viewport.setAttribute(Qt.WidgetAttribute.WA_TabletTracking)
        self._viewport.overlays.append(self._draw)
        self._viewport.setAcceptDrops(True)
        self._viewport.preview = self._preview
        toolbox.chosen.connect(self._show_cursor)
        self._show_cursor()

    @property
    def _tool(self) -> Tool:
        if self._comparing.is_tiled:
            return self._tools["pan"]
        if self._place.dragged:
            return self._place
        takes_overlays = self._toolbox.tool in ("pan", "select") and self._dragging_tool in (None, self._overlays)
        if takes_overlays and self._overlays.under(self._hover) is not None:
            return self._overlays
        return self._tools.get(self._toolbox.tool, self._brush)

    def _show_cursor(self) -> None:
        if self._navigation.is_dragging:
            shape = _Cursor.ClosedHandCursor
        elif self._hover and self._comparing.divider.is_under(self._hover):
            shape = _Cursor.SplitHCursor
        elif self._comparing.is_tiled:
            shape = _Cursor.PointingHandCursor
        elif self._tool is self._overlays:
            shape = _Cursor.SizeAllCursor
        elif not self._toolbox.shows_world:
            shape = _Cursor.ArrowCursor
        else:
            shape = {"pan": _Cursor.OpenHandCursor, "walk": _Cursor.OpenHandCursor, "select": _Cursor.ArrowCursor}.get(
                self._toolbox.tool, _Cursor.CrossCursor
            )
        self._viewport.setCursor(shape)

    def _draw(self, painter: QPainter) -> None:
        self._tool.draw(painter, None if self._navigation.is_dragging else self._hover)

    def _preview(self) -> Project | None:
        return self._tool.preview(None if self._button else self._hover)

    def _set_hover(self, hover: PointerEvent | None) -> None:
        self._hover, self._toolbox.hover = hover, hover.position if hover else None
        if self._tool is not self._tools["pan"] or self._toolbox.document.project.overlays:
            self._viewport.update()

    def _pressed(self, pointer: PointerEvent, button: Qt.MouseButton) -> None:
        self._button = button
        is_left = button == Qt.MouseButton.LeftButton
        self._hover = pointer
        self._dragging_tool = next(
            (tool for tool in (self._comparing.divider, self._tool) if is_left and tool.press(pointer)), None
        )
        self._click = pointer.position if is_left else None
        if not self._dragging_tool and self._toolbox.shows_world:
            self._navigation.grab(pointer.position, orbits=button == Qt.MouseButton.RightButton)

    def _moved(self, pointer: PointerEvent) -> None:
        if self._click is not None and (pointer.position - self._click).manhattanLength() > _CLICK_SLACK:
            self._click = None
        if self._dragging_tool:
            self._dragging_tool.drag(pointer)
        elif self._click is None or not self._comparing.is_tiled:
            self._navigation.drag(pointer.position)

    def _released(self) -> None:
        if self._dragging_tool:
            self._dragging_tool.release()
        elif self._click is not None:
            self._comparing.adopt(self._click)
        self._navigation.drop()
        self._dragging_tool = self._button = self._click = None

    def _offered(self, event: QDropEvent) -> None:
        """A thing from the asset browser is shown where it would land. Files are left to the window."""
        choice = bytes(event.mimeData().data(THING_TYPE).data()).decode(errors="replace")
        toolbox, pointer = self._toolbox, PointerEvent(event.position())
        if self._comparing.is_tiled or not (toolbox.shows_world and can_place(toolbox.document.project, choice)):
            event.ignore()
            return
        event.acceptProposedAction()
        self._place.dragged = choice
        self._set_hover(pointer)
        if event.type() == _Type.Drop:
            self._place.press(pointer)
            self._place.release()
            self._place.dragged = None
            toolbox.choose("select")
            self._viewport.setFocus()

    def _escapes(self, event: QKeyEvent) -> bool:
        """Esc takes back a drag, instead of choosing Pan."""
        tool = self._dragging_tool
        if not (isinstance(tool, BuildingTool) and event.key() == Qt.Key.Key_Escape):
            return False
        if event.type() == _Type.KeyPress:
            tool.cancel()
            self._viewport.update()
        event.accept()
        return True

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            if self._toolbox.shows_world:
                self._navigation.wheel(event.angleDelta().y(), event.position())
        elif isinstance(event, QDropEvent):
            self._offered(event)
            return True
        elif event.type() == _Type.DragLeave:
            self._set_hover(None)
            self._place.dragged = None
        elif isinstance(event, QKeyEvent) and self._escapes(event):
            return True
        elif isinstance(event, QKeyEvent) and self._hover:
            held = _modifiers(event)
            self._set_hover(replace(self._hover, inverts=held["inverts"], picks=held["picks"]))
        elif event.type() == _Type.Leave:
            self._set_hover(None)
        elif isinstance(event, QMouseEvent | QTabletEvent):
            pointer = _pointer_event(event)
            if event.type() in _PRESSES:
                if self._button in (None, event.button()):
                    self._pressed(pointer, event.button())
            elif event.type() not in _RELEASES:
                if self._button and event.type() == _Type.MouseMove and not event.buttons():
                    self._click = None
                    self._released()  # a dialog came up during the drag, and took its release
                self._moved(pointer)
            elif event.button() == self._button:
                self._released()
            self._set_hover(pointer)
            self._show_cursor()
            event.accept()  # or a pen's event would come again as the mouse's
            return isinstance(event, QTabletEvent)
        return False
