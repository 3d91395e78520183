"""A model in the form that the GPU poses. shaders/lib/surfaces/rig.glsl reads it."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.asset import Asset, Primitive
from tonewright.world.assets.flattening import MODEL_VERTEX, vertex_sources
from tonewright.world.assets.model import Model
from tonewright.world.assets.posing import pose
from tonewright.world.assets.transforms import moved_normals, moved_points, unit_length

_KEPT = ("normal", "colour", "uv", "emission", "emission_uv")
# `bind` is a position before any pose, and then where its morphs begin, or -1. Each of `bones` is a bone's number plus
# `_HEAVIEST` times its weight. They are packed because GL promises only 16 attributes.
RIG_VERTEX = np.dtype([("bind", "f4", 4), ("bones", "f4", 4), *((name, MODEL_VERTEX[name]) for name in _KEPT)])
MORPHS_ACROSS, _HEAVIEST = 2048, 0.999
_rigs = WeakKeyDictionary[Model, "Rig"]()


@dataclass(frozen=True, eq=False)
class Rig:
    """A part with no skin hangs from one bone of its own."""

    vertices: Array  # of `RIG_VERTEX`, in the model's own order
    nodes: Ints  # for each bone
    inverse_binds: Floats
    boxes: Floats  # for each bone, round all that it moves; least above greatest if that is nothing
    morphs: Floats  # texels. A vertex has its first weight's column and its count, then each offset of place and normal
    weight_columns: dict[int, int]  # by part, its first among all the morph weights
    rest_weights: Floats


def bone_count(asset: Asset) -> int:
    skins = {part.skin for part in asset.parts if part.skin is not None}
    return sum(len(asset.skins[skin].joints) for skin in skins) + len(asset.parts)


def _heaviest(joints: Ints, weights: Floats) -> tuple[Ints, Floats]:
    """Four for each vertex, which add up to 1. One with no weight follows the first joint."""
    spare = ((0, 0), (0, max(4 - joints.shape[1], 0)))
    joints, weights = np.pad(joints.astype(int), spare), np.pad(np.nan_to_num(weights).clip(0), spare)
    order = np.argsort(-weights, 1, kind="stable")[:, :4]
    joints, weights = np.take_along_axis(joints, order, 1), np.take_along_axis(weights, order, 1)
    is_loose = weights[:, 0] == 0
    joints[is_loose], weights[is_loose, 0] = 0, 1
    return joints, weights / weights.sum(1, keepdims=True)


def _morph_texels(primitive: Primitive, column: int) -> Floats:
    """[vertex, texel, 4]"""
    texels = np.zeros((len(primitive.positions), 1 + 2 * len(primitive.morphs), 4), np.float32)
    texels[:, 0, :2] = column, len(primitive.morphs)
    for index, morph in enumerate(primitive.morphs):
        for slot, offsets in enumerate((morph.positions, None if primitive.normals is None else morph.normals), 1):
            if offsets is not None:
                texels[:, 2 * index + slot, :3] = offsets
    return texels


def _rig(model: Model) -> Rig:
    asset, vertices = model.asset, np.zeros(len(model.vertices), RIG_VERTEX)
    for name in _KEPT:
        vertices[name] = model.vertices[name]
    nodes = [part.node for part in asset.parts]
    binds: list[Floats] = [np.tile(np.eye(4), (len(nodes), 1, 1))]
    firsts, columns, weights = dict[int, int](), dict[int, int](), list[float]()
    morphs, morph_count, start, rest = [np.zeros((0, 4), np.float32)], 0, 0, pose(asset).matrices
    swell = np.zeros(len(vertices))
    for index, primitive, rows in vertex_sources(asset):
        part, own = asset.parts[index], vertices[start : start + len(rows)]
        own["bind"], own["bones"] = (
            np.c_[primitive.positions[rows], np.full(len(rows), -1)],
            index + np.eye(4)[0] * _HEAVIEST,
        )
        own["normal"] = 0 if primitive.normals is None else np.nan_to_num(unit_length(primitive.normals[rows]))
        if part.skin is not None and primitive.joints is not None and primitive.weights is not None:
            if part.skin not in firsts:
                firsts[part.skin] = len(nodes)
                nodes += asset.skins[part.skin].joints.tolist()
                binds.append(asset.skins[part.skin].inverse_binds)
            joints, shares = _heaviest(primitive.joints[rows], primitive.weights[rows])
            own["bones"] = firsts[part.skin] + joints + shares * _HEAVIEST
        elif part.copies is not None:  # they keep their places within the node
            at_rest, back = model.vertices[start : start + len(rows)], np.linalg.pinv(rest[part.node])
            own["bind"][:, :3] = moved_points(back, at_rest["position"] - model.origin)
            own["normal"] = unit_length(moved_normals(back, at_rest["normal"].astype(float)))
        if primitive.morphs and part.copies is None:
            if index not in columns:
                columns[index] = len(weights)
                most = max(len(each.morphs) for each in asset.meshes[part.mesh].primitives)
                weights += [*part.morph_weights, *[0.0] * most][:most]
            texels = _morph_texels(primitive, columns[index])
            own["bind"][:, 3] = morph_count + rows * texels.shape[1]
            swell[start : start + len(rows)] = np.abs(texels[rows, 1::2]).max(2).sum(1)
            morphs.append(texels.reshape(-1, 4))
            morph_count += len(morphs[-1])
        start += len(rows)

    bones, moves = vertices["bones"].astype(int), vertices["bones"] % 1 > 0
    boxes, chosen = np.tile([[np.inf], [-np.inf]], (len(nodes), 1, 3)), moves.nonzero()[0]
    np.minimum.at(boxes[:, 0], bones[moves], (vertices["bind"][:, :3] - swell[:, None])[chosen])
    np.maximum.at(boxes[:, 1], bones[moves], (vertices["bind"][:, :3] + swell[:, None])[chosen])
    table = np.pad(np.concatenate(morphs), ((0, MORPHS_ACROSS - morph_count % MORPHS_ACROSS), (0, 0)))
    return Rig(
        vertices,
        np.array(nodes),
        np.concatenate(binds),
        boxes,
        table.reshape(-1, MORPHS_ACROSS, 4),
        columns,
        np.array(weights),
    )


def rig_of(model: Model) -> Rig:
    if model not in _rigs:
        _rigs[model] = _rig(model)
    return _rigs[model]
