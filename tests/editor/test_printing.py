import numpy as np
from PIL import Image
from qtpy.QtCore import QPoint, QTimer
from qtpy.QtWidgets import QProgressDialog, QPushButton

from screens import halftone, photograph
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.references import MeasureDialog


def test_a_dropped_reference_is_measured_and_matched_in_one_step(editor, tmp_path):
    Image.fromarray(halftone(photograph(400), 6.4, "square")).save(tmp_path / "shot.png")
    editor.frame()
    editor.window.take(tmp_path / "shot.png")
    dialog = editor.window.findChild(MeasureDialog)
    assert "px, square" in dialog.report.text()
    editor.click(dialog.match_button)
    assert editor.project.look.print.dot == "square" and editor.document.history.count() == 1
    editor.measure()
    assert editor.panel("Tone histogram").distances["shot.png"] < 0.03


def test_a_job_can_be_cancelled(editor):
    def endless(progress):
        while True:
            progress(0.5)

    QTimer.singleShot(30, lambda: editor.window.findChild(QProgressDialog).findChild(QPushButton).click())
    assert run_with_progress(editor.window, "Working", endless) is None


def test_inks_curve_overlays_and_a_live_source_picture(editor, tmp_path):
    panel = editor.panel("Print")
    editor.click(panel.switch)
    plain = editor.frame()
    middle = panel.curve.place_of(0.5, 0.5).toPoint()
    editor.drag(panel.curve, middle, middle - QPoint(0, 25))
    assert editor.frame().mean() > plain.mean() + 15 and editor.document.history.count() == 2
    panel.inks.count.asked.emit(2, None)
    assert editor.project.look.print.ramp == ("#353536", "#e6e3cb")
    editor.click(panel.overlays.adders["title"])
    editor.type_into(panel.overlays.text, "Two|lines")
    assert editor.project.overlays[0].text == "Two\nlines"

    Image.new("L", (40, 30), 0).save(tmp_path / "photo.png")
    editor.document.edit({"source.picture": tmp_path / "photo.png"}, "Source")
    assert np.median(editor.frame()) < 70
    Image.new("L", (40, 30), 255).save(tmp_path / "photo.png")
    editor.qtbot.waitUntil(lambda: bool(np.median(editor.frame()) > 190))
