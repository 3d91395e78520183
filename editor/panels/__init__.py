"""The docked panels. Each is imported when it is first named, to keep the launch quick."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tonewright.editor.panels.assets import AssetBrowser as AssetBrowser
    from tonewright.editor.panels.atlas import AtlasPanel as AtlasPanel
    from tonewright.editor.panels.grass import GrassPanel as GrassPanel
    from tonewright.editor.panels.ground import GroundPanel as GroundPanel
    from tonewright.editor.panels.histogram import HistogramPanel as HistogramPanel
    from tonewright.editor.panels.inspector import InspectorPanel as InspectorPanel
    from tonewright.editor.panels.light import LightPanel as LightPanel
    from tonewright.editor.panels.match import MatchPanel as MatchPanel
    from tonewright.editor.panels.outliner import OutlinerPanel as OutlinerPanel
    from tonewright.editor.panels.paint import PaintPanel as PaintPanel
    from tonewright.editor.panels.palette import PalettePanel as PalettePanel
    from tonewright.editor.panels.presets import PresetsPanel as PresetsPanel
    from tonewright.editor.panels.printing import PrintPanel as PrintPanel
    from tonewright.editor.panels.ramps import RampsPanel as RampsPanel
    from tonewright.editor.panels.scene import ScenePanel as ScenePanel
    from tonewright.editor.panels.swatches import SwatchesPanel as SwatchesPanel
    from tonewright.editor.panels.weather import WeatherPanel as WeatherPanel
else:
    _MODULES = {
        "AssetBrowser": "assets",
        "AtlasPanel": "atlas",
        "GrassPanel": "grass",
        "GroundPanel": "ground",
        "HistogramPanel": "histogram",
        "InspectorPanel": "inspector",
        "LightPanel": "light",
        "MatchPanel": "match",
        "OutlinerPanel": "outliner",
        "PaintPanel": "paint",
        "PalettePanel": "palette",
        "PresetsPanel": "presets",
        "PrintPanel": "printing",
        "RampsPanel": "ramps",
        "ScenePanel": "scene",
        "SwatchesPanel": "swatches",
        "WeatherPanel": "weather",
    }

    def __getattr__(name: str) -> type:
        if name not in _MODULES:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
