"""The light's response curve, with a handle on each band's edge."""

import numpy as np
from qtpy.QtCore import QPointF, QRectF, Qt
from qtpy.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.style import MUTED, TEXT
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.images import to_colour
from tonewright.projects.settings.light import MAX_RESPONSE
from tonewright.world.colour.bands import band_edges, tone_shift

LIT_TONE = 3  # of level turf in the middle band
_GRAB = 9  # pixels


class BandCurve(QWidget):
    """Across: how squarely a surface faces the sun. Up: the band that it falls in."""

    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._edges = Binding(studio, ("light", "bands", "edges"))
        self._held: int | None = None
        self._gesture: object = None
        self.setMinimumSize(150, 116)
        self.setMouseTracking(True)
        self._edges.attach(self, self.update)
        self.setToolTip("Drag a handle to move where a band begins. Right-click to space them evenly again.")
        studio.document.changed.connect(self.update)

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(5, 5, -5, -16)

    def handles(self) -> list[QPointF]:
        bands, plot = self._studio.project.light.bands, self._plot
        facing = np.clip((np.array(band_edges(bands)) - bands.offset) / bands.gain, 0, 1)
        return [QPointF(plot.left() + x * plot.width(), self._height(index + 0.5)) for index, x in enumerate(facing)]

    def _height(self, band: float) -> float:
        plot = self._plot
        return plot.bottom() - plot.height() * (0.1 + 0.9 * band / self._studio.project.light.bands.count)

    def paintEvent(self, _event: QPaintEvent) -> None:
        plot = self._plot
        handles = self.handles()
        stops = [plot.left(), *(handle.x() for handle in handles), plot.right()]
        colours = self._studio.colouring.tone("ground", LIT_TONE + tone_shift(np.linspace(0, 1, len(handles) + 1)))
        with QPainter(self) as painter:
            painter.fillRect(plot, self.palette().base())
            steps = []
            for band, colour in enumerate(colours):
                left, right = QPointF(stops[band], self._height(band)), QPointF(stops[band + 1], self._height(band))
                painter.fillRect(QRectF(left, QPointF(right.x(), plot.bottom())), to_colour(colour))
                steps += [left, right]
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(TEXT), 1.5))
            painter.drawPolyline(steps)
            painter.setBrush(QColor(TEXT))
            painter.setPen(QPen(QColor("black"), 1))
            for handle in handles:
                painter.drawEllipse(handle, 4.5, 4.5)
            painter.setPen(QColor(MUTED))
            caption = QRectF(plot.left(), plot.bottom(), plot.width(), 16)
            painter.drawText(caption, Qt.AlignmentFlag.AlignLeft, "Side-on")
            painter.drawText(caption, Qt.AlignmentFlag.AlignRight, "Facing the sun")

    def _handle_near(self, point: QPointF) -> int | None:
        near = [
            (abs(each.y() - point.y()), n) for n, each in enumerate(self.handles()) if abs(each.x() - point.x()) < _GRAB
        ]
        return min(near)[1] if near else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = self._handle_near(event.position())
            self._gesture = object()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        # An undo may have removed the handle, or a dialog may have swallowed the button's release.
        if self._held is None or self._held >= len(self.handles()) or not event.buttons():
            is_near = self._handle_near(event.position()) is not None
            self.setCursor(Qt.CursorShape.SizeHorCursor if is_near else Qt.CursorShape.ArrowCursor)
            return
        bands, plot = self._studio.project.light.bands, self._plot
        edges = [0.0, *band_edges(bands), MAX_RESPONSE]
        facing = min(max((event.position().x() - plot.left()) / plot.width(), 0), 1)
        wanted = round(facing * bands.gain + bands.offset, 3)
        edges[self._held + 1] = min(max(wanted, edges[self._held]), edges[self._held + 2])
        self._edges.set([round(edge, 4) for edge in edges[1:-1]], self._gesture)

    def mouseReleaseEvent(self, _event: QMouseEvent) -> None:
        self._held = None
