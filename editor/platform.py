"""Starts Qt, or says why it cannot start. Run as a module, it prints what it found."""

import builtins
import ctypes
import os
import sys
from typing import TYPE_CHECKING

from tonewright.projects.advice import ADVICE
from tonewright.projects.errors import TonewrightError

if TYPE_CHECKING:
    from qtpy.QtCore import QMessageLogContext, QtMsgType
    from qtpy.QtWidgets import QApplication

_M_ARENA_MAX = -8
_HEADLESS = "`tonewright render` needs no display"


def require_window_system() -> None:
    if sys.platform == "linux" and not any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise TonewrightError(f"no display to open the editor on: DISPLAY is not set; {_HEADLESS}")
    try:
        import qtpy.QtOpenGLWidgets  # noqa: F401
    except ImportError as error:
        raise TonewrightError(f"Qt cannot load ({error}). {ADVICE.for_window}") from None
    # PySide reads the source of each module that loads after it, for a `__feature__` import that we never use.
    builtins.__import__ = vars(builtins).get("__orig_import__", builtins.__import__)


def _explain_fatal(kind: "QtMsgType", _context: "QMessageLogContext", _message: str) -> None:
    """Qt aborts the process if it cannot reach the display, so this is the only chance to say why."""
    if kind == type(kind).QtFatalMsg:
        display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        failure = f"cannot open the display {display}" if display else "cannot open a window"
        print(f"tonewright: {failure}; {_HEADLESS}. {ADVICE.for_window}", file=sys.stderr, flush=True)
        os._exit(1)


def prepare_qt() -> None:
    """What must be set before the application exists."""
    from qtpy.QtCore import QCoreApplication, Qt
    from qtpy.QtGui import QSurfaceFormat

    surface = QSurfaceFormat()
    surface.setVersion(3, 3)
    surface.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    surface.setRenderableType(QSurfaceFormat.RenderableType.OpenGL)
    QSurfaceFormat.setDefaultFormat(surface)
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontCreateNativeWidgetSiblings)
    QCoreApplication.setApplicationName("Tonewright")


def start_application() -> "QApplication":
    from qtpy.QtCore import qInstallMessageHandler
    from qtpy.QtWidgets import QApplication

    if sys.platform == "linux":  # glibc would give each worker thread a heap of its own, and each would fragment
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    prepare_qt()
    qInstallMessageHandler(_explain_fatal)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return application


def require_gl() -> str:
    """Describes the GL that a window would get."""
    from qtpy.QtGui import QOffscreenSurface, QOpenGLContext

    from tonewright.render.gl.context import NoGLError

    surface = QOffscreenSurface()
    context = QOpenGLContext()
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        raise NoGLError("no context could be made for a window")
    major = context.format().majorVersion()
    minor = context.format().minorVersion()
    context.doneCurrent()
    if context.isOpenGLES() or (major, minor) < (3, 3):
        api = "OpenGL ES" if context.isOpenGLES() else "OpenGL"
        raise NoGLError(f"the driver offers only {api} {major}.{minor}")
    return f"OpenGL {major}.{minor}"


if __name__ == "__main__":
    try:
        require_window_system()
        print(f"{start_application().platformName()} window, {require_gl()}")
    except TonewrightError as refusal:
        sys.exit(str(refusal))
