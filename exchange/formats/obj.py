"""Wavefront .obj, with its .mtl."""

import re
from itertools import pairwise
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.reading import companion, optional, read_bytes, text_of
from tonewright.exchange.picture import read_rgba
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.colour import to_linear
from tonewright.world.models import Model, model_of, part, require_triangles

_MAP_OPTIONS = re.compile(r"(-(?:[ost](?:\s+[-+.\deE]+(?=\s)){1,3}|mm\s+\S+\s+\S+|\w+\s+\S+)\s+)*")
_UNPAINTED = np.full(3, 0.6)


def _statements(path: Path) -> list[list[str]]:
    lines = re.sub(r"\\\r?\n", " ", text_of(read_bytes(path))).splitlines()
    return [words for line in lines if len(words := line.partition(" #")[0].strip().split(None, 1)) == 2]


def _materials(path: Path, pictures: list[Bytes]) -> dict[str, tuple[Floats, int]]:
    """A linear colour and a texture layer for each. As in Blender, Kd is linear and a texture takes its place."""
    found: dict[str, tuple[Floats, int]] = {}
    name, layers = "", dict[str, int]()
    for word, rest in _statements(path):
        if word.lower() == "newmtl":
            name, found[rest] = rest, (_UNPAINTED, 0)
        elif word.lower() == "kd" and not found.get(name, (0, 0))[1]:
            found[name] = np.resize(np.array(rest.split()[:3], float), 3), 0
        elif word.lower() == "map_kd":
            with optional("The model loads without that texture."):
                if (file := _MAP_OPTIONS.sub("", rest, 1).strip('"')) not in layers:
                    pictures.append(read_rgba(companion(path, file)))
                    layers[file] = len(pictures)
                found[name] = np.ones(3), layers[file]
    return found


def _table(rows: list[str], width: int, filler: str) -> Floats:
    """With a row before the first, since indices count from 1 and 0 stands for none."""
    return np.array([(row.split() + [filler] * width)[:width] for row in ("0", *rows)], float)


def _corner(word: str, counts: list[int]) -> list[int]:
    numbers = [int(each or 0) for each in (*word.split("/"), "", "")[:3]]
    return [number + count + 1 if number < 0 else number for number, count in zip(numbers, counts, strict=True)]


def read_obj(path: Path) -> Model:
    rows: dict[str, list[str]] = {"v": [], "vt": [], "vn": []}
    faces: dict[str, list[int]] = {}
    materials: dict[str, tuple[Floats, int]] = {}
    pictures: list[Bytes] = []
    current, triangles = faces.setdefault("", []), 0
    for word, rest in _statements(path):
        if word in rows:
            rows[word].append(rest)
        elif word == "f":
            counts = [len(each) for each in rows.values()]
            corners = [_corner(each, counts) for each in rest.split()]
            require_triangles(triangles := triangles + len(corners) - 2)
            for second, third in pairwise(corners[1:]):
                current += corners[0] + second + third
        elif word == "usemtl":
            current = faces.setdefault(rest, [])
        elif word == "mtllib":
            with optional("The model loads without its materials."):
                for name in [rest] if companion(path, rest).is_file() else rest.split():
                    materials |= _materials(companion(path, name), pictures)

    points, uvs, normals = (
        _table(rows["v"], 6, "nan"),
        _table(rows["vt"], 2, "0") * (1, -1) + (0, 1),
        _table(rows["vn"], 3, "0"),
    )
    tints = points[:, 3:] / (255 if np.nan_to_num(points[:, 3:]).max() > 2 else 1)
    is_tinted = np.asarray(np.isfinite(tints).all(1, keepdims=True))

    def vertices(name: str, indices: Array) -> Array:
        (point, uv, normal), (colour, layer) = indices.reshape(-1, 3).T, materials.get(name, (_UNPAINTED, 0))
        return part(
            points[point, :3],
            np.where(is_tinted[point], to_linear(tints[point]), colour),
            normals[normal],
            uvs[uv],
            layer,
        )

    return model_of([vertices(name, np.array(indices)) for name, indices in faces.items() if indices], pictures)
