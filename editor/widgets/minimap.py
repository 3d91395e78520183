"""The whole map, with the part in view. Click or drag to go there."""

import numpy as np
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPolygonF
from qtpy.QtWidgets import QWidget

from tonewright.editor.studio import Studio
from tonewright.editor.tools.base import draw_line
from tonewright.editor.widgets.images import to_image
from tonewright.world.cache import Cache
from tonewright.world.ground.overview import overview

SIDE = 152


class Minimap(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._cache = Cache()
        self._gesture = object()
        self.setFixedSize(SIDE, SIDE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setToolTip("The whole map, north up. Click to go there.")
        for signal in (studio.document.changed, studio.worlds.ready, studio.viewport.view_chosen):
            signal.connect(self.update)

    def picture(self) -> QImage:
        world = self._studio.worlds.newest(self._studio.project)
        return (
            to_image(self._cache.run(overview, world.ground, world.land, self._studio.colouring)) if world else QImage()
        )

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not (mapping := self._studio.toolbox.view_mapping()):
            return
        framing = mapping.framing
        land = mapping.land
        corners = []
        width, height = framing.shot.size
        for point, ray in (
            framing.ray_through(x, y) for x, y in ((0, 0), (width, 0), (width, height), (0, height), (0, 0))
        ):
            ground = point + ray * (land.levels.mean() * land.step - point[1]) / min(ray[1], -0.05)
            corners.append(QPointF(*(ground[::2] - land.low) / (land.high - land.low) * SIDE))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(self.rect(), self.picture())
            draw_line(painter, QPolygonF(corners), width=1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._gesture = object()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if mapping := self._studio.toolbox.view_mapping():
            share = np.clip(np.array([event.position().x(), event.position().y()]) / SIDE, 0, 1)
            x, z = mapping.land.low + share * (mapping.land.high - mapping.land.low)
            self._studio.navigation.look_at(x, z, self._gesture)
