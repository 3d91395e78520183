"""Tilesets, in Tiled's form: what each tile is called, and its mean colour."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from tonewright.exchange.formats.maps.tiled import Data, load
from tonewright.exchange.formats.reading import companion, optional, reading
from tonewright.exchange.formats.sprites.aseprite import is_aseprite, read_aseprite
from tonewright.exchange.formats.sprites.aseprite_frames import drawn_frames
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes


@dataclass(frozen=True)
class Tile:
    name: str = ""
    colour: tuple[float, ...] | None = None
    solidity: float = 1
    picture: Bytes | None = field(default=None, compare=False)  # a thumbnail, for the import dialog


def _numbers(value: Any) -> list[int]:
    if isinstance(value, str) and value.startswith("0x"):  # before Tiled 1.5, a digit each from the last
        return [int(digit, 16) for digit in reversed(value[2:].zfill(8))]
    return [int(each) for each in (value.split(",") if isinstance(value, str) else value) if each != ""]


def _commonest(names: list[str]) -> str:
    return max(names, key=names.count, default="")


def _wang_name(wangset: Data, tile: Data) -> str:
    """Its numbers go round the tile, an edge and then a corner."""
    edges, corners = (wangset.get("colors") or wangset.get(key) for key in ("edgecolors", "cornercolors"))
    around = zip(_numbers(tile["wangid"]), [edges, corners] * 4, strict=False)
    return _commonest([colours[number - 1].get("name", "") for number, colours in around if number and colours])


def _listed(entries: Any, key: str, value: str = "") -> list[Data]:
    """Before Tiled 1.2, JSON kept tiles and properties in objects."""
    if isinstance(entries, dict):
        return [{key: name} | ({value: each} if value else each) for name, each in entries.items()]
    return list(entries)


def _read_tiles(path: Path) -> Bytes:
    """Map editors can take their tiles straight from an Aseprite file."""
    if not is_aseprite(path):
        return read_rgba(path)
    with reading(path, "an Aseprite drawing"):
        return drawn_frames(read_aseprite(path), [0])[0]


class Tileset:
    def __init__(self, path: Path, entry: Data) -> None:
        self.first = int(entry["firstgid"])
        self._path = path
        self._data = entry
        self._pictures: dict[str, Bytes | None] = {}
        if "source" in entry:
            with optional("Its tiles have no names or colours."):
                self._path = companion(path, entry["source"])
                with reading(self._path, "a tileset"):
                    data = dict(load(self._path, "a tileset"))
                    if not data.keys() & {"tilewidth", "tilecount", "tiles", "image", "wangsets"}:
                        raise TonewrightError("it is not a tileset, since it has no tiles")
                    self._data = data
        self._tiles = {int(tile["id"]): tile for tile in _listed(self._data.get("tiles", []), "id")}
        self._terrains = {
            int(tile["tileid"]): name
            for wangset in self._data.get("wangsets", [])
            for tile in wangset.get("wangtiles", [])
            if (name := _wang_name(wangset, tile))
        }

    def _name(self, number: int) -> str:
        tile = self._tiles.get(number, {})
        old = _commonest(
            [self._data["terrains"][each]["name"] for each in _numbers(tile.get("terrain", [])) if each >= 0]
        )
        properties = {
            each["name"].lower(): each.get("value") for each in _listed(tile.get("properties", []), "name", "value")
        }
        names = properties.get("material"), properties.get("terrain"), self._terrains.get(number), old
        return str(next(filter(None, (*names, tile.get("class"), tile.get("type"))), ""))

    def _picture(self, reference: str | None) -> Bytes | None:
        if reference and reference not in self._pictures:
            self._pictures[reference] = None
            with optional("Its tiles have no colours."):
                self._pictures[reference] = _read_tiles(companion(self._path, reference))
        return self._pictures.get(reference or "")

    def _pixels(self, number: int) -> Bytes | None:
        own = self._tiles.get(number, {})
        picture = self._picture(own.get("image") or self._data.get("image"))
        if picture is None:
            return None
        if own.get("image"):
            x, y, width, height = (int(own.get(key, 0)) for key in ("x", "y", "width", "height"))
            return picture[y:, x:][: height or None, : width or None]
        width, height, gap, margin = (
            int(self._data.get(key, 0)) for key in ("tilewidth", "tileheight", "spacing", "margin")
        )
        columns = int(self._data.get("columns", 0)) or (picture.shape[1] - margin + gap) // (width + gap)
        row, column = divmod(number, columns)
        return picture[margin + row * (height + gap) :, margin + column * (width + gap) :][:height, :width]

    def tile(self, gid: int) -> Tile:
        name = self._name(gid - self.first)
        pixels = self._pixels(gid - self.first)
        if pixels is None or not pixels.size:
            return Tile(name)
        pixels = pixels[:: len(pixels) // 128 + 1, :: pixels.shape[1] // 128 + 1]
        key = np.frombuffer(bytes.fromhex((self._data.get("transparentcolor") or "ff00ff")[-6:]), np.uint8)
        solid = (pixels[..., 3] > 127) & (pixels[..., :3] != key).any(-1)
        colour = tuple(pixels[solid, :3].mean(0).tolist()) if solid.any() else None
        step = -(-max(solid.shape) // 32)
        return Tile(name, colour, float(solid.mean()), (pixels * solid[..., None])[::step, ::step].copy())
