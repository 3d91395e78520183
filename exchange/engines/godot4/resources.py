"""Writes Godot's text resources and scenes. Every string is quoted, so a user's name can only ever be text."""

import base64
import hashlib
import re
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from tonewright.render.layers.texels import Texels
from tonewright.world.arrays import Array

ADDON = "addons/tonewright"
_FORMATS = {"B": (2, 3, 4, 5), "f": (8, 9, 10, 11), "e": (12, 13, 14, 15)}  # Godot's `Image.Format`, by components
_ESCAPES = {"\\": "\\\\", '"': '\\"', **{chr(code): f"\\u{code:04x}" for code in range(1, 32)}, "\0": ""}
Properties = Mapping[str, object]


class Code(str):
    """A value that is already in Godot's syntax."""


def listed(kind: str, numbers: ArrayLike) -> Code:
    flat, digits = np.nan_to_num(np.ravel(numbers).astype(float)).tolist(), "%.17g" if "64" in kind else "%.9g"
    return Code(f"{kind}({', '.join([digits] * len(flat)) % tuple(flat)})")


def transform(axes: ArrayLike, origin: ArrayLike) -> Code:
    """`axes` are rows."""
    return listed("Transform3D", np.r_[np.transpose(axes).ravel(), origin])


def written(value: object) -> str:
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        return '"' + value.translate(str.maketrans(_ESCAPES)) + '"'
    if isinstance(value, bytes):
        return f'PackedByteArray("{base64.b64encode(value).decode()}")' if value else "PackedByteArray()"
    if isinstance(value, Mapping):
        return "{" + ",\n".join(f"{written(key)}: {written(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(written, value))}]"
    return str(value).lower()


def strings(texts: Iterable[str]) -> Code:
    return Code(f"PackedStringArray({', '.join(map(written, texts))})")


def _key(name: str) -> str:
    return name if re.fullmatch(r"[\w/]+", name, re.ASCII) else written(name)


def _block(head: str, properties: Properties) -> str:
    return f"[{head}]\n" + "".join(f"{_key(key)} = {written(value)}\n" for key, value in properties.items())


def distinct_names(names: Iterable[str], barred: str = r'.:@/"%,\[') -> list[str]:
    """Without the characters that Godot reads as part of a path."""
    taken, counts = dict[str, None](), dict[str, int]()
    for name in names:
        stem = candidate = re.sub(rf"[{barred}\x00-\x1f]", "_", name).strip() or "Unnamed"
        while candidate in taken:
            counts[stem] = counts.get(stem, 1) + 1
            candidate = f"{stem} {counts[stem]}"
        taken[candidate] = None
    return list(taken)


def bone_names(names: Iterable[str]) -> list[str]:
    return distinct_names(names, ":/")


@dataclass
class Node:
    name: str
    type: str = "Node3D"
    properties: Properties = field(default_factory=dict)
    children: list["Node"] = field(default_factory=list)

    def blocks(self, name: str, parent: str | None) -> Iterable[str]:
        place = "" if parent is None else f" parent={written(parent)}"
        yield _block(f'node name={written(name)} type="{self.type}"{place}', self.properties)
        path = "." if parent is None else name if parent == "." else f"{parent}/{name}"
        for child, own in zip(self.children, distinct_names(each.name for each in self.children), strict=True):
            yield from child.blocks(own, path)


class Document:
    """One file. Resources that are alike are stored once."""

    def __init__(self) -> None:
        self._scripts: dict[str, str] = {}
        self._resources: dict[str, Code] = {}
        self._blocks: list[str] = []
        self._textures: dict[object, tuple[Texels, Code]] = {}  # each is held, since its key lasts only as long

    def script(self, name: str) -> Code:
        self._scripts[name] = f'[ext_resource type="Script" path="res://{ADDON}/{name}.gd" id="{name}"]\n'
        return Code(f'ExtResource("{name}")')

    def resource(self, kind: str, properties: Properties) -> Code:
        body = _block(kind, properties).partition("\n")[2]
        if (key := hashlib.sha256((kind + body).encode("utf-8", "replace")).hexdigest()) not in self._resources:
            self._resources[key] = Code(f'SubResource("{len(self._blocks)}")')
            self._blocks.append(f'[sub_resource type="{kind}" id="{len(self._blocks)}"]\n{body}')
        return self._resources[key]

    def texture(self, texels: Texels) -> Code:
        if (key := (type(texels), texels.key)) not in self._textures:
            self._textures[key] = texels, self._stored(texels.whole(), texels.layout.kind == "array")
        return self._textures[key][1]

    def _stored(self, texels: Array, is_layered: bool) -> Code:
        properties = {
            "script": self.script("texels"),
            "size": listed("Vector3i", texels.shape[2::-1]),
            "format": _FORMATS[texels.dtype.char][texels.shape[3] - 1],
            "is_layered": is_layered,
            "byte_count": texels.nbytes,
            "data": zlib.compress(texels.tobytes(), 3),
        }
        return self.resource("Resource", properties)

    def _content(self, head: str, last: Iterable[str]) -> bytes:
        blocks = [f"[{head} format=4]\n", *self._scripts.values(), *self._blocks, *last]
        return "\n".join(blocks).encode("utf-8", "replace")

    def as_resource(self, properties: Properties) -> bytes:
        return self._content('gd_resource type="Resource"', [_block("resource", properties)])

    def as_scene(self, root: Node) -> bytes:
        return self._content("gd_scene", root.blocks(root.name, None))
