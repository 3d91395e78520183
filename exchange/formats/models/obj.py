"""Wavefront .obj. It is read a block at a time, so that other threads get their turn."""

import re
from collections.abc import Iterator
from itertools import compress, repeat
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.models.mtl import Material, plain_lines, read_materials, without_comment
from tonewright.exchange.formats.models.polygons import triangulated
from tonewright.exchange.formats.reading import companion, optional, warn
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.model import Model, Textures, model_of, part, require_triangles
from tonewright.world.colour.spaces import to_linear

_STATEMENT = re.compile(r"^[ \t]*(v[tn]?|f|usemtl|mtllib)[ \t]+((?<=[lb][ \t]).*|[^\n#]*)", re.MULTILINE)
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
        self.faces: list[tuple[Ints, Ints, Ints]] = []  # for each block: corners, and each face's size and material
        self.names = {"": 0}
        self.libraries: list[str] = []
        self._material, self._triangles, self._lengths = 0, 0, np.ones(3, int)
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
        self.libraries += map(without_comment, rows("mtllib"))
        chosen = [self.names.setdefault(without_comment(name), len(self.names)) for name in rows("usemtl")]
        materials = np.array([self._material, *chosen])[np.cumsum(words == "usemtl")]
        lengths = self._lengths + np.cumsum(words[:, None] == np.array(list(_TABLES)), 0)
        self._material, self._lengths = materials[-1], lengths[-1]
        if lines := rows("f"):
            counts, corners = _word_counts(lines, 1, "f"), _corners(lines)
            self._triangles += int(np.maximum(counts - 2, 0).sum())
            require_triangles(self._triangles)
            corners += (corners < 0) * lengths[words == "f"].repeat(counts, 0)  # those count back from the latest
            self.faces.append((corners, counts, materials[words == "f"]))


def _materials(path: Path, libraries: list[str], textures: Textures) -> dict[str, Material]:
    found: dict[str, Material] = {}
    for line in dict.fromkeys(libraries):
        # A line may list several files, and one file's name may hold spaces.
        for name in re.findall(r"\S.*?(?:\.mtl(?=\s)|$)", line.replace('"', ""), re.IGNORECASE):
            with optional("The model loads without its materials."):
                found |= read_materials(companion(path, name), textures)
    return found


def _tints(points: Floats) -> Floats:
    """Linear, or NaN where a point has no colour. They are written in sRGB, up to 1 or up to 255."""
    colours = np.where(np.isnan(points[:, 5:]), np.nan, points[:, 3:])
    return to_linear(colours / (255 if (colours > 2).any() else 1))


def read_obj(path: Path) -> Model:
    file, textures = _File(path), Textures()
    points, uvs, normals = (np.concatenate(blocks) for blocks in file.tables.values())
    known, tints, parts = _materials(path, file.libraries, textures), _tints(points), []
    if known and (unknown := [name for name in file.names if name not in known]):
        warn(f"{path}: its material {unknown[0]!r} is not defined, and is shown grey")
    materials = [known.get(name, Material()) for name in file.names]
    for corners, counts, owners in file.faces:
        if (corners < (1, 0, 0)).any() or (corners >= (len(points), len(uvs), len(normals))).any():
            raise TonewrightError("a face names a point, a normal or a texture place that the file lacks")
        triangles = corners[triangulated(points[corners[:, 0], :3], counts)]
        owner = owners.repeat(np.maximum(counts - 2, 0))
        for index in np.unique(owner):
            material, (point, uv, normal) = materials[index], triangles[owner == index].reshape(-1, 3).T
            layer = material.layer * bool(uv.any())
            colours = np.where(np.isnan(tints[point]), 1 if layer else material.colour, tints[point])
            places = (uvs[uv] * material.scale + material.offset) * (1, -1) + (0, 1)
            parts.append(part(points[point, :3], colours, normals[normal], places, layer, (material.wrap,) * 2))
    return model_of(parts, textures)
