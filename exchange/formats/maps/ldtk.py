"""LDtk's IntGrid, tile and auto layers, on one grid. They are plain JSON, so a library would save nothing."""

from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.json_kinds import LDTK_LEVEL, kind_of
from tonewright.exchange.formats.maps.ldtk_levels import Level, placed_levels, project_of_level
from tonewright.exchange.formats.maps.tiled import Block, Data, check_map_size, check_tile_count
from tonewright.exchange.formats.maps.tilesets import Tile, Tileset
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array

_Source = tuple[str, int, float]  # "layers" for IntGrid values or "tilesets", the uid there, and the layer's opacity


def _tiles(layer: Data) -> list[Data]:
    return [*layer.get("autoLayerTiles", []), *layer.get("gridTiles", [])]


def _has_content(layer: Data) -> bool:
    if layer.get("intGrid") and "intGridCsv" not in layer:
        raise TonewrightError("it is from LDtk 0.7 or earlier; save it again with a later one")
    return bool(any(layer.get("intGridCsv", [])) or _tiles(layer))


def _shape(level: Level, grid: int) -> tuple[int, int]:
    return -(-level.height // grid), -(-level.width // grid)


def _values(level: Level, layer: Data) -> Array:
    height, width = _shape(level, int(layer["__gridSize"]))
    if len(layer["intGridCsv"]) != width * height:
        raise TonewrightError(f"the layer {layer.get('__identifier', '')!r} does not hold {width}×{height} tiles")
    return np.array(layer["intGridCsv"], np.int64).reshape(height, width)


def _tiled_form(definition: Data) -> Data:
    size, gap, margin = (int(definition.get(key, 0)) for key in ("tileGridSize", "spacing", "padding"))
    tags = [(number, tag["enumValueId"]) for tag in definition.get("enumTags", []) for number in tag["tileIds"]]
    return {
        "firstgid": 0,
        "image": definition.get("relPath"),
        "tilewidth": size,
        "tileheight": size,
        "spacing": gap,
        "margin": margin,
        "columns": -(-(int(definition["pxWid"]) - 2 * margin) // (size + gap)),  # LDtk counts a cut tile too
        "tiles": [{"id": number, "type": name} for number, name in reversed(tags)],  # so that the first tag wins
    }


class LdtkMap:
    """A cell is as large as the finest grid of any layer that has something in it."""

    def __init__(self, path: Path, data: Data) -> None:
        self._path, project = project_of_level(path, data) if kind_of(data) == LDTK_LEVEL else (path, data)
        self._definitions = {
            kind: {each["uid"]: each for each in project["defs"].get(kind, [])} for kind in ("layers", "tilesets")
        }
        self._tilesets: dict[int, Tileset] = {}
        self._ids: dict[tuple[_Source, int], int] = {}
        levels = [
            replace(level, layers=list(filter(_has_content, level.layers)))
            for level in placed_levels(self._path, project)
        ]
        grids = [int(layer["__gridSize"]) for level in levels for layer in level.layers]
        self._grid = min(grids, default=int(project.get("defaultGridSize", 16)))
        corners = [np.add(self._corner(level), _shape(level, max(self._grid, 1))[::-1]).tolist() for level in levels]
        self.size = max(x for x, _ in corners), max(y for _, y in corners)
        check_map_size(*self.size)
        self._tile_count = 0
        self.blocks: list[Block] = [(*self._corner(level), ids) for level in levels for ids in self._level_ids(level)]
        self._meanings = list(self._ids)

    def _corner(self, level: Level) -> tuple[int, int]:
        if self._grid < 1:
            raise ValueError(f"it has a grid of {self._grid} pixels")
        return (level.x + self._grid // 2) // self._grid, (level.y + self._grid // 2) // self._grid

    def _numbered(self, source: _Source, numbers: Array) -> Array:
        """One series of ids, from 1, for the values and tiles of every layer."""
        distinct, places = np.unique(numbers, return_inverse=True)
        ids = [self._ids.setdefault((source, number), len(self._ids) + 1) for number in distinct.tolist()]
        return np.array(ids, np.int32)[places].reshape(numbers.shape)

    def _on_grid(self, level: Level, layer: Data, ids: Array) -> Array:
        """Each cell takes what the layer has at its middle."""
        places = []
        for count, side, axis in zip(_shape(level, self._grid), ids.shape, "YX", strict=True):
            pixels = np.arange(count) * self._grid + self._grid // 2 - int(layer.get(f"__pxTotalOffset{axis}", 0))
            places.append((pixels // int(layer["__gridSize"])).clip(-1, side) + 1)
        return np.asarray(np.pad(ids, 1)[np.ix_(*places)])

    def _tile_ids(self, level: Level, layer: Data) -> Iterator[Array]:
        """Tiles can be piled in one cell, so there is a grid for each height in the piles."""
        tiles = _tiles(layer)
        grid = int(layer["__gridSize"])
        height, width = _shape(level, grid)
        x, y = (np.array(list(map(itemgetter("px"), tiles)), np.int64).T + grid // 2) // grid
        is_inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        numbers = np.array(list(map(itemgetter("t"), tiles)), np.int64)[is_inside]
        ids = self._numbered(("tilesets", layer["__tilesetDefUid"], float(layer.get("__opacity", 1))), numbers)
        cells = (y * width + x)[is_inside]
        order = np.argsort(cells, kind="stable")
        cells, ids = cells[order], ids[order]
        heights = np.arange(len(cells)) - np.searchsorted(cells, cells)
        tallest = int(heights.max(initial=-1)) + 1
        self._count(level, tallest)
        for each in range(tallest):
            flat = np.zeros(height * width, np.int32)
            flat[cells[heights == each]] = ids[heights == each]
            yield self._on_grid(level, layer, flat.reshape(height, width))

    def _count(self, level: Level, grids: int) -> None:
        height, width = _shape(level, self._grid)
        self._tile_count += grids * width * height
        check_tile_count(self._tile_count)

    def _level_ids(self, level: Level) -> Iterator[Array]:
        """A value says what a cell is, so the tiles that rules draw for it do not cover it."""
        with_values = [layer for layer in level.layers if any(layer.get("intGridCsv", []))]
        self._count(level, len(with_values))
        values = {}
        for layer in with_values:
            numbers = _values(level, layer)
            uid = layer["layerDefUid"]
            values[uid] = self._on_grid(level, layer, self._numbered(("layers", uid, 1), numbers) * (numbers > 0))
        for layer in level.layers:
            uid = layer.get("layerDefUid")
            source = values.get(self._definitions["layers"].get(uid, {}).get("autoSourceLayerDefUid") or uid, 0)
            if _tiles(layer):
                yield from (ids * (source == 0) for ids in self._tile_ids(level, layer))
            if uid in values:
                yield values[uid]

    def tile(self, gid: int) -> tuple[str, Tile]:
        """With its key: its name, or else its layer or tileset and its number there."""
        (kind, uid, opacity), number = self._meanings[gid - 1]
        definition = self._definitions[kind].get(uid, {})
        if kind == "layers":
            entries = enumerate(definition.get("intGridValues", []), 1)
            value: Data = next((each for place, each in entries if int(each.get("value", place)) == number), {})
            colour = tuple(int(value["color"].lstrip("#"), 16).to_bytes(3, "big")) if value.get("color") else None
            tile = Tile(str(value.get("identifier") or ""), colour)
        elif definition:
            if uid not in self._tilesets:
                self._tilesets[uid] = Tileset(self._path, _tiled_form(definition))
            tile = self._tilesets[uid].tile(number)
        else:
            tile = Tile()
        key = tile.name or f"{definition.get('identifier', uid)} {number}"
        return key, replace(tile, solidity=tile.solidity * opacity)
