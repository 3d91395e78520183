import threading

import pack_files
import pytest
from qtpy.QtCore import QPoint, Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

import assets
from systems import MARKUP
from tonewright.editor.drops import take_dropped
from tonewright.exchange.linking import Linker


@pytest.fixture
def editor(open_editor):
    editor = open_editor()
    editor.window.files.open("empty")
    return editor


@pytest.fixture
def kit(tmp_path):
    return pack_files.kit(tmp_path / "Town")


def drop(editor, *paths):
    take_dropped(list(paths), editor.window.take, editor.window.importing)
    return QApplication.activeModalWidget()


def ready(editor, dialog):
    editor.qtbot.waitUntil(dialog.ok_button.isEnabled, timeout=20000)
    return dialog


def accept(editor, dialog):
    editor.click(ready(editor, dialog).ok_button)
    editor.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is None, timeout=20000)


def enter(editor, bar, text):
    editor.click(bar)
    editor.type_into(bar.entry, text)


def scales(editor):
    return {(model.pack, model.scale) for model in editor.project.models.values()}


def test_a_folder_is_one_dialog_and_one_undo_step_and_a_bad_file_is_named(editor, kit):
    assets.written(kit / f"{MARKUP}broken.glb", b"glTF")
    before, dialog = editor.project, ready(editor, drop(editor, kit))
    assert f"{MARKUP}broken.glb" in dialog.notes.toPlainText() and dialog.facts.text() == "4 models"
    lineup, rows = dialog.picker.lineup, dialog.picker.rows
    editor.qtbot.waitUntil(lambda: not lineup.picture.isNull(), timeout=20000)
    person = lineup.person_height
    editor.click(rows.viewport(), rows.visualItemRect(rows.topLevelItem(2)).center())
    enter(editor, dialog.picker.height_bar, "12")  # of the house
    assert lineup.person_height == pytest.approx(person / 2) and editor.project is before
    dialog.name.selectAll()
    QTest.keyClicks(dialog.name, "Hamlet")
    accept(editor, dialog)
    assert scales(editor) == {("Hamlet", 8)} and len(editor.project.things) == 4
    assert editor.project.packs["Hamlet"].swatches and "broken.glb" in editor.window.statusBar().currentMessage()
    assert editor.document.history.count() == 1
    editor.press("Ctrl+Z")
    assert editor.project == before


def test_models_and_sprites_come_together_with_their_own_colours(editor, kit):
    sprite = assets.written(kit.parent / "blob.png", assets.one_of_each()["blob.png"])
    dialog = ready(editor, drop(editor, kit / "wall.glb", kit / "house.glb", sprite))
    for box in (dialog.place, dialog.own_colours, dialog.own_outline):
        editor.click(box, editor.TICK)
    accept(editor, dialog)
    project = editor.project
    assert list(project.models) == ["house", "wall"] and [thing.kind for thing in project.things] == ["own_1"]
    assert (project.sprites["own_1"].colours, project.sprites["own_1"].outline) == ("own", 0)
    assert project.packs["Town"].colours == "exact"


def test_cancelling_stops_the_reading(editor, kit, monkeypatch):
    read, go_on, link = [], threading.Event(), Linker.link

    def slowly(self, need, must_read=False):
        read.append(threading.current_thread())
        assert len(read) < 2 or go_on.wait(20)
        return link(self, need, must_read)

    monkeypatch.setattr(Linker, "link", slowly)
    dialog = drop(editor, kit)
    editor.qtbot.waitUntil(lambda: dialog.progress.value() == 24)
    editor.click(dialog.cancel_button)
    go_on.set()
    editor.qtbot.waitUntil(lambda: not read[0].is_alive())
    assert len(read) == 2 and not editor.project.models and editor.document.history.count() == 0


def test_a_folder_with_nothing_to_read_says_so(editor, tmp_path):
    (tmp_path / "bare").mkdir()
    dialog = drop(editor, tmp_path / "bare")
    editor.qtbot.waitUntil(lambda: "holds no file" in dialog.notes.toPlainText())
    assert not dialog.ok_button.isEnabled()
    editor.click(dialog.cancel_button)


@pytest.mark.parametrize("is_level", [True, False])
def test_a_level_may_be_taken_as_a_piece(editor, tmp_path, is_level):
    dialog = ready(editor, drop(editor, pack_files.level(tmp_path / "yard.glb")))
    assert dialog.level.isChecked()
    if not is_level:
        editor.click(dialog.level, editor.TICK)
    accept(editor, dialog)
    assert [thing.kind for thing in editor.project.things] == ["model", "lamp"]
    assert ("Gate" in editor.project.bookmarks) == is_level


def test_a_packs_scale_is_adjusted_live_as_one_step_or_none(editor, kit):
    accept(editor, drop(editor, kit))
    before = editor.project
    editor.window.importing.adjust_pack("Town")
    dialog = QApplication.activeModalWidget()
    middle = dialog.picker.scale_bar.rect().center()
    editor.drag(dialog.picker.scale_bar, middle, middle + QPoint(20, 0))
    assert editor.project.models["wall"].scale > 5
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert editor.project == before and editor.document.history.count() == 1

    editor.window.importing.adjust_pack("Town")
    dialog = QApplication.activeModalWidget()
    for scale in ("3", "2"):
        enter(editor, dialog.picker.scale_bar, scale)
    accept(editor, dialog)
    first, last = ([thing.z - each.things[0].z for thing in each.things] for each in (before, editor.project))
    assert scales(editor) == {("Town", 2)} and last == pytest.approx([z / 2 for z in first], abs=1e-3)
    assert editor.document.history.count() == 2


def test_a_sprite_takes_a_users_ramp_or_its_own_colours(editor, tmp_path):
    editor.document.edit({"ramps": {"brass": {}}}, "Add ramp")
    dialog = ready(editor, drop(editor, assets.written(tmp_path / "blob.png", assets.one_of_each()["blob.png"])))
    fields = dialog.options.fields
    QTest.keyClick(dialog._ramp_boxes[0], Qt.Key.Key_End)
    QTest.keyClick(fields["colours"], Qt.Key.Key_End)
    enter(editor, fields["outline"], "0")
    accept(editor, dialog)
    sprite = editor.project.sprites["own_1"]
    assert (sprite.ramps[0], sprite.colours, sprite.outline) == ("brass", "own", 0)


def test_a_name_that_is_typed_while_the_import_is_on_its_way_is_kept(editor, kit):
    dialog = ready(editor, drop(editor, kit))
    editor.click(dialog.place, editor.TICK)
    editor.click(dialog.ok_button)
    dialog.name.selectAll()
    QTest.keyClicks(dialog.name, "Hamlet")
    editor.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is None, timeout=20000)
    assert list(editor.project.packs) == ["Hamlet"]


def test_a_scale_that_is_half_typed_at_the_import_is_kept(editor, kit):
    dialog = ready(editor, drop(editor, kit))
    dialog.activateWindow()
    editor.qtbot.waitUntil(dialog.isActiveWindow)
    editor.click(bar := dialog.picker.scale_bar)
    bar.entry.selectAll()
    QTest.keyClicks(bar.entry, "3")
    dialog.ok_button.click()
    editor.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is None, timeout=20000)
    assert scales(editor) == {("Town", 3)}
