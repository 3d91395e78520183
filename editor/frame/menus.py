"""Turns the command table into actions and menus."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtGui import QAction, QIcon, QKeySequence
from qtpy.QtWidgets import QDialog, QMainWindow, QMenu, QTreeWidget, QTreeWidgetItem, QVBoxLayout

from tonewright.editor.dialogs import menu_text, tooltip
from tonewright.editor.frame.commands import Command
from tonewright.editor.keys import key_label, local_keys, with_key_names
from tonewright.editor.storage.files import Files
from tonewright.editor.studio import Studio
from tonewright.editor.style import icon

_GESTURES = (
    ("Pan", "Drag; with any other tool, right or middle button"),
    ("Invert a brush", "Shift, or the pen's eraser"),
    ("Pick with a brush", "Ctrl+click"),
    ("Add to the selection", "Shift+click, or Shift+drag a box"),
    ("Copy while moving", "Ctrl+drag"),
    ("Keep a thing's level", "Shift, during the drag"),
    ("Take back a move", "Esc, during the drag"),
    ("Go to a bookmark", "1 to 9"),
    ("Zoom", "Wheel"),
    ("Change a number", "Drag it; Shift for fine steps"),
    ("Type a number", "Click it"),
)


class Menus(QObject):
    running = Signal(str)  # a command's id, just before it runs

    def __init__(self, window: QMainWindow, studio: Studio, files: Files) -> None:
        super().__init__(window)
        self._window, self._studio, self._files = window, studio, files
        self.commands: list[Command] = []
        self._menus: dict[str, QMenu] = {}
        self.actions: dict[str, QAction] = {}
        self.recent = QMenu("Open &recent", window)
        self.recent.setStyleSheet("QMenu { icon-size: 40px }")
        self.recent.aboutToShow.connect(self._list_recent_files)

    def menu(self, path: str) -> QMenu:
        if path not in self._menus:
            above, _, title = path.rpartition("/")
            self._menus[path] = (self.menu(above) if above else self._window.menuBar()).addMenu(title)
        return self._menus[path]

    def add(self, commands: Iterable[Command]) -> None:
        for written in commands:
            command = replace(written, shortcuts=local_keys(*written.shortcuts), help=with_key_names(written.help))
            action = self.actions[command.id] = QAction(command.title, self._window)
            # Otherwise a Mac guesses from the title which commands to move to its application menu.
            action.setMenuRole(QAction.MenuRole.QuitRole if command.id == "quit" else QAction.MenuRole.NoRole)
            action.setShortcuts([QKeySequence(keys) for keys in command.shortcuts])
            action.setCheckable(command.is_checked is not None)
            name = action.iconText() + "".join(f"  ({with_key_names(keys)})" for keys in command.shortcuts[:1])
            action.setToolTip(tooltip(f"{name}\n{command.help}") if command.help else name)
            if command.icon:
                action.setIcon(icon(command.icon))
                action.setIconVisibleInMenu(False)
            action.triggered.connect(partial(self._run, command))
            if command.starts_group:
                self.menu(command.menu).addSeparator()
            self.menu(command.menu).addAction(action)
            self.menu(command.menu).setObjectName(command.menu.replace("&", ""))
            if command.id == "open":
                self.menu(command.menu).addMenu(self.recent)
            self.commands.append(command)
        studio = self._studio
        studio.document.history.indexChanged.connect(self.refresh)
        studio.playback.toggled.connect(self.refresh)
        for signal in (
            studio.document.replaced,
            studio.toolbox.changed,
            studio.toolbox.selection_moved,
            studio.comparing.changed,
            studio.viewport.view_chosen,
        ):
            signal.connect(self.refresh)
        self.refresh()

    def _run(self, command: Command, _checked: bool = False) -> None:
        self.running.emit(command.id)
        command.run()
        self.refresh()

    def refresh(self) -> None:
        for command in self.commands:
            if command.is_checked:
                self.actions[command.id].setChecked(command.is_checked())
            if command.is_enabled:
                self.actions[command.id].setEnabled(command.is_enabled())
        history = self._studio.document.history
        self.actions["undo"].setText(f"&Undo {history.undoText()}")
        self.actions["redo"].setText(f"&Redo {history.redoText()}")
        self.actions["play"].setIcon(icon("pause" if self._studio.playback.is_playing else "play"))

    def _list_recent_files(self) -> None:
        self.recent.clear()
        for path in self._studio.preferences.recent_files:
            action = self.recent.addAction(menu_text(f"{path.name}   {path.parent}"))
            action.setIcon(QIcon(str(self._studio.preferences.thumbnail_file(path))))
            action.triggered.connect(lambda _=False, path=path: self._files.open(path))
        if self.recent.isEmpty():
            self.recent.addAction("No files yet").setEnabled(False)

    def show_shortcuts(self) -> None:
        dialog = QDialog(self._window)
        dialog.setWindowTitle("Keys and mouse")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sheet = QTreeWidget(columnCount=2)
        sheet.setHeaderHidden(True)
        sheet.setRootIsDecorated(False)
        keys = [
            (
                f"{each.menu.partition('/')[2]} ▸ {each.title}".removeprefix(" ▸ ").replace("&", ""),
                with_key_names(" or ".join(each.shortcuts)),
            )
            for each in self.commands
            if each.shortcuts
        ]
        gestures = [(aim, with_key_names(gesture)) for aim, gesture in _GESTURES]
        gestures.append(("Reset a setting", f"Right-click it, or {key_label('Backspace')}"))
        sheet.addTopLevelItems([QTreeWidgetItem(list(row)) for row in (*gestures, *keys)])
        sheet.resizeColumnToContents(0)
        QVBoxLayout(dialog).addWidget(sheet)
        dialog.resize(440, 600)
        dialog.show()
