"""Puts panels in docks, and remembers where the user left them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from qtpy.QtCore import QObject, Qt, QTimer, Signal
from qtpy.QtWidgets import QDockWidget, QMainWindow, QMenu, QScrollArea, QTabWidget, QWidget

from tonewright.editor.preferences import Preferences

_COLUMN, _WIDE_COLUMN, _WIDE_WINDOW = 330, 420, 1700
_BARS = 80  # pixels of the window's height that the column does not get
_LAYOUT_VERSION = 3  # a layout that was stored with other docks is not restored
_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea


@dataclass(frozen=True)
class Stack:
    """Panels behind tabs, in one part of the column. It gets `height`, and its `share` of what is left over."""

    panels: dict[str, Callable[[], QWidget]]
    height: int
    share: float = 0
    is_prepared: bool = True  # its panels are built soon after the first frame, and not only when first seen


def _scroll_area() -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class Docks(QObject):
    """One arrangement of stacks shows at a time. They take turns in one column, so that the picture stays still.

    Prepared panels are built in the order given, except that those below an arrangement's first stack come last.
    """

    panel_made = Signal()
    arranged = Signal()

    def __init__(self, window: QMainWindow, preferences: Preferences, arrangements: dict[str, Sequence[Stack]]) -> None:
        super().__init__(window)
        self._window, self._preferences, self._arrangements = window, preferences, arrangements
        self.arrangement = self._first = next(iter(arrangements))
        stacks = [(name, stack) for name, stacks in arrangements.items() for stack in stacks]
        self._homes = {title: name for name, stack in stacks for title in stack.panels}
        self._unmade = {title: make for _, stack in stacks for title, make in stack.panels.items()}
        self._footers = [title for stack in arrangements[self._first][1:] for title in stack.panels]
        prepared = [title for _, stack in stacks if stack.is_prepared for title in stack.panels]
        self._queue = sorted(prepared, key=self._footers.__contains__)
        self._panels: dict[str, QWidget] = {}
        self._areas = {title: _scroll_area() for title in self._unmade}
        self._in_front: set[str] = set()
        self._closed: set[str] = set()  # by the user, in an arrangement that is put away
        self._heights: dict[str, dict[str, int]] = {}  # of the docks that were in front, by arrangement
        self._is_arranging = False
        self.by_title = {title: self._dock(title, area) for title, area in self._areas.items()}
        window.setTabPosition(_RIGHT, QTabWidget.TabPosition.East)
        window.setTabPosition(Qt.DockWidgetArea.LeftDockWidgetArea, QTabWidget.TabPosition.West)
        self.reset()

    def _dock(self, title: str, content: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setWidget(content)
        dock.visibilityChanged.connect(partial(self._follow, title))
        return dock

    def _follow(self, title: str, is_in_front: bool) -> None:
        """Hides a panel that is behind another tab. Qt would count it as visible, so it would keep refreshing."""
        (self._in_front.add if is_in_front else self._in_front.discard)(title)
        is_due = is_in_front and not self._is_arranging and title not in self._footers
        if is_due or title in self._panels:
            self.panel(title).setVisible(is_in_front)

    def _titles(self, arrangement: str) -> list[str]:
        return [title for title, home in self._homes.items() if home == arrangement]

    def _make(self, title: str) -> None:
        self._panels[title] = panel = self._unmade.pop(title)()
        self._areas[title].setWidget(panel)
        self._areas[title].setMinimumWidth(panel.minimumSizeHint().width() + 10)
        panel.setVisible(title in self._in_front)
        self.panel_made.emit()

    def _next_unmade(self) -> str | None:
        return next((title for title in self._queue if title in self._unmade), None)

    def panel(self, title: str) -> QWidget:
        while title in self._unmade:
            self._make((title in self._queue and self._next_unmade()) or title)
        return self._panels[title]

    def make_remaining_panels(self) -> None:
        """Builds one panel for each turn of the event loop, so that the window stays responsive."""
        if title := self._next_unmade():
            self._make(title)
            QTimer.singleShot(0, self, self.make_remaining_panels)

    def list_in(self, menu: QMenu) -> None:
        for arrangement in self._arrangements:
            menu.addSeparator()
            menu.addActions([self.by_title[title].toggleViewAction() for title in self._titles(arrangement)])

    def bring_forward(self, title: str) -> None:
        self.arrange(self._homes[title])
        self.by_title[title].show()
        self.by_title[title].raise_()

    def is_in_front(self, title: str) -> bool:
        return title in self._in_front

    def _first_heights(self, arrangement: str) -> dict[str, int]:
        stacks = self._arrangements[arrangement]
        spare = max(self._window.height() - _BARS - sum(stack.height for stack in stacks), 0)
        return {next(iter(stack.panels)): stack.height + round(spare * stack.share) for stack in stacks}

    def _column_width(self) -> int:
        """With its tabs; 0 if nothing is docked there."""
        window = self._window
        docks = [self.by_title[title] for title in self._in_front]
        lefts = [dock.x() for dock in docks if window.dockWidgetArea(dock) == _RIGHT and not dock.isFloating()]
        return window.width() - min(lefts, default=window.width())

    def _show_docks(self, width: int) -> None:
        window = self._window
        titles = self._titles(self.arrangement)
        for title in [title for title in titles if title not in self._closed] or titles:
            self.by_title[title].show()
        self._closed -= {*titles}
        heights = self._heights.pop(self.arrangement, None) or self._first_heights(self.arrangement)
        docks = [self.by_title[title] for title in heights]
        if layout := window.layout():
            layout.activate()  # a dock that was hidden has no tab to raise until then
        for dock in docks:
            dock.raise_()
        self._is_arranging = False
        for title in list(self._in_front):
            self._follow(title, True)
        window.resizeDocks(docks, [*heights.values()], Qt.Orientation.Vertical)
        if width and (in_column := [dock for dock in docks if window.dockWidgetArea(dock) == _RIGHT]):
            window.resizeDocks(in_column[:1], [width], Qt.Orientation.Horizontal)
        self.arranged.emit()

    def arrange(self, arrangement: str) -> None:
        """Shows an arrangement as it was left."""
        if arrangement == self.arrangement:
            return
        titles, width = self._titles(self.arrangement), self._column_width()
        self._closed |= {title for title in titles if self.by_title[title].isHidden()}
        self._heights[self.arrangement] = {
            title: self.by_title[title].height() for title in titles if title in self._in_front
        }
        self.arrangement, self._is_arranging = arrangement, True
        for title in titles:
            self.by_title[title].hide()
        self._show_docks(width)

    def reset(self) -> None:
        window, size = self._window, self._window.size()
        self._is_arranging = True
        self._closed.clear()
        self._heights.clear()
        for stacks in self._arrangements.values():
            for stack in stacks:
                docks = [self.by_title[title] for title in stack.panels]
                for dock in docks:
                    dock.setFloating(False)
                    window.addDockWidget(_RIGHT, dock)
                    if dock is not docks[0]:
                        window.tabifyDockWidget(docks[0], dock)
                    dock.hide()
        window.resize(size)
        self._show_docks(_WIDE_COLUMN if size.width() >= _WIDE_WINDOW else _COLUMN)

    def restore(self) -> None:
        self._window.restoreGeometry(self._preferences.layout("window"))
        self._window.restoreState(self._preferences.layout("docks"), _LAYOUT_VERSION)

    def remember(self) -> None:
        self.arrange(self._first)  # which is the one that the next launch shows
        self._preferences.remember_layout("window", self._window.saveGeometry())
        self._preferences.remember_layout("docks", self._window.saveState(_LAYOUT_VERSION))
