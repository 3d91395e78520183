"""Run by test_ground with GL switched off: starts the editor as the command does, and works it."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image
from pytestqt.qt_compat import qt_api
from pytestqt.qtbot import QtBot
from qtpy.QtCore import QPoint, Qt
from qtpy.QtWidgets import QApplication

import tonewright
from driving import Driver
from tonewright.editor.launch import open_window

qt_api.set_qt_api("pyside6")
window = open_window("valley", tonewright.load("valley"))
sys.excepthook = sys.__excepthook__
QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
editor = Driver(QtBot(None), window)
assert not editor.viewport.has_gl and "flat renderer" in editor.warning()
frames = [editor.frame()]
editor.drag(editor.viewport, QPoint(300, 300), QPoint(340, 320))
frames.append(editor.frame())
assert np.array_equal(frames[1][20:, 40:], frames[0][:-20, :-40])
editor.wheel(QPoint(300, 300), 1)
assert editor.project.camera.texels_per_metre == 12

plain = editor.frame()
editor.press("I")
editor.studio.toolbox.set_material("snow")
editor.click(editor.viewport, QPoint(200, 400))
editor.press("H")
assert editor.frame()[385:415, 185:215].mean() > plain[385:415, 185:215].mean() + 40

for title in window.docks.by_title:
    editor.panel(title)
editor.measure()
assert editor.panel("Tone histogram").shares.sum() > 0.99
dialog = editor.export_dialog()
dialog.size_box.set_size(editor.viewport.pixel_size)
editor.answer(Path("flat.png").absolute())
editor.click(dialog.export_button)
assert np.array_equal(np.asarray(Image.open("flat.png")), editor.frame())
window.files.save_to(Path("flat.tonewright"))
window.close()
QApplication.processEvents()
