"""What someone meets in their first hour."""

import sys
from pathlib import Path

import platformdirs
import pytest
from houses import house_file, street
from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QImage, QPainter
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QDialogButtonBox, QLabel, QLineEdit, QTreeView

from driving import to_array
from tonewright.editor.preferences import Preferences
from tonewright.editor.storage.choosing import ask_for_folder
from tonewright.editor.tools.building.invitation import draw_invitation
from tonewright.editor.tools.toolbox import TOOLS


@pytest.fixture
def editor(open_editor):
    return open_editor(example="empty")


def test_a_download_does_not_offer_to_save_in_its_own_folder(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Preferences().folder == Path()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "tonewright"))
    assert Preferences().folder in (Path.home(), platformdirs.user_documents_path())


def test_an_export_goes_into_a_folder_that_exists_or_a_new_one(editor, tmp_path):
    (tmp_path / "sprites").mkdir()

    def chosen(work):
        def reply(dialog):
            rows = dialog.findChild(QTreeView)
            editor.qtbot.waitUntil(lambda: rows.model().rowCount(rows.rootIndex()) == 1)
            work(dialog, rows.viewport(), rows.visualRect(rows.model().index(0, 0, rows.rootIndex())).center())
            editor.click(dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Open))
            if dialog.isVisible():
                dialog.reject()

        editor.answer(reply)
        return ask_for_folder(editor.window, "Export", tmp_path / "knight sheets")

    def retype(dialog, *_):
        (name := dialog.findChild(QLineEdit, "fileNameEdit")).selectAll()
        QTest.keyClicks(name, "spr")
        name.completer().popup().hide()

    assert chosen(lambda *_: None) == tmp_path / "knight sheets"
    assert chosen(lambda _, rows, row: editor.click(rows, row)) == tmp_path / "sprites"
    assert chosen(retype) == tmp_path / "spr"


def test_enter_in_the_assets_search_picks_up_the_nearest_name(editor):
    toolbox = editor.studio.toolbox
    for text, kind in (("stag", "stag"), ("lamp", "lamp"), ("no such thing", "lamp")):
        editor.type_into(editor.panel("Assets").search, text)
        assert (toolbox.tool, toolbox.kind) == ("place", kind)


def test_a_message_and_a_tools_advice_take_turns(editor):
    status = editor.window.statusBar()
    editor.studio.toolbox.choose("select")
    advice = next(label for label in status.findChildren(QLabel) if label.text() == TOOLS["select"].help)
    editor.window.show_start_page()
    editor.studio.announced.emit("Imported 1 model.")
    editor.window.docks.show_workspace("Build")
    editor.qtbot.wait(20)
    assert status.currentMessage() and not advice.isVisible()
    status.clearMessage()
    assert advice.isVisible()


@pytest.mark.parametrize("keys", ["Ctrl+T", "Ctrl+P"])
def test_comparing_resizes_the_view_once(editor, keys):
    sizes = []

    class Watcher(QObject):
        def eventFilter(self, _watched, event):
            sizes.extend([event.size()] if event.type() == QEvent.Type.Resize else [])
            return False

    editor.frame()
    editor.viewport.installEventFilter(Watcher(editor.viewport))
    editor.press(keys)
    editor.qtbot.wait(100)
    assert len(sizes) == 1


def test_a_blank_scene_says_what_to_do(editor, tmp_path):
    def words():
        image = QImage(editor.viewport.size(), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.black)
        with QPainter(image) as painter:
            draw_invitation(painter, editor.studio.toolbox)
        return int(to_array(image).sum())

    assert editor.frame().std((0, 1)).max() > 1
    to_import = words()
    editor.document.edit({"models.house": {"file": house_file(tmp_path)}}, "Import")
    assert 0 != words() != to_import
    editor.document.start(street(tmp_path), None, "Street")
    assert words() == 0


def test_the_import_dialog_keeps_its_buttons_on_the_screen(editor, tmp_path):
    editor.window.take(house_file(tmp_path))
    dialog, bottom = QApplication.activeModalWidget(), editor.window.screen().availableGeometry().bottom()
    dialog.move(0, bottom - dialog.frameGeometry().height())
    height = dialog.height()
    editor.qtbot.waitUntil(lambda: dialog.ok_button.isEnabled() and dialog.height() > height, timeout=30000)
    editor.qtbot.waitUntil(lambda: dialog.frameGeometry().bottom() <= bottom)
    dialog.reject()
