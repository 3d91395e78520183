"""Opens the editor and runs it."""

import signal

from qtpy.QtCore import QTimer

from tonewright.editor.dialogs import warning
from tonewright.editor.faults import Faults
from tonewright.editor.platform import require_gl, start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project

_NOTICE_MS = 4000


def run_editor(source: str, project: Project) -> int:
    """`project` is what `source` holds, with any changes from the command line."""
    application = start_application()
    apply_style(application)
    try:
        require_gl()
    except TonewrightError as error:
        # Shown as well as printed, for those who started from an icon; it closes itself, so no script hangs on it.
        notice = warning(None, "Tonewright cannot start", str(error))
        QTimer.singleShot(_NOTICE_MS, notice.accept)
        notice.exec()
        raise
    window = MainWindow()
    window.files.open(source)
    window.studio.document.apply(project, "Command line settings")
    Faults(window, window.studio, window.recovery)
    window.show()
    window.recovery.offer()
    window.studio.playback.set_playing(not window.studio.project.time.moment)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()
