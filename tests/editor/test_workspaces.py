import numpy as np
import pytest
from game_screens import game_screen
from PIL import Image
from qtpy.QtCore import QPoint, QRect, Qt
from qtpy.QtGui import QPainter, QPixmap
from qtpy.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollArea, QTabBar

from driving import to_array
from tonewright.editor.frame.workspaces import WORKSPACES
from tonewright.editor.style import icon
from tonewright.editor.widgets.layout import Fold
from tonewright.projects.edits import with_values
from tonewright.projects.schema import ANY_KEY, all_settings
from tonewright.projects.theme_edits import with_theme_copy

LEFT_SIDE = Qt.DockWidgetArea.LeftDockWidgetArea


@pytest.fixture
def editor(open_editor):
    return open_editor(example="empty")


def switch(editor, name):
    editor.click(editor.window.toolbar.workspaces[name])
    editor.qtbot.wait(10)


def resize(editor, width, height):
    editor.window.resize(width, height)
    editor.qtbot.wait(50)
    editor.qtbot.wait(10)


def tab_bars(editor):
    bars = editor.window.findChildren(QTabBar, options=Qt.FindChildOption.FindDirectChildrenOnly)
    return [bar for bar in bars if bar.isVisible() and bar.geometry().intersects(editor.window.rect())]


def in_front(editor):
    return {title for title in editor.window.docks.by_title if editor.window.docks.is_in_front(title)}


def is_wholly_in_sight(widget):
    parent, box = widget, widget.rect()
    while not parent.isWindow() and parent.rect().contains(box):
        parent, box = parent.parentWidget(), box.translated(parent.pos())
    return widget.isVisible() and parent.isWindow()


def check_panels_fit(editor):
    for title, dock in editor.window.docks.by_title.items():
        panel = editor.panel(title)
        for fold in panel.findChildren(Fold):
            fold.heading.setChecked(True)
        for _ in range(3):
            QApplication.processEvents()
        for area in dock.findChildren(QScrollArea):
            assert area.widget().width() <= area.viewport().width(), title
        assert (
            editor.viewport.width() * editor.viewport.height() >= 0.6 * editor.window.width() * editor.window.height()
        ), title


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_every_workspace_fits_with_level_tabs_and_most_of_the_window_for_the_picture(editor, size):
    resize(editor, *size)
    places = set()
    for name in [*WORKSPACES] * 2:
        switch(editor, name)
        workspace = WORKSPACES[name]
        stacks = workspace.narrow if size[0] == 1280 else workspace.left + workspace.right
        assert in_front(editor) == {stack.titles[0] for stack in stacks}
        tabs = [tuple(map(bar.tabText, range(bar.count()))) for bar in tab_bars(editor)]
        assert sorted(tabs) == sorted(stack.titles for stack in stacks if stack.titles[1:])
        for bar in tab_bars(editor):
            assert bar.shape() == QTabBar.Shape.RoundedNorth and bar.sizeHint().width() <= bar.width()
        if editor.viewport.isVisible():
            places.add(QRect(editor.viewport.mapToGlobal(QPoint()), editor.viewport.size()).getRect())
    assert len(places) == 1 and places.pop()[2] >= size[0] * 2 // 3
    toolbar = editor.window.toolbar
    assert all(toolbar.widgetForAction(action).isVisible() for action in toolbar.actions())
    check_panels_fit(editor)
    for label in (*editor.window.findChildren(QLabel), *editor.window.findChildren(QAbstractButton)):
        if label.isVisible() and label.text() and label.objectName() != "hint":
            assert label.width() >= label.minimumSizeHint().width(), label.text()
    assert (editor.window.width(), editor.window.height()) == size


def test_ramps_palette_bands_and_histogram_are_in_sight_together_on_a_large_screen(editor):
    resize(editor, 1920, 1080)
    editor.measure()
    panel = editor.window.docks.panel
    parts = *panel("Theme").strips.values(), panel("Palette").grid, panel("Light").curve, panel("Tone histogram")
    assert len(panel("Palette").grid.colours) > 20
    editor.qtbot.waitUntil(lambda: all(map(is_wholly_in_sight, parts)))


def test_each_workspace_is_remembered_as_it_was_left_and_can_be_reset(editor, open_editor):
    size, docks = editor.viewport.size(), editor.window.docks.by_title
    editor.window.addDockWidget(LEFT_SIDE, docks["Light"])
    docks["Tone histogram"].close()
    editor.press("Shift+F2")
    docks["Outliner"].close()
    docks["Swatches"].toggleViewAction().trigger()
    editor.press("Shift+F3")
    (bar,) = tab_bars(editor)
    editor.click(bar, bar.tabRect(3).center())
    editor.window.close()

    again = open_editor(example="empty")
    docks = again.window.docks.by_title
    assert in_front(again) == {"Theme", "Light"} and again.window.dockWidgetArea(docks["Light"]) == LEFT_SIDE
    switch(again, "Paint")
    assert in_front(again) == {"Grass"}
    switch(again, "Build")
    assert docks["Outliner"].isHidden() and not docks["Swatches"].isHidden()
    switch(again, "Look")
    resize(again, 1920, 1080)
    assert in_front(again) == {"Theme", "Palette", "Light"}
    resize(again, 1280, 720)
    assert again.window.dockWidgetArea(docks["Light"]) == LEFT_SIDE
    again.window.menus.actions["reset_layout"].trigger()
    again.qtbot.waitUntil(lambda: again.viewport.size() == size)
    assert in_front(again) == {"Theme", "Tone histogram"}
    switch(again, "Build")
    assert docks["Outliner"].isHidden()


def test_switching_leaves_the_bars_to_the_project_and_piles_up_no_tabs(editor):
    for name in WORKSPACES:
        switch(editor, name)
    switch(editor, "Look")
    count = len(editor.window.findChildren(QTabBar))
    height = editor.viewport.height()
    editor.press("Ctrl+P")
    editor.qtbot.waitUntil(lambda: height - 40 < editor.viewport.height() < height)
    editor.window.menus.actions["variant.times"].trigger()
    editor.viewport.setUpdatesEnabled(False)
    for name in ["Paint", "Build", "Look"] * 3:
        switch(editor, name)
        assert editor.window.variant_bar.isVisible() and editor.window.compare_bar.isVisible()
    assert len(editor.window.findChildren(QTabBar)) == count


def test_panels_are_made_when_first_seen_and_give_every_setting_a_control(open_editor):
    editor = open_editor()
    docks, size = editor.window.docks, editor.viewport.size()
    editor.qtbot.waitUntil(lambda: docks.is_made("Tone histogram"), timeout=30000)
    assert {*filter(docks.is_made, docks.by_title)} == {"Theme", "Tone histogram"}
    assert editor.panel("Tone histogram").shares.any()
    editor.panel("Scene")
    assert {spec.keys for spec in all_settings() if ANY_KEY not in spec.keys} <= editor.studio.presented
    assert editor.viewport.size() == size and not editor.document.is_modified


def test_sheets_take_the_viewports_place_and_draw_with_its_renderer(open_editor):
    editor = open_editor(on_start_page=True, example="crypt")
    editor.press("Shift+F4")
    page = editor.window.centre.shown
    assert not editor.viewport.isVisible() and not in_front(editor)
    editor.qtbot.waitUntil(lambda: page.player.stage.drawn is not None, timeout=60000)
    editor.press("R")
    assert in_front(editor) == {"Paint"} and not page.isVisible() and editor.frame().std() > 10


def test_a_reference_brings_the_match_panel_forward_beside_the_view(editor, tmp_path):
    Image.fromarray(game_screen()).save(path := tmp_path / f"{'W' * 100}.png")
    switch(editor, "Build")
    size = editor.viewport.size()
    editor.window.references.add(path, shows_measures=False)
    assert in_front(editor) == {"Match", "Tone histogram"}
    view = editor.window.docks.panel("Match").view
    editor.qtbot.waitUntil(lambda: is_wholly_in_sight(view) and view.height() > 100)
    assert editor.viewport.size() == size


def test_the_paint_panel_offers_its_brushes_and_a_ramps_name_is_whole(editor):
    buttons = editor.panel("Paint").picker.buttons
    assert all(is_wholly_in_sight(each) and each.width() >= each.sizeHint().width() for each in buttons.values())
    for _ in range(2):
        editor.click(buttons["river"])
        assert editor.studio.toolbox.tool == "river" and buttons["river"].isChecked()
    editor.press("R")
    assert [name for name, each in buttons.items() if each.isChecked()] == ["raise"]

    editor.document.edit({"ramps.Weathered timber": {}}, "New ramp")
    strip = editor.panel("Theme").strips["Weathered timber"]
    assert strip.swatch(0).left() >= strip.fontMetrics().horizontalAdvance("Weathered timber") + 4


def test_long_names_widen_no_panel(open_editor):
    editor, long = open_editor(), "W" * 40
    editor.window.files.open("crypt")
    project = with_theme_copy(editor.project, editor.project.theme_name, long)
    changes = {f"models.{name}.pack": long for name in project.models}
    changes |= {f"ramps.{long}": {}, "things.0.name": long, "things.0.group": long, "things.0.ramp": long}
    changes |= {"overlays": [{"kind": "title", "text": long}]}
    editor.document.apply(with_values(project, changes), "Long names")
    editor.studio.toolbox.select(0)
    size = editor.viewport.size()
    check_panels_fit(editor)
    assert editor.viewport.size() == size and editor.window.width() == 1280


@pytest.mark.parametrize("game", [None, (320, 180)])
def test_a_preset_thumbnail_is_what_applying_it_gives(open_editor, game):
    editor = open_editor()
    editor.window.files.open("crypt")
    editor.document.edit({"output.game": game}, "Game resolution")
    editor.frame()
    panel = editor.panel("Presets")
    editor.qtbot.waitUntil(lambda: 0 in panel._thumbnail_projects, timeout=60000)
    item = panel.shelf.item(0)
    thumbnail = item.icon().pixmap(panel.shelf.iconSize()).toImage()
    panel.shelf.scrollToItem(item)
    before = editor.project
    editor.click(panel.shelf.viewport(), panel.shelf.visualItemRect(item).center())
    editor.frame()
    pane = editor.viewport.whole_pane().place
    shown = (
        editor.grab()
        .copy(pane.offset[0], editor.viewport.height() - pane.offset[1] - pane.size[1], *pane.size)
        .scaled(thumbnail.size(), mode=Qt.TransformationMode.SmoothTransformation)
    )
    assert editor.project != before and to_array(thumbnail).std() > 10
    assert np.abs(to_array(shown).astype(int) - to_array(thumbnail)).mean() < 1.5


def test_an_icon_with_no_room_is_left_out_quietly(styled, qtlog):
    canvas = QPixmap(16, 16)
    with QPainter(canvas) as painter:
        for height in (-4, 0):
            icon("lock").paint(painter, QRect(0, 0, 16, height))
    assert [record.message for record in qtlog.records] == []
