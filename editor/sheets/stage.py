"""One frame of a sheet from every direction: enlarged, and under that at true size."""

import math

from qtpy.QtCore import QPoint, QRect, QSize, Qt, Signal
from qtpy.QtGui import QBrush, QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from qtpy.QtWidgets import QSizePolicy, QWidget

from tonewright.editor.sheets.drawing import Drawn
from tonewright.editor.style import ACCENT, MUTED, WARNING, WELL
from tonewright.editor.widgets.images import to_image
from tonewright.editor.widgets.preview import chequers

GROUND = "The scene's ground"
BACKDROPS = {"Grey": "#787c84", "Chequers": "", "Dark": "#14141c", "Light": "#e8e4d8", GROUND: "#787c84"}
_GAP, _HEADING = 4, 20  # pixels


def _cells(count: int, across: int, size: QSize, room: QRect, gap: int) -> list[QRect]:
    """Centred in the room, or from its corner if they do not fit."""
    step = size + QSize(gap, gap)
    spare = room.size() - QSize(across * step.width() - gap, math.ceil(count / across) * step.height() - gap)
    corner = room.topLeft() + QPoint(max(spare.width() // 2, 0), max(spare.height() // 2, 0))
    places = (divmod(index, across) for index in range(count))
    return [QRect(corner + QPoint(column * step.width(), row * step.height()), size) for row, column in places]


def _enlarged(count: int, size: QSize, room: QRect, gap: int) -> tuple[float, list[QRect]]:
    """By as large a whole number as fits, or else reduced. Of equal grids, the fullest and widest is taken."""

    def zoom_with(across: int) -> float:
        width, height = room.width() / across - gap, room.height() / math.ceil(count / across) - gap
        most = min(width / size.width(), height / size.height())
        return math.floor(most) if most >= 1 else max(most, 0.01)

    across = max(range(count, 0, -1), key=lambda each: (zoom_with(each), -(-count % each)))
    return zoom_with(across), _cells(count, across, size * zoom_with(across), room, gap)


class Stage(QWidget):
    """It is laid out in the screen's own pixels, so that a texel is a whole number of them at any display scale."""

    clicked = Signal(int, float, float)  # a direction, and the middle of a pixel in its frame

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 90)
        self.drawn: Drawn | None = None
        self.frame, self.layer, self.backdrop = 0, "final", next(iter(BACKDROPS))
        self.problem = ""
        self._ground: QImage | None = None

    def show_drawn(self, drawn: Drawn | None, problem: str = "") -> None:
        self.drawn, self.problem = drawn, problem
        self._ground = to_image(drawn.ground) if drawn and drawn.ground is not None else None
        self.update()

    def arrangement(self) -> tuple[float, list[QRect], list[QRect]]:
        """The enlargement, and each direction's place: enlarged, and at true size unless there is no room."""
        assert self.drawn
        count, size, ratio = len(self.drawn.sheet.angles), QSize(*self.drawn.sheet.size), self.devicePixelRatioF()
        gap, heading = round(_GAP * ratio), round(_HEADING * ratio)
        room = QRect(QPoint(), self.size() * ratio).adjusted(gap, heading, -gap, -gap)
        across = max(min((room.width() + gap) // (size.width() + gap), count), 1)
        tall = math.ceil(count / across) * (size.height() + gap)
        zoom, large = _enlarged(count, size, room.adjusted(0, 0, 0, -tall - heading), gap)
        if zoom > 1:
            return zoom, large, _cells(count, across, size, room.adjusted(0, room.height() - tall, 0, 0), gap)
        return *_enlarged(count, size, room, gap), []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.drawn and event.button() == Qt.MouseButton.LeftButton:
            (zoom, cells, _), place = self.arrangement(), (event.position() * self.devicePixelRatioF()).toPoint()
            for direction, cell in enumerate(cells):
                if cell.contains(place):
                    inside = place - cell.topLeft()
                    self.clicked.emit(direction, inside.x() // zoom + 0.5, inside.y() // zoom + 0.5)

    def _paint_cell(self, painter: QPainter, cell: QRect, direction: int) -> None:
        assert self.drawn
        sheet, colour = self.drawn.sheet, BACKDROPS[self.backdrop]
        layers = sheet.runs[0].layers
        painter.fillRect(cell, QBrush(QColor(colour)) if colour else chequers())
        if self._ground and self.backdrop == GROUND:
            corner = QPoint(self._ground.width() // 2, self._ground.height() // 2) - QPoint(*sheet.pivot)
            painter.drawImage(cell, self._ground, QRect(corner, QSize(*sheet.size)))
        layer, frame = self.layer if self.layer in layers else "final", min(self.frame, layers["final"].shape[1] - 1)
        if layer == "final" and "shadow" in layers:
            painter.setOpacity(0.35)
            painter.drawImage(cell, to_image(layers["shadow"][direction, frame]))
            painter.setOpacity(1)
        painter.drawImage(cell, to_image(layers[layer][direction, frame]))

    def _paint_bones(self, painter: QPainter, cell: QRect, direction: int, zoom: float) -> None:
        assert self.drawn
        bones = self.drawn.sheet.runs[0].bones[direction]
        for x, y, _ in bones[min(self.frame, len(bones) - 1)].tolist():
            middle = cell.topLeft() + QPoint(round(x * zoom), round(y * zoom))
            for reach, colour in ((3, "black"), (2, ACCENT)):
                painter.fillRect(middle.x() - reach, middle.y() - reach, 2 * reach, 2 * reach, QColor(colour))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(WELL))
            painter.setPen(QColor(WARNING if self.problem else MUTED))
            if not self.drawn:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(24, 0, -24, 0), flags, self.problem or "Drawing…")
                return
            (zoom, large, small), ratio = self.arrangement(), self.devicePixelRatioF()
            title = f"Enlarged {zoom:g}×" if zoom > 1 else "True size" if zoom == 1 else "Reduced to fit"
            for cells, text in ((large, title), (small, "True size")):
                if cells:
                    painter.drawText(cells[0].topLeft() / ratio - QPoint(0, 5), text)
            painter.scale(1 / ratio, 1 / ratio)
            for cells in (small, large):
                for direction, cell in enumerate(cells):
                    self._paint_cell(painter, cell, direction)
            for direction, cell in enumerate(large):
                self._paint_bones(painter, cell, direction, zoom)
