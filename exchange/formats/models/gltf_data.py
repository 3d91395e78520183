"""A glTF file's JSON, and the arrays and pictures that it points to."""

import base64
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from tonewright.exchange.formats.reading import companion, json_of, read_bytes, warn
from tonewright.exchange.picture import read_rgba
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Bytes
from tonewright.world.assets.model import require_triangles

Data = dict[str, Any]
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_READ = (
    "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_", "KHR_mesh_quantization",
    "KHR_texture_transform",
)  # fmt: skip


class GltfData:
    def __init__(self, path: Path) -> None:
        self._path, content, self._binary = path, read_bytes(path), memoryview(b"")
        self._buffers: dict[str, bytes] = {}
        if content[:4] == b"glTF":
            total, length = struct.unpack_from("<II", content, 8)
            if total > len(content):
                raise ValueError("it ends too early, as if truncated")
            content, self._binary = content[20 : 20 + length].rstrip(b"\0"), memoryview(content)[28 + length :]
        self.json: Data = json_of(content)
        if not str(self.json["asset"]["version"]).startswith("2"):
            raise TonewrightError(f"it is glTF {self.json['asset']['version']}, and only 2.0 is read")
        if unread := [name for name in self.json.get("extensionsRequired", []) if not name.startswith(_READ)]:
            raise TonewrightError(f"it needs {', '.join(unread)}, which Tonewright does not read; export it without")
        if ignored := [name for name in self.json.get("extensionsUsed", []) if not name.startswith(_READ)]:
            warn(f"{path}: {', '.join(ignored)} is ignored")

    def _fetch(self, uri: str) -> bytes:
        if uri.startswith("data:"):
            return base64.b64decode(unquote(uri.partition(",")[2]) + "==")
        return read_bytes(companion(self._path, unquote(uri)))

    def _view(self, index: int) -> memoryview:
        view = self.json["bufferViews"][index]
        uri = self.json["buffers"][view["buffer"]].get("uri")
        if uri and uri not in self._buffers:
            self._buffers[uri] = self._fetch(uri)
        whole = memoryview(self._buffers[uri]) if uri else self._binary
        return whole[view.get("byteOffset", 0) :][: view["byteLength"]]

    def _array(self, place: Data, count: int, width: int, component: int) -> Array:
        kind = np.dtype(_COMPONENTS[component])
        require_triangles(count // 3)
        if "bufferView" not in place:
            return np.broadcast_to(np.zeros(1, kind), (count, width))
        view = self._view(place["bufferView"])
        stride = self.json["bufferViews"][place["bufferView"]].get("byteStride") or kind.itemsize * width
        start = place.get("byteOffset", 0)
        if min(start, stride) < 0 or start + (count - 1) * stride + kind.itemsize * width > len(view):
            raise ValueError("an accessor runs past its buffer, as if that were truncated")
        return np.ndarray((count, width), kind, view, start, (stride, kind.itemsize))

    def accessor(self, index: int, rows: Array | slice = np.s_[:]) -> Array:
        entry = self.json["accessors"][index]
        width = _WIDTHS[entry["type"]]
        values = self._array(entry, entry["count"], width, entry["componentType"])
        if sparse := entry.get("sparse"):
            places = self._array(sparse["indices"], sparse["count"], 1, sparse["indices"]["componentType"])[:, 0]
            values = values.copy()
            values[places] = self._array(sparse["values"], sparse["count"], width, entry["componentType"])
        if entry.get("normalized") and values.dtype.kind != "f":
            return np.asarray(np.maximum(values[rows] / np.iinfo(values.dtype).max, -1))
        return values[rows]

    def picture(self, index: int) -> Bytes:
        image = self.json["images"][index]
        if "uri" not in image:
            return read_rgba(self._path, content=bytes(self._view(image["bufferView"])))
        if image["uri"].startswith("data:"):
            return read_rgba(self._path, content=self._fetch(image["uri"]))
        return read_rgba(companion(self._path, unquote(image["uri"])))
