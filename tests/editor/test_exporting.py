import numpy as np
from PIL import Image
from qtpy.QtCore import QPoint, QTimer
from qtpy.QtWidgets import QApplication, QMessageBox, QProgressDialog, QPushButton

from driving import to_array
from tonewright.exchange.exports.kinds import EXPORTERS


def test_every_kind_has_a_preview_and_closing_changes_nothing(editor):
    editor.document.edit({"terrain.cells": 24, "output": {"width": 320, "height": 180}}, "Smaller")
    dialog, seen = editor.export_dialog(), []
    for kind in EXPORTERS:
        editor.choose_export(dialog, kind)
        editor.qtbot.waitUntil(lambda: not dialog.preview.pixmap().isNull(), timeout=30000)
        seen.append(to_array(dialog.preview.pixmap().toImage()).tobytes())
    editor.choose_export(dialog, "animation")
    dialog.options.fields["first"].asked.emit(999, None)
    editor.qtbot.waitUntil(lambda: "not within" in dialog.preview.text(), timeout=30000)
    editor.choose_export(dialog, "sheet")
    dialog.reject()
    assert len(set(seen)) >= 6 and editor.document.history.count() == 1


def test_choices_are_kept_and_one_key_repeats_them(editor, tmp_path):
    dialog = editor.export_dialog()
    editor.choose_export(dialog, "animation")
    dialog.size_box.set_size((96, 64))
    dialog.options.fields["seconds"].asked.emit(0.15, None)
    editor.answer(tmp_path / "loop")
    editor.click(dialog.export_button)
    first = (tmp_path / "loop.gif").read_bytes()
    with Image.open(tmp_path / "loop.gif") as reel:
        assert (reel.n_frames, reel.size) == (3, (96, 64))
    assert editor.project.export.file.path == tmp_path / "loop.gif" and editor.document.history.count() == 1

    editor.press("Ctrl+R")
    editor.press("Ctrl+Shift+E")
    assert (tmp_path / "loop.gif").read_bytes() != first


def test_a_project_cannot_aim_a_repeat_at_someones_file_unasked(editor, tmp_path):
    (tmp_path / "mine.gpl").write_text("precious")
    editor.document.edit({"export": {"kind": "palette", "file": tmp_path / "mine.gpl"}}, "As if opened")
    editor.answer(lambda _progress: None, QMessageBox.StandardButton.Cancel)
    editor.press("Ctrl+Shift+E")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_cancel_leaves_no_file(editor, tmp_path):
    editor.document.edit({"export": {"kind": "animation", "file": tmp_path / "frames"}}, "Choose")

    def cancel_midway():
        if isinstance(dialog := QApplication.activeModalWidget(), QProgressDialog) and dialog.value() > 0:
            timer.stop()
            editor.click(dialog.findChild(QPushButton))

    timer = QTimer(interval=20, timeout=cancel_midway)
    timer.start()
    editor.press("Ctrl+Shift+E")
    assert not list(tmp_path.iterdir()) and "nothing was written" in editor.window.statusBar().currentMessage()


def test_a_transparent_picture_is_copied(editor):
    editor.document.edit({"terrain.cells": 16}, "Smaller")
    dialog = editor.export_dialog()
    editor.click(
        dialog.options.fields["transparent"], dialog.options.fields["transparent"].rect().topLeft() + QPoint(6, 8)
    )
    editor.click(dialog.copy_button)
    image = QApplication.clipboard().image()
    assert image.pixelColor(0, 0).alpha() == 0 and np.ptp(to_array(image)) > 100
