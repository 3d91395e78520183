"""Small pictures of the ground: the whole map, and swatches of its materials."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tonewright.projects.links import Link
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.world.arrays import Bytes, blurred
from tonewright.world.colour.colouring import Colouring
from tonewright.world.ground.biomes import at_tiles
from tonewright.world.ground.owner import Ground
from tonewright.world.ground.textures import BASES, TONE_STEPS, own_texture
from tonewright.world.land.grid import CELL, Land


def overview(ground: Ground, land: Land, colouring: Colouring) -> Bytes:
    """A pixel for each tile, north up, lit from the upper left."""
    ramps, tones = np.array([(RAMP_NAMES.index(BASES[name][0]), BASES[name][1]) for name in MATERIALS])[
        ground.tiles
    ].transpose(2, 0, 1)
    relief = np.clip(at_tiles(np.sum(np.gradient(land.levels * land.step, CELL), 0)) * 1.2, -1.5, 1)
    is_water = at_tiles(land.wet) >= 0.5
    depth = at_tiles(blurred(land.wet, 2))
    return colouring.colours(
        np.where(is_water, RAMP_NAMES.index("water"), ramps), np.where(is_water, 4 - 2 * depth, tones + relief)
    )


def swatch(material: str, links: Mapping[Any, Link], colouring: Colouring, side: int) -> Bytes:
    texture = own_texture(material, links)[:side, :side]
    return colouring.colours(texture[..., 1], texture[..., 0] / TONE_STEPS)
