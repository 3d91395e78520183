"""A chunk: one square of the world, built and drawn on its own."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.projects.paintmap import Box
from tonewright.world.arrays import Array, Bytes, Floats, neighbourhood
from tonewright.world.ground.biomes import Climate, generated_tiles
from tonewright.world.land.fields import FIELD_REACH, land_fields
from tonewright.world.land.grid import WATER_RISE, Land
from tonewright.world.land.mesh import cutaway_mesh, smooth_mesh, terrace_mesh
from tonewright.world.sprites.placing import SpritePaint, painted_spots
from tonewright.world.sprites.scatter import Groves, scatter_spots

CHUNK_CELLS = 32
BEDROCK = 5.0  # metres of rock shown under the lowest level, where the world is cut away


@dataclass(frozen=True)
class ChunkInputs:
    """All that a chunk depends on: its land with a margin round it, and which rows and columns are its own."""

    land: Land
    rows: slice
    columns: slice
    sown: tuple[SpritePaint, ...] = ()


@dataclass(frozen=True, eq=False)
class Chunk:
    first: tuple[int, int]
    ground: Array
    water: Array
    spots: Array
    fields: Floats
    tiles: Bytes
    bounds: Floats  # least and greatest (x, y, z)

    @property
    def tile_box(self) -> Box:
        (left, top), (rows, columns) = self.first, self.tiles.shape
        return Box(left, top, left + columns, top + rows)


def chunk_inputs(land: Land, sown: tuple[SpritePaint, ...] = ()) -> Iterator[ChunkInputs]:
    cells = len(land.levels) - 1

    def spans(start: int) -> tuple[slice, slice]:
        end = min(start + CHUNK_CELLS, cells) + 1
        outer = slice(max(start - FIELD_REACH, 0), end + FIELD_REACH)
        return outer, slice(start - outer.start, end - outer.start)

    strips = [spans(start) for start in range(0, cells, CHUNK_CELLS)]
    for outer_rows, rows in strips:
        for outer_columns, columns in strips:
            window = land.window(outer_rows, outer_columns)
            here = (sprite_paint.on(window) for sprite_paint in sown)
            yield ChunkInputs(window, rows, columns, tuple(sprite_paint for sprite_paint in here if sprite_paint.map))


def build_chunk(part: ChunkInputs, groves: Groves, climate: Climate) -> Chunk:
    land = part.land
    own = part.land.window(part.rows, part.columns)
    rows, columns = land.levels.shape
    at_edge = (part.columns.start == 0, part.rows.stop == rows, part.columns.stop == columns, part.rows.start == 0)
    ground_height, water_height = own.levels * own.step, (own.water + WATER_RISE) * own.step
    wet_cells = neighbourhood(own.wet)[[4, 5, 7, 8], :-1, :-1].max(0)
    ground = [
        smooth_mesh(ground_height, own.first)
        if own.is_smooth
        else terrace_mesh(own.levels, own.first, own.step, wear=own.wear),
        cutaway_mesh(np.full(own.levels.shape, -BEDROCK), ground_height, own.first, at_edge, own.is_smooth, own.wear),
    ]
    water = [
        terrace_mesh(own.water, own.first, own.step, WATER_RISE, wet_cells, own.wear),
        cutaway_mesh(ground_height, water_height, own.first, at_edge, own.is_smooth, own.wear),
    ]
    fields = land_fields(land)
    sown = [painted_spots(sprite_paint, land, own.low, own.high) for sprite_paint in part.sown]
    (left, back), (right, front) = own.low, own.high
    floor = -BEDROCK if any(at_edge) else ground_height.min()
    spots = np.concatenate([*sown, scatter_spots(groves, land, fields, own.low, own.high)])
    shown = slice(0, 0) if land.is_absent else slice(None)
    return Chunk(
        first=own.first,
        ground=np.concatenate(ground)[shown],
        water=np.concatenate(water)[shown],
        spots=spots[shown],
        fields=fields.packed()[:, part.rows, part.columns],
        tiles=generated_tiles(climate, groves, land, fields)[own.tile_box.within(land.tile_box)],
        bounds=np.array([(left, floor, back), (right, max(ground_height.max(), water_height.max()), front)]),
    )


def joined_tiles(chunks: tuple[Chunk, ...]) -> Bytes:
    across = math.isqrt(len(chunks))
    return np.block(
        [[chunk.tiles for chunk in chunks[start : start + across]] for start in range(0, len(chunks), across)]
    )
