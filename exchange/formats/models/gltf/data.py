"""A glTF file's JSON, and the arrays and pictures that it points to."""

import base64
import struct
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np

from tonewright.exchange.formats.models.gltf.meshopt import decode_meshopt
from tonewright.exchange.formats.models.pictures import Encoded, from_file
from tonewright.exchange.formats.reading import companion, json_of, read_bytes, warn
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_ASSET_BYTES
from tonewright.world.arrays import Array
from tonewright.world.assets.asset import require_within_limit

Data = dict[str, Any]
DRACO = "KHR_draco_mesh_compression"
_MESHOPT = "EXT_meshopt_compression"
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_READ = (
    "EXT_mesh_gpu_instancing", "EXT_texture_webp", "KHR_lights_punctual", "KHR_materials_", "KHR_mesh_quantization",
    "KHR_texture_transform", DRACO, _MESHOPT,
)  # fmt: skip


def numbers(holder: Data, key: str, default: tuple[float, ...]) -> tuple[float, ...]:
    """Reads a list of numbers, which must be as long as the default."""
    values = np.array(holder.get(key, default), float).ravel()
    if len(values) != len(default) or not np.isfinite(values).all():
        raise ValueError(f"its {key} should be {len(default)} finite number{'s' if len(default) > 1 else ''}")
    return tuple(values.tolist())


def name_of(holder: Data) -> str:
    return str(holder.get("name") or "")


def normalised(values: Array, accessor: Data) -> Array:
    if accessor.get("normalized") and values.dtype.kind != "f":
        return np.asarray(np.maximum(values / np.iinfo(values.dtype).max, -1))
    return values


class GltfData:
    def __init__(self, path: Path) -> None:
        self.path = path
        content = read_bytes(path)
        self._binary = memoryview(b"")
        self._buffers: dict[str, bytes] = {}
        self._unpacked: dict[int, bytes] = {}
        self._unpacked_size = 0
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
        return read_bytes(companion(self.path, unquote(uri)))

    def _is_packed(self, view: Data) -> bool:
        """A file that does not require meshopt has a plain copy too, which may be a file that was left behind."""
        if _MESHOPT not in view.get("extensions", {}):
            return False
        buffer = self.json["buffers"][view["buffer"]]
        is_spare = buffer.get("extensions", {}).get(_MESHOPT, {}).get("fallback")
        return bool(is_spare or _MESHOPT in self.json.get("extensionsRequired", []))

    def view(self, index: int) -> memoryview:
        view = self.json["bufferViews"][index]
        if not self._is_packed(view):
            return self._stored(view)
        if index not in self._unpacked:
            packed = view["extensions"][_MESHOPT]
            count, stride = int(packed["count"]), int(packed["byteStride"])
            self._unpacked_size += abs(count * stride)
            if self._unpacked_size > MAX_ASSET_BYTES:
                raise TonewrightError(f"unpacked, it takes over {MAX_ASSET_BYTES >> 20} MB, which is the limit")
            if packed["mode"] == "TRIANGLES":
                require_within_limit(count // 3, "triangles")
            stream = bytes(self._stored(packed))
            self._unpacked[index] = decode_meshopt(stream, count, stride, packed["mode"], packed.get("filter", "NONE"))
        return memoryview(self._unpacked[index])

    def _stored(self, view: Data) -> memoryview:
        uri = self.json["buffers"][view["buffer"]].get("uri")
        if uri and uri not in self._buffers:
            self._buffers[uri] = self._fetch(uri)
        whole = memoryview(self._buffers[uri]) if uri else self._binary
        return whole[view.get("byteOffset", 0) :][: view["byteLength"]]

    def _array(self, place: Data, count: int, width: int, component: int) -> Array:
        kind = np.dtype(_COMPONENTS[component])
        require_within_limit(count // 3, "triangles")
        if "bufferView" not in place:
            return np.broadcast_to(np.zeros(1, kind), (count, width))
        view = self.view(place["bufferView"])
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
        return normalised(values[rows], entry)

    def count(self, accessor: int) -> int:
        """The number of rows that an accessor declares, without reading them."""
        return max(int(self.json["accessors"][accessor]["count"]), 0)

    def picture(self, index: int) -> Encoded:
        image = self.json["images"][index]
        if "uri" not in image:
            return self.path, bytes(self.view(image["bufferView"]))
        if image["uri"].startswith("data:"):
            return self.path, self._fetch(image["uri"])
        return from_file(companion(self.path, unquote(image["uri"])))
