"""Generates the land: hills, a river valley, and whole levels."""

import numpy as np

from tonewright.projects.settings.land import Terrain
from tonewright.world.arrays import Floats, Ints, Mask, blurred, grown, neighbourhood, smoothstep
from tonewright.world.ground.biomes import at_tiles
from tonewright.world.land.grid import CELL, NO_WATER, Land
from tonewright.world.land.river import trace_course
from tonewright.world.land.tilemap import WATER_TILE, mapped_heights, mapped_tiles
from tonewright.world.noise import fractal_noise, stream, value_noise

_SIDES = [1, 3, 5, 7]  # within a neighbourhood
_ABSENT_CELLS = 32  # with no land, the maps that shaders read still need a size


def _hills(seed: int, terrain: Terrain, x: Floats, z: Floats) -> Floats:
    """Heights from about 0 to 1."""
    u, v = x / terrain.hills, z / terrain.hills
    bend = 2 * terrain.warp / terrain.hills
    du, dv = ((value_noise(stream(seed, f"warp {axis}"), u * 1.7, v * 1.7) - 0.5) * bend for axis in "xz")
    return (fractal_noise(stream(seed, "hills"), u + du + 0.37, v + dv + 0.61, 3) - 0.5) * 1.5 + 0.5


def _with_shelves(seed: int, terrain: Terrain, height: Floats, x: Floats, z: Floats) -> Floats:
    """Here and there, trades an even slope for a broad shelf and a cliff two levels tall."""
    pairs = (height - 1.5) / 2  # shelves land mid-level, out of the jitter's reach
    stairs = 2 * (np.floor(pairs) + smoothstep(0.44, 0.56, pairs % 1)) + 1.5
    where = value_noise(stream(seed, "cliffs"), x / 21, z / 21)
    return height + (stairs - height) * smoothstep(0, 0.4, where + 1.4 * terrain.cliffs - 1)


def _land_weight(seed: int, terrain: Terrain, x: Floats, z: Floats) -> Floats:
    """From 0 out at sea to 1 inland. Headlands rise quickly, and bays slowly."""
    reach = terrain.cells * CELL / 2
    ragged = fractal_noise(stream(seed, "coast"), x / 38, z / 38, 4) - 0.5
    inland = (
        reach * (1.02 - 0.45 * terrain.sea) - (np.abs(x) ** 3 + np.abs(z) ** 3) ** (1 / 3) + min(52, reach) * ragged
    )
    rise = 9 + 34 * value_noise(stream(seed, "bays"), x / 31, z / 31)
    return np.asarray(np.clip(np.minimum(inland, 2.5 * (reach - 3 - np.maximum(np.abs(x), np.abs(z)))) / rise, 0, 1))


def without_huts(levels: Ints, spared: Mask | bool = False) -> Ints:
    """Removes knolls and pits so small that they look like huts.

    A 3×3 median comes first, since it keeps cliffs where a blur would not. The rest removes what that leaves.
    """
    levels = np.where(spared, levels, np.partition(neighbourhood(levels), 4, axis=0)[4])
    broad = grown(np.minimum(levels, neighbourhood(levels)[_SIDES].min(0)), 2)  # level ground at least this near
    levels = np.minimum(levels, broad)
    levels = np.minimum(levels, neighbourhood(levels)[_SIDES].max(0))
    return np.asarray(np.maximum(levels, neighbourhood(levels)[_SIDES].min(0)))


def _no_land(step: float) -> Land:
    corners, first = (_ABSENT_CELLS + 1,) * 2, (-_ABSENT_CELLS // 2,) * 2
    levels = np.zeros(corners, np.int8)
    water = np.full(corners, NO_WATER, np.int8)
    return Land(levels, water, np.zeros((*corners, 2), np.float32), first, step, is_absent=True)


def generate_land(seed: int, terrain: Terrain) -> Land:
    if terrain.shape == "none":
        return _no_land(terrain.step)
    first = -(terrain.cells // 2)
    x, z = np.meshgrid(*[(np.arange(terrain.cells + 1) + first) * CELL] * 2)
    river, top = terrain.river, terrain.levels - 1
    course = trace_course(seed, river, x, z)
    frequency = terrain.jitter_scale / CELL
    jitter = (value_noise(stream(seed, "jitter"), x * frequency, z * frequency) - 0.5) * terrain.jitter

    # One bank stands higher, so that there are cliffs to see across the water.
    lean = 0.19 * np.tanh(course.inland / 14) - 0.08 * np.tanh(course.along / 30)
    height: Floats = 1 + top * (0.84 * _hills(seed, terrain, x, z) + lean + 0.04)
    if (imported := mapped_heights(terrain)) is not None:
        low, high = terrain.span or (0, top)
        rounding = 0.0 if terrain.shape == "smooth" else 0.5  # terraces are floored below
        height = low + imported * (high - low) + rounding
        jitter = np.zeros_like(jitter)
        top = int(high) if terrain.span else top
    water = np.full(x.shape, NO_WATER)
    channel: Floats = np.zeros(x.shape)
    if river.width:
        water = np.minimum(course.falls_ahead, 0 if terrain.sea else top - 1)
        swell = 0.72 + 0.6 * value_noise(stream(seed, "pools"), x / 13, z / 13)
        half_width = np.maximum(river.width / 2 * swell, 1.2 * CELL)  # any narrower, and it breaks into pools
        valley = np.exp(-((np.maximum(course.distance - half_width, 0) / river.valley) ** 2) * 2)
        height -= valley * (height - water - 1.3)
        channel = np.exp(-((course.distance / half_width) ** 2))

    height = _with_shelves(seed, terrain, height, x, z) if imported is None else height
    # Banks stay high a little past a fall, so that it pours through a notch and never round the side.
    banks = grown(water, 2) + 1
    land_weight: Floats = np.ones(x.shape)
    if terrain.sea:
        water = np.zeros_like(water)
        land_weight = _land_weight(seed, terrain, x, z)
        height = np.maximum(height, 1.2) * smoothstep(0.3, 0.8, land_weight) + 1.2 * smoothstep(0, 0.3, land_weight) * (
            1 - smoothstep(0.3, 0.8, land_weight)
        )
        banks = np.zeros_like(banks)
    if (tiles := mapped_tiles(terrain)) is not None and (tiles == WATER_TILE).any():
        channel = np.maximum(channel, at_tiles(np.pad(tiles == WATER_TILE, 1, "edge").astype(float)))
        water = np.maximum(water, 0)
        banks = grown(water, 2) + 1
        height = np.minimum(height, banks + 12 * (1 - blurred(grown(channel, 3), 3)))
    if terrain.shape == "smooth":
        blur_radius = 1 if imported is None else 0
        levels = np.maximum(blurred(height + 0.3 * jitter * land_weight, blur_radius), blurred(grown(banks, 1), 1))
        levels = np.maximum(levels + (water - levels) * smoothstep(0.12, 0.62, channel), 0).astype(np.float32)
    else:
        is_bed = (channel + 0.3 * jitter if river.width else channel) > np.exp(-1)
        levels = np.where(is_bed, water, np.maximum(np.floor(height + jitter * land_weight), banks))
        levels = np.clip(levels, 0, top).astype(np.int8)
        if imported is None or not terrain.span:
            levels = without_huts(levels, spared=is_bed)  # or it would dam the falls
    wear = terrain.wear * (terrain.shape == "terraced")
    return Land(levels, water.astype(np.int8), course.flow.astype(np.float32), (first, first), terrain.step, wear=wear)
