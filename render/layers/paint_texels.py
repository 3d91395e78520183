"""The painted maps as one texture, four to a layer."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from tonewright.projects.paintmap import NOWHERE, Box, PaintMap
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.paint import CLEARING, DETAIL, SPRITE_LAYERS, Paint
from tonewright.projects.settings.project import PAINTABLE
from tonewright.render.layers.texels import Layout, Patch, Texels
from tonewright.world.arrays import Floats
from tonewright.world.land.grid import CELL

_UNPAINTED = 128
_PER_LAYER = 4
_NOTHING = ""  # a channel that stays unpainted, for sprites with no map


@dataclass(frozen=True)
class _Channel:
    map: PaintMap
    weight: float


_BLANK = _Channel(PaintMap(), 0)


def placing(box: Box, detail: int) -> tuple[float, ...]:
    """The scale and offset that take metres to a texture of `box`."""
    (rows, columns), per_metre = box.shape, detail / CELL
    return per_metre / columns, per_metre / rows, (0.5 - box.left) / columns, (0.5 - box.top) / rows


class PaintTexels(Texels):
    def __init__(self, paint: Paint, land_box: Box) -> None:
        erasing = (layer for layer in paint.layers if layer in SPRITE_LAYERS and paint.weight_of(layer))
        self.names = (*PAINTABLE, _NOTHING, CLEARING, *erasing)
        self._channels = [
            _Channel(paint.map_of(name), weight) if (weight := paint.weight_of(name)) else _BLANK for name in self.names
        ]
        self._channels += [_BLANK] * (-len(self.names) % _PER_LAYER)
        painted = NOWHERE
        for channel in self._channels:
            painted |= channel.map.box
        self.box = (painted & land_box).grown(1)
        self.placing = (0.0,) * 4 if painted.is_empty else placing(self.box, DETAIL)
        self.layout = Layout("array", (len(self._channels) // _PER_LAYER, *self.box.shape, _PER_LAYER), "B", True)
        self._paint, self.key = paint, (id(paint), self.box)

    def _changed_box(self, earlier: Self | None, group: slice) -> Box:
        if earlier is None or earlier.box != self.box:
            return self.box
        changed = NOWHERE
        for new, old in zip(self._channels[group], earlier._channels[group], strict=True):
            if new != old:
                changed |= new.map.difference(old.map) if new.weight == old.weight else new.map.box | old.map.box
        return changed & self.box

    def patches(self, earlier: Self | None) -> Iterator[Patch]:
        for layer in range(self.layout.shape[0]):
            group = slice(layer * _PER_LAYER, (layer + 1) * _PER_LAYER)
            if not (box := self._changed_box(earlier, group)).is_empty:
                samples = np.concatenate(
                    [np.rint(each.map.read(box) * each.weight) for each in self._channels[group]], -1
                )
                corner = (layer, box.top - self.box.top, box.left - self.box.left)
                yield corner, (samples + _UNPAINTED).astype(np.uint8)[None]


def erase_channels(names: tuple[str, ...]) -> Floats:
    """For each sprite, the channels of its own map and of the clearing."""
    own = (f"sprites.{name}" for name in SPRITE_NAMES)
    rows = [(names.index(layer if layer in names else _NOTHING), names.index(CLEARING)) for layer in own]
    return np.array([rows], np.float32)
