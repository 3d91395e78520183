"""Shortcuts and their labels on each system. A Mac's are tried here, where Qt's Ctrl stands for its Cmd."""

import re
from collections import Counter

import pytest
from qtpy.QtCore import Qt
from qtpy.QtGui import QAction
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QLabel, QLineEdit, QMenu, QTreeWidget, QWidget

from tonewright.editor import keys
from tonewright.editor.search.entries import all_entries
from tonewright.editor.tools.toolbox import TOOLS

CTRL, PLAIN = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier
TAKEN_BY_THE_SYSTEM = {
    "darwin": r"Ctrl\+(Alt\+)?(M|H|W|,|Space|Tab|`|Esc)|Ctrl\+Shift\+[345Q]",
    "win32": r"Ctrl\+Alt\+.*|Alt\+(F4|Space|Tab)|Ctrl\+Esc",  # Ctrl+Alt is AltGr, which types letters
    "linux": r"Ctrl\+Alt\+.*|Alt\+(F\d+|Space|Tab)",
}


@pytest.fixture
def open_on(open_editor, monkeypatch):
    def open_on(system, **options):
        monkeypatch.setattr(keys, "SYSTEM", system)
        return open_editor(**options)

    return open_on


@pytest.mark.parametrize(
    ("system", "redo"), [("linux", "Ctrl+Shift+Z"), ("win32", "Ctrl+Y"), ("darwin", "Cmd+Shift+Z")]
)
def test_shortcuts_clash_with_neither_the_system_nor_each_other(open_on, system, redo):
    actions = open_on(system).window.menus.actions
    used = Counter(each.toString() for action in actions.values() for each in action.shortcuts())
    assert [each for each, count in used.items() if count > 1 or re.fullmatch(TAKEN_BY_THE_SYSTEM[system], each)] == []
    assert keys.local_keys("Backspace")[0] not in used  # which resets a setting
    assert actions["redo"].toolTip() == f"Redo  ({redo})"


def test_a_mac_deletes_with_its_delete_key_and_resets_with_cmd(open_on):
    editor = open_on("darwin")

    def press(widget, modifiers):
        editor.focus(widget)
        QTest.keyClick(editor.window.windowHandle(), Qt.Key.Key_Backspace, modifiers)

    editor.document.edit({"light.hour": 7, "things": [{"kind": "pine"}, {"kind": "pine", "x": 3}]}, "Set up")
    editor.studio.toolbox.select(0)
    press(editor.field("Light", "light.hour"), CTRL)
    assert (editor.project.light.hour, len(editor.project.things)) == (11, 2)
    press(editor.viewport, PLAIN)
    assert [thing.x for thing in editor.project.things] == [3]


def test_no_label_on_a_mac_names_ctrl(open_on):
    editor = open_on("darwin")
    window, texts = editor.window, set()
    for tool in TOOLS:
        editor.studio.toolbox.choose(tool)
        texts |= {label.text() for label in window.findChildren(QLabel)}
    editor.press("Ctrl+/")
    sheet = next(tree for tree in window.findChildren(QTreeWidget) if tree.window().windowTitle() == "Keys and mouse")
    texts |= {sheet.topLevelItem(row).text(1) for row in range(sheet.topLevelItemCount())}
    sheet.window().close()
    editor.document.edit({"things": [{"kind": "pine"}]}, "Set up")
    outliner = editor.panel("Outliner")
    editor.studio.toolbox.select(0)
    outliner.tree.customContextMenuRequested.emit(outliner.tree.visualRect(outliner.tree.currentIndex()).center())
    texts |= {text for action in window.findChildren(QAction) for text in (action.text(), action.toolTip())}
    outliner.findChild(QMenu).close()
    texts |= {widget.toolTip() for widget in window.findChildren(QWidget)}
    texts |= {entry.placeholderText() for entry in window.findChildren(QLineEdit)}
    for entry in all_entries(window.menus, window.docks, window.presets, window.reaching):
        texts |= {entry.place, entry.help}
    assert [text for text in texts if re.search(r"\b(Ctrl|Alt|Del|Backspace)\b", text)] == []
    assert {"Cmd+click", "Search  Cmd+K", "Duplicate\tCmd+D", "Rename\tReturn", "File   Cmd+Shift+M"} <= texts
