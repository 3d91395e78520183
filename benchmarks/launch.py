"""From starting the process to the first valley frame on screen, against a bare window. It needs a display."""

import os
import sys
import tempfile

from timing import commands_in_turn, report

BARE = """
import os, moderngl, pyqtgraph
from qtpy.QtCore import Qt
from qtpy.QtGui import QOpenGLContext, QSurfaceFormat
from qtpy.QtOpenGLWidgets import QOpenGLWidget
from qtpy.QtWidgets import QApplication, QDockWidget, QMainWindow

class View(QOpenGLWidget):
    def load_opengl_function(self, name):
        return int(QOpenGLContext.currentContext().getProcAddress(name.encode()) or 0)

    def paintGL(self):
        moderngl.init_context(self)
        moderngl.get_context().detect_framebuffer(self.defaultFramebufferObject()).clear(0.2, 0.4, 0.2)
        self.frameSwapped.connect(lambda: os._exit(0))

surface = QSurfaceFormat()
surface.setVersion(3, 3)
surface.setProfile(QSurfaceFormat.CoreProfile)
QSurfaceFormat.setDefaultFormat(surface)
application = QApplication([])
window, dock = QMainWindow(), QDockWidget()
dock.setWidget(pyqtgraph.PlotWidget())
window.addDockWidget(Qt.RightDockWidgetArea, dock)
window.setCentralWidget(View())
window.resize(1280, 720)
window.show()
application.exec()
"""
OURS = """
import os, sys
from tonewright import cli
from tonewright.editor import platform

def watched(start=platform.start_application):
    application = start()

    def run(run=application.exec):
        viewport = next(each for each in application.topLevelWidgets() if hasattr(each, "studio")).studio.viewport
        viewport.frameSwapped.connect(lambda: (viewport.frame_seconds or "ANY_FRAME" in os.environ) and os._exit(0))
        return run()

    type(application).exec = run
    return application

platform.start_application = watched
sys.argv.append("valley")
cli.main()
"""

with tempfile.TemporaryDirectory() as home:
    for name in ("CONFIG", "STATE", "DATA", "CACHE"):
        os.environ[f"XDG_{name}_HOME"] = home
    commands = [[sys.executable, "-c", program] for program in (OURS, BARE)]
    ours, bare = commands_in_turn(commands, runs=11)
    report(
        "Launch: ours; a bare window",
        f"{ours}; {bare}; {ours.seconds / bare.seconds:.2f}×",
        ours.seconds <= 2.5 * bare.seconds,
    )
    os.environ["MESA_SHADER_CACHE_DISABLE"] = "true"
    ours, bare = commands_in_turn(commands, runs=3)
    report("  the first time, with no shaders cached", f"{ours}; {bare}; {ours.seconds / bare.seconds:.2f}×")
    os.environ["ANY_FRAME"] = "1"
    ours, bare = commands_in_turn(commands, runs=3)
    report("  and until its window shows", f"{ours}; {bare}; {ours.seconds / bare.seconds:.2f}×")
