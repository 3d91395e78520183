"""Clips, attachments, paths and walks of a model, worked with the mouse and the keys."""

import numpy as np
import pytest
from puppets import download_gltf, puppet_gltf, puppets
from qtpy.QtCore import QPoint, QPointF, Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from assets import written
from tonewright.editor.bulk_edits import without_pack
from tonewright.editor.tools.building.picking import as_seen
from tonewright.editor.widgets.forms.search_choice import SearchChoice
from tonewright.exchange.packs.rescaling import with_pack_scale
from tonewright.projects.asset_edits import without_asset
from tonewright.world.clock import Clock
from tonewright.world.life.routes import own_route

BALL = {"model": "ball", "bone": "Hand", "offset": (0, 0.5, 0)}


@pytest.fixture
def editor(open_editor, tmp_path):
    editor = open_editor()
    editor.studio.playback.set_playing(False)
    editor.document.start(puppets(tmp_path, changes={"output": {"width": 64, "height": 64}}), None, "Puppet")
    editor.inspector = editor.panel("Inspector")
    editor.studio.toolbox.select(0)
    editor.frame()
    return editor


def find(editor, box, words):
    """Returns what was listed."""
    editor.click(box)
    popup = QApplication.activePopupWidget()
    QTest.keyClicks(popup.search, words)
    listed = [popup.rows.item(row).text() for row in range(popup.rows.count())]
    QTest.keyClick(popup.search, Qt.Key.Key_Return)
    return listed


def enter(editor, bar, text):
    editor.click(bar)
    editor.type_into(bar.entry, text)


def test_a_clip_is_found_held_and_borrowed(editor, tmp_path):
    fields, at_rest = editor.inspector.fields, editor.frame()
    assert find(editor, fields["Clip"].findChild(SearchChoice), "A") == ["Walk", "Dash"]
    assert editor.project.things[0].clip == "Walk" and fields["Walking clip"].isHidden()
    enter(editor, fields["Held at"].layout().itemAt(1).widget(), "0.5")
    assert editor.project.things[0].clip_time == 0.5 and fields["Clip speed"].isHidden()
    raised = editor.frame()
    assert not np.array_equal(raised, at_rest)

    borrow, files = (fields["Borrowed clips"].layout().itemAt(index).widget() for index in range(2))
    editor.answer(written(tmp_path / "other.gltf", download_gltf(("A", "B", "C")).text()))
    editor.click(borrow)
    assert "has none of the 2 bones" in editor.warning()
    editor.answer(written(tmp_path / "wave.gltf", download_gltf().text()))
    editor.click(borrow)
    assert editor.project.things[0].clip == "wave"
    editor.click(files)
    QTest.keyClick(menu := QApplication.activePopupWidget(), Qt.Key.Key_Down)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert (editor.project.models["puppet"].clip_files, editor.project.things[0].clip) == ((), "")
    assert editor.document.history.count() == 4
    editor.document.history.setIndex(0)
    assert np.array_equal(editor.frame(), at_rest)


def test_a_character_arrives_idle_and_takes_a_dropped_file_of_clips(editor, tmp_path):
    said = []
    editor.studio.announced.connect(said.append)
    editor.document.edit({"things": [], "models": {}}, "Clear")
    for name, model in (("hero", puppet_gltf()), ("wave", download_gltf())):
        editor.window.take(written(tmp_path / "new" / f"{name}.gltf", model.text()))
        dialog = QApplication.activeModalWidget()
        editor.qtbot.waitUntil(dialog.ok_button.isEnabled, timeout=20000)
        assert dialog.project.things[0].clip == "Idle"  # in the preview too
        editor.click(dialog.ok_button)
    assert said[-1] == "hero can now play wave."
    editor.studio.toolbox.set_kind("model:hero")
    editor.press("P")
    editor.click(editor.viewport, editor.on_screen(4, 0, 0))
    assert [thing.clip for thing in editor.project.things] == ["Idle", "Idle"]
    assert editor.project.models["hero"].origin == "file"


def test_an_attachment_is_added_placed_and_removed(editor):
    carried, bare = editor.inspector.attachments, editor.frame()
    find(editor, carried.adder, "ball")
    assert editor.project.things[0].attachments[0].bone == "Hand" and not np.array_equal(editor.frame(), bare)
    find(editor, carried.adder, "ball")
    find(editor, carried.boxes["bone"], "root")
    for name, text in {"y": "2.5", "turn": "-90", "size": "2"}.items():
        enter(editor, carried.bars[name], text)
    first, second = editor.project.things[0].attachments
    assert (second.bone, second.offset, second.turn, second.size) == ("Root", (0, 2.5, 0), 270, 2)
    editor.click(carried.remove_button)
    assert editor.project.things[0].attachments == (first,) and carried.bars["y"].value == 0
    editor.document.history.setIndex(0)
    assert carried.rows.count() == 0 and np.array_equal(editor.frame(), bare)


def test_attachments_and_sheets_stay_valid_as_models_go_or_grow(tmp_path):
    sheets = {name: {"subject": name} for name in ("ball", "puppet")}
    project = puppets(tmp_path, [{"attachments": [BALL]}], {"export.sheets": sheets, "export.sheet.subject": "ball"})
    project = project.model_copy(
        update={"models": project.models | {"ball": project.models["ball"].model_copy(update={"pack": "toys"})}}
    )
    for after in (without_asset(project, ("models", "ball", "file")), without_pack(project, "toys")):
        assert [thing.attachments for thing in after.things] == [()]
        assert (list(after.export.sheets), after.export.sheet.subject) == (["puppet"], "")
    assert with_pack_scale(project, "models", 3).things[0].attachments[0].offset == (0, 1.5, 0)
    assert with_pack_scale(project, "toys", 3).things[0].attachments[0].offset == (0, 0.5, 0)


def test_a_model_takes_a_drawn_path_and_is_picked_where_it_is_seen(editor):
    editor.document.edit({"things.0.turn": 90, "things.0.clip": "Idle"}, "Turn")
    editor.press("G")
    editor.drag(editor.viewport, *(editor.on_screen(x, 0, 0) for x in range(-6, 7, 2)))
    (thing,) = editor.project.things
    assert thing.moves and thing.turn == 0 and len(thing.path) == 7
    editor.press("T")
    toolbox = editor.studio.toolbox
    toolbox.select(None)
    editor.studio.playback.seek(6.5)  # half way through its walk, with its arm straight up
    editor.viewport.repaint()
    mapping = toolbox.view_mapping()
    x = as_seen(editor.project, toolbox.layout(mapping.land), mapping).origins[0, 0]
    assert x == pytest.approx(-6 + 1.4 * 6.5, abs=0.2)
    for point, picked in (((-6, 1, 0), ()), ((x, 2.6, -0.4), (0,)), ((-6, 1, 0), ()), ((x + 0.9, 1.6, 0), (0,))):
        editor.click(editor.viewport, editor.on_screen(*point))
        assert toolbox.selection == picked, point
    assert toolbox.hit_under(QPointF(editor.on_screen(x, 1, 0))).thing == 0
    on_handle = editor.on_screen(x, 0, 0) + QPoint(70, 0)
    editor.drag(editor.viewport, *(on_handle + step for step in (QPoint(), QPoint(15, 0), QPoint(30, 0))))
    (after,) = editor.project.things
    assert after.x > thing.x + 0.5 and (after.z, after.path) == (thing.z, thing.path)


def test_the_selected_model_walks_with_the_keys_and_faces_its_way(editor):
    playback = editor.studio.playback
    editor.press("K")
    for key in ("D", "W", None, "A"):
        if key:
            QTest.keyPress(editor.viewport, key.lower())
        for _ in range(50):
            playback.seek(playback.time + 0.02)
        if key:
            QTest.keyRelease(editor.viewport, key.lower())
    playback.set_playing(False)
    (thing,) = editor.project.things
    assert editor.document.history.count() == 1 and len(thing.path) < 14
    for start, facing, is_moving in ((0, 90, True), (1, 180, True), (2, 180, False), (3, 270, True)):
        for seconds in (start + 0.15, start + 0.85):
            _, heading, moves = own_route(thing).strides(Clock(seconds))
            assert (heading[0] % 360, moves[0]) == (pytest.approx(facing, abs=1), is_moving), seconds
    assert thing.path[-1] == pytest.approx((0, -1.4), abs=0.05)
