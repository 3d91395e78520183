"""Draws thumbnails one at a time, when the viewport can spare the time."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
from qtpy.QtCore import QObject, QSize, Qt
from qtpy.QtGui import QGuiApplication, QPixmap

from tonewright.editor.studio import Studio
from tonewright.editor.throttling import ThrottledTask
from tonewright.editor.widgets.images import to_image
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot, game_shot

_PAUSE_MS, _SHARE = 40, 0.25


class Thumbnails(QObject):
    """With no `texels_across`, each is all that the viewport would show of its project, made small."""

    def __init__(self, studio: Studio, size: QSize, texels_across: int = 0, share: float = _SHARE) -> None:
        super().__init__(studio)
        self._studio, self._size = studio, size
        self._texels_across = texels_across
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

    def _shot(self, project: Project) -> Shot:
        if across := self._texels_across:
            return Shot((across, across * self._size.height() // self._size.width()), scale=1)
        return game_shot(project, replace(self._studio.viewport.filling_shot(), view="final"))

    def _draw_next(self) -> None:
        studio = self._studio
        if not (self._wanted and studio.viewport.can_draw):
            return
        key, (project, deliver) = next(iter(self._wanted.items()))
        is_dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if not is_dragging and (world := studio.worlds.exact(project, self)):
            del self._wanted[key]
            with studio.viewport.renderer() as renderer:
                pixels = np.asarray(renderer.image(project, self._shot(project), world))
                if not self._wanted:
                    renderer.forget()
                    studio.worlds.forget(self)
            ratio = studio.viewport.devicePixelRatioF()
            fit, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            picture = QPixmap.fromImage(to_image(pixels).scaled(self._size * ratio, fit, smooth))
            picture.setDevicePixelRatio(ratio)
            deliver(picture)
        self._timer.schedule()
