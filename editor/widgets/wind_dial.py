"""The wind's direction as a dial, beside a live picture of its gusts. Both are turned as the view is."""

import math

from qtpy.QtCore import QPointF, QRectF, Qt, QTimer
from qtpy.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF, QShowEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.style import ACCENT, CONTROL, MUTED, WELL
from tonewright.editor.viewport.gl import GLViewport
from tonewright.editor.widgets.forms.fields import Binding
from tonewright.editor.widgets.images import to_image
from tonewright.render.camera import Shot

_SIDE = 92
_REDRAW_MS = 50


class WindDial(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._direction = Binding(studio, ("wind", "direction"))
        self._gesture = object()
        self.setFixedSize(_SIDE, _SIDE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._direction.attach(self, self.update)
        studio.document.changed.connect(self.update)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(_SIDE / 2, _SIDE / 2)
            painter.setPen(QPen(QColor(CONTROL), 2))
            painter.setBrush(QColor(WELL))
            painter.drawEllipse(QRectF(-44, -44, 88, 88))
            painter.setPen(QColor(MUTED))
            for _ in range(12):
                painter.drawLine(0, 38, 0, 42)
                painter.rotate(30)
            painter.rotate(self._studio.project.camera.yaw - self._direction.value)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ACCENT))
            outline = ((0, 36), (11, 14), (3, 17), (3, -30), (-3, -30), (-3, 17), (-11, 14))
            painter.drawPolygon(QPolygonF([QPointF(*point) for point in outline]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            angle = math.degrees(math.atan2(event.position().x() - _SIDE / 2, event.position().y() - _SIDE / 2))
            self._direction.set(round(angle + self._studio.project.camera.yaw) % 360, self._gesture)


class WindPicture(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self.picture = QImage()
        self.setFixedHeight(_SIDE)
        self.setToolTip("Gusts over 80 m round the middle of the view, from above. Light is downwind.")
        self._timer = QTimer(self, singleShot=True, interval=_REDRAW_MS)
        self._timer.timeout.connect(self._redraw)
        for signal in (studio.document.changed, studio.playback.moved, studio.worlds.ready):
            signal.connect(self._redraw_soon)

    def showEvent(self, _event: QShowEvent) -> None:
        self._redraw_soon()

    def _redraw_soon(self) -> None:
        if self.isVisible() and not self._timer.isActive():
            self._timer.start()

    def _redraw(self) -> None:
        studio, viewport = self._studio, self._studio.viewport
        is_possible = self.isVisible() and viewport.isVisible()
        if isinstance(viewport, GLViewport) and is_possible and (world := studio.worlds.newest(studio.project)):
            shot = Shot((max(self.width(), 1), _SIDE), studio.playback.time)
            with viewport.gl_renderer() as renderer:
                self.picture = to_image(renderer.wind_map(studio.project, shot, world, "wind"))
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self.picture)
