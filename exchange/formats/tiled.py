"""Tiled maps and tilesets, as XML or JSON. XML is first turned into the JSON form."""

import base64
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import zstandard

from tonewright.exchange.formats.reading import companion, optional, read_bytes, text_of
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_MAP_TILES
from tonewright.world.arrays import Array, Bytes

Data = dict[str, Any]
_ID_BITS = 0x0FFFFFFF  # the top four are flips and turns, which leave a tile's material as it is
_LISTS = {
    "tileset": "tilesets",
    "layer": "layers",
    "group": "layers",
    "chunk": "chunks",
    "tile": "tiles",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangtile": "wangtiles",
    "terrain": "terrains",
    "property": "properties",
}


@dataclass(frozen=True)
class Tile:
    name: str
    colour: tuple[float, ...] | None
    solidity: float


def _as_json(element: ElementTree.Element) -> Data:
    data: Data = dict(element.attrib)
    for child in element:
        if child.tag in _LISTS:
            data.setdefault(_LISTS[child.tag], []).append(_as_json(child))
        elif child.tag == "image":
            data["image"], data["transparentcolor"] = child.get("source"), child.get("trans")
        elif child.tag in ("data", "wangsets", "terraintypes", "properties"):
            data |= _as_json(child)
    if element.tag in ("data", "chunk") and "chunks" not in data:
        data["data"] = (
            [int(tile.get("gid", 0)) for tile in data.pop("tiles")] if "tiles" in data else element.text or ""
        )
    return data


def load(path: Path) -> Data:
    content = read_bytes(path)
    if not text_of(content[:64]).lstrip().startswith("<"):
        return dict(json.loads(content))
    if b"<!ENTITY" in content:
        raise TonewrightError("XML entities are not read")
    return _as_json(ElementTree.fromstring(content))


def _ids(block: Data, layer: Data) -> Array:
    width, height, data = int(block["width"]), int(block["height"]), block["data"]
    if not 0 <= min(width, height) <= max(width, height) <= MAX_MAP_TILES:
        raise TonewrightError(f"{width}×{height} is over {MAX_MAP_TILES} tiles a side")
    if isinstance(data, str) and layer.get("encoding") == "base64":
        data, size, compression = base64.b64decode(data), 4 * width * height + 1, layer.get("compression")
        try:
            data = (
                zstandard.ZstdDecompressor().stream_reader(io.BytesIO(data)).read(size)
                if compression == "zstd"
                else data
            )
        except zstandard.ZstdError as error:
            raise ValueError(error) from None
        data = np.frombuffer(
            zlib.decompressobj(47).decompress(data, size) if compression in ("zlib", "gzip") else data, "<u4"
        )
    elif isinstance(data, str):
        data = data.replace(",", " ").split()
    return np.asarray(np.array(data, np.int64).reshape(height, width) & _ID_BITS)


def _blocks(parent: Data) -> Iterator[tuple[int, int, Array]]:
    """Each piece of each visible tile layer, lowest first, with its own signed place."""
    for layer in parent.get("layers", []):
        if layer.get("visible", True) not in (False, "0"):
            yield from _blocks(layer)
            for block in layer.get("chunks", [layer] if layer.get("data") and str(layer["data"]).strip() else []):
                yield int(block.get("x", 0)), int(block.get("y", 0)), _ids(block, layer)


def used_blocks(data: Data) -> tuple[tuple[int, int], list[tuple[int, int, Array]]]:
    """The map's width and height, and its blocks placed within that. An infinite map's is the extent in use."""
    if data.get("orientation", "orthogonal") != "orthogonal":
        raise TonewrightError(f"{data['orientation']} maps are not read; only orthogonal ones are")
    blocks, (left, top), size = [], (0, 0), (int(data["width"]), int(data["height"]))
    for x, y, ids in _blocks(data):
        rows, columns = np.nonzero(ids)
        if len(rows):
            blocks.append(
                (
                    x + int(columns.min()),
                    y + int(rows.min()),
                    ids[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1],
                )
            )
    if blocks and data.get("infinite") in (True, "1"):
        left, top = min(x for x, _, _ in blocks), min(y for _, y, _ in blocks)
        size = max(x + ids.shape[1] for x, _, ids in blocks) - left, max(y + len(ids) for _, y, ids in blocks) - top
    if not 1 <= min(size) <= max(size) <= MAX_MAP_TILES:
        raise TonewrightError(f"{size[0]}×{size[1]} should be 1 to {MAX_MAP_TILES} tiles a side")
    return size, [(x - left, y - top, ids) for x, y, ids in blocks]


def _numbers(value: object) -> list[int]:
    return [int(each) for each in (value.split(",") if isinstance(value, str) else value) if each != ""]  # type: ignore[attr-defined]


class Tileset:
    def __init__(self, path: Path, entry: Data) -> None:
        self.first, self._path, self._data = int(entry["firstgid"]), path, entry
        self._pictures: dict[str, Bytes | None] = {}
        if "source" in entry:
            with optional("Its tiles have no names or colours."):
                self._path = companion(path, entry["source"])
                self._data = load(self._path)
        self._tiles = {int(tile["id"]): tile for tile in self._data.get("tiles", [])}
        self._terrains = {
            int(tile["tileid"]): each["colors"][max(set(corners), key=corners.count) - 1]["name"]
            for each in self._data.get("wangsets", [])
            for tile in each.get("wangtiles", [])
            if "colors" in each and (corners := [number for number in _numbers(tile["wangid"]) if number])
        }

    def _name(self, number: int) -> str:
        tile = self._tiles.get(number, {})
        if corners := [each for each in _numbers(tile.get("terrain", [])) if each >= 0]:
            return str(self._data["terrains"][max(set(corners), key=corners.count)]["name"])
        given = (
            each.get("value") for each in tile.get("properties", []) if each["name"].lower() in ("terrain", "material")
        )
        return str(self._terrains.get(number) or next(given, "") or tile.get("class") or tile.get("type") or "")

    def _picture(self, reference: str) -> Bytes | None:
        if reference not in self._pictures:
            self._pictures[reference] = None
            with optional("Its tiles have no colours."):
                self._pictures[reference] = read_rgba(companion(self._path, reference))
        return self._pictures[reference]

    def tile(self, gid: int) -> Tile:
        data, number = self._data, gid - self.first
        own = self._tiles.get(number, {}).get("image")
        picture = self._picture(own or data["image"]) if own or data.get("image") else None
        if picture is not None and not own:
            width, height, gap, margin = (
                int(data.get(key, 0)) for key in ("tilewidth", "tileheight", "spacing", "margin")
            )
            row, column = divmod(
                number, int(data.get("columns", 0)) or (picture.shape[1] - 2 * margin + gap) // (width + gap)
            )
            picture = picture[margin + row * (height + gap) :, margin + column * (width + gap) :][:height, :width]
        if picture is None or not picture.size:
            return Tile(self._name(number), None, 1)
        key = np.frombuffer(bytes.fromhex((data.get("transparentcolor") or "ff00ff").lstrip("#")[-6:]), np.uint8)
        solid = (picture[..., 3] > 127) & (picture[..., :3] != key).any(-1)
        return Tile(
            self._name(number), tuple(picture[solid, :3].mean(0).tolist()) if solid.any() else None, float(solid.mean())
        )
