"""The brushes that lay materials on tiles. Inverted, they take their paint off again."""

from dataclasses import replace

import numpy as np

from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.paint import GROUND
from tonewright.world.arrays import Ints, Mask
from tonewright.world.brushes.brush import StrokePoint
from tonewright.world.brushes.canvas import Canvas
from tonewright.world.brushes.terrain import Move
from tonewright.world.ground.roads import RoadFinder, road_tiles
from tonewright.world.land.grid import CELL


def _code(canvas: Canvas) -> int:
    return 0 if canvas.brush.inverted else MATERIALS.index(canvas.brush.material) + 1


def _tile_under(canvas: Canvas, touch: StrokePoint) -> Ints:
    """The nearest (row, column) of the map."""
    box = canvas.generated.tile_box
    return np.asarray(
        np.clip(np.array([touch.z // CELL - box.top, touch.x // CELL - box.left]), 0, np.subtract(box.shape, 1)), int
    )


def _is_on_land(canvas: Canvas, touch: StrokePoint) -> bool:
    return bool(canvas.generated.contains(np.array(touch.x), np.array(touch.z)))


def _lay(canvas: Canvas, tiles: Mask) -> None:
    box = canvas.generated.tile_box
    canvas.write(GROUND, box, np.where(tiles[..., None], _code(canvas), canvas.before(GROUND, box)))


def laying(canvas: Canvas, _first: StrokePoint) -> Move:
    def move(start: StrokePoint, end: StrokePoint) -> None:
        # A tile's sample is its middle, half a cell on from its corner.
        box, cover = canvas.cover(
            GROUND, *(replace(each, x=each.x - CELL / 2, z=each.z - CELL / 2) for each in (start, end))
        )
        canvas.write(GROUND, box, np.where(cover[..., None] > 0.25, _code(canvas), canvas.before(GROUND, box)))

    return move


def flood_filling(canvas: Canvas, first: StrokePoint) -> Move:
    from scipy.ndimage import label

    if _is_on_land(canvas, first):
        tiles = canvas.world.ground.tiles
        start = tuple(_tile_under(canvas, first))
        regions = label(tiles == tiles[start])[0]
        _lay(canvas, regions == regions[start])
    return lambda _start, _end: None


def laying_road(canvas: Canvas, first: StrokePoint) -> Move:
    """Lays a road along the cheapest path from the start of the stroke to its current point."""
    if not _is_on_land(canvas, first):
        return lambda _start, _end: None
    finder = RoadFinder(canvas.world.land)
    ways = finder.ways_to(_tile_under(canvas, first)[None])

    def move(_start: StrokePoint, end: StrokePoint) -> None:
        line = finder.follow(ways, _tile_under(canvas, end))
        _lay(canvas, road_tiles(line, canvas.brush.size / CELL, canvas.generated.tile_box.shape))

    return move
