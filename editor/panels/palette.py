"""The Palette panel: every colour with its share of the frame, and the dither."""

import math

import numpy as np
from qtpy.QtCore import QEvent, QPoint, QRect, Qt, Signal
from qtpy.QtGui import QHelpEvent, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QShowEvent
from qtpy.QtWidgets import QToolTip, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.form import Form
from tonewright.editor.widgets.images import ink_on, to_colour
from tonewright.editor.widgets.layout import hint, panel_column
from tonewright.editor.worlds import LIVE
from tonewright.render.tones import palette_shares
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour import to_hex

_COLUMNS, _ROW_HEIGHT = 8, 30


def _percent(share: float) -> str:
    return f"{share * 100:.0f}" if share >= 0.095 else f"{share * 100:.1f}" if share >= 0.0005 else "·" * (share > 0)


class PaletteGrid(QWidget):
    clicked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.colours: Bytes = np.zeros((0, 3), np.uint8)
        self.shares: Floats = np.zeros(0)
        self.selected: int | None = None
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_palette(self, colours: Bytes, shares: Floats) -> None:
        self.colours, self.shares = colours, shares
        self.setFixedHeight(math.ceil(len(colours) / _COLUMNS) * _ROW_HEIGHT)
        self.update()

    def cell(self, index: int) -> QRect:
        line, place = divmod(index, _COLUMNS)
        left, right = (self.width() * n // _COLUMNS for n in (place, place + 1))
        return QRect(left, line * _ROW_HEIGHT, right - left - 1, _ROW_HEIGHT - 1)

    def _index_at(self, point: QPoint) -> int | None:
        return next((index for index in range(len(self.colours)) if self.cell(index).contains(point)), None)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            font = painter.font()
            font.setPixelSize(10)
            painter.setFont(font)
            for index, (codes, share) in enumerate(zip(self.colours, self.shares, strict=True)):
                box, colour = self.cell(index), to_colour(codes)
                painter.fillRect(box, colour)
                length = round((box.width() - 4) * math.sqrt(share / max(self.shares.max(), 1e-9)))
                painter.fillRect(box.left() + 2, box.bottom() - 3, length, 2, ink_on(colour))
                painter.setPen(QPen(ink_on(colour), 2))
                painter.drawText(box.adjusted(0, 0, 0, -4), Qt.AlignmentFlag.AlignCenter, _percent(float(share)))
                if index == self.selected:
                    painter.drawRect(box.adjusted(1, 1, -1, -1))

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (index := self._index_at(event.pos())) is not None:
            QToolTip.showText(event.globalPos(), f"{to_hex(self.colours[index])}: {self.shares[index]:.2%}", self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (index := self._index_at(event.position().toPoint())) is not None:
            self.clicked.emit(index)


class PalettePanel(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.grid, self.caption = PaletteGrid(), hint("")
        self.caption.setMinimumHeight(32)
        panel_column(self, self.grid, self.caption, Form(studio, ("look", "pixel")))
        self.grid.clicked.connect(self._select)
        studio.viewport.measured.connect(self._refresh)

    def _select(self, index: int | None) -> None:
        self.grid.selected = None if index == self.grid.selected else index
        self._refresh()

    def showEvent(self, _event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, _event: QHideEvent) -> None:
        self._select(None)

    def _refresh(self) -> None:
        viewport, grid = self._studio.viewport, self.grid
        palette = self._studio.colouring.palette
        colours = np.zeros((0, 3), np.uint8) if palette is None else palette
        sample = viewport.samples.get(LIVE)
        grid.show_palette(
            colours, np.zeros(len(colours)) if sample is None or palette is None else palette_shares(sample, colours)
        )
        if grid.selected is not None and grid.selected >= len(colours):
            grid.selected = None

        spotlight = None
        if palette is None:
            self.caption.setText("This look has no palette. Choose the pixel look in the toolbar.")
        elif grid.selected is None:
            used = np.count_nonzero(grid.shares)
            self.caption.setText(f"{used} of {len(colours)} colours in view, by per cent. Click one to see where.")
        else:
            spotlight = tuple(colours[grid.selected].tolist())
            colour, share = to_hex(colours[grid.selected]), grid.shares[grid.selected]
            self.caption.setText(f"{colour} fills {share:.2%} of the frame. Click it again to see the whole picture.")
        if spotlight != viewport.spotlight:
            viewport.spotlight = spotlight
            viewport.update()
