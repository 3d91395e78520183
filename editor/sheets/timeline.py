"""A clip's length, with its frames along it. Drag to look through them; drag either end to trim."""

import numpy as np
from qtpy.QtCore import QRectF, Qt, Signal
from qtpy.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.style import ACCENT, CONTROL, MUTED, RAISED, TEXT, WELL

_GRIP = 9  # pixels
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Timeline(QWidget):
    sought = Signal(int)  # a frame
    trimmed = Signal(str, float, object)  # "start" or "end", seconds, and the gesture

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Timeline")
        self.setToolTip(tooltip("Drag to look through the frames, or use Left and Right. Drag either end to trim."))
        self.setFixedHeight(26)
        self.setMinimumWidth(4 * _GRIP)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.length = self.start = self.end = 0.0
        self.seconds: tuple[float, ...] = ()  # of each frame
        self.frame = 0
        self._held: tuple[str, object] | None = None

    def show_span(self, length: float, start: float, end: float) -> None:
        self.length, self.start, self.end = length, min(start, length), min(end or length, length)
        self.setEnabled(length > 0)
        self.update()

    def x_of(self, seconds: float) -> float:
        return _GRIP + (self.width() - 2 * _GRIP) * seconds / (self.length or 1)

    def _grips(self) -> dict[str, QRectF]:
        lefts = {"start": self.x_of(self.start) - _GRIP, "end": self.x_of(self.end)}
        return {name: QRectF(left, 0, _GRIP, self.height()) for name, left in lefts.items()}

    def _grip_under(self, event: QMouseEvent) -> str:
        return next((name for name, box in self._grips().items() if box.contains(event.position())), "")

    def paintEvent(self, _event: QPaintEvent) -> None:
        height = self.height()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(WELL))
            if not self.length:
                return
            left = self.x_of(self.start)
            painter.fillRect(QRectF(left, 0, self.x_of(self.end) - left, height), QColor(CONTROL))
            for grip in self._grips().values():
                painter.fillRect(grip, QColor(RAISED))
                painter.fillRect(grip.adjusted(4, 7, -4, -7), QColor(TEXT))
            for index, seconds in enumerate(self.seconds):
                if index == self.frame:
                    painter.fillRect(round(self.x_of(seconds)) - 1, 0, 3, height, QColor(ACCENT))
                else:
                    painter.fillRect(round(self.x_of(seconds)), height - 8, 1, 8, QColor(MUTED))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = self._grip_under(event), object()
            if not self._held[0]:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is None:
            self.setCursor(Qt.CursorShape.SizeHorCursor if self._grip_under(event) else Qt.CursorShape.ArrowCursor)
            return
        grip, gesture = self._held
        x = event.position().x() + {"start": _GRIP / 2, "end": -_GRIP / 2}.get(grip, 0)
        seconds = (x - _GRIP) / max(self.width() - 2 * _GRIP, 1) * self.length
        if grip:
            self.trimmed.emit(grip, min(max(seconds, 1e-9), self.length), gesture)
        elif self.seconds:
            self.sought.emit(int(np.abs(np.subtract(self.seconds, seconds)).argmin()))

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._held = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.seconds and (step := _STEPS.get(Qt.Key(event.key()))):
            self.sought.emit((self.frame + step) % len(self.seconds))
        else:
            super().keyPressEvent(event)
