import pytest
from qtpy.QtCore import Qt
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QMenu

from tonewright.editor.search.entries import all_entries, matches
from tonewright.projects.schema import ANY_KEY, all_settings, children
from tonewright.projects.settings.things import Thing


@pytest.fixture
def editor(open_editor):
    return open_editor(example="empty")


def entries_of(window):
    return all_entries(window.menus, window.docks, window.presets, window.reaching)


def test_a_setting_is_opened_unfolded_scrolled_to_and_ready_to_type_in(editor):
    editor.search("flight heigth")
    field = QApplication.focusWidget()
    assert field.objectName() == "birds.height" and editor.window.docks.workspace == "Paint"
    assert field.visibleRegion().boundingRect() == field.rect() and not editor.document.is_modified
    QTest.keyClick(field, Qt.Key.Key_Return)
    editor.type_into(field.entry, "13")
    assert editor.project.birds.height == 13

    editor.search("water hue")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Right)
    assert editor.window.docks.panel("Theme").ramp_name == "water" and editor.document.history.count() == 2


def test_a_command_is_run_and_escape_gives_the_keys_back(editor):
    editor.viewport.setUpdatesEnabled(False)
    editor.search("day dusk night")
    assert [*editor.document.stored.variants] == ["Day", "Dusk", "Night"]
    editor.search("raise")
    box = editor.window.search
    editor.press("Ctrl+K")
    QTest.keyClicks(box, "zzzzzz")
    QTest.keyClick(box.results, Qt.Key.Key_Return)
    assert box.results.isVisible() and box.found[0].label == "Nothing has that name"
    QTest.keyClick(box.results, Qt.Key.Key_Escape)
    assert editor.viewport.hasFocus() and not box.text() and not box.results.isVisible()
    assert editor.studio.toolbox.tool == "raise"
    editor.press("Ctrl+K")
    QTest.keyClicks(box, "perspective")
    editor.click(box.results.viewport(), box.results.visualRect(box.results.currentIndex()).center())
    editor.qtbot.waitUntil(lambda: editor.project.camera.projection == "perspective")


def test_variants_are_in_the_toolbar(editor):
    button = editor.window.toolbar.variants_button
    assert button.isVisible() and editor.window.menus.actions["variant.times"] in button.menu().actions()


def test_everything_is_found_by_its_label_its_name_and_its_help(editor):
    entries = entries_of(editor.window)
    assert {spec.path for spec in all_settings()} | {*editor.window.menus.actions} - {"search"} <= {
        each.name for each in entries
    }
    assert len({entry.title for entry in entries}) == len(entries)
    assert matches(entries, "outline sprite")[0].title == "Outline (one sprite)"
    for entry in entries:
        for text in filter(None, (entry.label, entry.name, entry.help)):
            assert matches([entry], text) == [entry], text
    for spec in all_settings():
        if "." in spec.path and ANY_KEY not in spec.keys:
            assert matches([each for each in entries if each.label == spec.label], spec.path)[0].name == spec.path
    for text, name in {
        "fog": "sky.fog",
        "outline": "look.edges.outline",
        "screenshot clipboard": "copy",
        "Colors": "look.pixel.colours",
    }.items():
        assert matches(entries, text)[0].name == name


def test_every_setting_is_reached_and_nothing_is_changed(editor):
    window = editor.window
    window.files.open("crypt")
    editor.studio.toolbox.select(0)
    editor.frame()
    editor.viewport.setUpdatesEnabled(False)
    detoured = set()
    for path in [*(spec.path for spec in all_settings()), *(f"things.{spec.path}" for spec in children((), Thing))]:
        control = window.reaching.go_to(path)
        assert control and control.isVisible() and control.isEnabled(), path
        assert not control.visibleRegion().isEmpty(), path
        if not isinstance(control, QMenu):
            focused = control.window().focusWidget()
            assert focused is control or control.isAncestorOf(focused), path
        if control.objectName() != path:
            detoured.add(path)
        if control.window() is not window:
            control.window().close()
        editor.studio.comparing.set_tiled(False)
    assert not editor.document.is_modified
    always_in_use = ("light.", "weather.", "wind.", "water.", "grass.", "camera.", "scatter.", "look.edges.", "time.")
    assert not [path for path in detoured if path.startswith(always_in_use)]


def test_a_setting_that_is_out_of_use_leads_to_its_switch(editor):
    editor.search("vignette")
    assert "print look" in editor.window.statusBar().currentMessage()
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
    editor.search("vignette")
    assert QApplication.focusWidget().objectName() == "look.print.vignette"
