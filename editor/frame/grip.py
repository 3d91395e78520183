"""What a panel behind a tab has in place of a title bar."""

from qtpy.QtCore import QSize, Qt
from qtpy.QtGui import QAction, QColor, QPainter, QPaintEvent
from qtpy.QtWidgets import QDockWidget, QWidget

from tonewright.editor.style import RAISED

_HEIGHT, _LENGTH = 7, 36


class Grip(QWidget):
    def __init__(self, dock: QDockWidget) -> None:
        super().__init__(dock)
        self._dock = dock
        self.setToolTip("Drag to move this panel. Right-click to float or close it.")
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        for text, run in (("Float", lambda: dock.setFloating(True)), ("Close", dock.close)):
            self.addAction(action := QAction(text, self))
            action.triggered.connect(run)

    def use(self, is_wanted: bool) -> None:
        if is_wanted != (self._dock.titleBarWidget() is self):
            self._dock.setTitleBarWidget(self if is_wanted else None)  # type: ignore[arg-type]
            self.setVisible(is_wanted)

    def sizeHint(self) -> QSize:
        return QSize(_LENGTH, _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect((self.width() - _LENGTH) // 2, 3, _LENGTH, 2, QColor(RAISED))
