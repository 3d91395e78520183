"""Sends the viewport's mouse events to the camera."""

from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QMouseEvent, QWheelEvent

from tonewright.editor.navigation import Navigation
from tonewright.editor.viewport import Viewport


class Pointer(QObject):
    def __init__(self, viewport: Viewport, navigation: Navigation) -> None:
        super().__init__(viewport)
        self._viewport, self._navigation = viewport, navigation
        viewport.installEventFilter(self)
        viewport.setCursor(Qt.CursorShape.OpenHandCursor)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent):
            self._navigation.wheel(event.angleDelta().y(), event.position())
        elif isinstance(event, QMouseEvent):
            if event.type() == QEvent.Type.MouseMove:
                self._navigation.drag(event.position())
            elif event.type() == QEvent.Type.MouseButtonRelease:
                self._navigation.drop()
                self._viewport.setCursor(Qt.CursorShape.OpenHandCursor)
            else:
                self._navigation.grab(event.position())
                self._viewport.setCursor(Qt.CursorShape.ClosedHandCursor)
        return False
