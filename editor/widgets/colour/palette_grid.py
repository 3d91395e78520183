"""A palette as a grid, with each colour's share of the frame."""

import math
from collections.abc import Collection

import numpy as np
from qtpy.QtCore import QEvent, QPoint, QRect, Qt, Signal
from qtpy.QtGui import QHelpEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPolygon
from qtpy.QtWidgets import QToolTip, QWidget

from tonewright.editor.widgets.images import ink_on, to_colour
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.spaces import to_hex

_MANY = 64  # colours; more get smaller cells, so that the controls stay in sight


def _percent(share: float) -> str:
    if share >= 0.095:
        return f"{share * 100:.0f}"
    if share >= 0.0005:
        return f"{share * 100:.1f}"
    return "·" if share > 0 else ""


class PaletteGrid(QWidget):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.show_palette(np.zeros((0, 3), np.uint8), np.zeros(0))
        self.selected: int | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_palette(self, colours: Bytes, shares: Floats, lamplit: Collection[int] = ()) -> None:
        """`lamplit` are the entries that only lamps use."""
        self.colours, self.shares, self.lamplit = colours, shares, lamplit
        self._columns, self._row_height = (8, 30) if len(colours) <= _MANY else (12, 22)
        self.setFixedHeight(math.ceil(len(colours) / self._columns) * self._row_height)
        self.update()

    def cell(self, index: int) -> QRect:
        line, place = divmod(index, self._columns)
        left, right = (self.width() * n // self._columns for n in (place, place + 1))
        return QRect(left, line * self._row_height, right - left - 1, self._row_height - 1)

    def _index_at(self, point: QPoint) -> int | None:
        return next((index for index in range(len(self.colours)) if self.cell(index).contains(point)), None)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            for index, (codes, share) in enumerate(zip(self.colours, self.shares, strict=True)):
                box = self.cell(index)
                colour = to_colour(codes)
                painter.fillRect(box, colour)
                length = round((box.width() - 4) * math.sqrt(share / max(self.shares.max(), 1e-9)))
                painter.fillRect(box.left() + 2, box.bottom() - 3, length, 2, ink_on(colour))
                painter.setPen(QPen(ink_on(colour), 2))
                painter.drawText(box.adjusted(0, 0, 0, -4), Qt.AlignmentFlag.AlignCenter, _percent(float(share)))
                if index in self.lamplit:
                    corner, fold = box.topRight() + QPoint(1, 0), QPainterPath()
                    fold.addPolygon(QPolygon([corner, corner + QPoint(-8, 0), corner + QPoint(0, 8)]))
                    painter.fillPath(fold, ink_on(colour))
                if index == self.selected:
                    painter.drawRect(box.adjusted(1, 1, -1, -1))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos())) is not None:
            text = f"{to_hex(self.colours[index])}: {self.shares[index]:.2%}{', lamplight' * (index in self.lamplit)}"
            QToolTip.showText(event.globalPos(), text, self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().toPoint())) is not None:
            self.clicked.emit(index)
