"""MagicaVoxel .vox, with its scene graph. Its z is up."""

import struct
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.reading import read_bytes
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Bytes, Ints
from tonewright.world.assets.model import Model, model_of, part, require_triangles
from tonewright.world.colour.spaces import to_linear

_MOST_VOXELS, _MOST_VISITS, _REACH = 20_000_000, 50_000, 1 << 19
_METRES = 1 / 8  # so that a voxel is a sprite's pixel
_QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])


def _default_palette() -> Bytes:
    """A cube of six levels without its black, and then ramps of red, green, blue and grey."""
    cube = list(product(range(255, -1, -51), repeat=3))[:-1]
    ramp = np.array([238, 221, 187, 170, 136, 119, 85, 68, 34, 17])
    return np.vstack([cube, *(np.outer(ramp, tint) for tint in (*np.eye(3), np.ones(3))), (0, 0, 0)]).astype(np.uint8)


class _Cursor:
    def __init__(self, content: bytes) -> None:
        self._content, self._place = content, 0

    def number(self) -> int:
        self._place += 4
        return int(struct.unpack_from("<i", self._content, self._place - 4)[0])

    def text(self) -> str:
        length = max(self.number(), 0)
        self._place += length
        return self._content[self._place - length : self._place].decode("ascii", "replace")

    def attributes(self) -> dict[str, str]:
        return {self.text(): self.text() for _ in range(self.number())}


def _rotation(code: int) -> Ints:
    first, second = code & 3, code >> 2 & 3
    return np.asarray(
        np.eye(3, dtype=int)[[first, second, 3 - first - second]] * (1 - 2 * (code >> np.arange(4, 7) & 1))[:, None]
    )


class _Scene:
    def __init__(self, content: bytes) -> None:
        if content[:4] != b"VOX ":
            raise ValueError("it does not start with VOX")
        self.sizes: list[Ints] = []
        self.voxels: list[Bytes] = []
        self.palette = _default_palette()
        self._nodes: dict[int, tuple[bytes, bytes]] = {}
        self._hidden_layers: set[int] = set()
        self._visits = 0
        start = 20
        if start + struct.unpack_from("<I", content, 16)[0] > len(content):
            raise ValueError("it ends too early, as if truncated")
        while start + 12 <= len(content):  # any chunk that is not known is skipped by its length
            name, length, children = struct.unpack_from("<4sII", content, start)
            self._take(name, content[start + 12 : start + 12 + length])
            start += 12 + length + children

    def _take(self, name: bytes, body: bytes) -> None:
        if name == b"SIZE":
            self.sizes.append(np.frombuffer(body, "<i4", 3).astype(int))
        elif name == b"XYZI":
            self.voxels.append(np.frombuffer(body, np.uint8, 4 * struct.unpack_from("<I", body)[0], 4).reshape(-1, 4))
        elif name == b"RGBA":
            self.palette = np.frombuffer(body, np.uint8, 1024).reshape(-1, 4)[:, :3]
        elif name in (b"nTRN", b"nGRP", b"nSHP"):
            self._nodes[_Cursor(body).number()] = (name, body)
        elif name == b"LAYR":
            layer = (cursor := _Cursor(body)).number()
            if cursor.attributes().get("_hidden") == "1":
                self._hidden_layers.add(layer)

    def _under(self, node: int, turn: Ints, shift: Ints) -> Iterator[tuple[int, Ints, Ints]]:
        self._visits += 1
        if self._visits > _MOST_VISITS:
            raise TonewrightError(f"its scene has over {_MOST_VISITS} parts")
        name, body = self._nodes[node]
        cursor = _Cursor(body[4:])
        is_hidden, first = cursor.attributes().get("_hidden") == "1", cursor.number()
        if name == b"nSHP":
            yield cursor.number(), turn, shift
        elif name == b"nGRP":
            for _ in range(first):
                yield from self._under(cursor.number(), turn, shift)
        else:
            _, layer, frames = cursor.number(), cursor.number(), cursor.number()
            frame = cursor.attributes() if frames else {}
            if not (is_hidden or layer in self._hidden_layers):
                moved = turn @ np.array(frame.get("_t", "0 0 0").split(), int) + shift
                yield from self._under(first, turn @ _rotation(int(frame.get("_r", 4))), moved)

    def instances(self) -> list[tuple[int, Ints, Ints]]:
        """With no scene graph, several models are an animation's frames, and the first is its rest pose."""
        unmoved = np.eye(3, dtype=int), np.zeros(3, int)
        return list(self._under(0, *unmoved)) if self._nodes else [(0, *unmoved)]


def _faces(cells: Ints, colours: Array) -> list[Array]:
    """Two triangles for each face that no neighbour hides."""
    strides = (2 * _REACH) ** np.arange(3)
    keys, last = np.unique(((cells + _REACH) @ strides)[::-1], return_index=True)
    cells, colours = cells[::-1][last], colours[::-1][last]
    sides = [
        (axis, sign, ~np.isin(keys + sign * strides[axis], keys, assume_unique=True))
        for axis in range(3)
        for sign in (-1, 1)
    ]
    require_triangles(2 * sum(int(is_open.sum()) for _, _, is_open in sides))
    parts = []
    for axis, sign, is_open in sides:
        corners = np.roll(np.insert(_QUAD[::sign], 0, sign > 0, axis=1), axis, axis=1)
        points = (cells[is_open, None] + corners).reshape(-1, 3).astype(np.float32)
        parts.append(part(points[:, [0, 2, 1]] * np.array((1, 1, -1), np.float32), colours[is_open].repeat(6, 0)))
    return parts


def read_vox(path: Path) -> Model:
    scene = _Scene(read_bytes(path))
    instances = scene.instances()
    if sum(len(scene.voxels[model]) for model, _, _ in instances) > _MOST_VOXELS:
        raise TonewrightError(f"it has over {_MOST_VOXELS:,} voxels")
    placed = [
        np.floor((scene.voxels[model][:, :3] - scene.sizes[model] // 2 + 0.5) @ turn.T + shift)
        for model, turn, shift in instances
    ]
    cells = np.concatenate([np.empty((0, 3)), *placed]).astype(int)
    if np.abs(cells).max(initial=0) >= _REACH - 1:
        raise ValueError("a part lies impossibly far away")
    indices = np.concatenate([np.empty(0, int), *(scene.voxels[model][:, 3] for model, _, _ in instances)])
    colours = to_linear(scene.palette / 255).astype(np.float16)[indices - 1]  # index i is the palette's entry i - 1
    return model_of(_faces(cells, colours), unit=_METRES, axes=(0, 2, 1))
