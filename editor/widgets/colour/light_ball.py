"""A ball under the scene's light. Dragging on it moves the sun."""

import math

import numpy as np
from qtpy.QtCore import Qt
from qtpy.QtGui import QMouseEvent, QPainter, QPaintEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.widgets.colour.band_curve import LIT_TONE
from tonewright.editor.widgets.images import to_image
from tonewright.render.camera import camera_axes
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.colour.bands import band_level, tone_shift
from tonewright.world.colour.daylight import Daylight, daylight

_TEXELS, _SCALE = 48, 2


class LightBall(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._gesture: object = None
        self.setFixedSize(_TEXELS * _SCALE, _TEXELS * _SCALE)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setToolTip("The light as the camera sees it. Drag to aim the sun.")
        studio.document.changed.connect(self.update)

    def _sun(self) -> Daylight:
        project = self._studio.project
        return daylight(project.light.hour, project.light.sun, project.active_theme.sun_height)

    def _normals(self, x: Floats, y: Floats) -> Floats:
        away = -np.sqrt(np.maximum(1 - x**2 - y**2, 0))
        return np.asarray(np.stack([x, y, away], -1) @ camera_axes(self._studio.project.camera))

    def pixels(self) -> Bytes:
        x, y = np.meshgrid(np.linspace(-1, 1, _TEXELS), np.linspace(1, -1, _TEXELS))
        level = band_level(self._normals(x, y) @ self._sun().band_direction, self._studio.project.light.bands)
        colours = self._studio.colouring.tone("ground", LIT_TONE + tone_shift(level))
        return np.dstack([colours, (x**2 + y**2 < 1.02) * np.uint8(255)])

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), to_image(self.pixels()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons() & Qt.MouseButton.LeftButton:
            return
        place = event.position() * 2 / self.width()
        x, y, z = self._normals(np.array(place.x() - 1), np.array(1 - place.y()))
        now = self._sun()
        setting = self._studio.project.light.sun
        # The settings describe noon, and the hour has moved the sun on from there.
        azimuth = setting.azimuth + math.degrees(math.atan2(x, z)) - now.azimuth
        elevation = setting.elevation * math.degrees(math.atan2(y, math.hypot(x, z))) / now.elevation
        sun = {"azimuth": round(azimuth) % 360, "elevation": min(max(round(elevation), 10), 89)}
        self._studio.document.edit({"light.sun": sun}, "Aim the sun", self._gesture)
