"""Every panel by its title, and which of them come forward by themselves."""

from tonewright.editor import panels
from tonewright.editor.frame.docks import Docks, Panel
from tonewright.editor.frame.workspaces import BUILD, PAINT
from tonewright.editor.panels.seed import SeedPanel
from tonewright.editor.storage.presets import Presets
from tonewright.editor.studio import Studio
from tonewright.editor.tools.toolbox import BUILDING_TOOLS, TOOLS, Toolbox
from tonewright.editor.transfer.importing import Importing
from tonewright.editor.transfer.references import References


def all_panels(
    studio: Studio, importing: Importing, presets: Presets, references: References, seed: SeedPanel
) -> dict[str, Panel]:
    forms = {
        "Theme": Panel(lambda: panels.RampsPanel(studio)),
        "Palette": Panel(lambda: panels.PalettePanel(studio, importing)),
        "Light": Panel(lambda: panels.LightPanel(studio)),
        "Print": Panel(lambda: panels.PrintPanel(studio)),
        "Land": Panel(lambda: seed),
        "Ground": Panel(lambda: panels.GroundPanel(studio)),
        "Weather": Panel(lambda: panels.WeatherPanel(studio)),
        "Grass": Panel(lambda: panels.GrassPanel(studio), after=("Weather",)),
        "Paint": Panel(lambda: panels.PaintPanel(studio)),
    }
    return forms | {
        "Scene": Panel(lambda: panels.ScenePanel(studio, importing), after=tuple(forms)),
        "Sprites": Panel(lambda: panels.AtlasPanel(studio)),
        "Swatches": Panel(lambda: panels.SwatchesPanel(studio)),
        "Presets": Panel(lambda: panels.PresetsPanel(studio, presets)),
        "Match": Panel(lambda: panels.MatchPanel(studio, references)),
        "Assets": Panel(lambda: panels.AssetBrowser(studio, importing)),
        "Outliner": Panel(lambda: panels.OutlinerPanel(studio)),
        "Inspector": Panel(lambda: panels.InspectorPanel(studio)),
        "Tone histogram": Panel(lambda: panels.HistogramPanel(studio, references)),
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
