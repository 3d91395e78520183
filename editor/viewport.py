"""The GL widget. It draws nothing of its own: it shows the renderer's pictures, pixel for pixel."""

import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import moderngl
import numpy as np
from qtpy.QtCore import QPointF, Qt, QTimer, Signal
from qtpy.QtGui import QOpenGLContext, QPainter
from qtpy.QtOpenGLWidgets import QOpenGLWidget

from tonewright.editor.document import Document
from tonewright.editor.playback import Playback
from tonewright.editor.worlds import LIVE, Worlds
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Pair, Region, Shot
from tonewright.render.gpu import Target
from tonewright.render.present import Colour, present
from tonewright.render.renderer import GLRenderer
from tonewright.world.arrays import Bytes
from tonewright.world.build import World

_MEASURE_MS = 200
_BACKGROUND = (0.106, 0.11, 0.118, 1.0)
_GL_UNPACK_ALIGNMENT = 0x0CF5


@dataclass(frozen=True)
class Pane:
    """One picture in the viewport. It is drawn for `place`, and only the part within `shown` is seen."""

    slot: Hashable
    project: Project
    shot: Shot
    place: Region
    shown: Region


class _QtLoader:
    def load_opengl_function(self, name: str) -> int:
        return int(QOpenGLContext.currentContext().getProcAddress(name.encode()) or 0)


def current_context() -> moderngl.Context:
    """Attaches to whichever Qt context is current."""
    moderngl.init_context(_QtLoader())
    return moderngl.get_context()


class Viewport(QOpenGLWidget):
    measured = Signal()  # `samples` and `frame_seconds` are fresh
    view_chosen = Signal()

    def __init__(self, document: Document, playback: Playback, worlds: Worlds) -> None:
        super().__init__()
        # Without a window of its own it is resampled on scaled displays, and texels come out uneven.
        self.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
        self.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 160)
        self._document, self._playback, self._worlds = document, playback, worlds
        self._renderer: GLRenderer | None = None
        self._screen: moderngl.Framebuffer | None = None
        self._pictures: dict[Hashable, tuple[Pane, World, Target]] = {}
        self.view = "final"
        self.layer: str | None = None
        self.spotlight: Colour | None = None
        self.arrange: Callable[[], list[Pane]] = lambda: [self.whole_pane()]
        self.overlays: list[Callable[[QPainter], None]] = []
        self.samples: dict[Hashable, Bytes] = {}  # one pixel for each texel on screen, by slot
        self.sampled_seed: int | None = None  # of the world in the live sample
        self.frame_seconds = 0.0
        self._measuring = QTimer(self, singleShot=True, interval=_MEASURE_MS)
        self._measuring.timeout.connect(self._measure)
        for signal in (document.changed, playback.moved, worlds.ready):
            signal.connect(self.update)

    @property
    def pixel_size(self) -> Pair:
        size = self.size() * self.devicePixelRatioF()
        return size.width(), size.height()

    def shot(self) -> Shot:
        return Shot(self.pixel_size, self._playback.time, view=self.view, layer=self.layer)

    def whole_pane(self) -> Pane:
        whole = Region((0, 0), self.pixel_size)
        return Pane(LIVE, self._document.project, self.shot(), whole, whole)

    def framing(self) -> Framing:
        pane = self.arrange()[0]
        return Framing(pane.project, pane.shot)

    def to_pixels(self, position: QPointF) -> QPointF:
        return position * self.devicePixelRatioF()

    def set_view(self, view: str) -> None:
        self.view = view
        self.view_chosen.emit()
        self.update()

    @contextmanager
    def renderer(self) -> Iterator[GLRenderer]:
        """For exports and thumbnails, which must not make a second context."""
        assert self._renderer, "the viewport has not been shown yet"
        self.makeCurrent()
        try:
            yield self._renderer
        finally:
            self.doneCurrent()

    def object_at(self, position: QPointF) -> int:
        pane, pixel = self.whole_pane(), self.to_pixels(position)
        world = self._worlds.newest(pane.project)
        with self.renderer() as renderer:
            found = renderer.object_at(pane.project, pane.shot, world, (int(pixel.x()), int(pixel.y()))) if world else 0
            renderer.forget()
        return found

    def initializeGL(self) -> None:
        self._renderer = GLRenderer(current_context())

    def resizeGL(self, _width: int, _height: int) -> None:
        self._screen = None

    def _picture(self, renderer: GLRenderer, pane: Pane) -> Target | None:
        """Drawn again only if something that it depends on has changed, so that overlays move freely."""
        world = self._worlds.newest(pane.project, pane.slot)
        if world is None:
            return None
        last = self._pictures.get(pane.slot)
        is_fresh = last and last[1] is world and (last[0].project, last[0].shot) == (pane.project, pane.shot)
        picture = last[2] if last and is_fresh else renderer.draw(pane.project, pane.shot, world, pane.slot)
        self._pictures[pane.slot] = (pane, world, picture)
        if not (is_fresh or self._measuring.isActive()):
            self._measuring.start()
        return picture

    def paintGL(self) -> None:
        if self._renderer is None:
            return
        started, gpu = time.perf_counter(), self._renderer.gpu
        if self._screen is None or self._screen.size != self.pixel_size:
            self._screen = gpu.context.detect_framebuffer(self.defaultFramebufferObject())
        panes, drawn_before = self.arrange(), self._renderer.pictures_drawn
        for slot in self._pictures.keys() - {pane.slot for pane in panes}:
            del self._pictures[slot]
            self._measuring.start()
            self._renderer.forget(slot)
            if slot != LIVE:
                self._worlds.forget(slot)

        pictures = [self._picture(self._renderer, pane) for pane in panes]
        self._screen.clear(*_BACKGROUND, viewport=(0, 0, *self._screen.size))
        for pane, picture in zip(panes, pictures, strict=True):
            if picture:
                present(gpu, self._screen, picture, pane.place, pane.shown, self.spotlight)
        if self._renderer.pictures_drawn != drawn_before:
            gpu.context.finish()
            self.frame_seconds = time.perf_counter() - started
        self._draw_overlays()

    def _draw_overlays(self) -> None:
        if self.overlays:
            self.context().functions().glPixelStorei(_GL_UNPACK_ALIGNMENT, 4)
            with QPainter(self) as painter:
                for overlay in self.overlays:
                    painter.save()
                    overlay(painter)
                    painter.restore()

    def _measure(self) -> None:
        if self._renderer is None:
            return
        with self.renderer():
            self.samples = {}
            for slot, (pane, world, picture) in self._pictures.items():
                scale = Framing(pane.project, pane.shot).scale
                self.samples[slot] = np.ascontiguousarray(picture.pixels()[::scale, ::scale])
                if slot == LIVE:
                    self.sampled_seed = world.blueprint.seed
        self.measured.emit()

    def release(self) -> None:
        if self._renderer:
            with self.renderer() as renderer:
                renderer.release()
            self._renderer = None
            self._pictures.clear()
