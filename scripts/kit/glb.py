"""Writes a piece as a binary glTF: a node for each part, and a material for each paint."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scripts.kit.shapes import Hinged, Paint, Piece, Surface
from tonewright.world.arrays import Floats
from tonewright.world.colour.spaces import from_hex, from_oklab, to_linear, to_oklab
from tonewright.world.colour.swatches import TINT_FLOOR, TONE_LIGHTNESS

_GRID = 1024  # points are rounded to this many a metre, so that every machine writes the same bytes
_FLOAT, _SHORT, _VERTICES, _INDICES = 5126, 5123, 34962, 34963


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


def glb_bytes(piece: Piece) -> bytes:
    """It holds no normals, which in glTF means flat faces."""
    binary = bytearray()
    views: list[dict[str, Any]] = []
    accessors: list[dict[str, Any]] = []
    paints: dict[Paint, int] = {}

    def stored(array: NDArray[Any], target: int, **accessor: object) -> int:
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": array.nbytes, "target": target})
        accessors.append({"bufferView": len(views) - 1, "count": len(array), **accessor})
        binary.extend(array.tobytes() + bytes(-array.nbytes % 4))
        return len(accessors) - 1

    def primitive(paint: Paint, surfaces: tuple[Surface, ...]) -> dict[str, Any]:
        points, indices = _welded([each for each in surfaces if each.paint == paint])
        bounds = {"min": points.min(0).tolist(), "max": points.max(0).tolist()}
        return {
            "attributes": {"POSITION": stored(points, _VERTICES, componentType=_FLOAT, type="VEC3", **bounds)},
            "indices": stored(indices, _INDICES, componentType=_SHORT, type="SCALAR"),
            "material": paints.setdefault(paint, len(paints)),
        }

    nodes, meshes = [], []
    for index, (name, part) in enumerate(piece.items()):
        surfaces = (part.shape if isinstance(part, Hinged) else part).surfaces
        used = sorted({each.paint for each in surfaces})
        meshes.append({"name": name, "primitives": [primitive(paint, surfaces) for paint in used]})
        nodes.append({"name": name, "mesh": index} | ({"translation": part.pivot} if isinstance(part, Hinged) else {}))
    document = {
        "asset": {"version": "2.0", "generator": "Tonewright's kit maker"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(nodes)))}],
        "nodes": nodes,
        "meshes": meshes,
        "materials": [_material(paint) for paint in paints],
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"byteLength": len(binary)}],
    }
    text = json.dumps(document, separators=(",", ":")).encode()
    chunks = _chunk(b"JSON", text, b" ") + _chunk(b"BIN\0", bytes(binary), b"\0")
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
