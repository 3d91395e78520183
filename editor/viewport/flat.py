"""The viewport as an ordinary widget, for where there is no GL."""

import time

import numpy as np
from qtpy.QtCore import QRect
from qtpy.QtGui import QColor, QPainter, QPaintEvent
from qtpy.QtWidgets import QWidget

from tonewright.editor.viewport.base import BACKGROUND, Viewport
from tonewright.editor.widgets.images import to_image
from tonewright.render.camera import Region


class FlatViewport(Viewport, QWidget):  # type: ignore[misc, unused-ignore]
    def _rect(self, region: Region) -> QRect:
        (left, bottom), (width, height) = region.offset, region.size
        return QRect(left, self.pixel_size[1] - bottom - height, width, height)

    def paintEvent(self, _event: QPaintEvent) -> None:
        started = time.perf_counter()
        if self._refresh():
            self.frame_seconds = time.perf_counter() - started
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(*BACKGROUND))
            painter.save()
            painter.scale(1 / self.devicePixelRatioF(), 1 / self.devicePixelRatioF())
            for shown in self._shown.values():
                pixels = shown.pixels()
                if self.spotlight:
                    # Other colours fade to light grey behind a dark spotlit colour, and to black behind a light one.
                    faded = pixels // 6 + (140 if sum(self.spotlight) < 270 else 0)
                    pixels = np.where((pixels == self.spotlight).all(-1, keepdims=True), pixels, faded)
                painter.setClipRect(self._rect(shown.pane.shown))
                painter.setRenderHint(
                    QPainter.RenderHint.SmoothPixmapTransform, shown.pane.shot.size != shown.pane.place.size
                )
                painter.drawImage(self._rect(shown.pane.place), to_image(pixels.astype(np.uint8)))
            painter.restore()
            self._draw_overlays(painter)
