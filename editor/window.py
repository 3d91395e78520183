"""The main window: it only puts the parts together."""

from collections.abc import Iterator
from pathlib import Path

from qtpy.QtCore import QEvent, QObject, QSize, Qt, QTimer
from qtpy.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShortcut, QShowEvent
from qtpy.QtWidgets import QAbstractButton, QComboBox, QMainWindow, QWidget

from tonewright.editor import panels
from tonewright.editor.dialogs import reporting
from tonewright.editor.drops import dropped_paths, take_dropped
from tonewright.editor.frame.bars import StatusBar, ToolBar, ToolStrip
from tonewright.editor.frame.bookmarks import BookmarksMenu
from tonewright.editor.frame.building import BuildingBar, selection_commands
from tonewright.editor.frame.centre import Centre
from tonewright.editor.frame.commands import (
    Command,
    edit_commands,
    file_commands,
    group_commands,
    tool_commands,
    view_commands,
    window_commands,
)
from tonewright.editor.frame.compare_bar import CompareBar
from tonewright.editor.frame.docks import Docks
from tonewright.editor.frame.menus import Menus
from tonewright.editor.frame.panels import all_panels, show_panels_for_tool
from tonewright.editor.frame.workspaces import LOOK, NO_WORKSPACE, SHEETS
from tonewright.editor.help.commands import help_commands
from tonewright.editor.panels.seed import SeedPanel
from tonewright.editor.search.box import SearchBox
from tonewright.editor.search.entries import all_entries
from tonewright.editor.search.reaching import Reaching
from tonewright.editor.start.page import StartPage
from tonewright.editor.storage.files import Files
from tonewright.editor.storage.presets import Presets
from tonewright.editor.storage.recovery import Recovery
from tonewright.editor.studio import Studio
from tonewright.editor.transfer.exporting import Exporting
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.transfer.references import References
from tonewright.editor.variants.actions import Variants
from tonewright.editor.variants.bar import VariantBar
from tonewright.editor.widgets.forms.entry import discard_typing
from tonewright.exchange.bundles import BUNDLE_SUFFIX
from tonewright.exchange.picture import holds_project
from tonewright.projects.files import SUFFIX
from tonewright.projects.presets import SUFFIX as PRESET_SUFFIX
from tonewright.projects.schema import all_settings

_IMPORTED = (
    "terrain.heightmap",
    "terrain.span",
    "terrain.fit",
    "terrain.raw",
    "terrain.heights",
    "terrain.map",
    "ground.textures",
    "look.pixel.palette",
)
_ON_START_PAGE = ("new.", "open", "start_page", "quit", "shortcuts", "help.")  # any other command leaves it
_FIRST_SIZE = QSize(1280, 720)
_FRAME = QSize(0, 28)  # room left on the screen for the title bar


class MainWindow(QMainWindow):
    def __init__(self, has_gl: bool = True) -> None:
        super().__init__()
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.setAcceptDrops(True)
        self.studio = studio = Studio(self, has_gl)
        self.files = Files(self, studio)
        self.presets = Presets(self, studio)
        self.bookmarks = BookmarksMenu(self, studio.document)
        self.references = References(self, studio)
        self.importing = Importing(self, studio, self.references)
        self.exporting = Exporting(self, studio)
        self.variants = Variants(self, studio, self.exporting)
        self.recovery = Recovery(self, studio)
        self.centre = Centre(
            studio.viewport, {NO_WORKSPACE: lambda: StartPage(studio, self.files), SHEETS: self._sheets}
        )
        self.setCentralWidget(self.centre)

        studio.presented |= {
            spec.keys for spec in all_settings() if spec.path.startswith((*_IMPORTED, "export.", "match."))
        }
        # Shown in the toolbars.
        studio.presented |= {spec.keys for spec in all_settings(("compare",))} | {
            ("time", "moment"),
            ("variants",),
            ("output", "game"),
        }
        # Shown in the Build panels, which are made only when they are first needed.
        studio.presented |= {("things",), ("show_things",)}
        self.seed_panel = SeedPanel(studio)
        self.docks = Docks(
            self, studio.preferences, all_panels(studio, self.importing, self.presets, self.references, self.seed_panel)
        )
        self.docks.panel_made.connect(studio.document.changed)
        studio.viewport.measured.connect(self.docks.make_panels_in_sight)
        self.menus = Menus(self, studio, self.files)
        self.search = SearchBox(lambda: all_entries(self.menus, self.docks, self.presets, self.reaching))
        self.menus.add(self._commands())
        self.menus.menu("&View").insertMenu(self.menus.actions["tiles"], self.bookmarks)
        self.docks.list_in(self.menus.menu("&Window"))
        self.toolbar = ToolBar(studio, self.menus.actions, self.menus.menu("&View/&Variants"), self.search)
        self.addToolBar(self.toolbar)
        self.setStatusBar(status := StatusBar(studio))
        self._status = status
        self.building_bar = BuildingBar(studio, self.menus.actions, status)
        self._tools = ToolStrip(self.menus.actions)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self._tools)
        self.addToolBarBreak()
        self.variant_bar = VariantBar(studio, self.variants)
        self.addToolBar(self.variant_bar)
        self.addToolBarBreak()
        self.compare_bar = CompareBar(studio, self.menus.actions)
        self.addToolBar(self.compare_bar)
        self.recovery.outcome.connect(status.show_autosave)
        self.reaching = Reaching(self, studio, self.docks, self.centre, self.exporting)
        self.docks.switched.connect(self._show_workspace)
        self.docks.show_workspace(LOOK)

        studio.toolbox.chosen.connect(self._show_tool)
        self._models = studio.project.models
        studio.document.changed.connect(self._show_new_pack)
        studio.document.replaced.connect(self._note_models)
        studio.document.replaced.connect(self._leave_start_page)
        self.references.opened.connect(lambda: self.docks.bring_forward("Match"))
        self.menus.running.connect(self._leave_start_page)
        studio.comparing.changed.connect(self._show_comparison)
        self.search.left.connect(lambda: self.centre.shown.setFocus())
        studio.document.leaving.connect(lambda: discard_typing(self))
        studio.document.renamed.connect(self._retitle)
        studio.document.history.cleanChanged.connect(self._retitle)
        studio.document.changed.emit()
        studio.viewport.setFocus()

    def _commands(self) -> Iterator[Command]:
        """In the order of the menus."""
        yield Command("start_page", "S&tart page", "&File", self.show_start_page, help="Examples and recent projects")
        yield from file_commands(self.files, self.exporting, self.importing, self.references, self.presets, self.close)
        yield from edit_commands(self.studio.toolbox, self.importing, self.seed_panel.roll)
        yield from group_commands(self.studio.toolbox)
        yield from view_commands(self.studio, self.bookmarks.add)
        yield from self.variants.commands()
        yield from tool_commands(self.studio.toolbox)
        yield from selection_commands(self.studio)
        yield from window_commands(self.docks, self.search.begin, self.menus.show_shortcuts)
        yield from help_commands(self)

    def _sheets(self) -> QWidget:
        from tonewright.editor.sheets.workspace import SheetsWorkspace  # late, to keep the launch quick

        page = SheetsWorkspace(self.studio, self.exporting)
        QShortcut(QKeySequence("Space"), page).activated.connect(page.player.play_button.click)
        return page

    def show_start_page(self) -> None:
        self.studio.playback.set_playing(False)
        self.docks.show_workspace(NO_WORKSPACE)

    def _leave_start_page(self, command: str = "") -> None:
        if self.docks.workspace == NO_WORKSPACE and not command.startswith(_ON_START_PAGE):
            self.docks.show_workspace(LOOK)

    def _show_workspace(self) -> None:
        workspace = self.docks.workspace
        self.centre.show_page(workspace)
        self.toolbar.setVisible(workspace != NO_WORKSPACE)
        self.statusBar().setVisible(workspace != NO_WORKSPACE)
        for part in (self._tools, self._status.figures):
            part.setVisible(self.centre.shown is self.studio.viewport)
        self.variant_bar.is_wanted = workspace != NO_WORKSPACE
        self.variant_bar.refresh()
        for control in self.toolbar.time_controls:
            control.setEnabled(workspace != SHEETS)  # which has its own
        if workspace == SHEETS:
            self.studio.playback.set_playing(False)
            self.studio.toolbox.choose("pan")
        comparing = self.studio.comparing
        if self.centre.shown is not self.studio.viewport and (comparing.is_tiled or comparing.is_wiping):
            (comparing.set_tiled if comparing.is_tiled else comparing.set_wiping)(False)
        self.menus.refresh()
        self._retitle()

    def _show_comparison(self) -> None:
        comparing = self.studio.comparing
        if (comparing.is_tiled or comparing.is_wiping) and self.centre.shown is not self.studio.viewport:
            self.docks.show_workspace(LOOK)

    def _show_tool(self) -> None:
        if self.studio.toolbox.tool != "pan":
            self.studio.comparing.set_tiled(False)
            show_panels_for_tool(self.docks, self.studio.toolbox)

    def _note_models(self) -> None:
        self._models = self.studio.project.models

    def _show_new_pack(self) -> None:
        models, before = self.studio.project.models, self._models
        self._models = models
        if models is not before and (new := [name for name in models if name not in before]):
            self.docks.bring_forward("Assets")
            browser = self.docks.panel("Assets")
            assert isinstance(browser, panels.AssetBrowser)
            browser.show_pack(models[new[-1]].pack)

    def _retitle(self) -> None:
        document = self.studio.document
        is_untouched = self.docks.workspace == NO_WORKSPACE and not (document.path or document.is_modified)
        name = "Start" if is_untouched else document.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – Tonewright")
        self.setWindowModified(document.is_modified)

    def showEvent(self, _event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

    def event(self, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() == Qt.Key.Key_Space
            and isinstance(self.focusWidget(), QAbstractButton | QComboBox)
        ):
            event.accept()  # Space works a button that Tab or a search has reached, and does not play
            return True
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Expose:
            self.update()  # beside a native GL widget and with no compositor, Qt leaves closed menus on screen
        return super().eventFilter(watched, event)

    def take(self, path: Path) -> None:
        """Applies a dropped preset, opens a dropped project, or offers to import any other file."""
        with reporting(self, "Cannot open"):
            if path.name.lower().endswith(PRESET_SUFFIX):
                self.presets.apply(path)
            elif path.suffix.lower() in (SUFFIX, BUNDLE_SUFFIX) or (
                path.suffix.lower() == ".png" and holds_project(path)
            ):
                self.files.open(path)
            else:
                self.importing.offer(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dropped_paths(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        if paths := dropped_paths(event.mimeData()):
            event.acceptProposedAction()
            self._leave_start_page()
            # Later, since a prompt must not hold up the drag's source.
            QTimer.singleShot(0, self, lambda: take_dropped(paths, self.take, self.importing))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_discard())
        if event.isAccepted():
            self.docks.remember()
            self.files.close()
            self.recovery.close()
            self.studio.close()
