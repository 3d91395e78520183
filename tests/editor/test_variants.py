"""Variants and the game's frame, with real events."""

import numpy as np
from qtpy.QtCore import QPoint

import tonewright
from tonewright.editor.transfer.export_dialog import ExportDialog
from tonewright.render.camera import Shot, game_shot


def choose_tab(editor, index):
    tabs = editor.window.variant_bar.tabs
    editor.qtbot.waitUntil(tabs.isVisible)
    editor.click(tabs, tabs.tabRect(index).center())


def test_a_variant_is_made_from_the_last_changes_edited_reverted_undone_and_saved(editor, tmp_path):
    document, bar = editor.document, editor.window.variant_bar
    document.edit({"light.hour": 22, "sky.fog": 0.4}, "Edit")
    night = editor.frame()

    def name_it(dialog):
        assert [dialog.list.item(n).text() for n in range(2)] == ["Light ▸ Hour: 22 h", "Sky ▸ Fog: 0.4"]
        editor.type_into(dialog.name, "<b>Night & day")

    editor.answer(name_it)
    editor.press("Ctrl+Shift+N")
    assert document.stored.variants == {"<b>Night & day": {"light.hour": 22, "sky.fog": 0.4}}
    assert (document.stored.light.hour, editor.project.light.hour) == (11, 22)
    assert abs(editor.frame().mean() - night.mean()) < 3  # the bar has made the view shorter

    document.edit({"light.shadows": 0.5}, "Edit")
    editor.click(bar.target.buttons[1])
    document.edit({"wind.strength": 0.1}, "Edit")
    assert (document.stored.light.shadows, document.stored.wind.strength, bar.changes.text()) == (1, 0.1, "3 changes")
    (menu := bar.changes.menu()).popup(QPoint())
    editor.click(menu, menu.actionGeometry(next(each for each in menu.actions() if "Fog" in each.text())).center())
    assert editor.project.sky.fog == 0
    editor.press("Ctrl+Z")
    assert editor.project.sky.fog == 0.4

    assert editor.window.files.save_to(tmp_path / "a.tonewright")
    assert tonewright.load(tmp_path / "a.tonewright").light.hour == 11 and not document.is_modified
    choose_tab(editor, 0)
    assert editor.project == document.stored


def test_day_dusk_and_night_are_tiled_chosen_and_exported(editor, tmp_path):
    editor.document.edit({"output": {"width": 160, "height": 90}}, "Smaller")
    editor.window.menus.actions["variant.times"].trigger()
    comparing, bar = editor.studio.comparing, editor.window.compare_bar
    frame = editor.frame()
    boxes = [comparing.tile_box(tile).toRect() for tile in comparing.tiles()]
    greys = [frame[box.top() : box.bottom(), box.left() : box.right()].mean() for box in boxes]
    assert [tile.case.label for tile in comparing.tiles()] == ["Base", "Day", "Dusk", "Night"]
    assert greys[1] > greys[2] > greys[3] and np.ptp([box.width() for box in boxes]) <= 1
    editor.click(editor.viewport, boxes[3].center())
    assert editor.document.variant == "Night" and editor.document.stored.light.hour == 11

    editor.choose(bar.rows.setting, "Seeds")
    editor.type_into(bar.rows.values, "1,2")
    assert len(comparing.tiles()) == 8
    editor.click(bar.fit.buttons[1])
    assert all(tile.shot.size == tile.place.size for tile in comparing.tiles())

    editor.click(editor.window.variant_bar.export_button)
    dialog = editor.window.findChild(ExportDialog)
    editor.answer(str(tmp_path / "view.png"))
    editor.click(dialog.export_button)
    assert [tonewright.load(tmp_path / f"view_{name}.png").light.hour for name in ("Day", "Dusk", "Night")] == [
        12,
        17.9,
        23,
    ]


def test_the_viewport_shows_the_games_frame_and_tools_still_hit(editor):
    editor.document.edit({"output.game": (280, 160)}, "Game resolution")
    frame, (width, height) = editor.frame(), editor.viewport.pixel_size
    shot = game_shot(editor.project, Shot((width, height), editor.studio.playback.time))
    with editor.viewport.renderer() as renderer:
        exported = np.asarray(renderer.image(editor.project, shot))
    left, top = (width - shot.size[0]) // 2, height - (height - shot.size[1]) // 2 - shot.size[1]
    assert np.array_equal(frame[top : top + shot.size[1], left : left + shot.size[0]], exported)
    assert len(np.unique(frame[: top - 1].reshape(-1, 3), axis=0)) == 1

    editor.window.menus.actions["frame.640"].trigger()
    assert editor.viewport.magnification > 1.35
    editor.document.edit({"things": [{"kind": "cottage", "x": 9, "z": -3, "lift": 4, "size": 0.5}]}, "Place")
    editor.studio.toolbox.choose("select")
    editor.frame()
    ground = editor.studio.worlds.exact(editor.project).land.surface_at(np.array(9.0), np.array(-3.0))
    editor.click(editor.viewport, editor.on_screen(9, ground + 5, -3))
    assert editor.studio.toolbox.selected == 0


def test_pinned_a_is_saved(editor, open_editor, tmp_path):
    editor.document.edit({"theme.preset": "winter"}, "Edit")
    editor.press("Ctrl+P")
    editor.document.edit({"theme.preset": "arid", "light.hour": 9}, "Edit")
    assert editor.window.files.save_to(tmp_path / "a.tonewright")
    other = open_editor()
    other.window.files.open(tmp_path / "a.tonewright")
    pinned = other.studio.comparing.pinned
    assert (pinned.theme_name, pinned.light.hour, other.project.theme_name) == ("winter", 11, "arid")


def test_a_day_is_not_left_in_the_dusk_theme(open_editor):
    editor = open_editor(example="empty")
    editor.document.edit({"theme.preset": "dusk"}, "Theme")
    editor.window.menus.actions["variant.times"].trigger()
    themes = [tile.case.project.theme.preset for tile in editor.studio.comparing.tiles()]
    assert themes == ["dusk", "temperate", "dusk", "dusk"]
