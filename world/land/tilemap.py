"""Imported heights and tiles, fitted to the land."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from PIL import Image

from tonewright.projects.settings.land import TILE_MATERIALS, Terrain
from tonewright.world.arrays import Array, Bytes, Floats, Ints, bilinear, row_bands

UNMAPPED = -1
WATER_TILE = TILE_MATERIALS.index("water")


@dataclass(frozen=True)
class Kind:
    key: str  # its terrain's name, its tile id, or its colour
    name: str
    colour: tuple[float, ...]
    guess: str
    picture: Bytes | None = field(default=None, compare=False)


@dataclass(frozen=True, eq=False)
class TileMap:
    cells: Ints  # an index into `kinds`, or below 0 where there is no tile
    kinds: tuple[Kind, ...]

    def materials(self, corrections: Mapping[str, str]) -> list[str]:
        return [corrections.get(kind.key, kind.guess) for kind in self.kinds]


@dataclass(frozen=True, eq=False)
class HeightField:
    """A heightmap in the depth that it was stored in, which takes a fraction of the memory of floats."""

    samples: Array  # [row, column, channel], with no voids; a height is the mean of its channels
    bottom: float  # the height that becomes 0; it is the greater of the two if the land is inverted
    top: float
    _reduced: dict[int, Floats] = field(default_factory=dict)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.samples.shape[:2]

    def reduced(self, factor: int = 1) -> Floats:
        """From 0 to 1, averaged over squares of `factor` samples. The last answer is kept."""
        if (heights := self._reduced.get(factor)) is None:
            bands = (self._scaled(band).reduce(factor) for band in row_bands(len(self.samples), self.shape[1], factor))
            heights = np.vstack([np.asarray(band) for band in bands])
            self._reduced.clear()
            self._reduced[factor] = heights
        return heights

    def _scaled(self, rows: slice) -> Image.Image:
        shares = (channel_means(self.samples[rows]) - self.bottom) / (self.top - self.bottom or 1)
        return Image.fromarray(shares.astype(np.float32))


def channel_means(samples: Array) -> Floats:
    """As `mean(-1)`, which is several times slower over so short an axis."""
    total = samples[..., 0].astype(float)
    for channel in range(1, samples.shape[-1]):
        total += samples[..., channel]
    return np.asarray(total / samples.shape[-1])


def mapped_tiles(terrain: Terrain) -> Array | None:
    """A material for each tile of the world, with the map in its middle."""
    if not (terrain.map and terrain.map.content):
        return None
    found: TileMap = terrain.map.content
    codes = np.array([*map(TILE_MATERIALS.index, found.materials(terrain.map_materials)), UNMAPPED], np.int8)[
        found.cells
    ]
    before = [max((terrain.cells - side) // 2, 0) for side in codes.shape]
    start = [max((side - terrain.cells) // 2, 0) for side in codes.shape]
    padded = np.pad(codes, [(each, terrain.cells) for each in before], constant_values=UNMAPPED)
    return padded[start[0] :, start[1] :][: terrain.cells, : terrain.cells]


def _squared(heights: Floats, fit: str) -> Floats:
    if fit == "crop":
        side = min(heights.shape)
        return heights[(len(heights) - side) // 2 :, (heights.shape[1] - side) // 2 :][:side, :side]
    spare = [((max(heights.shape) - own) // 2, (max(heights.shape) - own + 1) // 2) for own in heights.shape]
    return heights if fit == "stretch" else np.pad(heights, spare, "symmetric" if fit == "mirror" else "linear_ramp")


def mapped_heights(terrain: Terrain) -> Floats | None:
    """The imported heightmap's height at each corner of the land, from 0 to 1, or None without one."""
    if terrain.heightmap is None or terrain.heightmap.content is None:
        return None
    heights, corners = terrain.heightmap.content, terrain.cells + 1
    shrink = (max if terrain.fit in ("pad", "mirror") else min)(heights.shape) // corners
    square = _squared(heights.reduced(max(shrink, 1)), terrain.fit)
    rows, columns = (np.linspace(0, side - 1, corners) for side in square.shape)
    return bilinear(square[..., None], columns[None], rows[:, None])[..., 0]


def with_map(generated: Array, terrain: Terrain) -> Array:
    if (tiles := mapped_tiles(terrain)) is None:
        return generated
    return np.where(
        tiles == UNMAPPED, generated, np.where(tiles == WATER_TILE, TILE_MATERIALS.index("sand"), tiles)
    ).astype(np.uint8)
