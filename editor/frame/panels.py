"""Every panel by its title, and which of them come forward by themselves."""

from qtpy.QtWidgets import QWidget

from tonewright.editor.frame.docks import Docks, Panel
from tonewright.editor.frame.workspaces import BUILD, PAINT
from tonewright.editor.panels.assets import AssetBrowser
from tonewright.editor.panels.atlas import AtlasPanel
from tonewright.editor.panels.grass import GrassPanel
from tonewright.editor.panels.ground import GroundPanel
from tonewright.editor.panels.inspector import InspectorPanel
from tonewright.editor.panels.light import LightPanel
from tonewright.editor.panels.match import MatchPanel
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
from tonewright.editor.storage.presets import Presets
from tonewright.editor.studio import Studio
from tonewright.editor.tools.toolbox import BUILDING_TOOLS, TOOLS, Toolbox
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.transfer.references import References


def all_panels(
    studio: Studio, importing: Importing, presets: Presets, references: References, seed: SeedPanel
) -> dict[str, Panel]:
    def histogram() -> QWidget:
        from tonewright.editor.panels.histogram import HistogramPanel  # with pyqtgraph, which is slow to load

        return HistogramPanel(studio, references)

    forms = {
        "Theme": Panel(lambda: RampsPanel(studio)),
        "Palette": Panel(lambda: PalettePanel(studio, importing)),
        "Light": Panel(lambda: LightPanel(studio)),
        "Print": Panel(lambda: PrintPanel(studio)),
        "Land": Panel(lambda: seed),
        "Ground": Panel(lambda: GroundPanel(studio)),
        "Weather": Panel(lambda: WeatherPanel(studio)),
        "Grass": Panel(lambda: GrassPanel(studio), after=("Weather",)),
        "Paint": Panel(lambda: PaintPanel(studio)),
    }
    return forms | {
        "Scene": Panel(lambda: ScenePanel(studio, importing), after=tuple(forms)),
        "Sprites": Panel(lambda: AtlasPanel(studio)),
        "Swatches": Panel(lambda: SwatchesPanel(studio)),
        "Presets": Panel(lambda: PresetsPanel(studio, presets)),
        "Match": Panel(lambda: MatchPanel(studio, references)),
        "Assets": Panel(lambda: AssetBrowser(studio, importing)),
        "Outliner": Panel(lambda: OutlinerPanel(studio)),
        "Inspector": Panel(lambda: InspectorPanel(studio)),
        "Tone histogram": Panel(histogram),
    }


def show_panels_for_tool(docks: Docks, toolbox: Toolbox) -> None:
    tool = toolbox.tool
    if tool in BUILDING_TOOLS:
        docks.show_workspace(BUILD)
    elif tool == "swatch":
        docks.bring_forward("Swatches")
    elif tool != "path" or docks.workspace != BUILD or toolbox.selected is None:
        ground_panel_suits = "material" in TOOLS[tool].options and docks.is_in_front("Ground")
        docks.show_workspace(PAINT)
        docks.by_title["Ground" if ground_panel_suits else "Paint"].raise_()
