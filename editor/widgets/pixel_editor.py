"""A small editor for a sprite's tones."""

import numpy as np
from qtpy.QtCore import QPoint, QRect, QSize, Qt, Signal
from qtpy.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap
from qtpy.QtWidgets import QButtonGroup, QToolButton, QWidget

from tonewright.editor.keys import with_key_names
from tonewright.editor.style import icon
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.editor.widgets.images import to_colour, to_image
from tonewright.editor.widgets.layout import column, row
from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.projects.settings.life import SPRITE_PIXELS
from tonewright.world.arrays import Bytes
from tonewright.world.colour.colouring import Colouring
from tonewright.world.sprites.art import SPRITE_TONES, Sprite, coloured, drawing_of

_HEIGHT, _GRID_FROM = 168, 5


class PixelCanvas(QWidget):
    drawn = Signal(object, object)  # the frame's codes, and the gesture
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.codes: Bytes = np.zeros((1, 1), np.uint8)
        self.colours: Bytes = np.zeros((len(SPRITE_PIXELS), 4), np.uint8)
        self.ink = SPRITE_TONES
        self._last = QPoint()
        self._gesture = object()
        self.setFixedHeight(_HEIGHT)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip(with_key_names("Left button paints, right erases, Ctrl+click picks a tone."))

    @property
    def zoom(self) -> int:
        return max(min(self.width() // self.codes.shape[1], self.height() // self.codes.shape[0]), 1)

    @property
    def sheet(self) -> QRect:
        size = QSize(*self.codes.shape[::-1]) * self.zoom
        return QRect(QPoint((self.width() - size.width()) // 2, (self.height() - size.height()) // 2), size)

    def paintEvent(self, _event: QPaintEvent) -> None:
        sheet, zoom = self.sheet, self.zoom
        with QPainter(self) as painter:
            painter.fillRect(sheet, QColor("#55585f"))
            painter.drawImage(sheet, to_image(self.colours[self.codes]))
            if zoom >= _GRID_FROM:
                for x in range(sheet.left(), sheet.right(), zoom):
                    painter.fillRect(x, sheet.top(), 1, sheet.height(), QColor(0, 0, 0, 28))
                for y in range(sheet.top(), sheet.bottom(), zoom):
                    painter.fillRect(sheet.left(), y, sheet.width(), 1, QColor(0, 0, 0, 28))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position().toPoint()
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        start = self._last
        self._last = event.position().toPoint()
        corner = self.sheet.topLeft()
        ends = (
            np.array([(point.y() - corner.y(), point.x() - corner.x()) for point in (start, self._last)]) // self.zoom
        )
        line = np.rint(np.linspace(ends[0], ends[1], np.ptp(ends, axis=0).max() + 1)).astype(int)
        pixels = tuple(line[((line >= 0) & (line < self.codes.shape)).all(1)].T)
        if not len(pixels[0]):
            return
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.picked.emit(int(self.codes[pixels][-1]))
        else:
            codes = self.codes.copy()
            codes[pixels] = 0 if event.buttons() & Qt.MouseButton.RightButton else self.ink
            self.drawn.emit(codes, self._gesture)


class PixelEditor(QWidget):
    redrawn = Signal(object, object)  # the whole drawing, and the gesture

    def __init__(self) -> None:
        super().__init__()
        self._frames: Bytes = np.zeros((1, 1, 1), np.uint8)
        self._frame = 0
        self.canvas = PixelCanvas()
        self.inks = QButtonGroup(self)
        for code in range(len(SPRITE_PIXELS)):
            button = QToolButton()
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            ramp, tone = divmod(code - 1, SPRITE_TONES)
            button.setToolTip(f"{('First', 'Second')[ramp]} ramp, tone {tone + 1}" if code else "Clear")
            self.inks.addButton(button, code)
        self.inks.button(0).setIcon(icon("eraser"))
        self.inks.button(self.canvas.ink).setChecked(True)
        self.frame = NumberBar("Frame", 1, 2, is_whole=True)
        self.sides = [NumberBar(label, 1, MAX_SPRITE_SIDE, is_whole=True) for label in ("Height", "Width")]
        column(
            self, self.canvas, row(*self.inks.buttons(), stretch=None), row(*self.sides[::-1], self.frame, stretch=None)
        )

        self.inks.idToggled.connect(self._use_ink)
        self.canvas.picked.connect(lambda code: self.inks.button(code).setChecked(True))
        self.canvas.drawn.connect(self._draw)
        self.frame.asked.connect(lambda number, _: self._show_frame(round(number) - 1))
        self.sides[0].asked.connect(lambda side, gesture: self._resize(round(side), self._frames.shape[2], gesture))
        self.sides[1].asked.connect(lambda side, gesture: self._resize(self._frames.shape[1], round(side), gesture))
        self._resizing: tuple[object, Bytes] = (None, self._frames)

    def show_sprite(self, sprite: Sprite, colouring: Colouring | None) -> None:
        self._frames = sprite.codes
        self.canvas.colours = coloured(np.arange(len(SPRITE_PIXELS), dtype=np.uint8), sprite.ramps, colouring)
        for code, colour in enumerate(self.canvas.colours[1:], 1):
            swatch = QPixmap(18, 18)
            swatch.fill(to_colour(colour))
            self.inks.button(code).setIcon(QIcon(swatch))
        for bar, side in zip(self.sides, self._frames.shape[1:], strict=True):
            bar.show_value(side)
        self.frame.setVisible(len(self._frames) > 1)
        self.frame.set_range("Frame", 1, max(len(self._frames), 2), is_whole=True)
        self._show_frame(min(self._frame, len(self._frames) - 1))

    def _use_ink(self) -> None:
        self.canvas.ink = self.inks.checkedId()

    def _show_frame(self, index: int) -> None:
        self._frame = index
        self.canvas.codes = self._frames[index]
        self.frame.show_value(index + 1)
        self.canvas.update()

    def _draw(self, codes: Bytes, gesture: object) -> None:
        if not np.array_equal(codes, self._frames[self._frame]):
            frames = self._frames.copy()
            frames[self._frame] = codes
            self.redrawn.emit(drawing_of(frames), gesture)

    def _resize(self, height: int, width: int, gesture: object) -> None:
        """Resizes about the bottom centre.

        A drag always crops the frames it started with, so dragging back loses nothing.
        """
        if gesture is None or gesture is not self._resizing[0]:
            self._resizing = (gesture, self._frames)
        room = np.pad(self._resizing[1], ((0, 0), (MAX_SPRITE_SIDE, 0), (MAX_SPRITE_SIDE, MAX_SPRITE_SIDE)))
        left = room.shape[2] // 2 - width // 2
        self.redrawn.emit(drawing_of(room[:, -height:, left : left + width]), gesture)
