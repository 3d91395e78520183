"""Run by test_safety: paints a stroke in the real editor, then waits to be killed."""

import sys
from pathlib import Path

from qtpy.QtCore import QPoint, Qt
from qtpy.QtTest import QTest

from tonewright import save
from tonewright.editor.platform import start_application
from tonewright.editor.window import MainWindow

application = start_application()
window = MainWindow()
window.files.open(Path(sys.argv[1]))
window.show()
studio = window.studio


def paint():
    if not studio.document.is_modified:
        studio.toolbox.choose("raise")
        QTest.mouseClick(studio.viewport, Qt.MouseButton.LeftButton, pos=QPoint(300, 250))
        save(studio.project, Path(sys.argv[2]))


studio.viewport.measured.connect(paint)
application.exec()
