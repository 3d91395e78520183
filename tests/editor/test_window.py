import numpy as np
import pytest
from PIL import Image
from qtpy.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from qtpy.QtGui import QDragEnterEvent, QDropEvent, QMouseEvent
from qtpy.QtWidgets import QApplication, QMessageBox, QToolBar

from driving import LEFT, PLAIN, in_window, to_array
from systems import MARKUP
from tonewright import save
from tonewright.editor.window import MainWindow
from tonewright.projects.edits import with_values
from tonewright.projects.files import read_project
from tonewright.projects.limits import MAX_SECONDS

Button = QMessageBox.StandardButton


def test_change_seed_edit_a_ramp_undo_save_reopen_export(editor, open_editor, run, tmp_path):
    opened = editor.frame()
    editor.type_into(editor.panel("Land").box, "1234")
    reseeded = editor.frame()
    assert editor.project.seed == 1234
    assert (reseeded != opened).mean() > 0.5

    theme = editor.panel("Theme")
    editor.click(theme.strips["water"])
    editor.drag(theme.fields["hue"], QPoint(80, 9), QPoint(70, 9), QPoint(50, 9), QPoint(30, 9))
    recoloured = editor.frame()
    assert (recoloured != reseeded).any(-1).mean() > 0.03
    editor.press("Ctrl+Z")
    assert np.array_equal(editor.frame(), reseeded)
    editor.press("Ctrl+Shift+Z")

    assert editor.window.isWindowModified()
    editor.answer(tmp_path / "mine")
    editor.press("Ctrl+S")
    assert not editor.window.isWindowModified()
    editor.window.close()

    again = open_editor()
    again.window.menus.recent.aboutToShow.emit()
    again.window.menus.recent.actions()[0].trigger()
    assert again.window.windowTitle().startswith("mine")
    assert np.array_equal(again.frame(), recoloured)

    dialog = again.export_dialog()
    dialog.size_box.set_size((2500, 720))
    again.answer(tmp_path / "exported.png")
    again.click(dialog.export_button)
    assert run("render", "mine.tonewright", "-o", "headless.png", "--size", "2500x720").returncode == 0
    assert np.array_equal(Image.open(tmp_path / "exported.png"), Image.open(tmp_path / "headless.png"))


@pytest.mark.parametrize(("keys", "view"), [("Ctrl+1", "final"), ("Ctrl+4", "normals")])
def test_the_viewport_equals_render(editor, run, tmp_path, keys, view):
    editor.type_into(editor.window.toolbar.time_box, "2.5")
    editor.press(keys)
    size = "{}x{}".format(*editor.viewport.pixel_size)
    assert run("render", "valley", "-o", "a.png", "--size", size, "--time", 2.5, "--view", view).returncode == 0
    assert np.array_equal(editor.frame(), Image.open(tmp_path / "a.png"))
    editor.press("Ctrl+Shift+C")
    assert np.array_equal(to_array(QApplication.clipboard().image()), editor.frame())


def test_a_drag_pans_by_its_own_length_and_is_one_step(editor):
    before = editor.frame()
    editor.drag(editor.viewport, QPoint(300, 300), QPoint(310, 290), QPoint(337, 281))
    assert np.array_equal(editor.frame()[100:400, 137:537], before[119:419, 100:500])
    assert editor.document.history.count() == 1


def test_the_wheel_zooms_about_the_cursor_and_keys_turn_in_steps(editor):
    point = editor.viewport.framing().ray_through(200, 150)[0]
    editor.wheel(QPoint(200, 150), 2)
    assert editor.project.camera.texels_per_metre == 16
    np.testing.assert_allclose(editor.viewport.framing().pixel_of(point), (200, 150), atol=2)
    for key in "EEQE":
        editor.press(key)
    assert editor.project.camera.yaw == 75
    editor.press("Home")
    assert editor.project.camera == type(editor.project.camera)()


def test_it_draws_only_while_playing(editor, qtbot):
    editor.press("Space")
    qtbot.waitUntil(lambda: editor.studio.playback.time > 0.3)
    scrubber = editor.window.toolbar.scrubber
    editor.drag(scrubber, QPoint(8, 8), QPoint(scrubber.width() // 2, 8))
    assert not editor.studio.playback.is_playing
    assert 25 < editor.studio.playback.time < 35
    editor.measure()
    qtbot.wait(300)
    assert "ms a frame" in editor.window.statusBar().figures.text()
    with qtbot.assertNotEmitted(editor.viewport.frameSwapped, wait=400):
        pass


def test_the_window_is_shown_before_any_shader_is_compiled(styled, qtbot):
    window = MainWindow()
    qtbot.addWidget(window)
    window.files.open("stage")
    viewport, pictures = window.studio.viewport, []
    qtbot.waitUntil(lambda: window.studio.worlds.exact(window.studio.project) is not None)
    viewport.frameSwapped.connect(lambda: pictures.append(viewport._gl.pictures_drawn))
    window.show()
    qtbot.waitUntil(lambda: any(pictures), timeout=60000)
    assert pictures[0] == 0


def test_the_latest_world_wins(editor):
    editor.frame()
    for seed in range(20, 30):
        editor.document.edit({"seed": seed}, "Seed")
        editor.viewport.grabFramebuffer()
    editor.measure()
    assert editor.viewport.sampled_seed == 29


def test_changes_are_not_lost_without_a_prompt(editor, tmp_path):
    editor.press("Ctrl+R")
    rolled = editor.project
    editor.answer(Button.Cancel)
    assert not editor.window.close()
    editor.answer(Button.Save, lambda dialog: dialog.reject())
    editor.press("Ctrl+N")
    assert editor.project is rolled
    editor.answer(Button.Save, tmp_path / "kept.tonewright")
    editor.press("Ctrl+N")
    assert read_project(tmp_path / "kept.tonewright") == rolled != editor.project


def drop(editor, path):
    data, action = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path))])
    handle, point = in_window(editor.viewport, QPointF(99, 99))
    for event in (
        QDragEnterEvent(point, action, data, LEFT, PLAIN),
        QDropEvent(point, action, data, LEFT, PLAIN),
    ):
        QApplication.sendEvent(handle, event)


def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(editor, qtbot, tmp_path, valley):
    save(with_values(valley, {"seed": 77}), tmp_path / "good.tonewright")
    (tmp_path / f"{MARKUP}bad.tonewright").write_text('{"format": 1, "sede": 3}')
    drop(editor, tmp_path / "good.tonewright")
    qtbot.waitUntil(lambda: editor.project.seed == 77)
    drop(editor, tmp_path / f"{MARKUP}bad.tonewright")
    assert f"{MARKUP}bad.tonewright: sede: no such setting; did you mean seed?" in editor.warning()
    assert editor.document.path == tmp_path / "good.tonewright"


def test_a_failed_save_says_why_and_keeps_the_changes(editor, tmp_path):
    editor.press("Ctrl+R")
    assert not editor.window.files.save_to(tmp_path / "gone" / "a.tonewright")
    assert "does not exist" in editor.warning()
    assert editor.document.is_modified


def test_a_backlog_of_input_is_all_taken_before_the_next_frame(editor):
    editor.frame()
    left, plain, viewport = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier, editor.viewport
    kinds = [QEvent.Type.MouseButtonPress, *[QEvent.Type.MouseMove] * 30, QEvent.Type.MouseButtonRelease]
    drawn_by_edit = []
    with viewport.gl_renderer() as renderer:
        before = renderer.pictures_drawn
    editor.document.changed.connect(lambda: drawn_by_edit.append(renderer.pictures_drawn - before))
    for step, kind in enumerate(kinds):
        place = QPointF(200 + 3 * step, 200)
        QApplication.postEvent(viewport, QMouseEvent(kind, place, place, left, left, plain))
    QApplication.processEvents()
    editor.frame()
    assert len(drawn_by_edit) > 20 and set(drawn_by_edit) == {0}
    assert renderer.pictures_drawn == before + 1


def test_every_tool_shows_on_a_small_screen_even_beside_the_compare_bar(editor):
    editor.window.resize(1280, 692)
    editor.press("Ctrl+T")
    editor.frame()
    strip = editor.window.findChild(QToolBar, "tools")
    assert editor.window.compare_bar.isVisible() and editor.window.height() == 692
    assert all(strip.widgetForAction(action).isVisible() for action in strip.actions())


def test_the_clock_stops_at_its_limit(editor):
    playback = editor.studio.playback
    playback.seek(MAX_SECONDS)
    with editor.qtbot.waitSignal(playback.moved):
        playback.set_playing(True)
    assert playback.time == MAX_SECONDS


def test_the_figures_give_way_to_a_long_message(editor):
    bar = editor.window.statusBar()
    for message, fits in (("Saved", True), ("Matched " + "the colours, " * 30, False)):
        editor.window.studio.announced.emit(message)
        assert bar.figures.isVisible() == fits and message[:5] in bar.toolTip()
    bar.clearMessage()
    assert bar.figures.isVisible()
