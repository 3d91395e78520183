import numpy as np
import pytest
from PIL import Image
from qtpy.QtCore import QPoint, QTimer
from qtpy.QtWidgets import QProgressDialog, QPushButton

from screens import halftone, photograph
from tonewright.editor.jobs import run_with_progress
from tonewright.editor.transfer.import_dialog import ImportDialog
from tonewright.editor.transfer.measure_dialog import MeasureDialog
from tonewright.editor.transfer.references import References


def test_a_dropped_reference_is_measured_and_matched_in_one_step(editor, tmp_path):
    Image.fromarray(halftone(photograph(400), 6.4, "square")).save(tmp_path / "shot.png")
    editor.frame()
    editor.window.take(tmp_path / "shot.png")
    offer = editor.window.findChild(ImportDialog)
    offer.kind_box.setCurrentText("A screenshot to match")
    offer.kind_box.activated.emit(offer.kind_box.currentIndex())
    editor.qtbot.waitUntil(offer.ok_button.isEnabled)
    editor.click(offer.ok_button)
    dialog = editor.window.findChild(MeasureDialog)
    assert "px, square" in dialog.report.text()
    editor.measure()
    reference = editor.window.findChild(References).goals["shot.png"]
    assert editor.panel("Tone histogram").line.yData == pytest.approx(reference.tones)
    assert len(dialog.swatches) == len(reference.ramp)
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
    editor.document.edit({"look.print.ramp": (inks := ("#000000", "#ff0000", "#00ff00", "#ffffff"))}, "Inks")
    for count in (2, 7, 4):
        panel.inks.count.asked.emit(count, object())
    assert editor.project.look.print.ramp == inks
    panel.inks.count.asked.emit(2, None)
    editor.click(panel.overlays.adders["title"])
    editor.type_into(panel.overlays.text, "Two|lines")
    assert editor.project.overlays[0].text == "Two\nlines"

    camera, size = editor.project.camera, editor.viewport.size()
    start = QPoint(size.width() // 2, round(0.22 * size.height()))
    editor.drag(editor.viewport, start, start + QPoint(20, 20), start + QPoint(size.width() // 10, size.height() // 4))
    title = editor.project.overlays[0]
    assert (title.x, title.y) == pytest.approx((0.6, 0.47), abs=0.01) and editor.project.camera == camera
    editor.click(panel.overlays.adders["hex_map"])
    editor.click(panel.overlays.back)
    assert [each.kind for each in editor.project.overlays] == ["hex_map", "title"]
    editor.document.edit({"overlays": ()}, "Clear")

    editor.studio.toolbox.choose("place")
    Image.new("L", (40, 30), 0).save(tmp_path / "photo.png")
    editor.document.edit({"source.picture": tmp_path / "photo.png"}, "Source")
    assert np.median(editor.frame()) < 70
    before = editor.project
    editor.studio.toolbox.choose("place")
    editor.drag(editor.viewport, start, start + QPoint(30, 30))
    editor.wheel(start, 1)
    assert editor.project == before and "World tools are off" in editor.window.statusBar().currentMessage()
    Image.new("L", (40, 30), 255).save(tmp_path / "photo.png")
    editor.qtbot.waitUntil(lambda: bool(np.median(editor.frame()) > 190))
