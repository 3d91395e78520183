"""Turns a Tiled or LDtk map, or a picture with one colour a tile, into kinds of tile, each with a guessed material."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.json_kinds import LDTK_LEVEL, LDTK_PROJECT, TILED_MAP, kind_of, unexpected
from tonewright.exchange.formats.maps import tiled
from tonewright.exchange.formats.maps.ldtk import LdtkMap
from tonewright.exchange.formats.maps.tilesets import Tile, Tileset
from tonewright.exchange.formats.reading import reading
from tonewright.exchange.picture import PICTURE_SUFFIXES, read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_MAP_TILES
from tonewright.world.arrays import Array
from tonewright.world.colour.spaces import from_hex, matching_space, packed_colours
from tonewright.world.land.tilemap import Kind, TileMap

MAP_SUFFIXES = (".tmx", ".tmj", ".ldtk", ".ldtkl")
_EXPECTED = "a Tiled or LDtk map"
_MOST_KINDS = 8192
_WORDS = {
    "water": "water sea ocean river lake pond", "forest": "forest wood tree jungle", "mud": "mud swamp marsh bog",
    "snow": "snow ice icy", "sand": "sand beach desert dune", "dirt": "dirt road path soil earth",
    "gravel": "gravel cobble cobblestone scree paved pavement", "rock": "rock stone stony cliff mountain wall",
    "heath": "heath moor dry steppe", "grass": "grass meadow plain field",
}  # fmt: skip
_NAMED = {word: material for material, words in _WORDS.items() for word in words.split()}
_ENDINGS = ("", "s", "es", "y", "dy", "land", "lands", "way", "side")
_TYPICAL = {
    "grass": "#58a040 #7cc850 #00c000", "heath": "#a0a050", "forest": "#24582c", "dirt": "#96693c #b07850",
    "sand": "#e0cc90 #f0e060", "gravel": "#a0a0a0", "mud": "#4c3824", "snow": "#f4f4f8", "rock": "#5c5c64 #202020",
    "water": "#3070c0 #60b0e0 #0000f0 #203878",
}  # fmt: skip
_MATERIALS = [name for name, colours in _TYPICAL.items() for _ in colours.split()]
_POINTS = matching_space(np.array([from_hex(each) for colours in _TYPICAL.values() for each in colours.split()]), 4)


def _named_material(name: str) -> str | None:
    """The last word that names one, since a forest road is a road."""
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Za-z][a-z]*", name)
    stems = (word.lower().removesuffix(ending) for word in reversed(words) for ending in _ENDINGS)
    return next((_NAMED[stem] for stem in stems if stem in _NAMED), None)


def _kind(key: str, name: str, colour: tuple[float, ...] | None) -> Kind:
    """Guesses a tile's material from its name if that mentions one, and otherwise from its mean colour."""
    if colour is None:
        return Kind(key, name, (128, 128, 128), _named_material(name) or "grass")
    nearest = np.linalg.norm(_POINTS - matching_space(np.divide(colour, 255), 4), axis=1).argmin()
    return Kind(key, name, colour, _named_material(name) or _MATERIALS[nearest])


def _distinct(values: Array) -> Array:
    found = np.unique(values)
    if len(found) > _MOST_KINDS:
        raise TonewrightError(f"it has {len(found)} kinds of tile, and the limit is {_MOST_KINDS}")
    return found


def _from_picture(path: Path) -> TileMap:
    picture = read_rgba(path, MAX_MAP_TILES)
    codes = packed_colours(picture)
    solid = picture[..., 3] > 127
    colours = _distinct(codes[solid])
    kinds = tuple(_kind(f"#{code:06x}", "", tuple(code.to_bytes(3, "big"))) for code in colours.tolist())
    return TileMap(np.where(solid, np.searchsorted(colours, codes), -1), kinds)


def _stacked(size: tuple[int, int], blocks: list[tiled.Block], tile_of: Callable[[int], tuple[str, Tile]]) -> TileMap:
    """The blocks come lowest first. `tile_of` gives the key and the tile for an id in them."""
    gids = _distinct(np.concatenate([[0], *(np.unique(ids) for _, _, ids in blocks)]))
    used = [tile_of(gid) for gid in gids[1:].tolist()]
    keys, tiles = [key for key, _ in used], [tile for _, tile in used]
    kinds = dict(used)
    places = {key: place for place, key in enumerate(kinds)}
    kind_by_id = np.array([-1, *(places[key] for key in keys)])
    covers = np.array([False, *(tile.solidity > 0.6 or bool(_named_material(tile.name)) for tile in tiles)])

    cells = np.full(size[::-1], -1)
    for x, y, ids in blocks:  # a mostly clear tile is a decoration, and leaves the ground under it
        below = cells[y : y + len(ids), x : x + ids.shape[1]]
        index = np.searchsorted(gids, ids)
        below[...] = np.where(covers[index] | (below < 0), kind_by_id[index], below)
    return TileMap(
        cells, tuple(replace(_kind(key, tile.name, tile.colour), picture=tile.picture) for key, tile in kinds.items())
    )


def _from_tiled(path: Path, data: tiled.Data) -> TileMap:
    size, blocks = tiled.used_blocks(data)
    tilesets = sorted((Tileset(path, entry) for entry in data.get("tilesets", [])), key=lambda each: -each.first)

    def tile_of(gid: int) -> tuple[str, Tile]:
        tile = next((each.tile(gid) for each in tilesets if each.first <= gid), Tile())
        return tile.name or str(gid), tile

    return _stacked(size, blocks, tile_of)


def read_map(path: Path) -> TileMap:
    with reading(path, "a map"):
        if path.suffix.lower() in PICTURE_SUFFIXES:
            return _from_picture(path)
        data = tiled.load(path, _EXPECTED)
        if kind_of(data) in (LDTK_PROJECT, LDTK_LEVEL):
            found = LdtkMap(path, data)
            return _stacked(found.size, found.blocks, found.tile)
        if kind_of(data) != TILED_MAP:
            raise unexpected(data, _EXPECTED)
        return _from_tiled(path, data)
