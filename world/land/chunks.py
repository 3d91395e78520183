"""A chunk: one square of the world, built and drawn on its own."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Array, Bytes, Floats, neighbourhood
from tonewright.world.ground.biomes import Climate, generated_tiles
from tonewright.world.land.fields import FIELD_REACH, land_fields
from tonewright.world.land.grid import WATER_RISE, Land
from tonewright.world.land.mesh import cutaway_mesh, smooth_mesh, terrace_mesh
from tonewright.world.sprites.placing import Sowing, sown_spots
from tonewright.world.sprites.scatter import Groves, scatter_spots

CHUNK_CELLS = 32
BEDROCK = 5.0  # metres of rock shown under the lowest level, where the world is cut away


@dataclass(frozen=True)
class Plot:
    """All that a chunk depends on: its land with an apron round it, and which corners of that are its own."""

    land: Land
    rows: slice
    columns: slice
    sown: tuple[Sowing, ...] = ()


@dataclass(frozen=True, eq=False)
class Chunk:
    first: tuple[int, int]
    ground: Array
    water: Array
    spots: Array
    fields: Floats
    tiles: Bytes
    bounds: Floats  # least and greatest (x, y, z)


def plots(land: Land, sown: tuple[Sowing, ...] = ()) -> Iterator[Plot]:
    cells = len(land.levels) - 1

    def spans(start: int) -> tuple[slice, slice]:
        end = min(start + CHUNK_CELLS, cells) + 1
        outer = slice(max(start - FIELD_REACH, 0), end + FIELD_REACH)
        return outer, slice(start - outer.start, end - outer.start)

    strips = [spans(start) for start in range(0, cells, CHUNK_CELLS)]
    for outer_rows, rows in strips:
        for outer_columns, columns in strips:
            window = land.window(outer_rows, outer_columns)
            here = (sowing.on(window) for sowing in sown)
            yield Plot(window, rows, columns, tuple(sowing for sowing in here if sowing.map))


def build_chunk(plot: Plot, groves: Groves, climate: Climate) -> Chunk:
    land, own = plot.land, plot.land.window(plot.rows, plot.columns)
    rows, columns = land.levels.shape
    at_edge = (plot.columns.start == 0, plot.rows.stop == rows, plot.columns.stop == columns, plot.rows.start == 0)
    ground_height, water_height = own.levels * own.step, (own.water + WATER_RISE) * own.step
    wet_cells = neighbourhood(own.wet)[[4, 5, 7, 8], :-1, :-1].max(0)
    ground = [
        smooth_mesh(ground_height, own.first) if own.is_smooth else terrace_mesh(own.levels, own.first, own.step),
        cutaway_mesh(np.full(own.levels.shape, -BEDROCK), ground_height, own.first, at_edge, own.is_smooth),
    ]
    water = [
        terrace_mesh(own.water, own.first, own.step, WATER_RISE, wet_cells),
        cutaway_mesh(ground_height, water_height, own.first, at_edge, own.is_smooth),
    ]
    fields = land_fields(land)
    sown = [sown_spots(sowing, land, own.low, own.high) for sowing in plot.sown]
    (left, back), (right, front) = own.low, own.high
    floor = -BEDROCK if any(at_edge) else ground_height.min()
    return Chunk(
        first=own.first,
        ground=np.concatenate(ground),
        water=np.concatenate(water),
        spots=np.concatenate([*sown, scatter_spots(groves, land, fields, own.low, own.high)]),
        fields=fields.packed()[:, plot.rows, plot.columns],
        tiles=generated_tiles(climate, groves, land, fields)[own.tile_box.within(land.tile_box)],
        bounds=np.array([(left, floor, back), (right, max(ground_height.max(), water_height.max()), front)]),
    )


def joined_tiles(chunks: tuple[Chunk, ...]) -> Bytes:
    across = math.isqrt(len(chunks))
    return np.block(
        [[chunk.tiles for chunk in chunks[start : start + across]] for start in range(0, len(chunks), across)]
    )
