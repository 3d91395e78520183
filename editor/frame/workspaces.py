"""The jobs that the window is arranged for, and where each panel starts out."""

from dataclasses import dataclass
from typing import NamedTuple


class Stack(NamedTuple):
    """Panels behind tabs, in one part of a column. It gets `height`, and its `share` of what is left over."""

    titles: tuple[str, ...]
    height: int = 100
    share: float = 1


Column = tuple[Stack, ...]


@dataclass(frozen=True)
class Workspace:
    """A narrow window has one column of panels, on the right. A wide one has the same panels on both sides."""

    key: str
    help: str
    narrow: Column = ()
    left: Column = ()
    right: Column = ()

    @property
    def titles(self) -> list[str]:
        return [title for stack in self.narrow for title in stack.titles]


LOOK, BUILD, PAINT, SHEETS = "Look", "Build", "Paint", "Sheets"
NO_WORKSPACE = ""  # on the start page, with every panel put away
WORKSPACES = {
    LOOK: Workspace(
        "Shift+F1",
        "Colour and light: theme, swatches, palette, light, print, presets, and matching a screenshot",
        narrow=(
            Stack(("Theme", "Swatches", "Palette", "Light", "Print", "Presets", "Match")),
            Stack(("Tone histogram",), 118, 0),
        ),
        left=(Stack(("Theme", "Swatches"), 535, 0.1), Stack(("Palette", "Print"), 300, 0.9)),
        right=(Stack(("Light", "Presets", "Match")), Stack(("Tone histogram",), 190, 0)),
    ),
    BUILD: Workspace(
        "Shift+F2",
        "Place models, sprites and lamps: assets, outliner and inspector",
        narrow=(Stack(("Assets",), 212, 0.45), Stack(("Outliner",), 170, 0.35), Stack(("Inspector",), 254, 0.2)),
        left=(Stack(("Assets",)),),
        right=(Stack(("Outliner",), 170, 0.4), Stack(("Inspector",), 300, 0.6)),
    ),
    PAINT: Workspace(
        "Shift+F3",
        "Shape the world: brushes, land, ground, grass, weather and sprites",
        narrow=(Stack(("Paint", "Land", "Ground", "Grass", "Weather", "Sprites", "Scene")),),
        left=(Stack(("Paint",), 500, 0.4), Stack(("Land",), 400, 0.6)),
        right=(Stack(("Ground", "Grass", "Weather", "Sprites", "Scene")),),
    ),
    SHEETS: Workspace("Shift+F4", "Turn a model and its animations into sprite sheets"),
}
