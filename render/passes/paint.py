"""Gives shaders the painted maps, uploading only what a stroke changed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tonewright.projects.paintmap import NOWHERE, Box, PaintMap
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.paint import CLEARING, DETAIL, SPRITE_LAYERS, Paint
from tonewright.projects.settings.project import PAINTABLE
from tonewright.render.gpu import Gpu
from tonewright.render.job import Job, steady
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


class PaintTexture:
    def __init__(self, gpu: Gpu, box: Box, layers: int) -> None:
        self._box, self._held = box, [_BLANK] * layers * _PER_LAYER
        self.texture = gpu.new_layers(np.full((layers, *box.shape, _PER_LAYER), _UNPAINTED, np.uint8))

    def hold(self, channels: Sequence[_Channel]) -> None:
        if (wanted := [*channels, *[_BLANK] * (len(self._held) - len(channels))]) == self._held:
            return
        for first in range(0, len(wanted), _PER_LAYER):
            group, stale = wanted[first : first + _PER_LAYER], NOWHERE
            for new, old in zip(group, self._held[first:], strict=False):
                if new != old:
                    stale |= new.map.difference(old.map) if new.weight == old.weight else new.map.box | old.map.box
            if not (stale := stale & self._box).is_empty:
                samples = np.concatenate([np.rint(each.map.read(stale) * each.weight) for each in group], -1)
                corner = (stale.left - self._box.left, stale.top - self._box.top, first // _PER_LAYER)
                self.texture.write((samples + _UNPAINTED).astype(np.uint8).tobytes(), (*corner, *stale.shape[::-1], 1))
        self._held = wanted

    def release(self) -> None:
        self.texture.release()


def _channel_layers(paint: Paint) -> tuple[str, ...]:
    erasing = (layer for layer in paint.layers if layer in SPRITE_LAYERS and paint.weight_of(layer))
    return (*PAINTABLE, _NOTHING, CLEARING, *erasing)


def erase_channels(layers: tuple[str, ...]) -> Floats:
    """For each sprite, the channels of its own map and of the clearing."""
    own = (f"sprites.{name}" for name in SPRITE_NAMES)
    rows = [(layers.index(layer if layer in layers else _NOTHING), layers.index(CLEARING)) for layer in own]
    return np.array([rows], np.float32)


def painted_channels(paint: Paint, land_box: Box) -> tuple[tuple[str, ...], list[_Channel], Box]:
    layers = _channel_layers(paint)
    channels = [
        _Channel(paint.map_of(name), weight) if (weight := paint.weight_of(name)) else _BLANK for name in layers
    ]
    painted = NOWHERE
    for channel in channels:
        painted |= channel.map.box
    return layers, channels, (painted & land_box).grown(1)


@steady
def upload_paint(job: Job) -> None:
    gpu = job.gpu
    layers, channels, box = job.cache.run(painted_channels, job.project.paint, job.world.land.detailed_box(DETAIL))
    size = -(-len(channels) // _PER_LAYER)
    maps = gpu.kept("paint", (box, size), lambda: PaintTexture(gpu, box, size))
    maps.hold(channels)
    job.values |= {
        "paint_maps": maps.texture,
        "paint_placing": placing(box, DETAIL),
        "erase_channels": gpu.table("erase channels", job.cache.run(erase_channels, layers)),
    }
