"""MagicaVoxel .vox, with its scene graph. Its z is up. The format is small, and no library for it is well kept."""

import struct
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.reading import read_bytes
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.assets.asset import (
    Asset,
    Material,
    Mesh,
    Nodes,
    Part,
    Primitive,
    distinct_names,
    require_within_limit,
)
from tonewright.world.assets.indexing import groups
from tonewright.world.colour.spaces import to_linear

_MOST_VOXELS, _MOST_VISITS, _REACH = 20_000_000, 50_000, 1 << 19
_METRES = 1 / 8  # so that a voxel is a sprite's pixel
_SIDES = [(axis, sign) for axis in range(3) for sign in (-1, 1)]
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_HALVES = {1: [(0, 1, 2), (0, 2, 3)], -1: [(3, 2, 0), (2, 1, 0)]}  # of a square, by the way that it faces
Instance = tuple[int, str, Ints, Ints]  # a model, its name, its turn and its shift


def _default_palette() -> Bytes:
    """A cube of six levels without its black, and then ramps of red, green, blue and grey."""
    cube = list(product(range(255, -1, -51), repeat=3))[:-1]
    ramp = np.array([238, 221, 187, 170, 136, 119, 85, 68, 34, 17])
    return np.vstack([cube, *(np.outer(ramp, tint) for tint in (*np.eye(3), np.ones(3))), (0, 0, 0)]).astype(np.uint8)


class _Cursor:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._place = 0

    def number(self) -> int:
        self._place += 4
        return int(struct.unpack_from("<i", self._content, self._place - 4)[0])

    def text(self) -> str:
        length = max(self.number(), 0)
        self._place += length
        return self._content[self._place - length : self._place].decode("utf-8", "replace")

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
        self.glows: dict[int, float] = {}  # by colour index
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
        elif name == b"MATL":
            index = (cursor := _Cursor(body)).number()
            given = cursor.attributes()
            if given.get("_type") == "_emit":
                # Older files call the amount a weight. Power, from 0 to 4, multiplies it.
                amount = float(given.get("_emit", given.get("_weight", 0)))
                self.glows[index] = amount * (1 + float(given.get("_flux", 0)))
        elif name == b"MATT":  # the form that MATL replaced, in which kind 3 is emissive
            index, kind, amount = struct.unpack_from("<iif", body)
            if kind == 3:
                self.glows[index] = amount
        elif name == b"LAYR":
            layer = (cursor := _Cursor(body)).number()
            if cursor.attributes().get("_hidden") == "1":
                self._hidden_layers.add(layer)

    def _under(self, node: int, label: str, turn: Ints, shift: Ints) -> Iterator[Instance]:
        self._visits += 1
        if self._visits > _MOST_VISITS:
            raise TonewrightError(f"its scene has over {_MOST_VISITS:,} parts")
        name, body = self._nodes[node]
        cursor = _Cursor(body[4:])
        attributes = cursor.attributes()
        first = cursor.number()
        is_hidden = attributes.get("_hidden") == "1"
        label = attributes.get("_name", label)
        if name == b"nSHP":
            yield cursor.number(), label, turn, shift
        elif name == b"nGRP":
            for _ in range(first):
                yield from self._under(cursor.number(), label, turn, shift)
        else:
            _, layer, frames = cursor.number(), cursor.number(), cursor.number()
            frame = cursor.attributes() if frames else {}
            if not (is_hidden or layer in self._hidden_layers):
                moved = turn @ np.array(frame.get("_t", "0 0 0").split(), int) + shift
                yield from self._under(first, label, turn @ _rotation(int(frame.get("_r", 4))), moved)

    def instances(self) -> list[Instance]:
        """With no scene graph, several models are an animation's frames, and the first is its rest pose."""
        unmoved = "", np.eye(3, dtype=int), np.zeros(3, int)
        return list(self._under(0, *unmoved)) if self._nodes else [(0, *unmoved)]


def _y_up(points: Ints) -> Floats:
    return np.asarray(points[..., [0, 2, 1]] * (1, 1, -1), np.float32)


_CORNERS = _y_up(np.array([np.roll(np.insert(_SQUARE, 0, sign > 0, axis=1), axis, axis=1) for axis, sign in _SIDES]))
_NORMALS = _y_up(np.array([sign * np.eye(3, dtype=int)[axis] for axis, sign in _SIDES])).astype(np.float16)
_TRIANGLES = np.array([_HALVES[sign] for _, sign in _SIDES], np.uint32)


def _open_faces(cells: Ints) -> tuple[Ints, Ints]:
    """The voxel and the side of each face that no neighbour hides. Of voxels in one cell, the last stays."""
    strides = (2 * _REACH) ** np.arange(3)
    keys, from_end = np.unique(((cells + _REACH) @ strides)[::-1], return_index=True)
    is_open = np.array([~np.isin(keys + sign * strides[axis], keys, assume_unique=True) for axis, sign in _SIDES])
    require_within_limit(2 * int(is_open.sum()), "triangles")
    sides, rows = np.nonzero(is_open)
    return len(cells) - 1 - from_end[rows], sides


def _squares(cells: Ints, sides: Ints, colours: Floats, material: int) -> Primitive:
    return Primitive(
        positions=(_y_up(cells)[:, None] + _CORNERS[sides]).reshape(-1, 3),
        triangles=(_TRIANGLES[sides] + 4 * np.arange(len(sides), dtype=np.uint32)[:, None, None]).reshape(-1, 3),
        material=material,
        normals=_NORMALS[sides].repeat(4, 0),
        colours=colours.repeat(4, 0),
    )


def read_vox(path: Path) -> Asset:
    """Each placed model is a part. They share one grid, so there are no faces where they touch."""
    scene = _Scene(read_bytes(path))
    instances = scene.instances()
    counts = [len(scene.voxels[model]) for model, *_ in instances]
    if sum(counts) > _MOST_VOXELS:
        raise TonewrightError(f"it has over {_MOST_VOXELS:,} voxels")
    placed = (
        np.floor((scene.voxels[model][:, :3] - scene.sizes[model] // 2 + 0.5) @ turn.T + shift)
        for model, _, turn, shift in instances
    )
    cells = np.concatenate([np.empty((0, 3)), *placed]).astype(int)
    if np.abs(cells).max(initial=0) >= _REACH - 1:
        raise ValueError("a part lies impossibly far away")
    voxels, sides = _open_faces(cells)
    indices = np.concatenate([np.empty(0, int), *(scene.voxels[model][:, 3] for model, *_ in instances)])[voxels]
    owners = np.arange(len(instances)).repeat(counts)[voxels]
    colours = np.roll(to_linear(scene.palette / 255), 1, 0).astype(np.float16)  # index i is the palette's entry i - 1

    materials = [Material()]
    material_of = np.zeros(256, int)
    for index, glow in scene.glows.items():
        if 0 < index < 256 and 0 < glow < np.inf:
            material_of[index] = len(materials)
            materials.append(
                Material(f"colour {index}", emission=tuple((colours[index].astype(float) * glow).tolist()))
            )
    meshes, ranks = [], []
    for owned in groups(owners):
        primitives = []
        for faces in (owned[rows] for rows in groups(material_of[indices[owned]])):
            material = int(material_of[indices[faces[0]]])
            primitives.append(_squares(cells[voxels[faces]], sides[faces], colours[indices[faces]], material))
            ranks.append(faces.astype(np.uint32).repeat(2))
        meshes.append(Mesh(instances[owners[owned[0]]][1], tuple(primitives)))
    names = distinct_names((mesh.name for mesh in meshes), "part")
    return Asset(
        Nodes.side_by_side(names),
        tuple(Part(name, index, index) for index, name in enumerate(names)),
        tuple(meshes),
        tuple(materials),
        unit=_METRES,
        file_axes=(0, 2, 1),
        draw_ranks=np.concatenate(ranks) if len(ranks) > 1 else None,
    )
