import numpy as np
import pytest
from game_screens import LEAF, LEAF_AT, PANEL, PANEL_BOX, POND, POND_AT, SAND, colours_of, game_screen
from houses import house_file, street
from PIL import Image
from qtpy.QtCore import QPoint

from driving import to_array
from tonewright.editor.transfer.import_dialog import ImportDialog
from tonewright.editor.transfer.measure_dialog import MeasureDialog


@pytest.fixture
def panel(editor, tmp_path):
    Image.fromarray(game_screen()).save(tmp_path / "game.png")
    editor.frame()
    panel = editor.panel("Match")
    assert not panel.match_button.isEnabled() and not panel.pairs.isVisible()
    editor.answer(tmp_path / "game.png")
    editor.click(panel.open_button)
    editor.qtbot.waitUntil(panel.pairs.isVisible)
    return panel


def at(panel, x, y):
    return panel.view.place_of((x, y, 1, 1)).center().toPoint()


def click_row(editor, rows, index):
    rows.scrollToItem(rows.item(index))
    editor.click(rows.viewport(), rows.visualItemRect(rows.item(index)).center())


def main_colour(editor, ramp):
    return tuple(editor.studio.colouring.tone(ramp, np.array(3)).tolist())


def test_a_reading_is_taken_corrected_and_undone(editor, panel):
    first, history = editor.project, editor.document.history
    editor.qtbot.waitUntil(lambda: not panel.thumbnails.is_busy, timeout=30000)
    pictures = [panel.readings.item(n).icon().pixmap(64).toImage() for n in range(2)]
    assert pictures[0] != pictures[1] and editor.project == first and "160 rows" in panel.found.text()
    click_row(editor, panel.readings, 0)
    assert main_colour(editor, "ground") == SAND and colours_of(editor.frame()) <= colours_of(game_screen())
    click_row(editor, panel.readings, 1)
    assert main_colour(editor, "ground") == LEAF and editor.project.theme.preset == "Matched 1"

    click_row(editor, panel.pairs, 1)
    editor.click(panel.view, at(panel, *POND_AT))
    assert main_colour(editor, "foliage") == POND and panel.pairs.item(1).text() == "Foliage •"
    assert history.count() == 4
    editor.press("Ctrl+Z")
    assert main_colour(editor, "foliage") != POND and panel.pairs.item(1).text() == "Foliage"
    editor.press("Ctrl+Z")
    assert panel.readings.currentRow() == 0
    editor.press("Ctrl+Z")
    assert editor.project == first and panel.readings.currentRow() == -1


def test_strength_starts_from_the_look_before_and_keeps_other_edits(editor, panel):
    first, bar = editor.project, panel.strength
    editor.click(panel.match_button)
    editor.document.edit({"camera.yaw": 80}, "Turn")
    editor.drag(bar, *(QPoint(int(bar.width() * share), 10) for share in (0.99, 0.9, 0.7, 0.5)))
    assert 40 < bar.value < 70 and editor.document.history.count() == 4
    assert editor.project.camera.yaw == 80 and not editor.project.look.pixel.palette
    editor.click(panel.pixel_size, editor.TICK)
    assert editor.project.look.pixel.rows == first.look.pixel.rows
    editor.drag(bar, *(QPoint(x, 10) for x in (bar.width() // 2, 20, -400)))
    assert editor.project.model_copy(update={"camera": first.camera, "match": first.match}) == first


def test_dragging_crops_and_masks(editor, panel):
    def has_interface():
        return f"#{bytes(PANEL).hex()}" in editor.project.look.pixel.palette

    editor.click(panel.match_button)
    assert has_interface()
    editor.drag(panel.view, at(panel, 0, 0), at(panel, 100, 60), at(panel, 199, 125))
    assert not has_interface()
    editor.click(panel.whole_button)
    assert has_interface()
    editor.click(panel.drags.buttons[1])
    editor.drag(panel.view, at(panel, -5, PANEL_BOX[1] - 2), at(panel, 100, 150), at(panel, 220, 170))
    assert not has_interface()
    masked = editor.project
    editor.drag(panel.view, at(panel, -5, -5), at(panel, *LEAF_AT), at(panel, 220, 170))
    assert editor.project == masked and "leave nothing" in editor.window.statusBar().currentMessage()
    editor.press("Ctrl+Z")
    assert has_interface() and not panel.whole_button.isEnabled()


def test_a_reopened_project_has_its_reference_and_a_missing_one_loses_nothing(editor, panel, tmp_path):
    def reopen():
        editor.window.files.open("valley")
        assert not panel.pairs.isVisible()
        editor.window.files.open(tmp_path / "a.tonewright")

    editor.drag(panel.view, at(panel, 0, 0), at(panel, 100, 60), at(panel, 199, 125))
    click_row(editor, panel.pairs, 1)
    editor.click(panel.view, at(panel, *POND_AT))
    editor.document.edit({"light.hour": 18, "themes.Matched 1.ramps.rock.locked.3": "#d0582c"}, "By hand")
    editor.answer(tmp_path / "a.tonewright")
    editor.press("Ctrl+S")
    saved = editor.project
    reopen()
    editor.qtbot.waitUntil(panel.pairs.isVisible)
    assert panel.pairs.item(1).text() == "Foliage •" and panel.whole_button.isEnabled()
    assert panel.readings.currentRow() == 0 and not editor.document.is_modified

    (tmp_path / "game.png").rename(tmp_path / "moved.png")
    reopen()
    editor.qtbot.waitUntil(panel.find_button.isVisible)
    assert "game.png" in panel.found.text() and editor.project == saved
    editor.answer(tmp_path / "moved.png")
    editor.click(panel.find_button)
    click_row(editor, panel.pairs, 2)
    editor.click(panel.view, at(panel, *LEAF_AT))
    ramps = editor.project.themes["Matched 1"].ramps
    assert [each.locked[3] for each in (ramps.foliage, ramps.water, ramps.rock)] == ["#46aae0", "#78b02c", "#d0582c"]
    assert editor.project.light.hour == 18 and editor.project.match.crop == saved.match.crop
    editor.click(panel.remove_button)
    assert not panel.pairs.isVisible() and editor.project.active_theme.ramps == ramps


def test_the_histogram_names_a_reference_only_when_one_is_chosen(editor, tmp_path):
    histogram = editor.panel("Tone histogram")
    editor.measure()
    assert (histogram.goal.currentText(), histogram.distance.text()) == ("No reference", "")
    assert not (histogram.line.isVisible() or histogram.match_button.isEnabled())
    editor.choose(histogram.goal, "karst")
    assert histogram.line.isVisible() and "off" in histogram.distance.text()

    Image.fromarray(game_screen()).save(tmp_path / "game.png")
    editor.window.references.add(tmp_path / "game.png")
    dialog = editor.window.findChild(MeasureDialog)
    assert "Outlines 100%" in dialog.report.text()
    with editor.qtbot.waitSignal(editor.window.references.opened):
        editor.click(dialog.match_button)
    assert histogram.goal.currentText() == "game.png" and main_colour(editor, "ground") == SAND


def test_a_match_can_go_to_a_variant(editor, panel):
    editor.document.edit({"variants": {"borrowed": {}}}, "Variant")
    editor.document.show_variant("borrowed")
    for reading, ground in enumerate((SAND, LEAF)):
        click_row(editor, panel.readings, reading)
        assert main_colour(editor, "ground") == ground and editor.project.theme.preset == "Matched 1"
    editor.drag(panel.strength, *(QPoint(x, 10) for x in (100, 20, -400, 60)))
    assert not editor.document.problems and list(editor.project.themes)[-1] == "Matched 1"
    editor.document.show_variant("")
    assert editor.project.theme.preset == "temperate" and not editor.project.look.pixel.palette


@pytest.mark.parametrize("change", [{"match.picture": "game.png"}, {"match.crop": [0, 0, 60, 60]}])
def test_a_picture_that_the_variant_overrides_goes_to_the_base(editor, panel, tmp_path, monkeypatch, change):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(game_screen(seed=3)).save("other.png")
    editor.document.edit({"variants": {"own": change}}, "Variant")
    editor.document.show_variant("own")
    editor.document.edits_variant = False
    with editor.qtbot.waitSignal(editor.studio.announced) as told:
        editor.window.references.take(tmp_path / "other.png")
    assert editor.document.stored.match.picture.path.name == "other.png" and "this variant" in told.args[0]
    assert not editor.window.findChild(MeasureDialog)


def test_a_dropped_screenshot_is_matched_at_once(editor, tmp_path):
    Image.fromarray(game_screen()).save(tmp_path / "game.png")
    editor.window.take(tmp_path / "game.png")
    offer = editor.window.findChild(ImportDialog)
    editor.choose(offer.kind_box, "A screenshot to match")
    editor.qtbot.waitUntil(offer.ok_button.isEnabled)
    assert np.array_equal(to_array(offer.original.pixmap().toImage()), game_screen())
    editor.qtbot.waitUntil(lambda: not offer.preview.thumbnails.is_busy, timeout=30000)
    previewed = colours_of(to_array(offer.preview.pixmap().toImage()))
    assert {SAND, POND} < previewed <= colours_of(game_screen()) and not editor.document.history.count()
    editor.click(offer.ok_button)
    assert editor.document.history.count() == 1
    assert main_colour(editor, "ground") == SAND and editor.window.docks.is_in_front("Match")
    assert not editor.window.findChild(MeasureDialog)


def test_a_squeezed_panel_still_has_a_size_for_its_readings(panel):
    panel.setFixedWidth(1)
    assert not panel.readings.iconSize().isEmpty()


def test_with_no_land_the_swatches_come_first_and_namesakes_are_told_apart(open_editor, tmp_path):
    editor = open_editor(example="empty")
    second = {"models.hut": {"file": house_file(tmp_path), "pack": "farm"}}
    editor.document.start(street(tmp_path, second, [{}, {"model": "hut", "x": 5}]), None, "Street")
    Image.fromarray(game_screen()).save(tmp_path / "game.png")
    editor.window.references.take(tmp_path / "game.png")
    pairs = editor.panel("Match").pairs
    editor.qtbot.waitUntil(pairs.isVisible)
    names = [pairs.item(row).text() for row in range(pairs.count())]
    assert len(set(names)) == len(names) and names.index("Red (farm)") < names.index("Ground")
