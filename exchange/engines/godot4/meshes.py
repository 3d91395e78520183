"""Meshes as Godot stores them. The files of `glsl/` say what each kind keeps in its custom attributes."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from tonewright.exchange.engines.godot4.morphs import morph_names, morph_offsets
from tonewright.exchange.engines.godot4.resources import Code, Document, listed, strings
from tonewright.render.layers.texels import Table
from tonewright.render.passes.terrain import WATER_BIAS
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.model import Model
from tonewright.world.colour.spaces import from_linear, to_bytes

# Bits of `Mesh.ArrayFormat`.
_POSITIONS, _NORMALS, _COLOURS, _UVS, _FIRST_CUSTOM, _BONES, _INDICES, _VERSION = 1, 6, 8, 16, 64, 3072, 4096, 1 << 35
_FOUR_FLOATS, _FIRST_CUSTOM_FORMAT, _TRIANGLES = 7, 13, 3
_WHOLE_SHAPES = 0  # a blend shape holds places, and not offsets
_BLADES_A_RUN = 256
Surface = dict[str, object]


def _folded(normals: Floats) -> Array:
    """Octahedral, and then a tangent that nothing reads."""
    normals = normals / np.maximum(np.abs(normals).sum(1, keepdims=True), 1e-12)
    across = normals[:, :2]
    across = np.where(normals[:, 2:] >= 0, across, (1 - np.abs(across[:, ::-1])) * np.where(across >= 0, 1, -1))
    return np.pad(np.rint((across + 1) / 2 * 65535), ((0, 0), (0, 2)), constant_values=49151).astype("<u2")


def _interleaved(columns: Sequence[Array]) -> bytes:
    return np.hstack([np.ascontiguousarray(each).view(np.uint8) for each in columns]).tobytes() if columns else b""


def _stream(positions: Floats, normals: Floats | None) -> bytes:
    return positions.astype("<f4").tobytes() + (b"" if normals is None else _folded(normals.astype(float)).tobytes())


def clockwise(count: int) -> Ints:
    """The order of so many vertices that turns our front faces into Godot's. Each triangle keeps its last corner."""
    return np.arange(count).reshape(-1, 3)[:, [1, 0, 2]].ravel()


def surface(
    material: Code,
    positions: Floats,
    customs: Sequence[Floats] = (),
    normals: Floats | None = None,
    colours: Floats | None = None,
    uvs: Floats | None = None,
    bones: Floats | None = None,
    indices: Ints | None = None,
    reach: float = 0,
    morphs: Floats | None = None,
) -> Surface:
    flags, columns, stream = _POSITIONS | _VERSION, list[Array](), _stream(positions, normals)
    low, high, more = positions.min(0) - reach, positions.max(0) + reach, dict[str, object]()
    if normals is not None:
        flags |= _NORMALS
    if morphs is not None and len(morphs):
        more["blend_shapes"] = b"".join(_stream(positions + moved, normals + turned) for moved, turned in morphs)
    if colours is not None:
        flags |= _COLOURS
        columns.append(np.pad(to_bytes(colours), ((0, 0), (0, 1)), constant_values=255))
    if uvs is not None:
        flags |= _UVS
        columns.append(uvs.astype("<f4"))
    for number, custom in enumerate(customs):
        flags |= _FIRST_CUSTOM << number | _FOUR_FLOATS << _FIRST_CUSTOM_FORMAT + 3 * number
        columns.append(custom.astype("<f4"))
    if columns:
        more["attribute_data"] = _interleaved(columns)
    if bones is not None:  # as `RIG_VERTEX` has them
        flags, weights = flags | _BONES, bones % 1 / (bones % 1).sum(1, keepdims=True)
        more["skin_data"] = _interleaved([bones.astype("<u2"), np.rint(weights * 65535).astype("<u2")])
    if indices is not None:
        flags |= _INDICES
        more["index_count"] = indices.size
        more["index_data"] = indices.astype("<u2" if len(positions) <= 65536 else "<u4").tobytes()
    shape = {"format": flags, "primitive": _TRIANGLES, "aabb": listed("AABB", [low, high - low])}
    return shape | {"material": material, "vertex_count": len(positions), "vertex_data": stream} | more


def material(document: Document, kind: str, own: Surface | None = None, **plain: object) -> Code:
    """Godot's editor shows it as `plain` says, and the add-on reads the rest."""
    return document.resource("StandardMaterial3D", {**plain, "metadata/tonewright": {"surface": kind, **(own or {})}})


def mesh(document: Document, *surfaces: Surface, morphs: Sequence[str] = ()) -> Code:
    shapes = {"_blend_shape_names": strings(morphs), "blend_shape_mode": _WHOLE_SHAPES} if morphs else {}
    return document.resource("ArrayMesh", shapes | {"_surfaces": surfaces})


def land_mesh(document: Document, vertices: Array, kind: str, colour: Floats) -> Code:
    turned = vertices[clockwise(len(vertices))]
    own: Surface = {"casts": kind == "ground", "depth_bias": 0.0 if kind == "ground" else WATER_BIAS}
    look = material(document, kind, own, albedo_color=listed("Color", [*colour, 1]))
    custom = np.c_[turned["normal"], turned["drop"]]
    return mesh(document, surface(look, turned["position"], [custom], turned["normal"]))


def cards_mesh(document: Document, spots: Array, reach: float) -> Code:
    corners = spots.repeat(6)
    custom = np.stack([corners[name] for name in ("kind", "pick", "rank", "random")], 1)
    sizes, reach = corners["size"][:, None].repeat(2, 1), reach * max(np.abs(spots["size"]).max(), 1)
    return mesh(document, surface(material(document, "cards"), corners["position"], [custom], uvs=sizes, reach=reach))


def props_mesh(document: Document, vertices: Array, colours: Floats) -> Code:
    own = vertices[order := clockwise(len(vertices))]
    customs = [
        np.c_[own["normal"], own["hang"]],
        np.c_[own["root"], own["paint"][:, 0]],
        np.c_[own["leaf"], own["paint"][:, 1]],
    ]
    look = material(document, "props", vertex_color_use_as_albedo=True, vertex_color_is_srgb=True)
    return mesh(document, surface(look, own["position"], customs, own["normal"], colours[order], reach=2))


def grass_runs(document: Document, roots: Floats, count: int) -> Code:
    """A MultiMesh. A vertex's position is the number of its blade and of its corner, and the length of a run."""
    blades, corners = np.indices((_BLADES_A_RUN, 10)).reshape(2, -1)
    quads = (2 * np.arange(4)[:, None] + (0, 1, 2, 1, 3, 2)).ravel()
    look = material(document, "grass", {"blade_roots": document.texture(Table(roots))})
    positions = np.c_[blades, corners, np.full(len(blades), _BLADES_A_RUN)]
    run = mesh(document, surface(look, positions, indices=10 * np.arange(_BLADES_A_RUN)[:, None] + quads))
    return instances(document, run, np.zeros((-(-count // _BLADES_A_RUN), 3, 4)))


def instances(document: Document, of: Code, matrices: Floats) -> Code:
    properties = {"transform_format": 1, "instance_count": len(matrices), "mesh": of}
    return document.resource("MultiMesh", properties | {"buffer": listed("PackedFloat32Array", matrices)})


def _plain_colours(model: Model) -> Floats:
    uv, side = model.vertices["uv"], model.textures.shape[1]
    column, row = (uv[:, :2] % 1 * side).astype(int).clip(0, side - 1).T
    texels = model.textures[uv[:, 2].astype(int).clip(0), row, column, :3] / 255
    return np.asarray(from_linear(model.vertices["colour"].astype(float)) * np.where(uv[:, 2:3] < 0, 1, texels))


def _rigging(model: Model, vertices: Array) -> dict[str, Floats]:
    return {"positions": vertices["bind"][:, :3], "bones": vertices["bones"], "morphs": morph_offsets(model, vertices)}


def model_mesh(document: Document, model: Model, textures: Code, rigged: Array | None = None) -> Code:
    """With a surface for each run of triangles that has its own sidedness or shadow."""
    cuts, surfaces = sorted({0, model.two_sided, model.casting, len(model.triangles)}), []
    vertices, colours = model.vertices if rigged is None else rigged, _plain_colours(model)
    fitting = {
        "model_textures": textures,
        "fitting_middle": listed("Vector3", (0, model.extent[1] / 2, 0)),
        "fitting_reach": listed("Vector3", model.extent / 2 * bool(len(model.glow_colours))),
    }
    for first, end in pairwise(cuts):
        used, indices = np.unique(model.triangles[first:end, [1, 0, 2]], return_inverse=True)
        own, is_one_sided = vertices[used], first >= model.two_sided
        look = material(
            document,
            "model",
            fitting | {"casts": first < model.casting, "is_one_sided": is_one_sided},
            cull_mode=0 if is_one_sided else 2,
            vertex_color_use_as_albedo=True,
            vertex_color_is_srgb=True,
        )
        customs = [own["uv"], own["emission"], own["emission_uv"], np.c_[own["colour"], own["normal"].any(1)]]
        shape: dict[str, Any] = {"positions": own["position"]} if rigged is None else _rigging(model, own)
        surfaces.append(
            surface(look, customs=customs, normals=own["normal"], colours=colours[used], indices=indices, **shape)
        )
    return mesh(document, *surfaces, morphs=() if rigged is None else morph_names(model))
