"""Run by test_scaled_displays in a process of its own, since Qt reads the scale once."""

import os
import sys

import numpy as np
from PIL import ImageGrab
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot
from qtpy.QtCore import QEventLoop, QPoint, QTimer

from aiming import check_brush
from driving import Driver
from tonewright.editor.platform import start_application
from tonewright.editor.style import apply_style
from tonewright.editor.viewport import gl
from tonewright.editor.window import MainWindow


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


qt_api.set_qt_api("pyside6")
if sys.argv[1] == "shared":
    gl.OWN_WINDOW_ON = ()
application = start_application()
apply_style(application)
window = MainWindow()
window.files.open("valley")
window.move(0, 0)
window.show()
viewport = window.studio.viewport
assert viewport.devicePixelRatioF() == float(os.environ["QT_SCALE_FACTOR"])
while not viewport.samples:
    wait(50)


def texel_sizes():
    ratio, corner = viewport.devicePixelRatioF(), viewport.mapToGlobal(QPoint())
    left, top, (width, height) = round(corner.x() * ratio), round(corner.y() * ratio), viewport.pixel_size
    screen = np.asarray(ImageGrab.grab((left + 2, top + 2, left + width - 2, top + height - 2)))
    return {
        int(size) for axis in (0, 1) for size in np.diff(np.flatnonzero(np.diff(screen, axis=axis).any((1 - axis, 2))))
    }


for size in ((1280, 720), (1203, 701), (1122, 747), (1301, 682)):
    window.resize(*size)
    for _ in range(20):  # until the X server has caught up
        wait(150)
        if texel_sizes() == {viewport.framing().scale}:
            break
    assert viewport.framing().scale > 1
    assert texel_sizes() == {viewport.framing().scale}, (size, texel_sizes())

editor = Driver(QtBot(None), window)
for tool, yaw, zoom in (("raise", 75, 6), ("setting", 210, 12)):
    check_brush(editor, tool, yaw, zoom)
editor.document.history.setClean()
window.close()
