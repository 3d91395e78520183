"""A reference picture to click in, crop and mask."""

from qtpy.QtCore import QPointF, QRectF, QSize, Qt, Signal
from qtpy.QtGui import QBrush, QColor, QImage, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from qtpy.QtWidgets import QApplication, QWidget

from tonewright.editor.style import ACCENT, MUTED, WARNING, WELL
from tonewright.editor.widgets.images import to_image
from tonewright.render.measuring.reference import Reference
from tonewright.render.measuring.region import Box

_LONGEST_SIDE = 2048  # a copy of the largest picture would take a gigabyte
_SHADE = QColor(20, 20, 22, 200)
_EMPTY = "Open a screenshot of a game,\nto borrow its colours and outlines."


class ReferenceView(QWidget):
    """Its signals are in the picture's pixels."""

    picked = Signal(int, int)
    dragged = Signal(object)  # a Box

    def __init__(self) -> None:
        super().__init__()
        self._reference: Reference | None = None
        self._image = QImage()
        self._press: QPointF | None = None
        self._band: Box | None = None
        self.setMinimumSize(120, 110)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName("Reference")

    def sizeHint(self) -> QSize:
        return QSize(260, 150)

    def show_reference(self, reference: Reference | None) -> None:
        if reference and not (self._reference and self._reference.picture is reference.picture):
            stride = max(reference.size) // _LONGEST_SIDE + 1
            self._image = to_image(reference.picture[::stride, ::stride])
        self._reference = reference
        self.update()

    def _placing(self) -> tuple[QPointF, float]:
        """Where the picture's corner is, and the size of one of its pixels."""
        width, height = self._reference.size if self._reference else (1, 1)
        scale = min(self.width() / width, self.height() / height)
        return QPointF(self.width() - width * scale, self.height() - height * scale) / 2, scale

    def place_of(self, box: Box) -> QRectF:
        corner, scale = self._placing()
        return QRectF(*(scale * each for each in box)).translated(corner)

    def _pixel_at(self, place: QPointF) -> tuple[int, int]:
        assert self._reference
        corner, scale = self._placing()
        point, (width, height) = (place - corner) / scale, self._reference.size
        return int(min(max(point.x(), 0), width - 1)), int(min(max(point.y(), 0), height - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_start = self._reference and event.button() == Qt.MouseButton.LeftButton
        self._press, self._band = event.position() if is_start else None, None
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._press is None or not self._reference:
            return
        if self._band or (event.position() - self._press).manhattanLength() >= QApplication.startDragDistance():
            (x, y), (to_x, to_y) = self._pixel_at(self._press), self._pixel_at(event.position())
            self._band = min(x, to_x), min(y, to_y), abs(to_x - x) + 1, abs(to_y - y) + 1
            self.update()

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        press, band, self._press, self._band = self._press, self._band, None, None
        self.update()
        if band:
            self.dragged.emit(band)
        elif press is not None and self._reference and self.place_of((0, 0, *self._reference.size)).contains(press):
            self.picked.emit(*self._pixel_at(press))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(WELL))
            if not self._reference:
                painter.setPen(QColor(MUTED))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _EMPTY)
                return
            whole, region = self.place_of((0, 0, *self._reference.size)), self._reference.region
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, whole.width() < self._image.width())
            painter.drawImage(whole, self._image)
            if region.crop:
                outside = QPainterPath()
                outside.addRect(whole)
                outside.addRect(self.place_of(region.crop))
                painter.fillPath(outside, _SHADE)
            for mask in region.masks:
                painter.fillRect(self.place_of(mask), _SHADE)
                painter.fillRect(self.place_of(mask), QBrush(QColor(MUTED), Qt.BrushStyle.BDiagPattern))
            for box, colour in ((region.crop, ACCENT), (self._band, WARNING)):
                if box:
                    painter.setPen(QPen(QColor(colour), 1))
                    painter.drawRect(self.place_of(box).adjusted(0, 0, -1, -1))
