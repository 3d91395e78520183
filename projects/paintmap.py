"""A painted map over the world: sparse, immutable, and stored as a PNG."""

import base64
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, PngImagePlugin
from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema

from tonewright.projects.limits import MAX_PAINT_REACH
from tonewright.projects.settings.base import Section

TILE = 32
FULL = 127  # the greatest sample; 0 is unpainted

Samples = NDArray[np.int8]
Corner = tuple[int, int]

_MODES = ("L", "LA")
_BIAS = 128


class _Stored(Section):
    left: int
    top: int
    png: str


@dataclass(frozen=True)
class Box:
    """The samples from `left`, `top` up to `right`, `bottom`. They count from the world's centre, along x and z."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def shape(self) -> tuple[int, int]:
        return max(self.bottom - self.top, 0), max(self.right - self.left, 0)

    @property
    def is_empty(self) -> bool:
        return 0 in self.shape

    def __and__(self, other: "Box") -> "Box":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Box(left, top, max(min(self.right, other.right), left), max(min(self.bottom, other.bottom), top))

    def __or__(self, other: "Box") -> "Box":
        if self.is_empty or other.is_empty:
            return other if self.is_empty else self
        left, top = min(self.left, other.left), min(self.top, other.top)
        return Box(left, top, max(self.right, other.right), max(self.bottom, other.bottom))

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def scaled(self, by: int) -> "Box":
        return Box(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def within(self, outer: "Box") -> tuple[slice, slice]:
        """Its rows and columns in an array that holds `outer`."""
        rows = slice(self.top - outer.top, self.bottom - outer.top)
        return rows, slice(self.left - outer.left, self.right - outer.left)


NOWHERE = Box(0, 0, 0, 0)


def _tile_box(tile: Corner) -> Box:
    return Box(tile[0] * TILE, tile[1] * TILE, (tile[0] + 1) * TILE, (tile[1] + 1) * TILE)


def _tiles_in(box: Box) -> Iterator[Corner]:
    if not box.is_empty:
        yield from product(
            range(box.left // TILE, (box.right - 1) // TILE + 1), range(box.top // TILE, (box.bottom - 1) // TILE + 1)
        )


@dataclass(frozen=True, repr=False)
class PaintMap:
    """Holds only painted tiles. A changed map shares the rest with the old one, so undo stores only the region."""

    channels: int = 1
    tiles: Mapping[Corner, bytes] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.tiles)

    @cached_property
    def box(self) -> Box:
        if not self.tiles:
            return NOWHERE
        xs, zs = zip(*self.tiles, strict=True)
        return _tile_box((min(xs), min(zs))) | _tile_box((max(xs), max(zs)))

    def read(self, box: Box) -> Samples:
        """The samples in a box, as [z, x, channel]."""
        samples = np.zeros((*box.shape, self.channels), np.int8)
        for tile, content in self.part(box).tiles.items():
            own = _tile_box(tile)
            held = np.frombuffer(content, np.int8).reshape(TILE, TILE, -1)
            samples[(own & box).within(box)] = held[(own & box).within(own)]
        return samples

    def written(self, box: Box, samples: NDArray[Any]) -> "PaintMap":
        tiles = dict(self.tiles)
        for tile in _tiles_in(box):
            own = _tile_box(tile)
            held = self.read(own)
            held[(own & box).within(own)] = samples[(own & box).within(box)]
            if not held.any():
                tiles.pop(tile, None)
            elif (content := held.tobytes()) != tiles.get(tile):
                tiles[tile] = content
        return PaintMap(self.channels, tiles)

    def part(self, box: Box) -> "PaintMap":
        """The tiles that reach into a box."""
        return PaintMap(self.channels, {key: self.tiles[key] for key in _tiles_in(box & self.box) if key in self.tiles})

    def cropped(self, box: Box) -> "PaintMap":
        near = self.part(box)
        return PaintMap(self.channels).written(box & near.box, near.read(box & near.box))

    def difference(self, other: "PaintMap") -> Box:
        """A box round every sample that differs."""
        return PaintMap(tiles=dict(self.tiles.items() ^ other.tiles.items())).box

    def to_data(self) -> dict[str, Any] | None:
        if not self.tiles:
            return None
        codes = self.read(self.box).view(np.uint8) ^ np.uint8(_BIAS)
        content = io.BytesIO()
        Image.frombytes(_MODES[self.channels - 1], codes.shape[1::-1], codes.tobytes()).save(content, "PNG")
        return {"left": self.box.left, "top": self.box.top, "png": base64.b64encode(content.getvalue()).decode()}

    @classmethod
    def from_data(cls, given: object) -> "PaintMap":
        if given is None or isinstance(given, cls):
            return cls() if given is None else given
        data = _Stored.model_validate(given)
        try:
            picture = PngImagePlugin.PngImageFile(io.BytesIO(base64.b64decode(data.png)))
            box = Box(data.left, data.top, data.left + picture.width, data.top + picture.height)
            if box != box & NOWHERE.grown(MAX_PAINT_REACH):
                raise ValueError(f"it reaches more than {MAX_PAINT_REACH} samples from the centre")
            if picture.mode not in _MODES:
                raise ValueError(f"it should be 8-bit grey, not {picture.mode}")
            codes = np.asarray(picture).reshape(*box.shape, -1)
        except (OSError, SyntaxError, ValueError) as error:
            raise ValueError(f"the painted PNG cannot be used: {error}") from None
        return cls(codes.shape[2]).written(box, np.maximum((codes ^ np.uint8(_BIAS)).view(np.int8), -FULL))

    @classmethod
    def __get_pydantic_core_schema__(cls, _source: object, _handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(cls.to_data)
        return core_schema.no_info_plain_validator_function(cls.from_data, serialization=stored)

    @classmethod
    def __get_pydantic_json_schema__(cls, _schema: object, _handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return {"anyOf": [{"type": "null"}, _Stored.model_json_schema()]}
