import sys

import pytest
from qtpy.QtCore import QMimeData, QPointF, Qt, QUrl
from qtpy.QtGui import QDragEnterEvent, QDropEvent
from qtpy.QtWidgets import QApplication
from typer.testing import CliRunner

from driving import LEFT, PLAIN, to_array
from tonewright import load, save
from tonewright.cli import app
from tonewright.editor.launch import open_window
from tonewright.projects.files import example_names


@pytest.mark.parametrize(("arguments", "expected"), [([], True), (["valley"], False), (["--set", "seed=3"], False)])
def test_it_is_shown_only_when_nothing_is_named(monkeypatch, arguments, expected):
    launches = []
    monkeypatch.setattr("tonewright.editor.launch.run_editor", lambda *given: launches.append(given) or 0)
    assert CliRunner().invoke(app, ["edit", *arguments]).exit_code == 0
    assert [(source, is_shown) for source, _, is_shown in launches] == [("valley", expected)]


def test_examples_and_recent_projects_open_from_their_pictures(open_editor, tmp_path):
    editor = open_editor(on_start_page=True, example="empty")
    page = editor.window.centre.shown
    assert sorted(page.examples) == example_names() and not page.recent and not editor.viewport.isVisible()
    assert not any(card.picture.isNull() for card in page.examples.values())
    editor.click(page.examples["stage"])
    editor.measure()
    assert editor.project == load("stage") and editor.window.docks.is_in_front("Theme")
    colour = editor.frame().mean((0, 1))
    for name in ("gone", "R&D " + "W" * 80):
        kept = tmp_path / f"{name}.tonewright"
        assert editor.window.files.save_to(kept)
    (tmp_path / "gone.tonewright").unlink()
    editor.window.close()

    again = open_editor(on_start_page=True, example="empty")
    page = again.window.centre.shown
    assert [*page.recent] == [kept]
    assert to_array(page.recent[kept].picture.toImage()).mean((0, 1)) == pytest.approx(colour, abs=3)
    assert not (page.horizontalScrollBar().maximum() or page.verticalScrollBar().maximum())
    again.click(page.recent[kept])
    assert again.document.path == kept and again.viewport.isVisible()


def test_a_drop_or_a_command_leaves_it_and_going_back_loses_nothing(open_editor, tmp_path):
    editor = open_editor(on_start_page=True, example="empty")
    editor.window.menus.actions["copy"].trigger()
    assert editor.viewport.isVisible() and not QApplication.clipboard().image().isNull()
    editor.press("Ctrl+R")
    rolled = editor.project
    editor.window.menus.actions["start_page"].trigger()
    assert not editor.viewport.isVisible()
    editor.press("Shift+F2")
    assert editor.viewport.isVisible() and editor.project is rolled

    editor.document.history.setClean()
    editor.window.menus.actions["start_page"].trigger()
    save(load("stage"), path := tmp_path / "mine.tonewright")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(300, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(editor.window.windowHandle(), event)
    editor.qtbot.waitUntil(lambda: editor.document.path == path)
    assert editor.viewport.isVisible()


def test_a_project_with_models_opens_unchanged(qtbot, qapp, monkeypatch):
    monkeypatch.setattr("tonewright.editor.launch.start_application", lambda: qapp)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    window = open_window("crypt", load("crypt"))
    qtbot.addWidget(window)
    window.studio.playback.set_playing(False)
    steps = window.studio.document.history.count()
    window.studio.document.history.setClean()
    assert steps == 0
