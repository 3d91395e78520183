"""Tiled maps and tilesets, as XML or JSON. XML is first turned into the JSON form."""

import base64
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from tonewright.exchange.formats.json_kinds import json_document
from tonewright.exchange.formats.reading import read_bytes, text_of
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_MAP_TILES
from tonewright.world.arrays import Array

Data = dict[str, Any]
Block = tuple[int, int, Array]  # the place of its top left tile, and its tiles' ids
_EITHER_HEADER = 47  # zlib's or gzip's
_ID_BITS = 0x0FFFFFFF  # the top four are flips and turns, which leave a tile's material as it is
_MOST_CELLS = 48 * MAX_MAP_TILES**2  # in all layers together
_LISTS = {
    "tileset": "tilesets",
    "layer": "layers",
    "group": "layers",
    "chunk": "chunks",
    "tile": "tiles",
    "wangset": "wangsets",
    "wangcolor": "colors",
    "wangcornercolor": "cornercolors",
    "wangedgecolor": "edgecolors",
    "wangtile": "wangtiles",
    "terrain": "terrains",
    "property": "properties",
}


def check_map_size(width: int, height: int) -> None:
    if not 1 <= min(width, height) <= max(width, height) <= MAX_MAP_TILES:
        raise TonewrightError(f"{width}×{height} should be 1 to {MAX_MAP_TILES} tiles a side")


def check_tile_count(count: int) -> None:
    if count > _MOST_CELLS:
        raise TonewrightError(f"its layers hold over {_MOST_CELLS:,} tiles, which is the limit")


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
        data["data"] = [int(tile.get("gid", 0)) for tile in data.pop("tiles", [])] or (element.text or "").strip()
    return data


def load(path: Path, expected: str = "a Tiled file") -> Any:
    content = read_bytes(path)
    if not text_of(content[:64]).lstrip().startswith("<"):
        return json_document(content, expected)
    if b"<!ENTITY" in content:
        raise TonewrightError("XML entities are not read")
    root = ElementTree.fromstring(content.lstrip())
    return _as_json(root) | {"type": root.tag}


def _unpacked(packed: bytes, compression: str, limit: int) -> bytes:
    match compression:
        case "":
            return packed
        case "zlib" | "gzip":
            return zlib.decompressobj(_EITHER_HEADER).decompress(packed, limit)
        case "zstd":
            from imagecodecs import ZstdError, zstd_decode

            try:
                return bytes(zstd_decode(packed, out=limit))
            except ZstdError as error:
                raise ValueError(error) from None
    raise TonewrightError(f"{compression} compression is not read")


def _ids(block: Data, layer: Data) -> Array:
    width = int(block["width"])
    height = int(block["height"])
    data = block["data"]
    if not 0 <= min(width, height) <= max(width, height) <= MAX_MAP_TILES:
        raise TonewrightError(f"{width}×{height} is over {MAX_MAP_TILES} tiles a side")
    if isinstance(data, str) and layer.get("encoding") == "base64":
        data = np.frombuffer(
            _unpacked(base64.b64decode(data), layer.get("compression") or "", 4 * width * height + 4), "<u4"
        )
    elif isinstance(data, str):  # by lines, so that other threads get their turn
        data = np.concatenate([np.array(line.replace(",", " ").split(), np.int64) for line in data.splitlines()])
    if len(data) != width * height:
        raise TonewrightError(f"the layer {layer.get('name', '')!r} does not hold {width}×{height} tiles")
    return (np.asarray(data, np.int64).reshape(height, width) & _ID_BITS).astype(np.int32)


def _pieces(parent: Data) -> Iterator[tuple[Data, Data]]:
    """Each piece of each visible tile layer, lowest first, with that layer."""
    for layer in parent.get("layers", []):
        if layer.get("visible", True) not in (False, "0", "false") and float(layer.get("opacity", 1)) > 0:
            yield from _pieces(layer)
            yield from ((block, layer) for block in layer.get("chunks", [layer]) if block.get("data"))


def _filled_blocks(data: Data) -> Iterator[Block]:
    """Each is trimmed to its tiles, and keeps its own signed place."""
    pieces = list(_pieces(data))
    check_tile_count(sum(abs(int(block["width"]) * int(block["height"])) for block, _ in pieces))
    for block, layer in pieces:
        ids = _ids(block, layer)
        if ids.any():
            (top, bottom), (left, right) = (np.flatnonzero(ids.any(axis))[[0, -1]].tolist() for axis in (1, 0))
            yield int(block.get("x", 0)) + left, int(block.get("y", 0)) + top, ids[top : bottom + 1, left : right + 1]


def used_blocks(data: Data) -> tuple[tuple[int, int], list[Block]]:
    """The map's width and height, and its blocks placed within that. An infinite map's is the extent in use."""
    if str(data.get("orientation", "orthogonal")).lower() != "orthogonal":
        raise TonewrightError(f"{data['orientation']} maps are not read; only orthogonal ones are")
    blocks = list(_filled_blocks(data))
    left = 0
    top = 0
    width = int(data["width"])
    height = int(data["height"])
    if blocks and data.get("infinite") in (True, "1", "true"):
        left, top = min(x for x, _, _ in blocks), min(y for _, y, _ in blocks)
        width = max(x + ids.shape[1] for x, _, ids in blocks) - left
        height = max(y + len(ids) for _, y, ids in blocks) - top
    check_map_size(width, height)
    return (width, height), [_cropped(x - left, y - top, ids, width, height) for x, y, ids in blocks]


def _cropped(x: int, y: int, ids: Array, width: int, height: int) -> Block:
    return max(x, 0), max(y, 0), ids[max(-y, 0) : max(height - y, 0), max(-x, 0) : max(width - x, 0)]
