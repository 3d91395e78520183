import subprocess
import sys
from pathlib import Path
from threading import Event

from qtpy.QtCore import Qt, QTimer
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QPushButton, QWidget

import tonewright
from driving import pressing
from tonewright.editor.faults import ExceptionReporter
from tonewright.editor.jobs import run_with_progress


def test_a_killed_editor_recovers_its_unsaved_strokes(editor, valley, tmp_path):
    saved, painted = tmp_path / "work.tonewright", tmp_path / "painted.tonewright"
    tonewright.save(valley, saved)
    recovery = editor.window.recovery
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("painting_until_killed.py"), saved, painted]
    ) as other:
        try:
            editor.qtbot.waitUntil(lambda: any(recovery.copy.parent.glob("*.tonewright")), timeout=60000)
            recovery.offer()  # it asks nothing while the other editor is alive
        finally:
            other.kill()
    editor.answer(pressing("Recover"))
    recovery.offer()
    assert editor.project.paint.layers and editor.project == tonewright.load(painted)
    assert editor.document.is_modified and editor.document.path == saved and tonewright.load(saved) == valley
    assert list(recovery.copy.parent.glob("*.tonewright")) == [recovery.copy]
    editor.press("Ctrl+S")
    editor.qtbot.waitUntil(lambda: not recovery.copy.exists())


def test_a_change_on_disk_is_noticed(editor, valley, tmp_path):
    path = tmp_path / "work.tonewright"
    editor.window.files.save_to(path)
    tonewright.save(tonewright.change(valley, {"light.hour": 17}), path)
    editor.qtbot.waitUntil(lambda: editor.project.light.hour == 17)
    assert not editor.document.is_modified

    editor.document.edit({"light.hour": 8}, "Hour")
    asked = []
    editor.answer(lambda box: (asked.append(box.text()), pressing("Keep mine")(box)))
    tonewright.save(valley, path)
    editor.qtbot.waitUntil(lambda: bool(asked))
    assert "work.tonewright" in asked[0] and editor.project.light.hour == 8

    editor.window.files.save()
    path.write_text('{"format": 1, "se')
    editor.qtbot.waitUntil(lambda: editor.document.is_modified)
    assert editor.project.light.hour == 8 and "truncated" in editor.window.statusBar().currentMessage()


def test_an_unexpected_exception_is_logged_and_shown(editor, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    faults = ExceptionReporter(editor.window, editor.studio, editor.window.recovery)
    editor.document.edit({"light.hour": 8}, "Hour")
    QTimer.singleShot(0, lambda: {}["<b>missing</b>"])
    assert "KeyError: '<b>missing</b>'" in editor.warning()
    assert "Traceback" in faults.log_file.read_text("utf-8")
    assert editor.window.isVisible() and editor.project.light.hour == 8


def test_a_saved_project_keeps_a_dotted_name_and_its_paused_moment(editor, tmp_path):
    editor.studio.playback.seek(4.5)
    editor.answer(tmp_path / "look v1.2")
    editor.press("Ctrl+S")
    editor.window.files.open("valley")
    assert editor.studio.playback.time == 0
    editor.window.files.open(tmp_path / "look v1.2.tonewright")
    assert editor.studio.playback.time == 4.5


def test_a_cancelled_job_keeps_the_window_blocked_until_it_has_stopped(editor):
    for cancel in (
        lambda dialog: dialog.findChild(QPushButton).click(),
        lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Escape),
        QWidget.close,
    ):
        asked, shown = Event(), []

        def answer(dialog, cancel=cancel, asked=asked, shown=shown):
            cancel(dialog)
            shown.append(dialog.isVisible())
            asked.set()

        def work(progress, asked=asked):
            asked.wait(30)
            progress(0.5)
            return "finished"

        editor.answer(answer)
        assert run_with_progress(editor.window, "Working", work, waits_on_cancel=True) is None
        assert shown == [True]
