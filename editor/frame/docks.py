"""Puts panels in docks round the viewport, and remembers where the user left them in each workspace."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from qtpy.QtCore import QEvent, QObject, Qt, QTimer, Signal
from qtpy.QtGui import QGuiApplication
from qtpy.QtWidgets import QDockWidget, QMainWindow, QMenu, QScrollArea, QTabWidget, QToolBar, QWidget

from tonewright.editor.frame.grip import Grip
from tonewright.editor.frame.workspaces import LOOK, NO_WORKSPACE, WORKSPACES, Column
from tonewright.editor.preferences import Preferences

_ONLY_COLUMN, _WIDE_WINDOW = 330, 1840
_LEFT_COLUMN, _RIGHT_COLUMN = 292, 308  # at 1920 wide they leave 1280, for 320 four times over
_BARS = 80  # pixels of the window's height that a column does not get
_LAYOUT_VERSION = 4  # a layout that was stored with other docks is not restored
_TIDY_MS = 100
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Panel(NamedTuple):
    make: Callable[[], QWidget]
    after: tuple[str, ...] = ()  # the panels that get first pick of the settings


class Docks(QObject):
    """A panel is made when it is first seen. Until the first frame, only the very first one is."""

    panel_made = Signal()
    switched = Signal()

    def __init__(self, window: QMainWindow, preferences: Preferences, panels: dict[str, Panel]) -> None:
        super().__init__(window)
        self._window, self._preferences, self._recipes = window, preferences, panels
        self.workspace = NO_WORKSPACE
        self._panels: dict[str, QWidget] = {}
        self._areas = {title: QScrollArea(widgetResizable=True) for title in panels}
        self._in_front: set[str] = set()
        self._is_arranging, self._is_launching, self._is_wide = False, True, False
        self._tidying = QTimer(self, singleShot=True, interval=_TIDY_MS)
        self._tidying.timeout.connect(self._tidy_titles)
        self.by_title = {title: self._dock(title) for title in panels}
        window.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        window.restoreGeometry(preferences.layout("window"))
        window.installEventFilter(self)

    def _dock(self, title: str) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.setWidget(self._areas[title])
        dock.hide()
        self._areas[title].setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        Grip(dock).hide()
        dock.visibilityChanged.connect(partial(self._follow, title))
        for signal in (dock.visibilityChanged, dock.topLevelChanged, dock.dockLocationChanged):
            signal.connect(lambda _: self._is_arranging or self._tidying.start())
        return dock

    def _follow(self, title: str, is_in_front: bool) -> None:
        """Hides a panel that is behind another tab. Qt would count it as visible, so it would keep refreshing."""
        (self._in_front.add if is_in_front else self._in_front.discard)(title)
        can_wait = self._is_launching and title != next(iter(self._recipes))
        if not self._is_arranging and (title in self._panels or (is_in_front and not can_wait)):
            self.panel(title).setVisible(is_in_front)

    def _tidy_titles(self) -> None:
        """A tab names its panel already, so a slim grip takes the place of the title bar."""
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton and not self._is_arranging:
            self._tidying.start()  # a drag needs the bar that it began on
            return
        for dock in self.by_title.values():
            others = [] if dock.isFloating() or dock.isHidden() else self._window.tabifiedDockWidgets(dock)
            if grip := dock.findChild(Grip):
                grip.use(any(not other.isHidden() for other in others))

    def panel(self, title: str) -> QWidget:
        if title not in self._panels:
            for earlier in self._recipes[title].after:
                self.panel(earlier)
            self._panels[title] = panel = self._recipes[title].make()
            self._areas[title].setWidget(panel)
            self._areas[title].setMinimumWidth(panel.minimumSizeHint().width() + 10)
            panel.setVisible(title in self._in_front)
            self.panel_made.emit()
        return self._panels[title]

    def is_made(self, title: str) -> bool:
        return title in self._panels

    def make_panels_in_sight(self) -> None:
        """Builds one for each turn of the event loop, so that the window stays responsive."""
        self._is_launching = False
        if waiting := self._in_front - self._panels.keys():
            self.panel(min(waiting))
            QTimer.singleShot(0, self, self.make_panels_in_sight)

    def list_in(self, menu: QMenu) -> None:
        for workspace in WORKSPACES.values():
            menu.addSeparator()
            menu.addActions([self.by_title[title].toggleViewAction() for title in workspace.titles])

    def bring_forward(self, title: str) -> None:
        """In this workspace if it is open here, and otherwise in its own."""
        dock = self.by_title[title]
        if dock.isHidden():
            self.show_workspace(next(name for name, each in WORKSPACES.items() if title in each.titles))
        dock.show()
        self._settle()
        dock.raise_()
        self.panel(title)

    def is_in_front(self, title: str) -> bool:
        return title in self._in_front

    def show_workspace(self, name: str) -> None:
        if name != self.workspace:
            self._is_launching &= name in (NO_WORKSPACE, LOOK)
            self._keep()
            self.workspace = name
            self._arrange()

    def reset(self) -> None:
        self._preferences.forget_layouts(self.workspace)
        self._arrange()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self._is_wide != (self._window.width() >= _WIDE_WINDOW):
            QTimer.singleShot(0, self, self._fit_window)
        return False

    def _fit_window(self) -> None:
        if self._is_wide != (self._window.width() >= _WIDE_WINDOW):
            self._keep()
            self._arrange()

    @property
    def _state_name(self) -> str:
        return f"{self.workspace}/{'wide' if self._is_wide else 'narrow'}"

    def _keep(self) -> None:
        if self.workspace:
            closed = [title for title in WORKSPACES[self.workspace].titles if self.by_title[title].isHidden()]
            self._preferences.remember_closed_panels(self.workspace, closed)
            self._preferences.remember_layout(self._state_name, self._window.saveState(_LAYOUT_VERSION))

    def _settle(self) -> None:
        if layout := self._window.layout():
            layout.activate()  # a dock that was hidden has no tab to raise until then

    def _arrange(self) -> None:
        window = self._window
        self._is_arranging, self._is_wide = True, window.width() >= _WIDE_WINDOW
        middle = centre.layout() if (centre := window.centralWidget()) else None
        assert middle
        middle.setEnabled(False)  # or the viewport would draw a frame at each size that it passes through
        for dock in self.by_title.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
            dock.toggleViewAction().setEnabled(bool(self.workspace))
        self.switched.emit()
        if self.workspace:
            bars = {bar: not bar.isHidden() for bar in window.findChildren(QToolBar)}
            if not window.restoreState(self._preferences.layout(self._state_name), _LAYOUT_VERSION):
                self._lay_out()
            for bar, is_shown in bars.items():  # they follow the project, and not the layout
                bar.setVisible(is_shown)
            closed = self._preferences.closed_panels(self.workspace)
            for title in WORKSPACES[self.workspace].titles:
                self.by_title[title].setVisible(title not in closed)
        self._tidy_titles()
        self._settle()
        middle.setEnabled(True)
        middle.invalidate()
        middle.activate()
        self._is_arranging = False
        for title in self.by_title:
            self._follow(title, title in self._in_front)

    def _lay_out(self) -> None:
        window, workspace, size = self._window, WORKSPACES[self.workspace], self._window.size()
        columns = {_LEFT: workspace.left, _RIGHT: workspace.right} if self._is_wide else {_RIGHT: workspace.narrow}
        for area, column in columns.items():
            for stack in column:
                self._add_stack(area, stack.titles)
        # The rest wait behind the first panel on the right, for whoever opens them here.
        guests = [title for title in self.by_title if title not in workspace.titles]
        self._add_stack(_RIGHT, tuple(guests), columns[_RIGHT][0].titles[0] if columns[_RIGHT] else "")
        for title, dock in self.by_title.items():
            dock.setVisible(title not in guests)
        self._settle()
        window.resize(size)
        for column in filter(None, columns.values()):
            self._size_column(column)

    def _add_stack(self, area: Qt.DockWidgetArea, titles: tuple[str, ...], behind: str = "") -> None:
        first = self.by_title[behind or titles[0]]
        for title in titles:
            self._window.addDockWidget(area, dock := self.by_title[title])
            if dock is not first:
                self._window.tabifyDockWidget(first, dock)

    def _size_column(self, column: Column) -> None:
        window, fronts = self._window, [self.by_title[stack.titles[0]] for stack in column]
        for dock in fronts:
            dock.raise_()
        spare = max(window.height() - _BARS - sum(stack.height for stack in column), 0)
        heights = [stack.height + round(spare * stack.share) for stack in column]
        window.resizeDocks(fronts, heights, Qt.Orientation.Vertical)
        width = _LEFT_COLUMN if window.dockWidgetArea(fronts[0]) == _LEFT else _RIGHT_COLUMN
        window.resizeDocks(fronts[:1], [width if self._is_wide else _ONLY_COLUMN], Qt.Orientation.Horizontal)

    def remember(self) -> None:
        self._keep()
        self._preferences.remember_layout("window", self._window.saveGeometry())
        self._preferences.flush()
