"""The editor against a disk that others change too."""

import json
import shutil

import pytest
from PIL import Image
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QMessageBox

import tonewright
from assets import hill, png_of
from driving import pressing
from systems import ODD_LETTER, link
from tonewright.projects.files import fingerprint
from tonewright.projects.presets import user_preset_files


@pytest.fixture
def path(editor, valley, tmp_path):
    """Of the open project, which links to a heightmap."""
    (art := tmp_path / "game/art").mkdir(parents=True)
    (art / "hill.png").write_bytes(png_of(hill(16) * 255))
    project = tonewright.change(valley, {"terrain.cells": 16, "terrain.heightmap": art / "hill.png"})
    tonewright.save(project, path := tmp_path / "game/work.tonewright")
    editor.window.files.open(path)
    return path


def change_on_disk(path, hour):
    tonewright.save(tonewright.load(path, {"light.hour": hour}), path)


def asked_on_saving(editor, answer):
    asked = []
    editor.answer(lambda box: (asked.append(box.text()), pressing(answer)(box)))
    editor.window.files.save()
    return "".join(asked)


def test_saving_asks_about_a_change_that_watching_has_not_seen_yet(editor, path):
    editor.document.edit({"light.hour": 8}, "Hour")
    editor.window.files.close()
    change_on_disk(path, 17)
    assert "changed on disk" in asked_on_saving(editor, "Cancel") and tonewright.load(path).light.hour == 17
    assert asked_on_saving(editor, "Replace") and tonewright.load(path).light.hour == 8
    assert editor.window.files.save()


@pytest.mark.parametrize("from_release_1", [False, True])
def test_saving_recovered_work_asks_before_replacing_a_newer_file(editor, path, from_release_1):
    recovery = editor.window.recovery
    editor.document.edit({"light.hour": 8}, "Hour")
    assert recovery.save_now().result()
    note = json.loads(recovery.copy.with_suffix(".json").read_text())
    assert note["seen"] == fingerprint(path)
    abandoned = shutil.copy(recovery.copy, recovery.copy.with_stem("abandoned"))
    abandoned.with_suffix(".json").write_text(json.dumps({key: note[key] for key in list(note)[: 3 - from_release_1]}))
    editor.document.start(tonewright.Project(), None, "Untitled")
    change_on_disk(path, 17)
    editor.answer(pressing("Recover"))
    recovery.offer()
    assert editor.project.light.hour == 8
    assert asked_on_saving(editor, "Cancel") and tonewright.load(path).light.hour == 17


def test_watching_outlives_a_branch_switch(editor, path, tmp_path):
    other = shutil.copytree(path.parent, tmp_path / "other")
    change_on_disk(other / path.name, 17)
    shutil.rmtree(path.parent)
    editor.qtbot.waitUntil(lambda: editor.document.is_modified)
    shutil.copytree(other, path.parent)
    editor.qtbot.waitUntil(lambda: editor.project.light.hour == 17 and not editor.document.is_modified)
    version = editor.project.terrain.heightmap.version
    (path.parent / "art/hill.png").write_bytes(png_of(hill(24) * 255))
    editor.qtbot.waitUntil(lambda: editor.project.terrain.heightmap.version > version)


@pytest.mark.parametrize("is_noticed", [True, False])
def test_the_project_follows_its_renamed_folder(editor, path, tmp_path, is_noticed):
    editor.document.edit({"light.hour": 8}, "Hour")
    renamed = path.parent.rename(tmp_path / "game 2")
    if is_noticed:
        editor.qtbot.waitUntil(lambda: editor.document.path == renamed / path.name)
        assert editor.document.is_modified and editor.document.history.count() == 1
    assert editor.window.files.save()
    assert '"heightmap": "art/hill.png"' in (renamed / path.name).read_text()
    editor.press("Ctrl+Z")
    assert editor.project.terrain.heightmap.path == renamed / "art/hill.png" and editor.project.light.hour != 8


def test_saving_into_a_folder_that_was_moved_far_keeps_the_links(editor, path, tmp_path):
    (tmp_path / "far").mkdir()
    moved = path.parent.rename(tmp_path / "far/game")
    assert editor.window.files.save_to(moved / path.name)
    assert editor.project.terrain.heightmap.path == moved / "art/hill.png" and not editor.document.is_modified
    assert '"heightmap": "art/hill.png"' in (moved / path.name).read_text()


def test_saving_a_bundle_moves_the_document_to_its_own_copies(editor, path, tmp_path):
    tonewright.export(editor.project, "bundle", tmp_path / "a.zip")
    editor.window.files.open(tmp_path / "a.zip")
    editor.answer(tmp_path / "mine")
    editor.press("Ctrl+S")
    assert editor.project.terrain.heightmap.path == tmp_path / "mine assets/hill/hill.png"
    assert editor.project.terrain.heightmap.content is not None and not editor.document.is_modified


def test_no_dialog_replaces_a_linked_file_or_the_project(editor, path):
    linked = editor.project.terrain.heightmap.path
    before = (path.read_bytes(), linked.read_bytes())
    editor.answer(linked, QMessageBox.StandardButton.Yes)
    editor.window.compare_bar.export()
    assert "links to this file" in editor.warning()
    link(alias := path.with_suffix(".gpl"), path)
    editor.window.exporting.export(tonewright.change(editor.project, {"export.kind": "palette"}), alias)
    assert "not replaced" in editor.warning() and (path.read_bytes(), linked.read_bytes()) == before


def test_a_folder_export_asks_only_about_the_users_files(editor, path, tmp_path):
    project = tonewright.change(editor.project, {"export.kind": "kit"})
    tonewright.export(project, "kit", tmp_path / "kit")
    assert editor.window.exporting.export(project, tmp_path / "kit")
    (tmp_path / "kit/README.md").write_text("mine")
    editor.answer(lambda _progress: None, QMessageBox.StandardButton.Cancel)
    editor.press("Ctrl+Shift+E")
    assert (tmp_path / "kit/README.md").read_text() == "mine" and not list(tmp_path.rglob("*.tmp"))


def test_an_autosave_takes_any_name_and_a_failing_one_says_so(editor, tmp_path):
    Image.new("L", (4, 4)).save(odd := tmp_path / f"h{ODD_LETTER}he.png")
    recovery, status = editor.window.recovery, editor.window.statusBar()
    editor.document.edit({"source.picture": odd}, "Source")
    assert recovery.save_now().result() and tonewright.load(recovery.copy).source.picture.path == odd
    recovery.copy.unlink()
    recovery.copy.mkdir()
    assert not recovery.save_now().result()
    editor.qtbot.waitUntil(status.autosave.isVisible)
    assert "Autosave failed" in status.currentMessage()
    recovery.copy.rmdir()
    editor.qtbot.waitUntil(status.autosave.isHidden)


def typing_in(editor, name):
    panel = {"light.hour": "Light", "seed": "Land", "camera.target": "Scene"}[name]
    field = editor.field(panel, name)
    editor.focus(field)
    if name == "light.hour":
        editor.click(field)
    entry = getattr(field, "entry", field)
    entry.selectAll()
    return entry


@pytest.mark.parametrize(("name", "text"), [("light.hour", "3"), ("seed", "31"), ("camera.target", "1, 2, 3")])
def test_a_half_typed_number_does_not_reach_the_next_project(editor, name, text):
    entry = typing_in(editor, name)
    QTest.keyClicks(entry, text)
    editor.window.files.open("stage")
    editor.focus()
    assert editor.project == tonewright.load("stage") and not editor.document.history.count()
    assert entry.isHidden() or entry.text() != text


@pytest.mark.parametrize(
    ("name", "text", "kept"),
    [
        ("light.hour", "99", 24),
        ("seed", "99999999999", 2**31 - 1),
        ("seed", "-4", 0),
        ("camera.target", "1, 2, -9e9", (1, 2, -5000)),
    ],
)
def test_a_number_out_of_range_is_clamped_and_says_so(editor, name, text, kept):
    entry = typing_in(editor, name)
    QTest.keyClicks(entry, text)
    QTest.keyClick(entry, Qt.Key.Key_Return)
    assert tonewright.value(editor.project, name) == kept
    assert "out of range" in editor.window.statusBar().currentMessage()


@pytest.mark.parametrize(("name", "value"), [("light.hour", 15), ("seed", 31)])
def test_saving_enters_a_typed_number_first(editor, path, name, value):
    QTest.keyClicks(typing_in(editor, name), str(value))
    assert editor.window.files.save() and tonewright.value(tonewright.load(path), name) == value


def test_exporting_again_asks_about_a_file_that_changed_since(editor, path, tmp_path):
    assert editor.window.exporting.export(
        tonewright.change(editor.project, {"export.kind": "palette"}), tmp_path / "a.gpl"
    )
    (tmp_path / "a.gpl").write_text("mine")
    editor.answer(lambda _progress: None, QMessageBox.StandardButton.Cancel)
    editor.press("Ctrl+Shift+E")
    assert (tmp_path / "a.gpl").read_text() == "mine"


def test_a_kept_preset_holds_the_look_and_one_with_a_scene_is_marked_and_asks(editor):
    def with_scene(dialog):
        dialog.name.setText("whole")
        editor.click(dialog.boxes["scene"], dialog.boxes["scene"].rect().topLeft() + editor.TICK)
        dialog.accept()

    panel = editor.panel("Presets")
    editor.document.edit({"light.hour": 18}, "Hour")
    for reply in ("dusk", with_scene):
        editor.answer(reply)
        editor.click(panel.keep_button)
    editor.document.history.setClean()
    editor.window.files.open("stage")
    stage, (dusk, whole) = editor.project, user_preset_files()
    assert [panel.shelf.item(panel.shelf.count() - back).text() for back in (2, 1)] == ["dusk", "Scene: whole"]
    editor.window.presets.apply(dusk)
    look = editor.project
    assert (look.light.hour, look.things, look.terrain, look.camera) == (18, stage.things, stage.terrain, stage.camera)
    editor.document.history.undo()
    for answer, is_right in (
        ("Cancel", lambda: editor.project == stage),
        ("Look only", lambda: editor.project == look),
        ("Replace the scene", lambda: not editor.project.things),
    ):
        editor.answer(pressing(answer))
        editor.window.presets.apply(whole)
        assert is_right(), answer
