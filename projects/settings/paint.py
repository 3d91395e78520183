"""What the user has painted, as layers over the generated world."""

from pydantic import field_validator

from tonewright.projects.paintmap import PaintMap
from tonewright.projects.settings.base import Section, fold_keys, setting
from tonewright.projects.settings.life import SPRITE_NAMES

# The land's two channels are height added, and a fixed height + 1, both in parts of a level. The water's are its
# level + 1 (below 0 where drained), and its heading. Both have a sample at each corner of a cell.
LAND, WATER = "land", "water"
LEVEL_PARTS = 4
# A sample for each tile, which is a cell: its material + 1.
GROUND = "ground"
# Every other layer has one channel, and this many samples to a cell.
DETAIL = 2
# Above 0 it scatters its sprite, and below 0 it erases the generated ones. The clearing erases all kinds.
SPRITE_LAYERS = {f"sprites.{name}": name for name in SPRITE_NAMES}
CLEARING = "clearing"


def channels_of(layer: str) -> int:
    return 2 if layer in (LAND, WATER) else 1


def detail_of(layer: str) -> int:
    return 1 if layer in (LAND, WATER, GROUND) else DETAIL


class Layer(Section):
    visible: bool = setting(True, "Show", "A hidden layer has no effect, and is safe from Rub out.")
    opacity: float = setting(1.0, "Opacity", "Fades this layer toward the generated world.", 0, 1)
    map: PaintMap = setting(PaintMap, "Map", "The painted samples.")


class Paint(Section):
    visible: bool = setting(True, "Show paint", "Off shows the generated world alone.")
    opacity: float = setting(1.0, "All layers", "Fades every layer toward the generated world.", 0, 1)
    layers: dict[str, Layer] = setting(dict, "Layers", "One for each kind of thing painted.")

    @field_validator("layers", mode="before")
    @classmethod
    def _fold_names(cls, given: object) -> object:
        return fold_keys(given)

    def map_of(self, layer: str) -> PaintMap:
        stored = self.layers[layer].map if layer in self.layers else None
        return stored or PaintMap(channels_of(layer))

    def weight_of(self, layer: str) -> float:
        """How much a layer counts, from 0 where it is absent or hidden."""
        own = self.layers.get(layer)
        return own.opacity * self.opacity if own and own.map and own.visible and self.visible else 0.0
