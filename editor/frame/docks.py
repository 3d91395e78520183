"""Puts panels in docks, and remembers where the user left them."""

from collections.abc import Callable
from functools import partial

from qtpy.QtCore import QObject, Qt, QTimer, Signal
from qtpy.QtWidgets import QDockWidget, QMainWindow, QMenu, QScrollArea, QTabWidget, QWidget

from tonewright.editor.preferences import Preferences

_COLUMN, _FOOTER = 330, 118
_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea


def _scroll_area() -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


class Docks(QObject):
    """`tabbed` panels share one column, above the `footer`. Panels are built lazily, in the order given."""

    panel_made = Signal()

    def __init__(
        self,
        window: QMainWindow,
        preferences: Preferences,
        tabbed: dict[str, Callable[[], QWidget]],
        footer: dict[str, Callable[[], QWidget]],
    ) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        self._unmade = tabbed | footer
        self._panels: dict[str, QWidget] = {}
        self._areas = {title: _scroll_area() for title in self._unmade}
        self._tabbed = [self._dock(title, self._areas[title]) for title in tabbed]
        self._footer = [self._dock(title, self._areas[title]) for title in footer]
        self.by_title = {dock.windowTitle(): dock for dock in (*self._tabbed, *self._footer)}
        for title in tabbed:
            self.by_title[title].visibilityChanged.connect(partial(self._follow, title))
        window.setTabPosition(_RIGHT, QTabWidget.TabPosition.East)
        window.setTabPosition(Qt.DockWidgetArea.LeftDockWidgetArea, QTabWidget.TabPosition.West)
        self.reset()

    def _dock(self, title: str, content: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setWidget(content)
        return dock

    def _follow(self, title: str, is_in_front: bool) -> None:
        """Hides a panel that is behind another tab. Qt would count it as visible, so it would keep refreshing."""
        if is_in_front or title in self._panels:
            self.panel(title).setVisible(is_in_front)

    def _make_next(self) -> None:
        title = next(iter(self._unmade))
        self._panels[title] = panel = self._unmade.pop(title)()
        self._areas[title].setWidget(panel)
        self._areas[title].setMinimumWidth(panel.minimumSizeHint().width() + 10)
        panel.setVisible(self.by_title[title] in self._footer)
        self.panel_made.emit()

    def panel(self, title: str) -> QWidget:
        while title in self._unmade:
            self._make_next()
        return self._panels[title]

    def make_remaining_panels(self) -> None:
        """Builds one panel for each turn of the event loop, so that the window stays responsive."""
        if self._unmade:
            self._make_next()
            QTimer.singleShot(0, self, self.make_remaining_panels)

    def list_in(self, menu: QMenu) -> None:
        menu.addSeparator()
        menu.addActions([dock.toggleViewAction() for dock in self.by_title.values()])

    def bring_forward(self, title: str) -> None:
        self.by_title[title].show()
        self.by_title[title].raise_()

    def reset(self) -> None:
        window, first = self._window, self._tabbed[0]
        size = window.size()
        for dock in self.by_title.values():
            dock.setFloating(False)
            window.addDockWidget(_RIGHT, dock)
            if dock in self._tabbed[1:]:
                window.tabifyDockWidget(first, dock)
            dock.show()
        window.resize(size)
        first.raise_()
        window.resizeDocks([first], [_COLUMN], Qt.Orientation.Horizontal)
        heights = [max(window.height() - 80 - _FOOTER, _FOOTER), *[_FOOTER] * len(self._footer)]
        window.resizeDocks([first, *self._footer], heights, Qt.Orientation.Vertical)

    def restore(self) -> None:
        self._window.restoreGeometry(self._preferences.layout("window"))
        self._window.restoreState(self._preferences.layout("docks"))

    def remember(self) -> None:
        self._preferences.remember_layout("window", self._window.saveGeometry())
        self._preferences.remember_layout("docks", self._window.saveState())
