"""The three jobs that the column of panels is arranged for, and which panels a tool brings forward."""

from typing import NamedTuple

from tonewright.editor.frame.docks import Docks
from tonewright.editor.tools.toolbox import BUILDING_TOOLS, TOOLS, Toolbox


class Arrangement(NamedTuple):
    key: str
    icon: str
    help: str


LOOK, WORLD, BUILD = "Look", "World", "Build"
ARRANGEMENTS = {
    LOOK: Arrangement("Shift+F1", "palette-outline", "Theme, swatches, palette, light, print and presets"),
    WORLD: Arrangement("Shift+F2", "terrain", "Land, ground, weather, grass, sprites and paint"),
    BUILD: Arrangement("Shift+F3", "home-group", "Assets, the outliner and the inspector"),
}


def show_panels_for_tool(docks: Docks, toolbox: Toolbox) -> None:
    tool = toolbox.tool
    if tool in BUILDING_TOOLS:
        docks.arrange(BUILD)
    elif tool == "swatch":
        docks.bring_forward("Swatches")
    elif tool != "path" or docks.arrangement != BUILD or toolbox.selected is None:
        ground_panel_suits = "material" in TOOLS[tool].options and docks.is_in_front("Ground")
        docks.arrange(WORLD)
        docks.by_title["Ground" if ground_panel_suits else "Paint"].raise_()
