"""What the benchmarks of the real window share."""

import os
import tempfile
from contextlib import contextmanager

from qtpy.QtCore import QEventLoop, QTimer

from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.window import MainWindow


def wait(seconds: float) -> None:
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


@contextmanager
def opened(example: str):
    """With preferences of its own."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CONFIG_HOME"] = os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = home
        apply_style(start_application())
        window = MainWindow()
        window.files.open(example)
        window.show()
        yield window
        window.studio.document.history.setClean()
        window.close()
