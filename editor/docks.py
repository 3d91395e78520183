"""Puts panels in docks, and remembers where the user left them."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QDockWidget, QMainWindow, QMenu, QScrollArea, QTabWidget, QWidget

from tonewright.editor.preferences import Preferences

_COLUMN, _FOOTER = 322, 118
_RIGHT = Qt.DockWidgetArea.RightDockWidgetArea


def _scrolling(panel: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(panel)
    area.setMinimumWidth(panel.minimumSizeHint().width() + 10)
    return area


class Docks:
    """`tabbed` panels share one column, above the `footer`."""

    def __init__(
        self, window: QMainWindow, preferences: Preferences, tabbed: dict[str, QWidget], footer: dict[str, QWidget]
    ) -> None:
        self._window, self._preferences = window, preferences
        self.panels = tabbed | footer
        self._tabbed = [self._dock(title, _scrolling(panel)) for title, panel in tabbed.items()]
        self._footer = [self._dock(title, panel) for title, panel in footer.items()]
        self.by_title = {dock.windowTitle(): dock for dock in (*self._tabbed, *self._footer)}
        for title, panel in tabbed.items():  # behind another tab, Qt still counts a dock as visible
            panel.setVisible(panel is next(iter(tabbed.values())))
            self.by_title[title].visibilityChanged.connect(panel.setVisible)
        window.setTabPosition(_RIGHT, QTabWidget.TabPosition.East)
        window.setTabPosition(Qt.DockWidgetArea.LeftDockWidgetArea, QTabWidget.TabPosition.West)
        self.reset()

    def _dock(self, title: str, content: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setWidget(content)
        return dock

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
