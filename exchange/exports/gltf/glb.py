"""Writes binary glTF 2.0."""

import json
import struct
from collections import defaultdict
from collections.abc import Mapping
from importlib import metadata
from typing import Any

import numpy as np

from tonewright.exchange.picture import png_bytes
from tonewright.world.arrays import Array, Bytes, Floats

Entry = dict[str, Any]
LIGHTS, UNLIT = "KHR_lights_punctual", "KHR_materials_unlit"
WRAPS = (10497, 33071, 33648)  # repeat, clamp and mirror
_COMPONENTS, _NEAREST = {"<f4": 5126, "<u4": 5125, "<u2": 5123}, 9728
_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES, _INDICES = 34962, 34963


def _chunk(name: bytes, body: bytes, padding: bytes) -> bytes:
    body += padding * (-len(body) % 4)
    return struct.pack("<I", len(body)) + name + body


def geometry(vertices: Array) -> dict[str, Array]:
    """A triangle with no area has no normal, and glTF wants one."""
    normals = vertices["normal"].astype(np.float32)
    is_whole = np.abs(np.linalg.norm(normals, axis=1, keepdims=True) - 1) < 0.004
    return {"POSITION": vertices["position"], "NORMAL": np.where(is_whole, normals, (0, 1, 0))}


def node_matrix(rows: Floats, place: Floats) -> list[float]:
    return [*np.pad(rows, ((0, 0), (0, 1))).ravel().tolist(), *np.asarray(place, float).tolist(), 1.0]


class Glb:
    def __init__(self) -> None:
        self._tables: defaultdict[str, list[Entry]] = defaultdict(list)
        self._binary = bytearray()
        self._lights: list[Entry] = []

    def add(self, table: str, entry: Entry) -> int:
        self._tables[table].append(entry)
        return len(self._tables[table]) - 1

    def add_child(self, parent: int, node: Entry) -> int:
        self._tables["nodes"][parent].setdefault("children", []).append(index := self.add("nodes", node))
        return index

    def _view(self, content: bytes, **more: int) -> int:
        view = {"buffer": 0, "byteOffset": len(self._binary), "byteLength": len(content), **more}
        self._binary += content + bytes(-len(content) % 4)
        return self.add("bufferViews", view)

    def accessor(self, rows: Array, target: int | None = None, is_bounded: bool = False) -> int:
        columns = rows.reshape(len(rows), -1)
        view = self._view(rows.tobytes(), **({"target": target} if target else {}))
        form = {"componentType": _COMPONENTS[rows.dtype.str], "type": _TYPES[columns.shape[1]]}
        limits = {"min": columns.min(0).tolist(), "max": columns.max(0).tolist()} if is_bounded else {}
        return self.add("accessors", {"bufferView": view, "count": len(rows), **form, **limits})

    def primitive(self, columns: Mapping[str, Array], material: int) -> Entry:
        """From three rows for each triangle. Vertices that are alike are shared. A morph's key is like `0.NORMAL`."""
        parts = [np.asarray(column, "<f4").reshape(len(column), -1) for column in columns.values()]
        rows = np.hstack(parts)
        _, first, indices = np.unique(rows.view(f"V{rows[0].nbytes}").ravel(), return_index=True, return_inverse=True)
        sets: dict[str, dict[str, int]] = {}
        for key, part in zip(columns, parts, strict=True):
            morph, _, name = key.rpartition(".")
            values = part[first].astype("<u2") if name.startswith("JOINTS") else part[first]
            sets.setdefault(morph, {})[name] = self.accessor(values, _VERTICES, name == "POSITION")
        entry = {"attributes": sets.pop(""), "indices": self.accessor(indices.astype("<u4"), _INDICES)}
        return entry | {"material": material} | ({"targets": list(sets.values())} if sets else {})

    def image(self, pixels: Bytes) -> int:
        return self.add("images", {"bufferView": self._view(png_bytes(pixels)), "mimeType": "image/png"})

    def texture(self, image: int, wraps: tuple[int, int]) -> Entry:
        """With hard-edged texels."""
        sampler = {"magFilter": _NEAREST, "minFilter": _NEAREST, "wrapS": WRAPS[wraps[0]], "wrapT": WRAPS[wraps[1]]}
        return {"index": self.add("textures", {"source": image, "sampler": self.add("samplers", sampler)})}

    def material(self, name: str, image: int | None = None, wraps: tuple[int, int] = (0, 0), **more: object) -> int:
        """Matt."""
        surface: Entry = {"metallicFactor": 0}
        if image is not None:
            surface["baseColorTexture"] = self.texture(image, wraps)
        return self.add("materials", {"name": name, "pbrMetallicRoughness": surface, **more})

    def light(self, light: Entry, matrix: list[float]) -> None:
        self.add(
            "nodes", {"name": light["name"], "matrix": matrix, "extensions": {LIGHTS: {"light": len(self._lights)}}}
        )
        self._lights.append(light)

    def content(self) -> bytes:
        """One scene, of every node that is not another's child."""
        nodes, materials = self._tables["nodes"], self._tables["materials"]
        roots = set(range(len(nodes))).difference(*(node.get("children", ()) for node in nodes))
        document = {
            "asset": {"version": "2.0", "generator": f"Tonewright {metadata.version('tonewright')}"},
            "extensionsUsed": [LIGHTS, *{name for each in materials for name in each.get("extensions", ())}],
            "extensions": {LIGHTS: {"lights": self._lights}},
            "scene": 0,
            "scenes": [{"nodes": sorted(roots)}],
            "buffers": [{"byteLength": len(self._binary)}],
            **self._tables,
        }
        chunks = _chunk(b"JSON", json.dumps(document).encode(), b" ") + _chunk(b"BIN\0", bytes(self._binary), b"\0")
        return b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks
