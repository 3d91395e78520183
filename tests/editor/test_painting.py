import numpy as np
import pytest
from qtpy.QtCore import QEvent, QPoint, QPointF, Qt
from qtpy.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from qtpy.QtWidgets import QApplication

from aiming import BRUSHES, QUIET, check_brush
from driving import LEFT, PLAIN
from tonewright.projects.settings.project import PAINTABLE

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
CLEARING = QPoint(330, 250)


def strongest(editor, layer):
    painted = editor.project.paint.map_of(layer)
    samples = painted.read(painted.box)[..., 0].ravel().astype(int)
    return samples[np.abs(samples).argmax()]


def test_each_brush_lands_under_the_cursor_and_undoes_exactly(editor):
    views = [(45, 8), (120, 4), (195, 16), (300, 6), (0, 12)]
    for index, tool in enumerate(BRUSHES):
        check_brush(editor, tool, *views[index % len(views)])
    for view in views[1:]:
        check_brush(editor, "raise", *view)


def test_a_stroke_is_one_step_and_survives_save_and_reopen(editor, tmp_path):
    editor.frame()
    for key in "RVCXB":
        editor.press(key)
        editor.drag(editor.viewport, CLEARING, QPoint(420, 180), QPoint(640, 420))
    editor.press("P")
    editor.click(editor.viewport, CLEARING)
    editor.press("H")
    assert editor.document.history.count() == 6
    painted = editor.frame()
    editor.window.files.save_to(tmp_path / "a.tonewright")
    editor.window.files.open("valley")
    assert (editor.frame() != painted).mean() > 0.05
    editor.window.files.open(tmp_path / "a.tonewright")
    assert np.array_equal(editor.frame(), painted)


def test_brush_keys_modifiers_and_the_ring(editor):
    plain, toolbox = editor.frame(), editor.studio.toolbox
    editor.press("B")
    brush = editor.panel("Paint").brush
    assert [brush.parameter.itemData(index) for index in range(brush.parameter.count())] == list(PAINTABLE)
    editor.hover(CLEARING)
    widths = []
    for key in ("]", "[", "["):
        editor.press(key)
        widths.append(
            np.ptp(np.nonzero((editor.frame() != plain).any(-1))[1]) / editor.viewport.framing().pixels_per_metre
        )
    assert widths == pytest.approx([16.8, 14, 11.7], abs=0.5)

    editor.click(editor.viewport, CLEARING, SHIFT)
    assert strongest(editor, "ground.tone") == -127
    editor.click(editor.viewport, CLEARING, CTRL)
    assert toolbox.brush.value == -2 and editor.document.history.count() == 1

    camera = editor.project.camera
    editor.drag(editor.viewport, CLEARING, CLEARING + QPoint(30, 0), button=Qt.MouseButton.RightButton)
    assert editor.project.camera != camera and list(editor.project.paint.layers) == ["ground.tone"]


def test_a_pen_paints_with_its_pressure_and_inverts_with_its_eraser(editor):
    editor.frame()
    editor.press("B")
    for end, expected in ((QPointingDevice.PointerType.Pen, 51), (QPointingDevice.PointerType.Eraser, -51)):
        pen = QPointingDevice("pen", 1, QInputDevice.DeviceType.Stylus, end, QInputDevice.Capability.Pressure, 1, 1)
        for kind, pressure in (
            (QEvent.Type.TabletPress, 0.2),
            (QEvent.Type.TabletMove, 0.4),
            (QEvent.Type.TabletRelease, 0),
        ):
            place = QPointF(CLEARING) + QPointF(pressure * 200, 0)
            QApplication.sendEvent(
                editor.viewport, QTabletEvent(kind, pen, place, place, pressure, 0, 0, 0, 0, 0, PLAIN, LEFT, LEFT)
            )
        assert strongest(editor, "ground.tone") == expected
        editor.press("Ctrl+Z")


def test_things_are_placed_picked_moved_and_deleted(editor):
    editor.document.edit(QUIET, "View")
    plain, toolbox, viewport = editor.frame(), editor.studio.toolbox, editor.viewport
    editor.press("P")
    toolbox.set_kind("saguaro")
    editor.click(viewport, CLEARING)
    editor.press("H")
    rows, columns = np.nonzero((editor.frame() != plain).any(-1))
    assert abs(rows.max() - CLEARING.y()) < 8 and abs(columns.mean() - CLEARING.x()) < 8

    trunk, away = CLEARING - QPoint(0, 16), QPoint(-50, 10)
    editor.press("C")
    editor.click(viewport, trunk, CTRL)
    assert toolbox.brush.sprite == "saguaro"

    editor.press("T")
    editor.drag(viewport, trunk, trunk + away / 2, trunk + away)
    editor.press("H")
    assert abs(np.nonzero((editor.frame() != plain).any(-1))[1].mean() - (trunk + away).x()) < 8

    tree = editor.panel("Outliner").tree
    toolbox.select(None)
    editor.click(tree.viewport(), tree.visualRect(tree.model().index(0, 0)).center())
    editor.panel("Inspector").fields["X"].asked.emit(-3.0, None)
    assert editor.project.things[0].x == -3
    editor.press("Del")
    assert not editor.project.things and np.array_equal(editor.frame(), plain)


def test_layers_are_overlaid_faded_hidden_and_cleared(editor):
    plain = editor.frame()
    editor.press("B")
    editor.click(editor.viewport, CLEARING)
    editor.press("H")
    painted, layers = editor.frame(), editor.panel("Paint").layers
    first = layers.rows.visualItemRect(layers.rows.item(0))
    editor.click(layers.rows.viewport(), first.center())
    editor.click(layers.overlay, QPoint(6, 8))
    red, green, _ = editor.frame()[CLEARING.y(), CLEARING.x()].tolist()
    assert red > green + 40
    editor.click(layers.overlay, QPoint(6, 8))
    layers.opacity.asked.emit(0.3, None)
    assert 0 < np.abs(editor.frame() - plain.astype(int)).sum() < np.abs(painted - plain.astype(int)).sum()
    editor.click(layers.rows.viewport(), QPoint(9, first.center().y()))
    assert np.array_equal(editor.frame(), plain) and editor.project.paint.layers
    editor.click(layers.clear_button)
    assert not editor.project.paint.layers


def test_the_scene_follows_the_pixel_editor(editor):
    plain, pixels = editor.frame(), editor.panel("Sprites").pixels
    sheet = pixels.canvas.sheet
    editor.click(pixels.inks.button(5))
    editor.drag(pixels.canvas, QPoint(sheet.left(), sheet.center().y()), QPoint(sheet.right(), sheet.center().y()))
    drawing = editor.project.sprites["oak"].drawing[0]
    assert set(drawing[len(drawing) // 2]) == {"a"} and (editor.frame() != plain).any()
    editor.press("Ctrl+Z")
    assert np.array_equal(editor.frame(), plain)
