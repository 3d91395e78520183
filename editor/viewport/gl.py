"""The viewport as a GL widget."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import moderngl
from qtpy.QtCore import Qt, QTimer
from qtpy.QtGui import QGuiApplication, QOpenGLContext, QPainter
from qtpy.QtOpenGLWidgets import QOpenGLWidget

from tonewright.editor.viewport.base import BACKGROUND, DrawnPane, Pane, Viewport
from tonewright.render.camera import Region
from tonewright.render.drawing import Drawing
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.present import present
from tonewright.render.gl.textures import Sampler, Target, uploaded
from tonewright.render.layers.texels import Table
from tonewright.render.renderer import GLRenderer
from tonewright.world.build import World

_GL_UNPACK_ALIGNMENT, _GL_TEXTURE0 = 0x0CF5, 0x84C0
# A window of its own is quicker to show, and is never resampled on a scaled display. It is known to work only on X11,
# and under Wine it stays black. Elsewhere `Centre` keeps the viewport on whole pixels.
OWN_WINDOW_ON = ("xcb",)


class _QtLoader:
    def load_opengl_function(self, name: str) -> int:
        return int(QOpenGLContext.currentContext().getProcAddress(name.encode()) or 0)


def current_context() -> moderngl.Context:
    """Attaches to whichever Qt context is current."""
    moderngl.init_context(_QtLoader())
    return moderngl.get_context()


class GLViewport(Viewport, QOpenGLWidget):
    has_gl = True

    def __init__(self) -> None:
        QOpenGLWidget.__init__(self)
        if QGuiApplication.platformName() in OWN_WINDOW_ON:
            self.setAttribute(Qt.WidgetAttribute.WA_DontCreateNativeAncestors)
            self.setAttribute(Qt.WidgetAttribute.WA_NativeWindow)
        self.setUpdateBehavior(QOpenGLWidget.UpdateBehavior.PartialUpdate)  # or Qt would clear it, to no purpose
        self._has_been_seen = False
        self.frameSwapped.connect(self._begin, Qt.ConnectionType.SingleShotConnection)
        self._gl: GLRenderer | None = None
        self._screen: moderngl.Framebuffer | None = None
        self._pictures: dict[Hashable, Target | Sampler] = {}

    @property
    def can_draw(self) -> bool:
        return self._gl is not None and self.window().isVisible()

    @property
    def _is_waiting(self) -> bool:
        """Compiling shaders can take seconds, so the window is shown first."""
        return not self._has_been_seen and self.isVisibleTo(self.window())

    @property
    def is_whole(self) -> bool:
        return not self._is_waiting and super().is_whole

    @contextmanager
    def gl_renderer(self) -> Iterator[GLRenderer]:
        assert self._gl, "the viewport has not been shown yet"
        self.makeCurrent()
        try:
            yield self._gl
        finally:
            self.doneCurrent()

    @contextmanager
    def renderer(self) -> Iterator[Drawing]:
        with self.gl_renderer() as renderer:
            yield self.flat if self.renderer_in_use == "flat" else renderer

    def initializeGL(self) -> None:
        self._gl = GLRenderer(current_context(), self._builder)

    def resizeGL(self, _width: int, _height: int) -> None:
        self._screen = None
        if self._gl:
            self._gl.gpu.park()  # Qt has just deleted the framebuffer that was last drawn to

    def _draw(self, pane: Pane, world: World) -> DrawnPane:
        assert self._gl
        gpu = self._gl.gpu
        if pane.renderer == "gl":
            target = self._gl.draw(pane.project, pane.shot, world, pane.slot)
            self._pictures[pane.slot] = target
            return DrawnPane(pane, world, target.pixels)
        flat = super()._draw(pane, world)
        pixels = flat.pixels()
        if pane.renderer == "difference" and flat.is_whole:
            from tonewright.render.flat.renderer import difference

            pixels = difference(self._gl.draw(pane.project, pane.shot, world, pane.slot).pixels(), pixels)
        self._pictures[pane.slot] = uploaded(gpu.context, Table(pixels[::-1]))
        return DrawnPane(pane, world, lambda: pixels, flat.is_whole)

    def _forget(self, slot: Hashable) -> None:
        assert self._gl
        super()._forget(slot)
        del self._pictures[slot]
        self._gl.forget(slot)

    def _begin(self) -> None:
        self._has_been_seen = True
        QTimer.singleShot(0, self, self.update)

    def _present(self, gpu: Gpu, screen: moderngl.Framebuffer) -> None:
        panes, whole = [shown.pane for shown in self._shown.values()], Region((0, 0), screen.size)
        if len(panes) == 1 and panes[0].place == panes[0].shown == whole and not self.spotlight:
            picture = self._pictures[panes[0].slot]
            if isinstance(picture, Target) and picture.size == screen.size:
                screen.viewport = (0, 0, *screen.size)
                screen.use()
                gpu.context.copy_framebuffer(screen, picture.framebuffer)  # on software GL, far quicker than a shader
                return
        red, green, blue = (code / 255 for code in BACKGROUND)
        screen.clear(red, green, blue, 1, viewport=(0, 0, *screen.size))
        for pane in panes:
            present(gpu, screen, self._pictures[pane.slot].texture, pane.place, pane.shown, self.spotlight)

    def paintGL(self) -> None:
        if self._gl is None:
            return
        started = time.perf_counter()
        gpu = self._gl.gpu
        if self._screen is None or self._screen.size != self.pixel_size:
            self._screen = gpu.context.detect_framebuffer(self.defaultFramebufferObject())
        drew = not self._is_waiting and self._refresh()
        self._present(gpu, self._screen)
        if drew:
            gpu.collect()
            gpu.context.finish()
            self.frame_seconds = time.perf_counter() - started
        functions = self.context().functions()  # QPainter takes these two defaults for granted
        functions.glPixelStorei(_GL_UNPACK_ALIGNMENT, 4)
        functions.glActiveTexture(_GL_TEXTURE0)
        with QPainter(self) as painter:
            self._draw_overlays(painter)

    def release(self) -> None:
        super().release()
        self._pictures.clear()
        if self._gl:
            with self.gl_renderer() as renderer:
                renderer.release()
            self._gl = None
