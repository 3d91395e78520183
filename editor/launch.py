"""Opens the editor and runs it."""

import signal
import sys

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QApplication

from tonewright.editor.dialogs import warning
from tonewright.editor.faults import ExceptionReporter, log_crashes
from tonewright.editor.frame.workspaces import NO_WORKSPACE
from tonewright.editor.platform import require_gl, start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow
from tonewright.exchange.writing.stopping import STOP_SIGNALS
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project


def open_window(source: str, project: Project, shows_start_page: bool = False) -> MainWindow:
    """`project` is what `source` holds, with any changes from the command line."""
    application = start_application()
    apply_style(application)
    problem = None
    try:
        require_gl()
    except TonewrightError as error:
        problem = (
            f"{error}.\n\nTonewright is drawing from above, with its flat renderer. Everything can still be edited."
        )
    window = MainWindow(has_gl=problem is None)
    window.files.open(source)
    project = window.studio.document.linker.linked(project)  # as the open one is, or the two would always differ
    window.studio.document.apply(project, "Command line settings")
    window.studio.worlds.newest(project)  # built while the window is laid out
    ExceptionReporter(window, window.studio, window.recovery)
    if shows_start_page:
        window.show_start_page()
    window.show()
    window.recovery.offer()
    if problem:
        print(f"tonewright: warning: {problem.splitlines()[0]}", file=sys.stderr)
        if window.studio.preferences.is_new_notice(problem):
            warning(window, "No OpenGL", problem).open()

    def play() -> None:
        window.studio.playback.set_playing(not (problem or window.studio.project.time.moment))

    if window.docks.workspace == NO_WORKSPACE:
        window.studio.document.replaced.connect(play, Qt.ConnectionType.SingleShotConnection)
    else:
        play()
    return window


def run_editor(source: str, project: Project, shows_start_page: bool = False) -> int:
    log_crashes()
    window = open_window(source, project, shows_start_page)
    for number in STOP_SIGNALS:
        if callable(signal.getsignal(number)):  # Python's own handlers would wait for Qt
            signal.signal(number, signal.SIG_DFL)
    status = QApplication.exec()
    window.deleteLater()
    return status
