import numpy as np
from PIL import Image
from qtpy.QtCore import QPoint

import tonewright
from tonewright.projects.presets import user_folder


def test_tiles_share_a_camera_and_a_click_adopts_one(editor, run, tmp_path):
    editor.frame()
    editor.press("Ctrl+T")
    comparing, bar = editor.studio.comparing, editor.window.compare_bar
    editor.qtbot.waitUntil(bar.isVisible)
    editor.drag(editor.viewport, QPoint(100, 100), QPoint(130, 110))
    assert editor.project.theme.preset == "temperate"
    assert {tile.case.project.camera for tile in comparing.tiles()} == {editor.project.camera}
    editor.click(editor.viewport, comparing.tile_box(comparing.tiles()[2]).center().toPoint())
    assert editor.project.theme.preset == "winter"

    editor.type_into(bar.values, "seed=1,2,3")
    assert [tile.case.label for tile in comparing.tiles()] == ["Seed 1", "Seed 2", "Seed 3"]
    editor.type_into(bar.values, "1,two")
    assert "seed" in editor.warning() and editor.project.compare.values == ("1", "2", "3")

    frame = editor.frame()
    tonewright.save(editor.project, tmp_path / "a.tonewright")
    assert run("compare", "a.tonewright", "-o", "a.png", "--size", "{}x{}".format(*frame.shape[1::-1])).returncode == 0
    assert (
        np.abs(np.asarray(Image.open(tmp_path / "a.png")).astype(int) - frame).mean() < 1.5
    )  # lettering, and resizing


def test_the_wipe_shows_the_pinned_state_beside_the_live_one(editor):
    editor.press("Ctrl+P")
    editor.qtbot.waitUntil(editor.window.compare_bar.isVisible)
    pinned, middle = editor.frame(), editor.viewport.rect().center()
    editor.document.edit({"theme.preset": "winter"}, "Theme")
    editor.drag(editor.viewport, middle, QPoint(200, 300))
    differs = (editor.frame() != pinned).any(-1)[40:]
    assert not differs[:, :190].any() and differs[:, 210:].mean() > 0.95

    editor.measure()
    histogram, tones = editor.panel("Tone histogram"), np.arange(24)
    assert histogram.shares @ tones > histogram.pinned_shares @ tones + 2
    editor.click(editor.window.compare_bar.swap_button)
    assert editor.project.theme.preset == "temperate" and editor.studio.comparing.pinned.theme.preset == "winter"


def test_presets_are_browsed_applied_in_one_step_and_kept(editor, tmp_path):
    editor.frame()
    before, panel = editor.project, editor.panel("Presets")
    editor.qtbot.waitUntil(lambda: not panel.thumbnails.is_busy, timeout=30000)
    pictures = {panel.shelf.item(row).icon().pixmap(64).toImage().pixel(20, 20) for row in range(panel.shelf.count())}
    assert len(pictures) >= 8
    editor.click(panel.shelf.viewport(), panel.shelf.visualItemRect(panel.shelf.item(1)).center())
    assert editor.project == tonewright.apply_preset(before, "ember") and editor.document.history.count() == 1

    editor.answer("../<b>mine")
    editor.click(panel.keep_button)
    assert [path.name for path in user_folder().iterdir()] == ["_.__b_mine.preset.json"]
    assert panel.shelf.count() == len(tonewright.presets()) + 1

    editor.press("Ctrl+Z")
    (tmp_path / "bad.preset.json").write_text('{"format": 1, "seed": 2, "light": {"huor": 2}}')
    editor.window.presets.apply(tmp_path / "bad.preset.json")
    assert "light.huor" in editor.warning() and editor.project == before


def test_a_bookmark_brings_the_camera_back(editor):
    editor.frame()
    editor.press("E")
    marked = editor.project.camera
    editor.answer("Falls & pool")
    editor.press("Ctrl+B")
    editor.press("Home")
    assert editor.project.camera != marked
    editor.press("1")
    assert editor.project.camera == marked == tonewright.go_to(editor.project, "falls & pool").camera
