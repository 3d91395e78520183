import numpy as np
import pytest
from qtpy.QtCore import QPoint, Qt
from qtpy.QtGui import QColor
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QColorDialog

from driving import LEFT, PLAIN
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.world.colour.spaces import luma


def test_a_number_is_dragged_typed_refused_and_reset(editor):
    hour, history = editor.field("Light", "light.hour"), editor.document.history
    editor.drag(hour, QPoint(50, 9), QPoint(60, 9), QPoint(50 + hour.width() // 4, 9))
    assert editor.project.light.hour == pytest.approx(17, abs=0.1)
    assert history.count() == 1
    editor.drag(hour, QPoint(50, 9), QPoint(90, 9), QPoint(50, 9))
    assert history.count() == 1  # a drag that ends where it began is no step

    editor.focus()
    for text in ("6,5", "nan", "soon"):
        editor.click(hour)
        editor.type_into(hour.entry, text)
        assert editor.project.light.hour == 6.5
    assert "from 0 to 24" in editor.window.statusBar().currentMessage()
    QTest.keyClick(hour, Qt.Key.Key_Backspace)
    assert editor.project.light.hour == 11


def test_recent_seeds_lead_back(editor):
    panel = editor.panel("Land")
    first = editor.frame()
    editor.measure()
    for button in (panel.next, panel.roll_button):
        editor.click(button)
        editor.measure()
    assert [button.text() for button in panel.recent.buttons[:3]] == [str(editor.project.seed), "12", "11"]
    editor.click(panel.recent.buttons[2])
    assert (editor.frame() != first).mean() < 0.001


def test_a_picked_step_holds_against_the_seed_and_reaches_the_picture(editor):
    panel = editor.panel("Theme")
    strip, before = panel.strips["ground"], editor.project
    for finish in (QColorDialog.reject, QColorDialog.accept):
        assert editor.project == before
        editor.click(strip, strip.swatch(3).center())
        QTest.mouseDClick(strip, LEFT, PLAIN, strip.swatch(3).center())
        dialog = next(each for each in panel.findChildren(QColorDialog) if each.isVisible())
        dialog.setCurrentColor(QColor("#c08040"))
        finish(dialog)
    assert editor.document.history.count() == 1
    editor.press("Ctrl+R")
    assert (editor.frame() == (0xC0, 0x80, 0x40)).all(-1).mean() > 0.03
    editor.click(panel.lock_button)
    assert not editor.project.active_theme.ramps.ground.locked


def test_a_theme_is_duplicated_renamed_and_deleted(editor):
    panel, original = editor.panel("Theme"), editor.project
    editor.answer("<i>Mine & yours")
    editor.click(panel.copy_button)
    editor.drag(panel.fields["saturation"], QPoint(20, 9), QPoint(60, 9))
    assert editor.project.themes["temperate"] == original.active_theme != editor.project.themes["<i>Mine & yours"]
    editor.answer("Winter")
    editor.click(panel.rename_button)
    assert "already a theme" in editor.warning()
    editor.answer("Spring")
    editor.click(panel.rename_button)
    assert editor.project.theme_name == "Spring"
    editor.click(panel.remove_button)
    assert editor.project == original


def test_the_palette_shows_shares_and_where_a_colour_is_used(editor):
    grid = editor.panel("Palette").grid
    editor.measure()
    frame, commonest = editor.frame(), int(grid.shares.argmax())
    used = (frame == grid.colours[commonest]).all(-1)
    assert grid.shares.sum() == pytest.approx(1)
    assert grid.shares[commonest] == pytest.approx(used.mean(), abs=0.005)
    editor.click(grid, grid.cell(commonest).center())
    assert np.array_equal(np.ptp(editor.frame(), axis=-1) > 0, used)
    editor.panel("Land")
    assert np.array_equal(editor.frame(), frame)


def test_a_sprite_is_recoloured_thinned_and_switched_off(editor):
    panel = editor.panel("Sprites")
    item = panel.sheet.item(SPRITE_NAMES.index("maple"))
    editor.click(panel.sheet.viewport(), panel.sheet.visualItemRect(item).center())
    frames = [editor.frame()]
    editor.choose(panel.ramps[0], "Bloom")
    frames.append(editor.frame())
    editor.drag(panel.density, QPoint(90, 9), QPoint(190, 9))
    frames.append(editor.frame())
    editor.click(panel.shown, QPoint(6, 8))
    frames.append(editor.frame())
    maple = editor.project.sprites["maple"]
    assert (maple.ramps[0], maple.density > 1.5, maple.enabled) == ("bloom", True, False)
    assert len({frame.tobytes() for frame in frames}) == 4

    themed = item.icon().pixmap(46).toImage()
    editor.click(panel.raw_tones, QPoint(6, 8))
    assert item.icon().pixmap(46).toImage() != themed


def test_band_edges_and_the_sun_are_dragged(editor):
    panel, before = editor.panel("Light"), editor.frame()
    handle = panel.curve.handles()[1].toPoint()
    editor.drag(panel.curve, handle, handle + QPoint(10, 0), handle + QPoint(500, 0))
    assert editor.project.light.bands.edges == pytest.approx((2 / 3, 4 / 3, 4 / 3), abs=1e-3)
    assert luma(editor.frame()).mean() < luma(before).mean() - 5

    editor.drag(panel.ball, QPoint(60, 30), QPoint(75, 25))
    brightness = luma(panel.ball.pixels()[..., :3])
    assert brightness[12, 37] == brightness.max() > brightness[30, 5]
    assert editor.document.history.count() == 2


def test_the_histogram_follows_the_frame(editor):
    panel = editor.panel("Tone histogram")
    for hour in (11, 0):
        editor.document.edit({"light.hour": hour}, "Hour")
        editor.measure()
        mean = panel.shares @ (np.arange(len(panel.shares)) + 0.5) / len(panel.shares) * 256
        assert mean == pytest.approx(luma(editor.frame()).mean(), abs=3)


def test_recent_seeds_belong_to_one_project(editor):
    editor.measure()
    recent = editor.panel("Land").recent
    assert recent.thumbnails
    editor.window.files.open("stage")
    assert not recent.thumbnails
