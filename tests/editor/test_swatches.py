"""Colouring models and sprites from the window, and doing without sky and land."""

import numpy as np
import pytest
from houses import street
from qtpy.QtCore import QPoint
from qtpy.QtGui import QColor
from qtpy.QtWidgets import QColorDialog

import tonewright
from assets import png_of, written

LEFT_ROOF, RIGHT_ROOF, LEFT_WALL = (-3, 3, 0), (3, 3, 0), (-4.1, 1, 1.5)


@pytest.fixture
def editor(open_editor, tmp_path):
    editor = open_editor()
    editor.document.start(street(tmp_path, {"camera.yaw": 0}, [{"x": -3}, {"x": 3}]), None, "Street")
    editor.frame()
    return editor


def on_screen(editor, point):
    return editor.studio.toolbox.view_mapping().on_screen(np.array([point], float))[0].toPoint()


def roofs(editor):
    """The strongest channel of each."""
    frame, places = editor.frame(), [on_screen(editor, roof) for roof in (LEFT_ROOF, RIGHT_ROOF)]
    return "".join("rgb"[frame[place.y() - 3, place.x() - 3].argmax()] for place in places)


def pick(editor, button, colour, finish=QColorDialog.accept):
    editor.click(button)
    dialog = next(each for each in button.findChildren(QColorDialog) if each.isVisible())
    dialog.setCurrentColor(QColor(colour))
    finish(dialog)


def test_a_roof_is_clicked_and_recoloured_for_the_pack_and_for_one_copy(editor, tmp_path):
    before, history = editor.project, editor.document.history
    editor.press("Z")
    panel = editor.window.docks.panel("Swatches")
    editor.click(editor.viewport, on_screen(editor, LEFT_WALL))
    wall = panel.target.name
    editor.click(editor.viewport, on_screen(editor, LEFT_ROOF))
    assert panel.isVisible() and panel.target.name == "red" != wall and roofs(editor) == "rr"

    pick(editor, panel.colour_button, "#2040ff", QColorDialog.reject)
    assert editor.project == before and not history.count()
    pick(editor, panel.colour_button, "#2040ff")
    assert roofs(editor) == "bb"
    editor.click(panel.scope.buttons[1])
    hue = panel.bars.bars[0]
    editor.drag(hue, QPoint(90, 9), QPoint(80, 9), QPoint(90 - round(hue.width() * 0.3), 9))
    assert roofs(editor) == "gb" and history.count() == 2
    editor.drag(panel.shares["outline"], QPoint(120, 9), QPoint(100, 9), QPoint(1, 9))
    assert editor.project.things[0].swatches["red"].outline == 0 and not editor.project.things[1].swatches

    editor.answer("roof & <b>tiles")
    editor.click(panel.rename_button)
    assert list(editor.project.things[0].swatches) == ["roof & <b>tiles"] and roofs(editor) == "gb"
    editor.answer(wall)
    editor.click(panel.rename_button)
    assert "already has a swatch" in editor.warning()
    tonewright.save(editor.project, tmp_path / "street.tonewright")
    reopened = tonewright.load(tmp_path / "street.tonewright")
    assert (reopened.packs, reopened.things) == (editor.project.packs, editor.project.things)

    editor.click(panel.reset_button)
    assert editor.project.things == before.things
    editor.click(panel.colours.buttons[1])
    assert editor.project.packs["models"].colours == "exact"
    assert len(panel.strips.by_name[wall].colours) == 1
    for _ in range(history.count()):
        editor.press("Ctrl+Z")
    assert editor.project == before and roofs(editor) == "rr"


def test_a_ramp_is_added_given_renamed_and_deleted(editor):
    editor.press("Z")
    panel = editor.panel("Swatches")
    editor.click(editor.viewport, on_screen(editor, RIGHT_ROOF))
    editor.choose(panel.ramp_box, "Foliage")
    assert roofs(editor) == "gg"
    editor.click(panel.scope.buttons[1])
    editor.choose(panel.ramp_box, panel.ramp_box.itemText(0))
    assert roofs(editor) == "gr"

    editor.answer("Slate")
    editor.click(panel.add_button)
    hue = panel.controls.fields["hue"]
    editor.click(hue)
    editor.type_into(hue.entry, "230")
    assert roofs(editor) == "gb"

    theme = editor.panel("Theme")
    editor.click(theme.strips["Slate"])
    editor.answer("Lead")
    editor.click(theme.controls.rename_button)
    assert editor.project.things[1].swatches["red"].ramp == theme.ramp_name == "Lead"
    editor.answer("lead")
    editor.click(theme.add_button)
    assert "already a ramp" in editor.warning()
    editor.click(theme.controls.remove_button)
    assert not editor.project.ramps and "Lead" not in theme.strips
    editor.press("Ctrl+Z")
    assert roofs(editor) == "gb"


def test_sky_ambient_light_and_land_are_chosen(editor):
    editor.document.history.setClean()
    editor.window.menus.actions["new.empty"].trigger()
    assert {"new.village", "new.crypt"} < editor.window.menus.actions.keys() and not editor.project.things
    light = editor.panel("Light")
    pick(editor, light.backdrop, "#305070")
    middle = len(frame := editor.frame()) // 2
    assert (np.delete(frame, np.s_[middle - 24 : middle + 24], 0) == (0x30, 0x50, 0x70)).all()  # round the invitation
    editor.click(light.sky, editor.TICK)
    assert editor.project.sky.shown and not light.backdrop.isVisible()
    editor.drag(editor.field("Light", "light.ambient"), QPoint(50, 9), QPoint(60, 9), QPoint(120, 9))
    assert editor.project.light.ambient > 0.5
    shapes = editor.panel("Land").shapes
    assert shapes.buttons[2].isChecked()
    editor.click(shapes.buttons[1])
    assert editor.project.terrain.shape == "smooth"
    editor.click(shapes.buttons[2])
    assert editor.project.terrain.shape == "none"


def test_a_sprite_is_given_its_own_colours_and_no_outline(editor, tmp_path):
    art = np.zeros((13, 12, 4), np.uint8)
    art[1:, :6], art[1:, 6:] = (200, 30, 190, 255), (40, 200, 220, 255)
    panel = editor.panel("Sprites")
    assert not panel.colours.buttons[1].isEnabled()
    own = {"sprites.own_1.file": written(tmp_path / "flag.png", png_of(art)), "things": [{"kind": "own_1"}]}
    editor.document.edit(own, "Import")

    def magenta():
        red, green, blue = editor.frame().astype(int).T
        return ((red > green + 100) & (blue > green + 100)).sum()

    assert not magenta()
    editor.click(panel.colours.buttons[1])
    outlined = editor.frame()
    assert magenta() > 100
    editor.click(panel.outline)
    editor.type_into(panel.outline.entry, "0")
    assert (editor.frame() != outlined).any()
