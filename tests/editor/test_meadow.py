import numpy as np
import pytest
from qtpy.QtCore import QPoint, Qt
from qtpy.QtTest import QTest

from tonewright.world.clock import Clock
from tonewright.world.life.routes import place_at


@pytest.fixture
def editor(editor):
    editor.window.files.open("meadow")
    editor.document.edit({"grass.blades": 3000}, "Fewer")
    editor.frame()
    return editor


def pixel_of(editor, x, z):
    land = editor.studio.worlds.newest(editor.project).land
    return editor.viewport.framing().pixel_of(np.array([x, land.surface_at(np.array(x), np.array(z)), z]))


def test_the_camera_orbits_and_the_dial_turns_the_wind(editor):
    editor.drag(editor.viewport, QPoint(400, 300), QPoint(280, 340), button=Qt.MouseButton.RightButton)
    editor.wheel(QPoint(400, 300), 1)
    camera = editor.project.camera
    assert (camera.yaw, camera.pitch, camera.distance) == (30, 25, 20.4)
    panel = editor.panel("Grass")
    editor.qtbot.waitUntil(lambda: not panel.picture.picture.isNull())
    before = panel.picture.picture
    editor.click(panel.dial, QPoint(6, panel.dial.height() // 2))
    assert editor.project.wind.direction == 300  # to the picture's left
    editor.qtbot.waitUntil(lambda: panel.picture.picture != before)


def test_props_and_paths_land_under_the_cursor_in_perspective(editor):
    editor.press("P")
    editor.studio.toolbox.set_kind("glade")
    editor.click(editor.viewport, QPoint(300, 450))
    glade = editor.project.things[-1]
    assert glade.kind == "glade" and pixel_of(editor, glade.x, glade.z) == pytest.approx((300, 450), abs=1.5)

    editor.press("G")
    steps = editor.document.history.count()
    editor.drag(editor.viewport, QPoint(200, 400), QPoint(400, 500), QPoint(700, 420))
    duck = editor.project.things[-1]
    assert duck.kind == "duck" and editor.document.history.count() == steps + 1
    assert pixel_of(editor, *np.add(duck.path[-1], (duck.x, duck.z))) == pytest.approx((700, 420), abs=1.5)


def test_walking_moves_the_figure_and_the_camera_and_is_recorded(editor):
    before, playback = editor.project, editor.studio.playback
    editor.press("K")
    start = place_at(editor.project.things[1], Clock(0))
    for key, seconds in ((Qt.Key.Key_D, (0.2, 0.4, 0.6, 0.8, 1)), (Qt.Key.Key_W, (1.2, 1.4))):
        QTest.keyPress(editor.viewport, key)
        playback.set_playing(False)
        for moment in seconds:
            playback.seek(moment)
        QTest.keyRelease(editor.viewport, key)
    walker = editor.project.things[1]
    assert place_at(walker, Clock(0.5)) - start == pytest.approx((1.75, 0), abs=0.01)
    assert place_at(walker, Clock(9)) - start == pytest.approx((3.5, -1.4), abs=0.01)
    assert editor.project.camera.target[::2] == pytest.approx(place_at(walker, Clock(9)), abs=0.01)
    assert len(walker.path) == 3
    editor.press("Ctrl+Z")
    assert editor.project == before
