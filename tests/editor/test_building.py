"""Building in the viewport, with mouse and key events."""

import numpy as np
import pytest
from pieces import kit_folder, piece, scene
from qtpy.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from qtpy.QtGui import QColor, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QColorDialog, QToolButton

from driving import LEFT, PLAIN
from tonewright.editor.tools.choices import THING_TYPE
from tonewright.editor.tools.things import THINGS_TYPE

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
COPY = Qt.DropAction.CopyAction


@pytest.fixture
def editor(open_editor):
    return open_editor()


@pytest.fixture
def start(editor, tmp_path):
    def start(*things, **camera):
        editor.document.start(scene(tmp_path, things, {f"camera.{key}": camera[key] for key in camera}), None, "Scene")
        editor.press("T")
        editor.frame()

    return start


def click_at(editor, *point, modifiers=PLAIN):
    editor.click(editor.viewport, editor.on_screen(*point), modifiers)


def places(editor):
    return np.array([(thing.x, thing.lift, thing.z) for thing in editor.project.things])


def click_button(editor, command):
    action = editor.window.menus.actions[command]
    QApplication.processEvents()
    editor.click(next(each for each in editor.window.findChildren(QToolButton) if each.defaultAction() is action))


def drop(widget, data, point):
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(point), COPY, data, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDropEvent(QPointF(point), COPY, data, LEFT, PLAIN))


def mime(kind, content):
    data = QMimeData()
    data.setData(kind, content)
    return data


def test_a_street_and_a_room_are_built_recoloured_undone_redone_and_reopened(editor, tmp_path):
    window, history = editor.window, editor.document.history
    window.files.open("empty")
    empty, nothing = editor.project, editor.frame()
    folder = QMimeData()
    folder.setUrls([QUrl.fromLocalFile(str(kit_folder(tmp_path / "Town")))])
    drop(window, folder, QPoint(9, 9))
    editor.qtbot.waitUntil(lambda: (box := QApplication.activeModalWidget()) is not None and box.ok_button.isEnabled())
    dialog = QApplication.activeModalWidget()
    if dialog.place.isChecked():
        editor.click(dialog.place, editor.TICK)
    editor.click(dialog.ok_button)
    editor.qtbot.waitUntil(lambda: bool(editor.project.models))
    assert {model.scale for model in editor.project.models.values()} == {1}

    def place(name, *point):
        grid = editor.panel("Assets").grid
        editor.click(grid.viewport(), grid.visualItemRect(grid.item(grid.row_of(f"model:{name}"))).center())
        click_at(editor, *point)

    def repeat_to(*point):
        click_button(editor, "tool.repeat")
        click_at(editor, *point)

    def standing(name):
        things = editor.project.things
        return sorted((each.x, each.lift, each.z, each.turn % 180) for each in things if each.model == name)

    editor.frame()
    click_button(editor, "tool.place")
    click_button(editor, "snaps_to_grid")
    place("house", -4.2, 0, -7.1)
    repeat_to(2.2, 0, -7)
    assert standing("house") == [(x, 0, -7, 0) for x in (-4, -1, 2)]

    place("tile", 0.2, 0, 0.1)
    repeat_to(4, 0, 0.2)
    repeat_to(2, 0, 4)
    assert standing("tile") == [(x, 0, z, 0) for x in (0, 2, 4) for z in (0, 2, 4)]
    place("wall", 0, 0.05, -0.9)
    repeat_to(4, 0, -1)
    place("wall", -0.9, 0.05, 0)
    repeat_to(-1, 0, 4)
    assert standing("wall") == [(-1, 0, z, 90) for z in (0, 2, 4)] + [(x, 0, -1, 0) for x in (0, 2, 4)]
    place("table", 3, 0.05, 3)
    place("crate", 3, 0.85, 3)
    place("torch", -0.8, 1.8, 2)
    assert standing("crate") == [(3, 0.85, 3, 0)]
    assert standing("torch")[0] == pytest.approx((-0.8, 1.8, 2, 90), abs=0.05)

    click_button(editor, "tool.swatch")
    click_at(editor, 2, 2.4, -7)
    button = window.docks.panel("Swatches").colour_button
    editor.click(button)
    picker = next(each for each in button.findChildren(QColorDialog) if each.isVisible())
    picker.setCurrentColor(QColor("#2040ff"))
    picker.accept()
    click_button(editor, "tool.pan")
    built, picture, roof = editor.project, editor.frame(), editor.on_screen(-1, 2.4, -7)
    assert picture[roof.y(), roof.x()].argmax() == 2 and history.count() == 14

    for command, project, frame in (("undo", empty, nothing), ("redo", built, picture)):
        for _ in range(history.count()):
            click_button(editor, command)
        assert editor.project == project and np.array_equal(editor.frame(), frame)
    editor.answer(tmp_path / "town.tonewright")
    click_button(editor, "save")
    window.files.open("empty")
    editor.answer(tmp_path / "town.tonewright")
    click_button(editor, "open")
    assert editor.project.things == built.things and np.array_equal(editor.frame(), picture)


def test_clicks_and_boxes_select_and_leave_locked_and_hidden_things_alone(editor, start):
    pair = [piece("table", x, 4, group="Pair") for x in (0, 3)]
    odd = [piece("table", -3, locked=True), piece("table", -6, hidden=True), {"kind": "lamp", "z": -4, "lift": 2}]
    start(piece("table"), piece("table", 3), *pair, *odd)
    toolbox, size = editor.studio.toolbox, editor.viewport.rect()
    for point, modifiers, selected in (
        ((0, 0.8, 0), PLAIN, {0}),
        ((3, 0.8, 0), SHIFT, {0, 1}),
        ((0, 0.8, 0), SHIFT, {1}),
        ((0, 0.8, 4), PLAIN, {2, 3}),
        ((0, 0.8, 4), PLAIN, {2}),
        ((0, 2, -4), PLAIN, {6}),
        ((-3, 0.8, 0), PLAIN, set()),
        ((-6, 0.8, 0), PLAIN, set()),
    ):
        click_at(editor, *point, modifiers=modifiers)
        assert set(toolbox.selection) == selected, point
    lamp = editor.on_screen(0, 2, -4)
    marker = editor.frame()[lamp.y() - 5 : lamp.y() + 6, lamp.x() - 5 : lamp.x() + 6, 0]
    assert (marker > 200).sum() > 8 < (marker < 80).sum()  # a bright icon on a dark disc, however fonts are drawn
    editor.drag(editor.viewport, size.topLeft() + QPoint(2, 2), size.bottomRight())
    assert set(toolbox.selection) == {0, 1, 2, 3, 6} and not editor.document.history.count()

    toolbox.select_many([0, 4])  # as the outliner can
    editor.drag(editor.viewport, editor.on_screen(0, 0.8, 0), editor.on_screen(0, 0.8, -2))
    assert places(editor)[[0, 4], 2] == pytest.approx((-2, 0), abs=0.06)
    editor.press("Del")
    assert len(editor.project.things) == 6 and editor.project.things[3].locked


@pytest.mark.parametrize("camera", [{}, {"projection": "perspective", "distance": 14}])
def test_handles_move_turn_and_scale_on_every_axis(editor, start, camera):
    start(piece("table"), **camera)
    click_at(editor, 0, 0.8, 0)
    history, foot = editor.document.history, editor.on_screen(0, 0, 0)

    def dragged(*points):
        editor.drag(editor.viewport, points[0], (points[0] + points[1]) / 2, points[1])
        thing = editor.project.things[0]
        assert history.index() == 1
        history.undo()
        return thing

    editor.press("Shift+G")
    for axis, along in enumerate(np.eye(3)):
        editor.press("W")
        mapping = editor.studio.toolbox.view_mapping()
        tip = along * 76 * mapping.metres_per_pixel(np.zeros(3))
        thing = dragged(editor.on_screen(*tip), editor.on_screen(*tip + along * 2.2))
        assert (thing.x, thing.lift, thing.z) == tuple(2 * along)
        editor.press("A")
        thing = dragged(editor.handle(axis, 6), editor.handle(axis, 14))
        assert (-thing.tilt, thing.turn, thing.roll) == tuple(45 * along)
        editor.press("S")
        thing = dragged(editor.on_screen(*tip), editor.on_screen(*tip * 2.3))
        assert np.multiply(thing.stretch, (1.4, 0.8, 1.4))[axis] == pytest.approx(2 if axis == 1 else 3, abs=1e-3)
    assert dragged(foot, foot - QPoint(110, 0)).size == 0.5


def test_a_thing_is_carried_onto_others_and_a_drag_can_be_taken_back(editor, start):
    start(piece("crate"), piece("table", 4))
    viewport, history = editor.viewport, editor.document.history
    top, over_table = editor.on_screen(0, 0.5, 0), editor.on_screen(4, 1.3, 0)
    editor.drag(viewport, top, editor.on_screen(2, 0.5, 0), over_table)
    assert places(editor)[0] == pytest.approx((4, 0.8, 0), abs=0.06) and history.count() == 1
    editor.drag(viewport, over_table, top, modifiers=CTRL)
    assert places(editor)[::2] == pytest.approx(np.array([(4, 0.8, 0), (0, 0, 0)]), abs=0.08)

    before = editor.project
    for keys, steps in (("Esc", 2), ("Ctrl+Z", 2)):
        QTest.mousePress(viewport, LEFT, PLAIN, top)
        QTest.mouseMove(viewport, top + QPoint(40, 0))
        assert editor.project != before
        editor.press(keys)
        QTest.mouseMove(viewport, top + QPoint(80, 0))
        QTest.mouseRelease(viewport, LEFT, PLAIN, top + QPoint(80, 0))
        assert editor.project == before and history.index() == steps and editor.studio.toolbox.tool == "select"


def test_copying_pasting_duplicating_dropping_and_framing(editor, start):
    start(piece("table"), piece("crate", lift=2))
    toolbox, clipboard = editor.studio.toolbox, QApplication.clipboard()
    for keys in ("Ctrl+A", "End", "Ctrl+C"):
        editor.press(keys)
    editor.hover(editor.on_screen(5, 0, 3))
    editor.press("Ctrl+V")
    assert places(editor)[2:] == pytest.approx(np.array([(5, 0, 3), (5, 0.8, 3)]), abs=0.06)
    editor.press("Ctrl+D")
    assert np.linalg.norm(places(editor)[4:] - places(editor)[2:4], axis=1) == pytest.approx(1.4)
    editor.press(",")
    assert toolbox.selection == (4, 5) and [thing.turn for thing in editor.project.things[3:]] == [0, 90, 90]
    editor.press("Shift+F")
    middle = editor.on_screen(*places(editor)[4] + (0, 0.65, 0)) - editor.viewport.rect().center()
    assert middle.manhattanLength() < 5 and editor.project.camera.texels_per_metre == 48
    editor.press("Ctrl+X")
    assert len(editor.project.things) == 4 and editor.document.history.count() == 6

    for content, complaint in ((b"[{", "damaged"), (b'[{"kind": "model", "model": "gone"}]', "'gone' is not one of")):
        clipboard.setMimeData(mime(THINGS_TYPE, content))
        editor.press("Ctrl+V")
        assert complaint in editor.window.statusBar().currentMessage() and len(editor.project.things) == 4
    clipboard.clear()


def test_an_asset_is_previewed_where_it_will_land_and_chance_is_an_option(editor, start):
    start(piece("table"))
    viewport, toolbox, plain = editor.viewport, editor.studio.toolbox, editor.frame()
    data, point = mime(THING_TYPE, b"model:house"), editor.on_screen(0, 0.8, 0)
    QApplication.sendEvent(viewport, QDragEnterEvent(QPointF(9, 9), COPY, data, LEFT, PLAIN))
    QApplication.sendEvent(viewport, QDragMoveEvent(QPointF(point), COPY, data, LEFT, PLAIN))
    previewed = editor.frame()
    assert len(editor.project.things) == 1 and (previewed != plain).any(-1).sum() > 200
    QApplication.sendEvent(viewport, QDragLeaveEvent())
    assert np.array_equal(editor.frame(), plain)
    drop(viewport, mime(THING_TYPE, b"model:gone\xff"), point)
    drop(viewport, data, point)
    assert places(editor)[1:] == pytest.approx(np.array([(0, 0.8, 0)]), abs=0.05) and toolbox.selection == (1,)
    editor.press("H")
    QApplication.sendEvent(viewport, QEvent(QEvent.Type.Leave))
    placed = editor.frame()
    assert (placed == previewed).all(-1)[(placed != plain).any(-1)].mean() > 0.6  # the rest is under its brackets

    def varied(kind):
        toolbox.set_kind(kind)
        for x in (-6, -3, 6):
            click_at(editor, x, 0, 5)
        things = editor.project.things[-3:]
        return len({thing.turn for thing in things}) > 1, len({thing.size for thing in things}) > 1

    editor.press("P")
    assert varied("standing_stone") == (True, False) and varied("model:crate") == (False, False)
    click_button(editor, "random_turn")
    click_button(editor, "random_size")
    assert varied("model:crate") == (True, True)


def test_the_grid_is_fitted_to_a_piece_and_the_piece_to_the_grid(editor, start):
    start(piece("tile", 1.3, -0.2, size=1.5))
    for keys in ("Ctrl+A", "Shift+H"):
        editor.press(keys)
    assert editor.studio.toolbox.building.grid == 1.5 and places(editor).tolist() == [[1.5, 0, 0]]
