"""Lamps, the colours of the day and weather, by mouse and keys."""

import numpy as np
import pytest
from houses import street
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QColor
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication

from driving import LEFT, PLAIN
from tonewright.editor.tools.building.handles import AIM
from tonewright.world.colour.daylight import built_in_keys, compass

SMALL = {"terrain.cells": 24, "light.rays.strength": 0, "grass.blades": 0, "camera.target": (0, 3, 0)}


@pytest.fixture
def editor(open_editor, tmp_path):
    editor = open_editor()
    editor.document.start(street(tmp_path, {"light.hour": 22}, [{"x": -4}]), None, "Street")
    editor.frame()
    return editor


def pick(editor, colour):
    editor.qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    dialog = QApplication.activeModalWidget()
    dialog.setCurrentColor(QColor(colour))
    dialog.accept()


def enter(editor, bar, text):
    editor.click(bar)
    editor.type_into(bar.entry, text)
    QApplication.processEvents()


def place(editor, label, *point):
    grid = editor.panel("Assets").grid
    item = grid.item([entry.label for entry in grid.listed].index(label))
    grid.scrollToItem(item)
    editor.click(grid.viewport(), grid.visualItemRect(item).center())
    editor.click(editor.viewport, editor.on_screen(*point))
    QApplication.processEvents()
    return editor.project.things[-1]


def undoes_to(editor, project, steps):
    assert editor.document.history.count() == steps
    editor.document.history.setIndex(0)
    return editor.project == project


def test_keys_of_the_day_are_added_dragged_recoloured_deleted_and_reset(editor):
    day, before, unlit = editor.panel("Light").day, editor.project, editor.frame()
    strip = day.strips["ambient"]

    def at(hour):
        return QPoint(round(strip.x_of(hour)), 10)

    editor.studio.toolbox.select(0)
    editor.click(strip, at(12))
    assert editor.project == before and day.hour.value == 12
    editor.drag(strip, at(15), at(17), at(21))
    assert [hour for hour, _ in strip.keys] == pytest.approx([0, 6, 12, 18, 21], abs=0.15)
    QTest.mouseDClick(strip, LEFT, PLAIN, at(21))
    pick(editor, "#ff2020")
    assert editor.project.light.colours.ambient[-1][1] == "#ff2020"
    assert editor.frame()[..., 2].sum() < unlit[..., 2].sum()
    editor.focus(strip)
    QTest.keyClick(editor.window.windowHandle(), Qt.Key.Key_Delete)
    assert editor.project.light.colours.ambient == built_in_keys("ambient") and editor.project.things == before.things
    editor.click(day.reset_button)
    assert editor.project == before and not day.reset_button.isEnabled()
    editor.drag(day.ruler, at(3), at(5), at(9))
    assert editor.project.light.hour == pytest.approx(9, abs=0.1)
    assert undoes_to(editor, before, 5)


def test_a_light_is_set_in_the_inspector(editor):
    fields, before, dark = editor.panel("Inspector").fields, editor.project, editor.frame()
    editor.studio.toolbox.select(0)
    editor.focus()
    QApplication.processEvents()
    assert fields["Reach"].isVisible() and not fields["Strength"].isVisible()
    enter(editor, fields["Reach"], "12")
    editor.click(fields["Light colour"])
    pick(editor, "#40ff40")
    height, timed = (fields[name].layout().itemAt(0).widget() for name in ("Light height", "Lit from and until"))
    assert height.zero_text == "Auto"
    enter(editor, height, "6")
    house = editor.project.things[0]
    assert (house.light, house.light_colour, house.light_height) == (12, "#40ff40", 6)
    assert editor.frame().sum() > dark.sum()
    editor.click(fields["Light height"].layout().itemAt(1).widget())
    editor.click(timed, editor.TICK)
    enter(editor, fields["Lit from and until"].findChildren(type(height))[1], "21")
    house = editor.project.things[0]
    assert (house.light_height, house.light_hours, house.shines_at(22)) == (None, (18, 21), False)
    assert undoes_to(editor, before, 6)


def test_lamps_land_clear_of_things_and_a_spot_is_aimed(editor):
    toolbox = editor.studio.toolbox
    lamp = place(editor, "Lamp", 4, 0, -3)
    assert (lamp.x, lamp.lift, lamp.z) == pytest.approx((4, 1.5, -3), abs=0.15)
    wall = toolbox.hit_under(editor.on_screen(-4, 0.5, 0).toPointF() + QPoint(12, 0))
    assert wall.thing == 0 and abs(wall.normal[1]) < 0.01
    spot = place(editor, "Spot lamp", *wall.point)
    assert np.subtract((spot.x, spot.lift, spot.z), wall.point) @ wall.normal == pytest.approx(0.4, abs=0.02)
    assert compass(spot.turn) == pytest.approx(wall.normal, abs=0.01) and spot.light_cone < 360

    spot, before, target = place(editor, "Spot lamp", 1, 0, 4), editor.project, np.array([8, 0, 1])
    toolbox.choose("select")
    editor.drag(editor.viewport, editor.handle(AIM), editor.on_screen(3, 0, 3), editor.on_screen(*target))
    aimed = editor.project.things[-1]
    way = target - (spot.x, spot.lift, spot.z)
    assert compass(aimed.turn, -aimed.light_pitch) == pytest.approx(way / np.linalg.norm(way), abs=0.02)
    assert aimed.light > np.linalg.norm(way) and (editor.handle(AIM) - editor.on_screen(*target)).manhattanLength() < 4
    editor.press("Ctrl+Z")
    assert editor.project == before


@pytest.mark.parametrize("label", ["Smoke", "Sparkles"])
def test_an_emitter_is_placed_and_picked_by_its_marker(editor, label):
    toolbox, fields = editor.studio.toolbox, editor.panel("Inspector").fields
    thing = place(editor, label, 4, 0, 2)
    toolbox.choose("select")
    toolbox.select(None)
    editor.click(editor.viewport, editor.on_screen(thing.x, thing.lift, thing.z) + QPoint(5, 0))
    assert toolbox.selection == (1,) and fields["Spark colour"].isVisible() == (label != "Smoke")
    editor.focus()
    enter(editor, fields["Amount"], "1")
    assert (editor.project.things[1].kind, editor.project.things[1].amount) == (label.lower(), 1)


def test_a_swatch_glows_and_the_palette_marks_lamplight(editor):
    swatches, dark = editor.panel("Swatches"), editor.frame()
    editor.click(swatches.glows, editor.TICK)
    assert editor.frame().sum() > dark.sum()
    editor.click(swatches.glows, editor.TICK)
    assert np.array_equal(editor.frame(), dark)
    unlit = len(editor.panel("Palette").grid.colours)
    place(editor, "Lamp", 4, 0, 0)
    grid = editor.panel("Palette").grid
    assert len(grid.colours) > unlit and [*grid.lamplit] == [*range(unlit, len(grid.colours))]


def test_weather_is_set_and_painted_from_its_panel(open_editor):
    editor = open_editor()
    editor.window.resize(760, 520)
    editor.document.edit(SMALL, "Small")
    clear, toolbox = editor.frame(), editor.studio.toolbox
    rain = editor.field("Weather", "weather.rain")
    editor.drag(rain, QPoint(5, 30), QPoint(20, 30), QPoint(rain.width() + 9, 30))
    assert editor.project.weather.rain == 1
    editor.press("Ctrl+Z")
    assert len(editor.panel("Weather").brushes) == 5
    for path, button in editor.panel("Weather").brushes.items():
        editor.field("Weather", path)
        editor.click(button)
        assert editor.panel("Paint").brush.parameter.currentData() == path
        toolbox.set(size=30, strength=1)
        middle = editor.viewport.rect().center()
        editor.drag(editor.viewport, middle, middle + QPoint(30, 0))
        toolbox.choose("pan")
        assert (editor.frame() != clear).any(), path
        editor.document.history.undo()
        assert np.array_equal(editor.frame(), clear)
    sprites = editor.panel("Sprites")
    editor.click(sprites.sways, editor.TICK)
    assert editor.project.sprites["oak"].sways is False
