"""glTF 2.0, as .gltf or .glb: the default scene, in its rest pose."""

import base64
import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from tonewright.exchange.formats.reading import companion, optional, read_bytes, warn
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_TRIANGLES
from tonewright.world.arrays import Array, Bytes, Floats
from tonewright.world.models import Model, model_of, part, require_triangles

Data = dict[str, Any]
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_READ = ("KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_", "KHR_lights_punctual", "EXT_texture_webp")
_MOST_NODES = 200_000


def _local_matrix(node: Data) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    *axis, w = node.get("rotation", (0, 0, 0, 1))
    cross, matrix = np.cross(np.eye(3), axis), np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = (
        (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1),
        node.get("translation", 0),
    )
    return matrix


class _File:
    def __init__(self, path: Path) -> None:
        self._path, content = path, read_bytes(path)
        self._buffers: dict[int, bytes] = {}
        if content[:4] == b"glTF":
            end = 20 + struct.unpack_from("<I", content, 12)[0]
            content, self._buffers[-1] = content[20:end], content[end + 8 :]
        self.data: Data = json.loads(content)
        self.pictures: list[Bytes] = []
        self._layers: dict[tuple[int, bool], int] = {}
        if not str(self.data["asset"]["version"]).startswith("2"):
            raise TonewrightError(f"it is glTF {self.data['asset']['version']}, and only 2.0 is read")
        if unread := [name for name in self.data.get("extensionsRequired", []) if not name.startswith(_READ)]:
            raise TonewrightError(f"it needs {', '.join(unread)}, which Tonewright does not read; export it without")
        if ignored := [name for name in self.data.get("extensionsUsed", []) if not name.startswith(_READ)]:
            warn(f"{path}: {', '.join(ignored)} is ignored")

    def _fetch(self, uri: str) -> bytes:
        return (
            base64.b64decode(uri.partition(",")[2])
            if uri.startswith("data:")
            else read_bytes(companion(self._path, unquote(uri)))
        )

    def _view(self, index: int) -> memoryview:
        view = self.data["bufferViews"][index]
        uri = self.data["buffers"][view["buffer"]].get("uri")
        if uri and view["buffer"] not in self._buffers:
            self._buffers[view["buffer"]] = self._fetch(uri)
        return memoryview(self._buffers[view["buffer"] if uri else -1])[view.get("byteOffset", 0) :][
            : view["byteLength"]
        ]

    def _array(self, place: Data, count: int, width: int, component: int) -> Array:
        kind = np.dtype(_COMPONENTS[component])
        if "bufferView" not in place:
            return np.zeros((count, width), kind)
        stride = self.data["bufferViews"][place["bufferView"]].get("byteStride") or kind.itemsize * width
        return np.ndarray(
            (count, width), kind, self._view(place["bufferView"]), place.get("byteOffset", 0), (stride, kind.itemsize)
        ).copy()

    def accessor(self, index: int) -> Array:
        entry = self.data["accessors"][index]
        require_triangles(entry["count"] // 3)
        width = _WIDTHS[entry["type"]]
        values = self._array(entry, entry["count"], width, entry["componentType"])
        if sparse := entry.get("sparse"):
            require_triangles(sparse["count"] // 3)
            places = self._array(sparse["indices"], sparse["count"], 1, sparse["indices"]["componentType"])[:, 0]
            values[places] = self._array(sparse["values"], sparse["count"], width, entry["componentType"])
        return np.maximum(values / np.iinfo(values.dtype).max, -1) if entry.get("normalized") else values

    def _layer(self, index: int, is_opaque: bool) -> int:
        texture = self.data["textures"][index]
        source = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
        if source is not None and (source, is_opaque) not in self._layers:
            image, self._layers[source, is_opaque] = self.data["images"][source], 0
            with optional("The model loads without that texture."):
                picture = read_rgba(
                    self._path,
                    content=self._fetch(image["uri"]) if "uri" in image else bytes(self._view(image["bufferView"])),
                )
                self.pictures.append(picture | np.array([0, 0, 0, 255 * is_opaque], np.uint8))
                self._layers[source, is_opaque] = len(self.pictures)
        return self._layers.get((source, is_opaque), 0)

    def placed_primitives(self) -> Iterator[tuple[Data, Floats]]:
        nodes = self.data.get("nodes", [])
        orphans = set(range(len(nodes))) - {child for node in nodes for child in node.get("children", [])}
        roots = (
            self.data["scenes"][self.data.get("scene", 0)].get("nodes", [])
            if self.data.get("scenes")
            else sorted(orphans)
        )
        waiting: list[tuple[int, Floats]] = [(root, np.eye(4)) for root in roots]
        seen: set[int] = set()
        while waiting:
            index, above = waiting.pop()
            if index in seen or len(seen) > _MOST_NODES:
                raise TonewrightError("its nodes do not form a tree")
            seen.add(index)
            matrix = above @ _local_matrix(node := nodes[index])
            waiting += [(child, matrix) for child in node.get("children", [])]
            for primitive in self.data["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                if primitive.get("mode", _TRIANGLES) >= _TRIANGLES and "POSITION" in primitive["attributes"]:
                    yield primitive, np.eye(4) if "skin" in node else matrix  # a skin is bound in the scene's own space

    def triangle_count(self, primitive: Data) -> int:
        count: int = self.data["accessors"][primitive.get("indices", primitive["attributes"]["POSITION"])]["count"]
        return count // 3 if primitive.get("mode", _TRIANGLES) == _TRIANGLES else count - 2

    def _corners(self, primitive: Data, vertices: int) -> Array:
        indices = self.accessor(primitive["indices"])[:, 0] if "indices" in primitive else np.arange(vertices)
        first, mode = np.arange(max(len(indices) - 2, 0)), primitive.get("mode", _TRIANGLES)
        if mode == _TRIANGLES:
            return indices[: len(indices) // 3 * 3]
        order = (
            (first * 0, first + 1, first + 2) if mode == _FAN else (first, first + 1 + first % 2, first + 2 - first % 2)
        )
        return np.asarray(indices[np.stack(order, 1).ravel()])

    def vertices(self, primitive: Data, matrix: Floats) -> Array:
        attributes = primitive["attributes"]
        positions = self.accessor(attributes["POSITION"])
        corners = self._corners(primitive, len(positions))
        material = self.data["materials"][primitive["material"]] if "material" in primitive else {}
        glossy = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness")
        surface, prefix = (glossy, "diffuse") if glossy else (material.get("pbrMetallicRoughness", {}), "baseColor")
        colours = np.array(surface.get(f"{prefix}Factor", (1, 1, 1))[:3], float)  # linear, as vertex colours are
        if "COLOR_0" in attributes:
            colours = colours * self.accessor(attributes["COLOR_0"])[corners, :3]
        normals = (
            self.accessor(attributes["NORMAL"])[corners] @ np.linalg.pinv(matrix[:3, :3])
            if "NORMAL" in attributes
            else None
        )

        texture, uvs, layer = surface.get(f"{prefix}Texture", {}), None, 0
        change = texture.get("extensions", {}).get("KHR_texture_transform", {})
        if texture and (name := f"TEXCOORD_{change.get('texCoord', texture.get('texCoord', 0))}") in attributes:
            cos, sin = np.cos(change.get("rotation", 0)), np.sin(change.get("rotation", 0))
            uvs = self.accessor(attributes[name])[corners] * np.array(change.get("scale", 1.0)) @ np.array(
                [(cos, -sin), (sin, cos)]
            ) + change.get("offset", 0)
            layer = self._layer(texture["index"], material.get("alphaMode", "OPAQUE") == "OPAQUE")
        return part(positions[corners] @ matrix[:3, :3].T + matrix[:3, 3], colours, normals, uvs, layer)


def read_gltf(path: Path) -> Model:
    file = _File(path)
    placed = list(file.placed_primitives())
    require_triangles(sum(min(max(file.triangle_count(primitive), 0), MAX_TRIANGLES + 1) for primitive, _ in placed))
    return model_of([file.vertices(*each) for each in placed], file.pictures)
