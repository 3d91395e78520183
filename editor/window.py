"""The main window: it only puts the parts together."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from qtpy.QtCore import QEvent, QObject, QSize, Qt, QTimer
from qtpy.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from qtpy.QtWidgets import QMainWindow, QWidget

from tonewright.editor.dialogs import reporting
from tonewright.editor.drops import dropped_paths, take_dropped
from tonewright.editor.frame.arrangements import BUILD, LOOK, WORLD, show_panels_for_tool
from tonewright.editor.frame.bars import StatusBar, ToolBar, ToolStrip
from tonewright.editor.frame.bookmarks import BookmarksMenu
from tonewright.editor.frame.building import BuildingBar, selection_commands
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
from tonewright.editor.frame.docks import Docks, Stack
from tonewright.editor.frame.menus import Menus
from tonewright.editor.panels.assets import AssetBrowser
from tonewright.editor.panels.atlas import AtlasPanel
from tonewright.editor.panels.grass import GrassPanel
from tonewright.editor.panels.ground import GroundPanel
from tonewright.editor.panels.inspector import InspectorPanel
from tonewright.editor.panels.light import LightPanel
from tonewright.editor.panels.outliner import OutlinerPanel
from tonewright.editor.panels.paint import PaintPanel
from tonewright.editor.panels.palette import PalettePanel
from tonewright.editor.panels.presets import PresetsPanel
from tonewright.editor.panels.printing import PrintPanel
from tonewright.editor.panels.ramps import RampsPanel
from tonewright.editor.panels.scene import ScenePanel
from tonewright.editor.panels.seed import SeedPanel
from tonewright.editor.panels.swatches import SwatchesPanel
from tonewright.editor.panels.weather import WeatherPanel
from tonewright.editor.storage.files import Files
from tonewright.editor.storage.presets import Presets
from tonewright.editor.storage.recovery import Recovery
from tonewright.editor.studio import Studio
from tonewright.editor.style import icon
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
_FIRST_SIZE = QSize(1280, 720)
_FRAME = QSize(0, 28)  # room left on the screen for the title bar


class MainWindow(QMainWindow):
    def __init__(self, has_gl: bool = True) -> None:
        super().__init__()
        self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize() - _FRAME))
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("terrain"))
        self.studio = studio = Studio(self, has_gl)
        self.files = Files(self, studio)
        self.presets = Presets(self, studio)
        self.bookmarks = BookmarksMenu(self, studio.document)
        self.references = References(self, studio)
        self.importing = Importing(self, studio, self.references)
        self.exporting = Exporting(self, studio)
        self.variants = Variants(self, studio, self.exporting)
        self.recovery = Recovery(self, studio)
        self.setCentralWidget(studio.viewport)

        studio.presented |= {spec.keys for spec in all_settings() if spec.path.startswith((*_IMPORTED, "export."))}
        # Shown in the toolbars.
        studio.presented |= {spec.keys for spec in all_settings(("compare",))} | {
            ("time", "moment"),
            ("variants",),
            ("output", "game"),
        }
        # Shown in the Build panels, which are made only when they are first needed.
        studio.presented |= {("things",), ("show_things",)}
        self.seed_panel = SeedPanel(studio)
        self.docks = Docks(self, studio.preferences, self._arrangements())
        self.docks.panel_made.connect(studio.document.changed)
        studio.viewport.measured.connect(self.docks.make_remaining_panels)
        self.menus = Menus(self, studio, self.files)
        self.menus.add(self._commands())
        self.menus.menu("&View").insertMenu(self.menus.actions["tiles"], self.bookmarks)
        self.docks.list_in(self.menus.menu("&Window"))
        self.toolbar = ToolBar(studio, self.menus.actions)
        self.addToolBar(self.toolbar)
        self.setStatusBar(status := StatusBar(studio))
        self.building_bar = BuildingBar(studio, self.menus.actions, status)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, ToolStrip(self.menus.actions))
        self.addToolBarBreak()
        self.variant_bar = VariantBar(studio, self.variants)
        self.addToolBar(self.variant_bar)
        self.addToolBarBreak()
        self.compare_bar = CompareBar(studio, self.menus.actions)
        self.addToolBar(self.compare_bar)
        self.recovery.outcome.connect(status.show_autosave)
        self.docks.restore()

        studio.toolbox.chosen.connect(self._show_tool)
        self._models = studio.project.models
        studio.document.changed.connect(self._show_new_pack)
        studio.document.replaced.connect(self._note_models)
        self.docks.arranged.connect(self.menus.refresh)
        studio.document.leaving.connect(lambda: discard_typing(self))
        studio.document.renamed.connect(self._retitle)
        studio.document.history.cleanChanged.connect(self._retitle)
        studio.document.changed.emit()
        studio.viewport.setFocus()

    def _commands(self) -> Iterator[Command]:
        """In the order of the menus."""
        yield from file_commands(self.files, self.exporting, self.importing, self.references, self.presets, self.close)
        yield from edit_commands(self.studio.toolbox, self.importing, self.seed_panel.roll)
        yield from group_commands(self.studio.toolbox)
        yield from view_commands(self.studio, self.bookmarks.add)
        yield from self.variants.commands()
        yield from tool_commands(self.studio.toolbox)
        yield from selection_commands(self.studio)
        yield from window_commands(self.docks, self.menus.show_shortcuts)

    def _arrangements(self) -> dict[str, Sequence[Stack]]:
        studio = self.studio
        look: dict[str, Callable[[], QWidget]] = {
            "Theme": lambda: RampsPanel(studio),
            "Swatches": lambda: SwatchesPanel(studio),
            "Palette": lambda: PalettePanel(studio, self.importing),
            "Light": lambda: LightPanel(studio),
            "Print": lambda: PrintPanel(studio),
            "Presets": lambda: PresetsPanel(studio, self.presets),
        }
        world: dict[str, Callable[[], QWidget]] = {
            "Seed": lambda: self.seed_panel,
            "Ground": lambda: GroundPanel(studio),
            "Weather": lambda: WeatherPanel(studio),
            "Grass": lambda: GrassPanel(studio),
            "Sprites": lambda: AtlasPanel(studio),
            "Paint": lambda: PaintPanel(studio),
            "Scene": lambda: ScenePanel(studio, self.importing),  # last, since it shows whatever the others do not
        }
        return {
            LOOK: [Stack(look, 118, 1), Stack({"Tone histogram": self._histogram}, 118)],
            WORLD: [Stack(world, 118, 1)],
            BUILD: [
                Stack({"Assets": lambda: AssetBrowser(studio, self.importing)}, 212, 0.45, is_prepared=False),
                Stack({"Outliner": lambda: OutlinerPanel(studio)}, 170, 0.35, is_prepared=False),
                Stack({"Inspector": lambda: InspectorPanel(studio)}, 254, 0.2, is_prepared=False),
            ],
        }

    def _histogram(self) -> QWidget:
        from tonewright.editor.panels.histogram import HistogramPanel  # with pyqtgraph, which is slow to load

        return HistogramPanel(self.studio, self.references)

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
            assert isinstance(browser, AssetBrowser)
            browser.show_pack(models[new[-1]].pack)

    def _retitle(self) -> None:
        document = self.studio.document
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Tonewright")
        self.setWindowModified(document.is_modified)

    def showEvent(self, _event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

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
            # Later, since a prompt must not hold up the drag's source.
            QTimer.singleShot(0, self, lambda: take_dropped(paths, self.take, self.importing))

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_discard())
        if event.isAccepted():
            self.docks.remember()
            self.files.close()
            self.recovery.close()
            self.studio.close()
