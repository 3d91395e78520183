"""The main window: it only puts the parts together."""

from pathlib import Path

from qtpy.QtCore import QMimeData, QTimer
from qtpy.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from qtpy.QtWidgets import QMainWindow, QWidget

from tonewright.editor.bars import StatusBar, ToolBar
from tonewright.editor.commands import commands
from tonewright.editor.docks import Docks
from tonewright.editor.files import Files
from tonewright.editor.menus import Menus
from tonewright.editor.panels.atlas import AtlasPanel
from tonewright.editor.panels.histogram import HistogramPanel
from tonewright.editor.panels.light import LightPanel
from tonewright.editor.panels.palette import PalettePanel
from tonewright.editor.panels.ramps import RampsPanel
from tonewright.editor.panels.scene import ScenePanel
from tonewright.editor.panels.seed import SeedPanel
from tonewright.editor.studio import Studio
from tonewright.editor.style import icon


def _dropped_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.resize(1280, 720)
        self.setAcceptDrops(True)
        self.setWindowIcon(icon("terrain"))
        self.studio = studio = Studio(self)
        self.files = Files(self, studio)
        self.setCentralWidget(studio.viewport)

        self.seed_panel = SeedPanel(studio)
        panels: dict[str, QWidget] = {
            "Seed": self.seed_panel,
            "Theme": RampsPanel(studio),
            "Palette": PalettePanel(studio),
            "Sprites": AtlasPanel(studio),
            "Light": LightPanel(studio),
        }
        panels["Scene"] = ScenePanel(studio)  # last, since it shows whatever the others do not
        self.docks = Docks(self, studio.preferences, panels, {"Tone histogram": HistogramPanel(studio)})
        self.menus = Menus(self, studio, self.files)
        self.menus.add(commands(self))
        self.docks.list_in(self.menus.menu("&Window"))
        self.toolbar = ToolBar(studio, self.menus.actions)
        self.addToolBar(self.toolbar)
        self.setStatusBar(StatusBar(studio))
        self.docks.restore()

        studio.document.renamed.connect(self._retitle)
        studio.document.history.cleanChanged.connect(self._retitle)
        studio.document.changed.emit()
        studio.viewport.setFocus()

    def _retitle(self) -> None:
        document = self.studio.document
        self.setWindowTitle(f"{document.name.replace('[*]', '[*][*]')}[*] – Tonewright")
        self.setWindowModified(document.is_modified)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped_file(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped_file(event.mimeData()):
            event.acceptProposedAction()
            QTimer.singleShot(0, self, lambda: self.files.open(path))  # a prompt must not hold up the drag's source

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.files.may_discard())
        if event.isAccepted():
            self.docks.remember()
            self.studio.close()
