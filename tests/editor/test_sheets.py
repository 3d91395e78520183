"""The sheet workspace, worked with the mouse and the keys."""

import json

import numpy as np
import pytest
from PIL import Image
from puppets import armed_gltf, puppets
from qtpy.QtCore import QPoint, Qt
from qtpy.QtTest import QTest

from assets import written
from driving import to_array
from tonewright.editor.sheets.stage import GROUND


@pytest.fixture
def editor(open_editor, tmp_path):
    editor = open_editor()
    editor.studio.playback.set_playing(False)
    small = {"terrain.cells": 16, "grass.blades": 0, "export.sheet.frame": 32}
    editor.document.start(puppets(tmp_path, [{"model": "ball", "x": 3}, {}], small, "stage"), None, "Puppet")
    editor.press("Shift+F4")
    editor.sheets = editor.window.centre.shown
    return editor


def drawn(editor):
    editor.qtbot.waitUntil(lambda: not editor.sheets.drawer.is_busy, timeout=30000)
    return editor.sheets.player.stage.drawn


def click_row(editor, names, name, on_tick=True):
    box = names.rows.visualItemRect(names.rows.item(names.listed.index(name)))
    editor.click(names.rows.viewport(), QPoint(box.left() + 9, box.center().y()) if on_tick else box.center())


def test_what_plays_in_the_workspace_is_what_is_exported(editor, tmp_path):
    sheets = editor.sheets
    player, timeline, options = sheets.player, sheets.player.timeline, sheets.options
    assert drawn(editor).sheet.runs[0].timing.name == "Idle" and sheets.setups.ticked == ["Idle", "Walk"]
    assert sheets.minimumSizeHint().width() < 900 and options.width() <= options.parentWidget().width()
    click_row(editor, sheets.clips.names, "Idle")
    assert drawn(editor) and "Tick this clip" in sheets.caption.text()
    click_row(editor, sheets.clips.names, "Walk", on_tick=False)
    assert drawn(editor).sheet.runs[0].timing.name == "Walk" and "96 frames, of 1 clip" in sheets.caption.text()
    editor.qtbot.waitUntil(lambda: player.stage.frame == 3)

    editor.drag(timeline, *(QPoint(round(timeline.x_of(at)) + 4, 9) for at in (1, 0.8, 0.5)))
    assert sheets.setups.cuts["Walk"].end == 0.5 and editor.document.history.count() == 2
    editor.click(options.sizes.buttons[1])
    before = drawn(editor)
    editor.click(options.fields["godot"], editor.TICK)
    assert not sheets.drawer.is_busy and drawn(editor) is before and "6 frames of 83 ms, once" in sheets.caption.text()
    editor.click(timeline, QPoint(round(timeline.x_of(0.3)), 9))
    QTest.keyClick(timeline, Qt.Key.Key_Right)
    assert player.counter.text() == "5 / 6" and not player.is_playing

    editor.answer(tmp_path / "hero.png")
    editor.click(sheets.export_button)
    written = np.array(Image.open(tmp_path / "hero.png").convert("RGBA")).reshape(8, 48, 6, 48, 4)[:, :, 4]
    zoom, large, small = player.stage.arrangement()
    shown = to_array(player.stage.grab().toImage())
    assert zoom >= 3 and (tmp_path / "hero.tres").exists()
    for cells, times in ((large, zoom), (small, 1)):
        for cell, frame in zip(cells, written.repeat(times, 1).repeat(times, 2), strict=True):
            seen, is_solid = shown[cell.top() : cell.bottom() + 1, cell.left() : cell.right() + 1], frame[..., 3] > 0
            assert is_solid.any() and np.array_equal(seen[is_solid], frame[is_solid][:, :3])

    editor.choose(player.backdrops, GROUND)
    assert drawn(editor).ground is not None
    red, green, blue = to_array(player.stage.grab().toImage())[large[0].bottom(), large[0].left()]
    assert green > max(red, blue)


def test_set_ups_are_named_exported_and_undone(editor, tmp_path):
    sheets, said = editor.sheets, []
    editor.studio.announced.connect(said.append)
    for name, clip in (("v1.2 hero", "Walk"), ("dasher", "Dash")):
        editor.answer(name)
        editor.click(sheets.save_button)
        editor.click(sheets.clips.names.none_button)
        click_row(editor, sheets.clips.names, clip)
    editor.answer("V1.2 Hero")
    editor.click(sheets.rename_button)
    assert said == ["There is already a sheet called V1.2 Hero"]
    editor.answer("runner")
    editor.click(sheets.rename_button)
    saved = {name: setup.clips for name, setup in editor.project.export.sheets.items()}
    assert saved == {"v1.2 hero": ("Walk",), "runner": ("Dash",)} and sheets.names.currentText() == "runner"

    editor.answer(tmp_path / "one.png")
    editor.click(sheets.export_button)
    assert "Dash" in json.loads((tmp_path / "one.json").read_text("utf-8"))["meta"]["frameTags"][0]["name"]
    assert editor.project.export.sheet_details.clips == ()
    editor.answer(tmp_path / "all")
    editor.click(sheets.export_all_button)
    assert (tmp_path / "all" / "runner.png").read_bytes() == (tmp_path / "one.png").read_bytes()
    assert (tmp_path / "all" / "v1_2_hero.png").exists()
    editor.click(sheets.remove_button)
    assert sheets.names.currentText() == "v1.2 hero"
    editor.document.history.undo()
    assert sheets.names.currentText() == "runner"

    editor.document.edit({"export.sheets.runner.clips": ["Gone", "dash"]}, "As if its file had changed")
    assert drawn(editor) is None and "'Gone' is not a clip" in sheets.player.stage.problem
    click_row(editor, sheets.clips.names, "Gone")
    assert drawn(editor).sheet.runs[0].timing.name == "Dash"
    editor.click(sheets.subject)
    QTest.keyClicks(search := sheets.subject.findChild(type(sheets.clips.names.search)), "cott")
    QTest.keyClick(search, Qt.Key.Key_Return)
    assert drawn(editor).sheet.name == "cottage" and sheets.setups.setup.clips == ()
    editor.click(sheets.options.sizes.buttons[2])  # the window then closes in the middle of drawing


def test_weapons_are_swapped_and_eyes_placed(editor, tmp_path):
    sheets, options, stage = editor.sheets, editor.sheets.options, editor.sheets.player.stage
    changes = {"models.puppet.file": written(tmp_path / "armed.gltf", armed_gltf().text())}
    editor.document.apply(
        puppets(tmp_path, changes=changes | {"export.sheet.frame": 32, "export.sheet_details.pitch": 0}), "Arm"
    )
    editor.qtbot.waitUntil(options.parts.one_each_button.isVisible)
    editor.click(options.parts.one_each_button)
    assert sheets.setups.setup.hidden == ("Pike",) and options.parts.one_each_button.isHidden()
    editor.document.edit({"models.puppet.hidden": ["Pike"]}, "Hide")
    for name in ("Pike", "Dagger"):
        click_row(editor, options.parts.names, name)
    assert (sheets.setups.setup.hidden, sheets.setups.setup.shown) == (("Dagger",), ("Pike",))

    editor.click(options.eyes_button)
    bare, (zoom, cells, _) = drawn(editor).sheet, stage.arrangement()
    x, y = bare.pivot[0] - 2, bare.pivot[1] - 8
    for place in (QPoint(0, 0), QPoint(x, y)):
        assert not sheets.setups.setup.eyes
        editor.click(stage, cells[0].topLeft() + place * zoom + QPoint(1, 1))
    before, after = (each.runs[0].layers["final"][0, stage.frame] for each in (bare, drawn(editor).sheet))
    assert np.argwhere((before != after).any(-1)).tolist() == [[y, x]]
    editor.click(options.no_eyes_button)
    assert not sheets.setups.setup.eyes


def test_space_pauses_the_sheet_and_not_the_scene(editor):
    drawn(editor)
    editor.press("Space")
    assert not (editor.sheets.player.is_playing or editor.studio.playback.is_playing)
