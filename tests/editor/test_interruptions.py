"""A drag must survive whatever happens while the button is down."""

import pytest
from qtpy.QtCore import QPoint, QPointF
from qtpy.QtTest import QTest

from driving import LEFT, PLAIN, in_window
from tonewright.editor.document import Document

SMALL = {"terrain.cells": 24, "camera.target": (0, 3, 0), "look.kind": "plain", "light.rays.strength": 0}


@pytest.fixture
def editor(open_editor):
    editor = open_editor()
    editor.document.edit(SMALL, "Small")
    editor.frame()
    return editor


def undone_midway(editor, widget, point):
    """An exception in a handler fails the test."""
    QTest.mousePress(widget, LEFT, PLAIN, point)
    editor.document.history.undo()
    undone = editor.project
    QTest.mouseMove(widget, point + QPoint(25, 9))
    QTest.mouseRelease(widget, LEFT, PLAIN, point + QPoint(25, 9))
    assert editor.project == undone


def test_undo_may_take_away_what_is_being_dragged(editor):
    editor.document.edit({"things": [{"kind": "fox"}]}, "Place")
    editor.studio.toolbox.select(0)
    editor.studio.toolbox.choose("path")
    undone_midway(editor, editor.viewport, editor.viewport.rect().center())

    editor.document.edit({"light.bands.count": 8}, "Bands")
    bands = editor.field("Light", "light.bands.edges")
    undone_midway(editor, bands, bands.handles()[-1].toPoint())

    editor.document.edit({"look.kind": "print"}, "Look")
    editor.document.edit({"look.print.curve": [(0, 0), (0.3, 0.3), (0.6, 0.6), (0.9, 0.9)]}, "Curve")
    curve = editor.field("Print", "look.print.curve")
    undone_midway(editor, curve, curve.place_of(0.9, 0.9).toPoint())


def test_a_stroke_does_not_bring_back_what_was_undone_under_it(editor):
    before, middle = editor.project, editor.viewport.rect().center()
    editor.document.edit({"models.gone.file": "gone.obj", "things": [{"kind": "model", "model": "gone"}]}, "Import")
    editor.studio.toolbox.choose("raise")
    QTest.mousePress(editor.viewport, LEFT, PLAIN, middle)
    editor.document.history.setIndex(1)
    QTest.mouseMove(editor.viewport, middle + QPoint(25, 9))
    QTest.mouseRelease(editor.viewport, LEFT, PLAIN, middle)
    assert editor.project == before and editor.document.history.count() == 3


def test_a_drag_ends_if_a_dialog_takes_its_release(editor):
    handle, point = in_window(editor.viewport, middle := editor.viewport.rect().center())
    editor.studio.toolbox.choose("raise")
    QTest.mousePress(handle, LEFT, PLAIN, point)
    painted = editor.project
    editor.answer(lambda dialog: (QTest.mouseRelease(handle, LEFT, PLAIN, point), dialog.reject()))
    editor.window.files.save_as()
    editor.hover(QPointF(middle + QPoint(60, 0)))
    assert painted.paint.layers and editor.project == painted


def test_an_edit_in_answer_to_undo_or_redo_is_dropped(qapp):
    document = Document()
    for seed in (1, 2):
        document.edit({"seed": seed}, "Seed")
    document.changed.connect(lambda: document.edit({"light.hour": 3}, "Hour"))
    for index in (1, 2):
        document.history.setIndex(index)
        assert (document.project.seed, document.history.count()) == (index, 2) and document.project.light.hour != 3
    document.close()
