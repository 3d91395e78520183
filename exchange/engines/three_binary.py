"""The arrays of a three.js kit, in one file. three/store.js reads it."""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from tonewright.render.layers.texels import Texels
from tonewright.world.arrays import Array

Entry = dict[str, Any]
_STORED_AS = {"int64": "int32", "bool": "uint8"}


class Binary:
    """Each is stored once, however many looks, hours and variants use it."""

    def __init__(self) -> None:
        self.content, self._offsets = bytearray(), dict[bytes, int]()
        self._known: dict[object, tuple[object, Entry]] = {}  # with its source, which keeps its key from being reused

    def _added(self, array: Array) -> Entry:
        kind = _STORED_AS.get(array.dtype.name, array.dtype.name)
        data = array.astype(kind, copy=False).tobytes()
        if (key := hashlib.sha256(data).digest()) not in self._offsets:
            self._offsets[key] = len(self.content)
            self.content += data + bytes(-len(data) % 8)
        return {"offset": self._offsets[key], "shape": array.shape, "type": kind}

    def _described(self, value: Texels | Array) -> Entry:
        if isinstance(value, Texels):
            layout = value.layout
            more = {"kind": layout.kind, "smooth": layout.is_smooth, "repeat": layout.repeats}
            return self._added(value.whole()) | more
        if names := value.dtype.names:
            fields = {name: int(np.prod(value.dtype[name].shape)) for name in names}
            return self._added(structured_to_unstructured(value, np.dtype(np.float32))) | {"fields": fields}
        return self._added(value)

    def packed(self, value: object) -> Any:
        """As JSON can hold it: with a note of its place instead of each array or texture."""
        if isinstance(value, Texels | np.ndarray):
            key = (type(value), value.key) if isinstance(value, Texels) else id(value)
            if key not in self._known:
                self._known[key] = value, self._described(value)
            return self._known[key][1]
        if isinstance(value, Mapping):
            return {name: self.packed(each) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [*map(self.packed, value)]
        return value.item() if isinstance(value, np.generic) else value
