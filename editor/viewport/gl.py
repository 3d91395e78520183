"""The viewport as a GL widget."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

import moderngl
from qtpy.QtCore import Qt
from qtpy.QtGui import QGuiApplication, QOpenGLContext, QPainter
from qtpy.QtOpenGLWidgets import QOpenGLWidget

from tonewright.editor.viewport.base import BACKGROUND, DrawnPane, Pane, Viewport
from tonewright.render.drawing import Drawing
from tonewright.render.flat.renderer import difference
from tonewright.render.gl.present import present
from tonewright.render.gl.textures import Texture, uploaded
from tonewright.render.layers.texels import Table
from tonewright.render.renderer import GLRenderer
from tonewright.world.build import World

_GL_UNPACK_ALIGNMENT = 0x0CF5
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
        self._gl: GLRenderer | None = None
        self._screen: moderngl.Framebuffer | None = None
        self._textures: dict[Hashable, Texture] = {}

    @property
    def can_draw(self) -> bool:
        return self._gl is not None and self.window().isVisible()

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
        self._gl = GLRenderer(current_context(), self.flat.builder)

    def resizeGL(self, _width: int, _height: int) -> None:
        self._screen = None
        if self._gl:
            self._gl.gpu.park()  # Qt has just deleted the framebuffer that was last drawn to

    def _draw(self, pane: Pane, world: World) -> DrawnPane:
        assert self._gl
        gpu = self._gl.gpu
        if pane.renderer == "gl":
            target = self._gl.draw(pane.project, pane.shot, world, pane.slot)
            self._textures[pane.slot] = target.texture
            return DrawnPane(pane, world, target.pixels)
        flat = super()._draw(pane, world)
        pixels = flat.pixels()
        if pane.renderer == "difference" and flat.is_whole:
            pixels = difference(self._gl.draw(pane.project, pane.shot, world, pane.slot).pixels(), pixels)
        self._textures[pane.slot] = uploaded(gpu.context, Table(pixels[::-1])).texture
        return DrawnPane(pane, world, lambda: pixels, flat.is_whole)

    def _forget(self, slot: Hashable) -> None:
        assert self._gl
        super()._forget(slot)
        del self._textures[slot]
        self._gl.forget(slot)

    def paintGL(self) -> None:
        if self._gl is None:
            return
        started = time.perf_counter()
        gpu = self._gl.gpu
        if self._screen is None or self._screen.size != self.pixel_size:
            self._screen = gpu.context.detect_framebuffer(self.defaultFramebufferObject())
        drew = self._refresh()
        red, green, blue = (code / 255 for code in BACKGROUND)
        self._screen.clear(red, green, blue, 1, viewport=(0, 0, *self._screen.size))
        for slot, shown in self._shown.items():
            present(gpu, self._screen, self._textures[slot], shown.pane.place, shown.pane.shown, self.spotlight)
        if drew:
            gpu.collect()
            gpu.context.finish()
            self.frame_seconds = time.perf_counter() - started
        self.context().functions().glPixelStorei(_GL_UNPACK_ALIGNMENT, 4)
        with QPainter(self) as painter:
            self._draw_overlays(painter)

    def release(self) -> None:
        super().release()
        self._textures.clear()
        if self._gl:
            with self.gl_renderer() as renderer:
                renderer.release()
            self._gl = None
