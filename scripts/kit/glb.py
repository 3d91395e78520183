"""Writes a piece as a binary glTF: a node for each part, and a material for each paint."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scripts.kit.rigging import Animated, Clip
from scripts.kit.shapes import Hinged, Paint, Piece, Surface
from tonewright.world.arrays import Floats
from tonewright.world.colour.spaces import from_hex, from_oklab, to_linear, to_oklab
from tonewright.world.colour.swatches import TINT_FLOOR, TONE_LIGHTNESS

_GRID = 1024  # points are rounded to this many a metre, so that every machine writes the same bytes
_KEY_GRID = 2**15  # likewise
_FLOAT, _SHORT, _BYTE, _VERTICES, _INDICES = 5126, 5123, 5121, 34962, 34963


def _linear(srgb: Floats) -> list[float]:
    return [round(each, 4) for each in to_linear(srgb).tolist()]


def _toned(paint: Paint) -> Floats:
    """A tone of the paint is a whole step of its swatch's ramp, or a pattern would be lost when it is rounded."""
    lightness, a, b = to_oklab(from_hex(paint.colour))
    toned = lightness + paint.tone * TONE_LIGHTNESS
    chroma = (toned + TINT_FLOOR) / (lightness + TINT_FLOOR)
    return from_oklab(np.array([toned, a * chroma, b * chroma]))


def _material(paint: Paint) -> dict[str, Any]:
    return {
        "name": f"{paint.name} {paint.tone:+}" if paint.tone else paint.name,
        "pbrMetallicRoughness": {"baseColorFactor": [*_linear(_toned(paint)), 1], "metallicFactor": 0},
    } | ({"emissiveFactor": _linear(from_hex(paint.glow))} if paint.glow else {})


def _welded(surfaces: list[Surface]) -> tuple[NDArray[np.float32], NDArray[np.uint16]]:
    corners = np.vstack([each.points[each.triangles] for each in surfaces]).reshape(-1, 3)
    points, indices = np.unique(np.floor(corners * _GRID + 0.501).astype(int), axis=0, return_inverse=True)
    triangles = indices.reshape(-1, 3)
    a, b, c = points[triangles.T]
    has_area = np.cross(b - a, c - a).any(1)
    return (points / _GRID).astype("<f4"), triangles[has_area].astype("<u2").ravel()


def _chunk(kind: bytes, content: bytes, padding: bytes) -> bytes:
    content += padding * (-len(content) % 4)
    return struct.pack("<I", len(content)) + kind + content


def glb_bytes(made: Piece | Animated) -> bytes:
    """It holds no normals, which in glTF means flat faces."""
    piece = made if isinstance(made, Animated) else Animated(made, {})
    binary = bytearray()
    views: list[dict[str, Any]] = []
    accessors: list[dict[str, Any]] = []
    paints: dict[Paint, int] = {}

    def stored(array: NDArray[Any], target: int | None, **accessor: object) -> int:
        place = {"buffer": 0, "byteOffset": len(binary), "byteLength": array.nbytes}
        views.append(place | ({"target": target} if target else {}))
        accessors.append({"bufferView": len(views) - 1, "count": len(array), **accessor})
        binary.extend(array.tobytes() + bytes(-array.nbytes % 4))
        return len(accessors) - 1

    def floats(values: Floats, kind: str, target: int | None = None) -> int:
        rounded = (np.floor(values * _KEY_GRID + 0.501) / _KEY_GRID).astype("<f4")
        bounds = {"min": [float(rounded.min())], "max": [float(rounded.max())]} if kind == "SCALAR" else {}
        return stored(rounded, target, componentType=_FLOAT, type=kind, **bounds)

    def animation(name: str, clip: Clip) -> dict[str, Any]:
        phase, names = np.linspace(0, 1, clip.steps + 1), [node["name"] for node in nodes]
        keys, times = clip.keys(phase), floats(phase * clip.seconds, "SCALAR")
        return {
            "name": name,
            "samplers": [{"input": times, "output": floats(each, f"VEC{each.shape[1]}")} for each in keys.values()],
            "channels": [
                {"sampler": index, "target": {"node": names.index(node), "path": path}}
                for index, (node, path) in enumerate(keys)
            ],
        }

    def primitive(part: str, paint: Paint, surfaces: tuple[Surface, ...]) -> dict[str, Any]:
        points, indices = _welded([each for each in surfaces if each.paint == paint])
        bounds = {"min": points.min(0).tolist(), "max": points.max(0).tolist()}
        attributes = {"POSITION": stored(points, _VERTICES, componentType=_FLOAT, type="VEC3", **bounds)}
        if part in piece.chains:
            joints, weights = piece.skinning(part, points)
            attributes["JOINTS_0"] = stored(joints.astype("u1"), _VERTICES, componentType=_BYTE, type="VEC4")
            attributes["WEIGHTS_0"] = floats(weights, "VEC4", _VERTICES)
        return {
            "attributes": attributes,
            "indices": stored(indices, _INDICES, componentType=_SHORT, type="SCALAR"),
            "material": paints.setdefault(paint, len(paints)),
        }

    nodes: list[dict[str, Any]] = []
    meshes = []
    for index, (name, part) in enumerate(piece.parts.items()):
        surfaces = (part.shape if isinstance(part, Hinged) else part).surfaces
        used = sorted({each.paint for each in surfaces})
        meshes.append({"name": name, "primitives": [primitive(name, paint, surfaces) for paint in used]})
        nodes.append({"name": name, "mesh": index} | ({"translation": part.pivot} if isinstance(part, Hinged) else {}))
        nodes[-1] |= {"skin": 0} if name in piece.chains else {}
    roots, moving = list(range(len(nodes))), dict[str, Any]()
    joints = {name: len(nodes) + index for index, name in enumerate(piece.bones)}
    for name, bone in piece.bones.items():
        (nodes[joints[bone.parent]].setdefault("children", []) if bone.parent else roots).append(joints[name])
        offset = np.subtract(bone.place, piece.bones[bone.parent].place if bone.parent else 0)
        nodes.append({"name": name, "translation": offset.round(4).tolist()})
    if joints:
        binds = np.tile(np.eye(4), (len(joints), 1, 1))
        binds[:, 3, :3] -= [bone.place for bone in piece.bones.values()]
        moving["skins"] = [{"joints": list(joints.values()), "inverseBindMatrices": floats(binds, "MAT4")}]
    if piece.clips:
        moving["animations"] = [animation(name, clip) for name, clip in piece.clips.items()]
    document = {
        "asset": {"version": "2.0", "generator": "Tonewright's kit maker"},
        "scene": 0,
        "scenes": [{"nodes": roots}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [_material(paint) for paint in paints],
        **moving,
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = _chunk(b"JSON", text, b" ") + _chunk(b"BIN\0", bytes(binary), b"\0")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
