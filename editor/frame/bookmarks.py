"""The menu of camera bookmarks."""

from functools import partial

from qtpy.QtGui import QKeySequence
from qtpy.QtWidgets import QMenu, QWidget

from tonewright.editor.dialogs import ask_name, menu_text, reporting
from tonewright.editor.document import Document
from tonewright.projects.bookmarks import at_bookmark, with_bookmark
from tonewright.projects.edits import without

_NUMBERED = 9


class BookmarksMenu(QMenu):
    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__("&Bookmarks", window)
        self._window, self._document = window, document
        self._names: list[str] | None = None
        self._removing = QMenu("&Remove", self)
        document.changed.connect(self._refresh)

    def add(self) -> None:
        project = self._document.project
        if name := ask_name(self._window, "Bookmark this view", f"View {len(project.bookmarks) + 1}"):
            with reporting(self._window, "Cannot bookmark"):
                self._document.apply(with_bookmark(project, name), "Add bookmark")

    def _go_to(self, name: str) -> None:
        self._document.apply(at_bookmark(self._document.project, name), f"Go to {name}")

    def _remove(self, name: str) -> None:
        self._document.apply(without(self._document.project, ("bookmarks", name)), "Remove bookmark")

    def _refresh(self) -> None:
        if self._names == (names := list(self._document.project.bookmarks)):
            return
        self._names = names
        for menu in (self, self._removing):
            for action in menu.actions():
                menu.removeAction(action)
                if action.parent() is menu and action is not self._removing.menuAction():
                    action.deleteLater()  # not at once: it may be the one being triggered
        for number, name in enumerate(names, 1):
            action = self.addAction(menu_text(name), partial(self._go_to, name))
            if number <= _NUMBERED:
                action.setShortcut(QKeySequence(str(number)))
            self._removing.addAction(menu_text(name), partial(self._remove, name))
        self.addSeparator()
        self.addMenu(self._removing)
        self.setEnabled(bool(names))
