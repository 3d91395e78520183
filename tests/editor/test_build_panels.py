"""The asset browser, the outliner and the inspector."""

import numpy as np
import pytest
from houses import street
from qtpy.QtCore import QPoint, Qt, QTimer
from qtpy.QtGui import QDrag
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QLineEdit

from assets import PYRAMID, written
from driving import to_array

CTRL = Qt.KeyboardModifier.ControlModifier
TWO_PARTS = f"o Tent\n{PYRAMID}o Flag\nv 0 2 0\nv 1 3 0\nv 0 3 0\nf 6 7 8\n"


@pytest.fixture
def editor(open_editor, tmp_path):
    editor = open_editor()
    tent = {"models.tent": {"file": written(tmp_path / "tent.obj", TWO_PARTS), "pack": "camp"}}
    editor.document.start(street(tmp_path, tent, [{"x": -4}, {"x": 4}, {"model": "tent"}]), None, "Street")
    editor.click(editor.window.toolbar.workspaces["Build"])
    editor.measure()
    return editor


def row_box(tree, *rows):
    index = tree.rootIndex()
    for row in rows:
        index = tree.model().index(row, 0, index)
    return tree.visualRect(index)


def test_assets_are_searched_pictured_in_the_look_and_dragged(editor):
    browser = editor.panel("Assets")
    grid = browser.grid
    assert all(editor.window.docks.is_in_front(title) for title in ("Assets", "Outliner", "Inspector"))
    editor.choose(browser.group_box, "camp")
    assert [entry.label for entry in grid.listed] == ["tent"]
    QTest.keyClicks(browser.search, "HOUSE")  # which is in another group
    assert [entry.choice for entry in grid.listed] == ["model:house"]

    def shows(channel):
        if (picture := grid.portraits.pictures.get("model:house")) is None:
            return False
        colours = to_array(picture).astype(int)
        return (colours[..., channel] > 1.5 * np.delete(colours, channel, -1).max(-1)).sum() > 200

    editor.qtbot.waitUntil(lambda: shows(0), timeout=30000)
    editor.document.edit({"packs.models.swatches.red.colour": "#20c030"}, "Recolour")
    editor.qtbot.waitUntil(lambda: shows(1), timeout=30000)

    tile, carried = grid.visualItemRect(grid.item(0)).center(), []

    def let_go():
        carried.append(grid.findChild(QDrag).mimeData().data("application/x-tonewright-thing").data())
        QDrag.cancel()

    QTimer.singleShot(0, grid, let_go)
    editor.drag(grid.viewport(), tile, tile + QPoint(3, 0), tile + QPoint(20, 0), tile + QPoint(25, 0))
    assert carried == [b"model:house"]
    editor.click(grid.viewport(), tile)
    assert (editor.studio.toolbox.tool, editor.studio.toolbox.kind) == ("place", "model:house")


def test_things_are_grouped_named_hidden_locked_and_changed_together(editor):
    outliner, fields, before = editor.panel("Outliner"), editor.panel("Inspector").fields, editor.project
    tree = outliner.tree
    editor.focus()
    editor.click(tree.viewport(), row_box(tree, 0).center())
    editor.click(tree.viewport(), row_box(tree, 1).center(), CTRL)
    assert editor.studio.toolbox.selection == (0, 1) and fields["X"].is_mixed and not fields["Z"].is_mixed
    editor.drag(fields["X"], QPoint(20, 9), QPoint(30, 9), QPoint(60, 9))
    editor.click(fields["Turn"])
    editor.type_into(fields["Turn"].entry, "-90")
    left, right, tent = editor.project.things
    assert right.x - left.x == pytest.approx(8) and left.x > -4
    assert (left.turn, right.turn, tent.turn) == (270, 270, 0)

    editor.click(outliner.group_button)
    editor.type_into(tree.findChild(QLineEdit), "High <i>street")
    editor.qtbot.waitUntil(lambda: outliner.model.groups == ["High <i>street"])
    box = row_box(tree, 0)
    editor.click(tree.viewport(), QPoint(box.right() - 10, box.center().y()))
    box = row_box(tree, 1)
    editor.click(tree.viewport(), QPoint(box.right() - 30, box.center().y()))
    assert [(thing.hidden, thing.locked) for thing in editor.project.things] == [(True, False)] * 2 + [(False, True)]
    QTest.keyClicks(outliner.search, "tent")
    assert outliner.model.rowCount() == 1 and outliner.model.things_at(outliner.model.index(0, 0)) == [2]
    for _ in range(editor.document.history.count()):
        editor.press("Ctrl+Z")
    assert editor.project == before


def test_a_part_is_hidden_and_a_model_takes_a_species_place(editor):
    tree, inspector = editor.panel("Outliner").tree, editor.panel("Inspector")
    editor.click(tree.viewport(), row_box(tree, 2).center())
    QApplication.processEvents()
    rows, whole = inspector.parts.names.rows, editor.frame()
    editor.click(rows.viewport(), QPoint(9, rows.visualItemRect(rows.item(1)).center().y()))
    assert editor.project.models["tent"].hidden == ("Flag",) and (editor.frame() != whole).any()

    assert not inspector.species_button.isVisible()
    editor.document.edit({"terrain": {"cells": 16}}, "Land")
    menu = inspector.species_menu
    for model in ("tent", None):
        editor.click(inspector.species_button)
        editor.click(menu, menu.actionGeometry(menu.actions()[0]).center())
        assert editor.project.sprites["oak"].model == model


def test_the_outliner_touches_only_the_rows_that_change_among_5000(editor):
    model, things = editor.panel("Outliner").model, [{"kind": "smoke", "group": f"Row {n % 7}"} for n in range(5000)]
    editor.document.edit({"things": things, "show_things": False}, "Many")
    touched = []
    for signal in (model.dataChanged, model.rowsInserted, model.rowsRemoved, model.modelReset):
        signal.connect(lambda *_: touched.append(1))
    editor.document.edit({"things.2500.x": 3}, "Move")
    assert not touched
    editor.document.edit({"things.2500.name": "Lantern"}, "Rename")
    assert len(touched) == 1
    editor.studio.toolbox.select(2500)
    assert [index.data() for index in editor.panel("Outliner").tree.selectedIndexes()] == ["Lantern"]
