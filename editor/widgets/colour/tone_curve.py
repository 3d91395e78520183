"""The print's inks as swatches, and its tone curve with points to drag."""

from functools import partial

import numpy as np
from qtpy.QtCore import QPointF, QRect, Qt
from qtpy.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from qtpy.QtWidgets import QColorDialog, QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.style import ACCENT, CONTROL, TEXT, WELL
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.forms.number import NumberBar
from tonewright.projects.looks.printing import MAX_CURVE_POINTS, MAX_PRINT_TONES, PRINT_RAMP
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex

_MARGIN, _GRIP = 5, 8


def _resampled(inks: tuple[str, ...], count: int) -> tuple[str, ...]:
    colours = np.array([from_hex(each) for each in inks])
    spread = [np.interp(np.linspace(0, 1, count), np.linspace(0, 1, len(inks)), channel) for channel in colours.T]
    return tuple(to_hex(each) for each in to_bytes(np.transpose(spread)))


class InkStrip(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._ramp = Binding(studio, ("look", "print", "ramp"))
        self.count = NumberBar("Inks", 2, MAX_PRINT_TONES, is_whole=True)
        self._chosen: tuple[str, ...] = PRINT_RAMP  # the inks as last picked; every count is spread from these
        self.setFixedHeight(26)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.count.asked.connect(self._resample)
        self._ramp.attach(self, self._refresh)

    def _refresh(self) -> None:
        self.count.show_value(len(self._ramp.value))
        self.update()

    def _resample(self, count: float, gesture: object) -> None:
        if self._ramp.value != _resampled(self._chosen, len(self._ramp.value)):
            self._chosen = self._ramp.value
        self._ramp.set(_resampled(self._chosen, round(count)), gesture)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for index, colour in enumerate(inks := self._ramp.value):
                painter.fillRect(
                    QRect(self.width() * index // len(inks), 0, self.width(), self.height()), QColor(colour)
                )

    def _pick(self, index: int, gesture: object, colour: QColor) -> None:
        self._ramp.set(
            [colour.name() if place == index else each for place, each in enumerate(self._ramp.value)], gesture
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            index = int(event.position().x() * len(self._ramp.value) / self.width())
            before = QColor(self._ramp.value[index])
            pick = partial(self._pick, index, object())
            dialog = QColorDialog(before, self)
            dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            dialog.currentColorChanged.connect(pick)
            dialog.rejected.connect(lambda: pick(before))
            dialog.open()


class ToneCurve(QWidget):
    """Click to add a point, drag to move one, and double-click to remove it."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._curve = Binding(studio, ("look", "print", "curve"))
        self._held: int | None = None
        self._gesture = object()
        self.setFixedSize(104, 97)
        self._curve.attach(self, self.update)

    def _points(self) -> list[tuple[float, float]]:
        return list(self._curve.value or ((0, 0), (1, 1)))

    def place_of(self, x: float, y: float) -> QPointF:
        return QPointF(_MARGIN + x * (self.width() - 2 * _MARGIN), _MARGIN + (1 - y) * (self.height() - 2 * _MARGIN))

    def _point_under(self, event: QMouseEvent) -> int | None:
        distances = [(self.place_of(*point) - event.position()).manhattanLength() for point in self._points()]
        return int(np.argmin(distances)) if min(distances) <= _GRIP else None

    def paintEvent(self, _event: QPaintEvent) -> None:
        points = self._points()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(WELL))
            painter.setPen(QColor(CONTROL))
            painter.drawLine(self.place_of(0, 0), self.place_of(1, 1))
            painter.setPen(QPen(QColor(ACCENT), 1.5))
            painter.drawPolyline(
                QPolygonF([self.place_of(*each) for each in ((0, points[0][1]), *points, (1, points[-1][1]))])
            )
            painter.setBrush(QColor(TEXT))
            for point in points:
                painter.drawEllipse(self.place_of(*point), 2, 2)

    def _value_under(self, event: QMouseEvent) -> tuple[float, float]:
        corner = self.place_of(0, 0)
        span = self.place_of(1, 1) - self.place_of(0, 0)
        return (event.position().x() - corner.x()) / span.x(), (event.position().y() - corner.y()) / span.y()

    def _put(self, points: list[tuple[float, float]], index: int, event: QMouseEvent) -> None:
        bounded = [(0, 0), *points, (1, 1)]
        points[index] = tuple(
            np.clip(np.round(self._value_under(event), 4), bounded[index], bounded[index + 2]).tolist()
        )
        self._curve.set(points, self._gesture)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        points = self._points()
        self._held = self._point_under(event)
        self._gesture = object()
        if self._held is None and len(points) < MAX_CURVE_POINTS:
            self._held = sum(x < self._value_under(event)[0] for x, _ in points)
            self._put([*points[: self._held], (0, 0), *points[self._held :]], self._held, event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held is not None and self._held < len(self._points()):  # an undo may have removed the point
            self._put(self._points(), self._held, event)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._held = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self._point_under(event)) is not None and len(points := self._points()) > 2:
            self._curve.set(points[:index] + points[index + 1 :])
