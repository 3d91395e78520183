"""Generates the tile map. A biome is a list of rules, each laying a material where one measure of a tile is high."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.settings.land import MATERIALS
from tonewright.world.arrays import Array, Bytes, Floats, Mask
from tonewright.world.land.fields import Fields
from tonewright.world.land.grid import CELL, Land
from tonewright.world.noise import fractal_noise, stream, value_noise
from tonewright.world.sprites.scatter import Groves

ROCK = MATERIALS.index("rock")
_STEEP = 0.95  # rise over run

# The first material is everywhere, and the last lines the water.
BIOMES: dict[str, tuple[str, list[tuple[str, str, float]], str]] = {
    "pasture": ("grass", [("gravel", "slope", 0.8)], "sand"),
    "woodland": ("grass", [("heath", "dry", 0.68), ("forest", "wood", 0), ("gravel", "slope", 0.85)], "sand"),
    "steppe": ("heath", [("grass", "damp", 0.62), ("dirt", "streaks", 0.72), ("gravel", "high", 0.95)], "mud"),
    "desert": (
        "sand",
        [("dirt", "dry", 0.74), ("gravel", "slope", 0.4), ("heath", "oasis", 0.7), ("rock", "high", 0.92)],
        "grass",
    ),
    "badlands": (
        "dirt",
        [("sand", "strata", 0.55), ("gravel", "veins", 0.9), ("heath", "wood", 0.2), ("rock", "slope", 0.55)],
        "gravel",
    ),
    "marsh": ("grass", [("forest", "high", 0.6), ("mud", "damp", 0.6), ("mud", "veins", 0.88)], "mud"),
    "tundra": ("snow", [("heath", "damp", 0.64), ("gravel", "streaks", 0.74), ("rock", "slope", 0.65)], "gravel"),
    "alpine": (
        "grass",
        [("forest", "wood", 0.03), ("gravel", "high", 0.55), ("snow", "high", 0.7), ("rock", "slope", 0.7)],
        "gravel",
    ),
    "moor": (
        "heath",
        [
            ("grass", "damp", 0.6),
            ("mud", "veins", 0.94),
            ("forest", "wood", 0.06),
            ("gravel", "slope", 0.42),
            ("gravel", "high", 0.74),
            ("snow", "high", 0.84),
        ],
        "gravel",
    ),
}


@dataclass(frozen=True)
class Climate:
    """What the tile map depends on, besides the land."""

    biome: str
    shore: float
    top_level: int


def at_tiles(corners: Array) -> Floats:
    return np.asarray((corners[:-1, :-1] + corners[:-1, 1:] + corners[1:, :-1].astype(float) + corners[1:, 1:]) / 4)


def tile_slopes(land: Land) -> Floats:
    """Rise over run for each tile. It is 0 on terraced land, whose cliffs are separate walls."""
    if not land.is_smooth:
        return np.zeros(land.tile_box.shape)
    heights = land.levels * land.step / CELL
    along_x, along_z = np.diff(heights, axis=1), np.diff(heights, axis=0)
    return np.asarray(np.hypot(along_x[1:] + along_x[:-1], along_z[:, 1:] + along_z[:, :-1]) / 2)


def is_steep(land: Land) -> Mask:
    return tile_slopes(land) > _STEEP


class _Measures:
    def __init__(self, climate: Climate, groves: Groves, land: Land, fields: Fields) -> None:
        self._climate, self._groves, self._land = climate, groves, land
        box = land.box
        self._x, self._z = np.meshgrid(
            *((np.arange(*span) + 0.5) * CELL for span in ((box.left, box.right - 1), (box.top, box.bottom - 1)))
        )
        self._water = at_tiles(fields.open_water)

    def _noise(self, name: str, size: float, stretch: float = 1) -> Floats:
        x, z = self._x * 0.8 + self._z * 0.6, self._z * 0.8 - self._x * 0.6
        return fractal_noise(stream(self._groves.seed, name), x / size / stretch, z / size, 3)

    @cached_property
    def _height(self) -> Floats:
        return at_tiles(self._land.levels) / self._climate.top_level

    def of(self, measure: str) -> Floats:
        match measure:
            case "slope":
                return tile_slopes(self._land)
            case "wood":
                return self._groves.depth_at(self._x, self._z) - 0.9 * self._water
            case "high":
                return self._height + 0.3 * (self._noise("high", 14) - 0.5)
            case "dry":
                return self._noise("damp", 20) + 0.25 * (self._height - 0.4)
            case "damp":
                return 1 - self.of("dry")
            case "oasis":
                return self._noise("oases", 11)
            case "streaks":
                return self._noise("streaks", 6, 4)
            case "veins":
                return np.asarray(1 - 2 * np.abs(self._noise("veins", 24) - 0.5))
            case "strata":
                return np.asarray((self._height * 3.5 + self._noise("strata", 16)) % 1)
            case _:
                return self._shore()

    def _shore(self) -> Floats:
        land, wanted = self._land, self._climate.shore
        noise = value_noise(stream(self._groves.seed, "beaches"), self._x / 9, self._z / 9)
        beach = np.minimum(self._water * 8, self._water + noise - 1.05 + 0.9 * wanted)
        if land.is_smooth:  # where the land shelves gently, the beach is broad
            low = 1.2 * wanted * (0.4 + noise) - (at_tiles(land.levels - land.water) - 0.6) * land.step
            beach = np.maximum(beach, np.where(at_tiles(land.water) >= 0, low, 0))
        return np.asarray(np.where(self._water > 0.75, 1, beach if wanted else 0.0))


def generated_tiles(climate: Climate, groves: Groves, land: Land, fields: Fields) -> Bytes:
    base, rules, shore = BIOMES[climate.biome]
    measures = _Measures(climate, groves, land, fields)
    tiles = np.full(land.levels[1:, 1:].shape, MATERIALS.index(base), np.uint8)
    for material, measure, least in (*rules, (shore, "shore", 0.1)):
        tiles[measures.of(measure) > least] = MATERIALS.index(material)
    return tiles
