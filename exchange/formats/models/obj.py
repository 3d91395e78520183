"""Wavefront .obj. It is read here, a block at a time, so that other threads get their turn."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, repeat
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.models.mtl import (
    UNDEFINED,
    file_names,
    named_file,
    plain_lines,
    read_materials,
    without_comment,
)
from tonewright.exchange.formats.models.pictures import Pictures
from tonewright.exchange.formats.models.polygons import triangulated
from tonewright.exchange.formats.reading import optional, warn
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Floats, Ints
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
from tonewright.world.assets.indexing import compacted, distinct_rows, groups
from tonewright.world.assets.transforms import far_offset
from tonewright.world.colour.spaces import to_linear

# A `#` starts a comment after numbers, but may be part of a name.
_STATEMENT = re.compile(r"^[ \t]*(v[tn]?|f|usemtl|mtllib|[og])[ \t]+((?<=[lbog][ \t]).*|[^\n#]*)", re.MULTILINE)
_NAMING = ("usemtl", "o", "g")  # statements that name something for the faces that follow
_MOST_PARTS = 5000  # some programs put each face in a group of its own; past this, the file is one part
_TABLES = {"v": (3, 6, np.nan), "vt": (1, 2, 0), "vn": (3, 3, 0)}  # numbers needed, numbers kept, and their filler
_BLOCK = 1 << 18  # characters


def _blocks(text: str) -> Iterator[list[tuple[str, str]]]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BLOCK) + 1 or len(text)
        if statements := _STATEMENT.findall(text[start:end]):
            yield statements
        start = end


def _word_counts(rows: list[str], fewest: int, keyword: str) -> Ints:
    counts = np.fromiter(map(len, map(str.split, rows)), int)
    if (counts < fewest).any():
        raise TonewrightError(f"the line '{keyword} {rows[counts.argmin()][:40]}' has too few numbers")
    return counts


def _padded(values: Array, counts: Ints, width: int, filler: float) -> Array:
    """Rows of any length, given end to end, as a table."""
    places = (np.cumsum(counts) - counts)[:, None] + np.arange(width)
    return np.where(np.arange(width) < counts[:, None], values.take(places, mode="clip"), filler)


def _corners(rows: list[str]) -> Ints:
    """The point, texture place and normal of each, counted from 1. A 0 stands for none."""
    text = (" ".join(rows) + " ").replace("//", "/0/").replace("/ ", " ")
    slashes = np.fromiter(map(str.count, text.split(), repeat("/")), int)
    return _padded(np.array(text.replace("/", " ").split(), np.int64), slashes + 1, 3, 0)


class _File:
    def __init__(self, path: Path) -> None:
        self.tables = {word: [np.full((1, width), filler, float)] for word, (_, width, filler) in _TABLES.items()}
        self.faces: list[tuple[Ints, Ints, Ints]] = []  # for each block: corners, and each face's size and names
        self.names = {word: {"": 0} for word in _NAMING}
        self.libraries: list[str] = []
        self._latest = np.zeros(len(_NAMING), np.int32)
        self._triangles = 0
        self._lengths = np.ones(3, int)
        for statements in _blocks(plain_lines(path)):
            self._take(*zip(*statements, strict=True))

    def _take(self, keywords: tuple[str, ...], rests: tuple[str, ...]) -> None:
        words = np.array(keywords)

        def rows(word: str) -> list[str]:
            return list(compress(rests, (words == word).tolist()))

        for word, (fewest, width, filler) in _TABLES.items():
            if lines := rows(word):
                values = np.array(" ".join(lines).split(), float)
                self.tables[word].append(_padded(values, _word_counts(lines, fewest, word), width, filler))
        self.libraries += map(file_names, rows("mtllib"))
        owners = np.empty((len(words), len(_NAMING)), np.int32)
        for column, (word, names) in enumerate(self.names.items()):
            chosen = [names.setdefault(name.strip(), len(names)) for name in rows(word)]
            owners[:, column] = np.array([self._latest[column], *chosen])[np.cumsum(words == word)]
        lengths = self._lengths + np.cumsum(words[:, None] == np.array(list(_TABLES)), 0)
        self._latest, self._lengths = owners[-1], lengths[-1]
        if lines := rows("f"):
            counts = _word_counts(lines, 1, "f")
            corners = _corners(lines)
            self._triangles += int(np.maximum(counts - 2, 0).sum())
            require_within_limit(self._triangles, "triangles")
            corners += (corners < 0) * lengths[words == "f"].repeat(counts, 0)  # those count back from the latest
            self.faces.append((corners, counts, owners[words == "f"]))

    def triangles(self, points: Floats) -> tuple[Ints, Ints]:
        """[triangle, corner, table], and each triangle's names. They are in the order of drawing."""
        triangles: list[Ints] = [np.empty((0, 3, 3), np.int32)]
        names: list[Ints] = [np.empty((0, len(_NAMING)), np.int32)]
        while self.faces:
            corners, counts, owners = self.faces.pop(0)
            if (corners < (1, 0, 0)).any() or (corners >= self._lengths).any():
                raise TonewrightError("a face names a point, a normal or a texture place that the file lacks")
            owners = owners.repeat(np.maximum(counts - 2, 0), 0)
            by_material = np.argsort(owners[:, 0], kind="stable")
            triangles.append(corners.astype(np.int32)[triangulated(points[corners[:, 0]], counts)[by_material]])
            names.append(owners[by_material])
        return np.concatenate(triangles), np.concatenate(names)


def _materials(path: Path, file: _File, pictures: Pictures) -> list[tuple[Material, bool]]:
    """For each name that the file uses, as `read_materials` gives them."""
    known: dict[str, tuple[Material, bool]] = {}
    for line in dict.fromkeys(file.libraries):
        # A line may list several files, and one file's name may hold spaces.
        for name in re.findall(r"\S.*?(?:\.mtl(?=\s)|$)", line.replace('"', ""), re.IGNORECASE):
            with optional("The model loads without its materials."):
                known |= read_materials(named_file(path, name), pictures)
    # What follows a `#` is part of a name where both files have it, and otherwise a comment.
    uncommented = {without_comment(name): entry for name, entry in known.items()}
    found = {
        name: known.get(name) or known.get(without_comment(name)) or uncommented.get(without_comment(name))
        for name in file.names["usemtl"]
    }
    if known and (unknown := [name for name, entry in found.items() if not entry]):
        warn(f"{path}: its material {unknown[0]!r} is not defined, and is shown grey")
    return [entry or (UNDEFINED, False) for entry in found.values()]


def _tints(points: Floats) -> Floats:
    """Linear, or NaN where a point has no colour. They are written in sRGB, up to 1 or up to 255."""
    colours = np.where(np.isnan(points[:, 5:]), np.nan, points[:, 3:])
    return to_linear(colours / (255 if (colours > 2).any() else 1))


def _vertices(corners: Ints, point_count: int) -> tuple[Ints, Ints]:
    """The distinct rows of [corner, table], and the triangles as indices into those."""
    if corners[:, 1:].any():
        first, which = distinct_rows(*corners.T)
        return corners[first], which.reshape(-1, 3)
    used, triangles = compacted(corners[:, 0].reshape(-1, 3), point_count)
    return np.outer(used, (1, 0, 0)), triangles


def read_obj(path: Path) -> Asset:
    file = _File(path)
    pictures = Pictures()
    points, uvs, normals = (np.concatenate(blocks) for blocks in file.tables.values())
    points, tints = points[:, :3], _tints(points)
    defined = _materials(path, file, pictures)
    triangles, names = file.triangles(points)
    if not len(triangles):
        raise TonewrightError("it holds no triangles")
    word = "o" if np.ptp(names[:, 1]) or not names[:, 2].any() else "g"
    owners = names[:, _NAMING.index(word)] if len(file.names[word]) <= _MOST_PARTS else np.zeros(len(names), int)
    used = points[compacted(triangles[..., 0], len(points))[0]]
    labels = list(file.names[word])
    offset = far_offset(used.min(0), used.max(0))
    materials: dict[Material, int] = {}
    meshes = []
    ranks = []
    for owned in groups(owners):
        primitives = []
        for rows in (owned[each] for each in groups(names[owned, 0])):
            vertices, corners = _vertices(triangles[rows].reshape(-1, 3), len(points))
            material, is_painted = defined[names[rows[0], 0]]
            point, uv, normal = vertices.T
            colours, is_tinted = None, ~np.isnan(tints[point])
            if is_painted and uv.any():
                material = replace(material, colour=(1, 1, 1))
            if is_tinted.any():  # a point's colour takes the place of the material's
                colours = np.where(is_tinted, tints[point], material.colour).astype(np.float32)
                material = replace(material, colour=(1, 1, 1))
            primitive = Primitive(
                positions=(points[point] - offset).astype(np.float32),
                triangles=corners,
                material=materials.setdefault(material, len(materials)),
                normals=normals[normal].astype(np.float32) if normal.any() else None,
                colours=colours,
                uvs={0: (uvs[uv] * (1, -1) + (0, 1)).astype(np.float32)} if uv.any() else {},
            )
            primitives.append(primitive)
            ranks.append(rows.astype(np.uint32))
        meshes.append(Mesh(labels[owners[owned[0]]], tuple(primitives)))
    part_names = distinct_names((mesh.name for mesh in meshes), "part")
    return Asset(
        Nodes.side_by_side(part_names, offset),
        tuple(Part(name, index, index) for index, name in enumerate(part_names)),
        tuple(meshes),
        tuple(materials),
        tuple(pictures.found),
        draw_ranks=np.concatenate(ranks) if len(ranks) > 1 else None,
    )
