"""Ramps as rows of swatches."""

from collections.abc import Sequence
from functools import partial

from qtpy.QtCore import QEvent, QPointF, QRect, Qt, Signal
from qtpy.QtGui import QColor, QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QToolTip, QWidget

from tonewright.editor.dialogs import tooltip
from tonewright.editor.style import ACCENT, MUTED, TEXT, still_icon
from tonewright.editor.widgets.images import ink_on
from tonewright.editor.widgets.layout import column

_LABEL_WIDTH, _WIDEST_LABEL = 72, 132
_LOCK = 10


class RampStrip(QWidget):
    selected = Signal(int)
    picked = Signal(int)
    menu_wanted = Signal(object)

    def __init__(self, label: str, help: str) -> None:
        super().__init__()
        self.label_width = _LABEL_WIDTH
        self.set_label(label, help)
        self.is_marked = False  # as changed
        self.colours: list[QColor] = []
        self.locked: set[int] = set()
        self.step: int | None = None
        self.setFixedHeight(18)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def set_label(self, label: str, help: str) -> None:
        self._label, self._help = label, help
        self.setAccessibleName(label)

    @property
    def wanted_width(self) -> int:
        """For the whole label."""
        return self.fontMetrics().horizontalAdvance(self._label) + 6

    def swatch(self, step: int) -> QRect:
        start = self.label_width
        left, right = (start + (self.width() - start) * n // len(self.colours) for n in (step, step + 1))
        return QRect(left, 0, right - left, self.height())

    def _step_at(self, point: QPointF) -> int:
        steps = range(len(self.colours))
        return next((step for step in steps if self.swatch(step).contains(point.toPoint())), len(steps) // 2)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(ACCENT if self.is_marked else MUTED if self.step is None else TEXT))
            label = self.fontMetrics().elidedText(self._label, Qt.TextElideMode.ElideRight, self.label_width - 4)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, label)
            for step, colour in enumerate(self.colours):
                box = self.swatch(step)
                painter.fillRect(box, colour)
                if step in self.locked:
                    corner = QRect(box.right() - _LOCK, box.bottom() - _LOCK, _LOCK, _LOCK)
                    painter.setOpacity(0.55)  # a matched theme has a lock on every step
                    still_icon("lock", ink_on(colour).name()).paint(painter, corner)
                    painter.setOpacity(1)
                if step == self.step:
                    painter.setPen(QPen(ink_on(colour), 2))
                    painter.drawRect(box.adjusted(1, 1, -1, -1))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            colour = self.colours[self._step_at(QPointF(event.pos()))].name()
            QToolTip.showText(event.globalPos(), tooltip(f"{self._help}\n{colour}: double-click to pick another"), self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selected.emit(self._step_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.picked.emit(self._step_at(event.position()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self.menu_wanted.emit(event.globalPos())


class RampStrips(QWidget):
    """A column of strips whose number may change. Its signals lead with a strip's name."""

    selected = Signal(str, int)
    picked = Signal(str, int)
    menu_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.by_name: dict[str, RampStrip] = {}
        self._layout = column(self)
        self._layout.setSpacing(2)

    def list_names(self, names: Sequence[str]) -> None:
        if list(names) == list(self.by_name):
            return
        old, self.by_name = self.by_name, {}
        for name in names:
            self.by_name[name] = strip = old.pop(name, None) or self._made(name)
            self._layout.removeWidget(strip)
            self._layout.addWidget(strip)
        for strip in old.values():
            strip.hide()
            strip.deleteLater()

    def fit_labels(self) -> None:
        """Long names take room from the swatches, and never widen the panel."""
        strips = self.by_name.values()
        width = min(max(_LABEL_WIDTH, *(strip.wanted_width for strip in strips)), _WIDEST_LABEL)
        for strip in strips:
            strip.label_width = width

    def _made(self, name: str) -> RampStrip:
        strip = RampStrip(name, name)
        strip.selected.connect(partial(self.selected.emit, name))
        strip.picked.connect(partial(self.picked.emit, name))
        strip.menu_wanted.connect(self.menu_wanted)
        return strip
