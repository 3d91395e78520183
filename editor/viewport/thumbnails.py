"""Draws thumbnails one at a time, when the viewport can spare the time."""

from collections.abc import Callable, Hashable

import numpy as np
from qtpy.QtCore import QObject, QSize, Qt
from qtpy.QtGui import QGuiApplication, QPixmap

from tonewright.editor.studio import Studio
from tonewright.editor.throttling import ThrottledTask
from tonewright.editor.widgets.images import to_image
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot

_PAUSE_MS, _SHARE = 40, 0.25


class Thumbnails(QObject):
    def __init__(self, studio: Studio, size: QSize, texels_across: int = 280, share: float = _SHARE) -> None:
        super().__init__(studio)
        self._studio, self._size = studio, size
        self._shot = Shot((texels_across, texels_across * size.height() // size.width()), scale=1)
        self._wanted: dict[Hashable, tuple[Project, Callable[[QPixmap], None]]] = {}
        self._timer = ThrottledTask(
            self, self._draw_next, _PAUSE_MS, lambda: share if studio.playback.is_playing else 1
        )

    @property
    def is_busy(self) -> bool:
        return bool(self._wanted)

    def want(self, key: Hashable, project: Project, deliver: Callable[[QPixmap], None]) -> None:
        self._wanted[key] = (project, deliver)
        self._timer.stop()
        self._timer.schedule()

    def cancel(self) -> None:
        if self._wanted and self._studio.viewport.samples:
            with self._studio.viewport.renderer() as renderer:
                renderer.forget()
        self._wanted.clear()
        self._studio.worlds.forget(self)

    def _draw_next(self) -> None:
        studio = self._studio
        if not (self._wanted and studio.viewport.isVisible()):
            return
        key, (project, deliver) = next(iter(self._wanted.items()))
        is_dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if not is_dragging and (world := studio.worlds.exact(project, self)):
            del self._wanted[key]
            with studio.viewport.renderer() as renderer:
                pixels = np.asarray(renderer.image(project, self._shot, world))
                if not self._wanted:
                    renderer.forget()
                    studio.worlds.forget(self)
            ratio = studio.viewport.devicePixelRatioF()
            picture = QPixmap.fromImage(
                to_image(pixels).scaled(self._size * ratio, mode=Qt.TransformationMode.SmoothTransformation)
            )
            picture.setDevicePixelRatio(ratio)
            deliver(picture)
        self._timer.schedule()
