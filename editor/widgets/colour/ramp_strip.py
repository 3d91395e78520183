"""One ramp as a row of swatches."""

from qtpy.QtCore import QEvent, QPointF, QRect, Qt, Signal
from qtpy.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QToolTip, QWidget

from tonewright.editor.style import MUTED, TEXT, icon
from tonewright.editor.widgets.images import ink_on

_LABEL_WIDTH = 66


class RampStrip(QWidget):
    selected = Signal(int)
    picked = Signal(int)
    menu_wanted = Signal(object)

    def __init__(self, label: str, help: str) -> None:
        super().__init__()
        self._label, self._help = label, help
        self.colours: list[QColor] = []
        self.locked: set[int] = set()
        self.step: int | None = None
        self.setFixedHeight(18)
        self.setAccessibleName(label)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def swatch(self, step: int) -> QRect:
        left, right = (_LABEL_WIDTH + (self.width() - _LABEL_WIDTH) * n // len(self.colours) for n in (step, step + 1))
        return QRect(left, 0, right - left, self.height())

    def _step_at(self, point: QPointF) -> int:
        steps = range(len(self.colours))
        return next((step for step in steps if self.swatch(step).contains(point.toPoint())), len(steps) // 2)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(MUTED if self.step is None else TEXT))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, self._label)
            for step, colour in enumerate(self.colours):
                box = self.swatch(step)
                painter.fillRect(box, colour)
                if step in self.locked:
                    icon("lock", ink_on(colour).name()).paint(painter, box.adjusted(0, 3, 0, -3))
                if step == self.step:
                    painter.setPen(QPen(ink_on(colour), 2))
                    painter.drawRect(box.adjusted(1, 1, -1, -1))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            colour = self.colours[self._step_at(QPointF(event.pos()))].name()
            QToolTip.showText(event.globalPos(), f"{self._help}\n{colour}: double-click to pick another", self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selected.emit(self._step_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.picked.emit(self._step_at(event.position()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())
