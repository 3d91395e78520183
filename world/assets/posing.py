"""Poses an asset on the CPU."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.assets.alpha import visible_triangles
from tonewright.world.assets.asset import Asset, Channel, Clip, Primitive
from tonewright.world.assets.indexing import batches
from tonewright.world.assets.transforms import composed, moved_normals, moved_points, slerp, unit_length


def sampled(channel: Channel, seconds: Floats) -> Floats:
    """A row for each time. Before its first key and after its last, a channel holds still."""
    times, is_cubic = channel.times, channel.interpolation == "cubic"
    # In the keys' own precision, so that a step at 0.1 s has been taken by 0.1 s.
    after = np.searchsorted(times, seconds.astype(times.dtype), "right")
    before, after = np.maximum(after - 1, 0), np.minimum(after, len(times) - 1)
    start, end = channel.values[before].astype(float), channel.values[after].astype(float)
    span = (times[after].astype(float) - times[before])[:, None]
    t = np.where(span > 0, (seconds - times[before])[:, None] / np.where(span > 0, span, 1), 0)
    if channel.interpolation == "step":
        value = start
    elif is_cubic:  # a Hermite spline, whose tangents are per second
        eased, bend = t * t * (3 - 2 * t), (1 - t) * start[:, 2] - t * end[:, 0]
        value = start[:, 1] * (1 - eased) + end[:, 1] * eased + span * t * (1 - t) * bend
    elif channel.property == "rotation":
        value = slerp(unit_length(start), unit_length(end), t)
    else:
        value = start + (end - start) * t
    return unit_length(value) if channel.property == "rotation" else np.asarray(value)


@dataclass(frozen=True, eq=False)
class PosedPrimitive:
    """In the asset's space. Where its part has copies, they follow one another in each array."""

    part: int
    primitive: Primitive
    positions: Floats
    normals: Floats | None  # not to length
    triangles: Ints  # anticlockwise from the front, even where it is mirrored


def _morphed(rest: Floats, offsets: list[Floats | None], weights: tuple[float, ...]) -> Floats:
    values = rest
    for offset, weight in zip(offsets, weights, strict=False):
        if weight and offset is not None:
            values = np.add(values, weight * offset, dtype=float)
    return values


def _blended(joint_matrices: Floats, joints: Ints, weights: Floats) -> Floats:
    """A matrix for each vertex. One with no weight follows the first joint."""
    blended = np.einsum("nk,nkij->nij", np.nan_to_num(weights).clip(0), joint_matrices[joints])
    totals = blended[:, 3:, 3:]
    return np.asarray(np.where(totals > 0, blended / np.where(totals > 0, totals, 1), joint_matrices[0]))


def _rewound(triangles: Ints, is_mirrored: Mask) -> Ints:
    return np.where(is_mirrored[..., None], triangles[..., [0, 2, 1]], triangles) if is_mirrored.any() else triangles


@dataclass(frozen=True, eq=False)
class Pose:
    asset: Asset
    matrices: Floats  # [node, 4, 4], to the asset's space
    morph_weights: tuple[tuple[float, ...], ...]  # for each part

    def joint_matrices(self, skin: int) -> Floats:
        """From a skinned mesh's space to the asset's."""
        return np.asarray(self.matrices[self.asset.skins[skin].joints] @ self.asset.skins[skin].inverse_binds)

    def _posed(self, index: int, primitive: Primitive) -> PosedPrimitive:
        part, morphs, weights = self.asset.parts[index], primitive.morphs, self.morph_weights[index]
        positions, normals = _morphed(primitive.positions, [each.positions for each in morphs], weights), None
        if primitive.normals is not None:
            normals = _morphed(primitive.normals, [each.normals for each in morphs], weights)
        if part.skin is not None and primitive.joints is not None and primitive.weights is not None:
            joint_matrices, is_mirrored = self.joint_matrices(part.skin), np.empty(len(positions), bool)
            positions, normals = positions.astype(float), None if normals is None else normals.astype(float)
            for rows in batches(len(positions)):
                matrices = _blended(joint_matrices, primitive.joints[rows], primitive.weights[rows])
                positions[rows] = moved_points(matrices, positions[rows])
                is_mirrored[rows] = np.linalg.det(matrices[:, :3, :3]) < 0
                if normals is not None:
                    normals[rows] = moved_normals(matrices, normals[rows])
            triangles = _rewound(primitive.triangles, is_mirrored[primitive.triangles[:, 0]])
            return PosedPrimitive(index, primitive, positions, normals, triangles)
        matrices, triangles = self.matrices[part.node][None, None], primitive.triangles[None]
        if part.copies is not None:
            matrices = matrices @ part.copies[:, None]
            triangles = triangles + (len(positions) * np.arange(len(matrices), dtype=np.uint32))[:, None, None]
        return PosedPrimitive(
            index,
            primitive,
            moved_points(matrices, positions).reshape(-1, 3),
            None if normals is None else moved_normals(matrices, normals).reshape(-1, 3),
            _rewound(triangles, np.linalg.det(matrices[..., :3, :3]) < 0).reshape(-1, 3),
        )

    def primitives(self) -> Iterator[PosedPrimitive]:
        for index, part in enumerate(self.asset.parts):
            for primitive in self.asset.meshes[part.mesh].primitives:
                yield self._posed(index, primitive)

    def bounds(self) -> Floats:
        """The lowest and highest corners of what is visible."""
        low, high = np.full(3, np.inf), np.full(3, -np.inf)
        for posed in self.primitives():
            for rows, _ in visible_triangles(self.asset, posed.primitive, len(posed.triangles)):
                is_used = np.zeros(len(posed.positions), bool)
                is_used[posed.triangles[rows]] = True
                points = posed.positions[is_used]
                low, high = np.minimum(low, points.min(0)), np.maximum(high, points.max(0))
        return np.stack([low, high])

    def size(self) -> tuple[float, ...]:
        """In the file's own units and axes."""
        return tuple(np.ptp(self.bounds(), axis=0)[list(self.asset.file_axes)].tolist())


def poses(asset: Asset, clip: Clip | None, seconds: Floats) -> tuple[Floats, dict[int, Floats]]:
    """The matrices as [time, node, 4, 4], and by node, the morph weights that the clip sets as [time, weight]."""
    nodes, channels = asset.nodes, clip.channels if clip else ()
    weights = {each.node: sampled(each, seconds) for each in channels if each.property == "weights"}
    moved = sorted({each.node for each in channels if each.property != "weights"})
    rest = {"translation": nodes.translations, "rotation": nodes.rotations, "scale": nodes.scales}
    values = {name: np.tile(each[moved].astype(float), (len(seconds), 1, 1)) for name, each in rest.items()}
    columns = {node: column for column, node in enumerate(moved)}
    for channel in channels:
        if channel.property != "weights":
            values[channel.property][:, columns[channel.node]] = sampled(channel, seconds)
    matrices = np.tile(nodes.matrices, (len(seconds), 1, 1, 1))
    if moved:
        local = composed(*(each.reshape(-1, each.shape[-1]) for each in values.values()))
        matrices[:, moved] = local.reshape(len(seconds), -1, 4, 4)
    for generation in nodes.generations[1:]:
        matrices[:, generation] = matrices[:, nodes.parents[generation]] @ matrices[:, generation]
    return matrices, weights


def pose(asset: Asset, clip: Clip | None = None, seconds: float = 0) -> Pose:
    """With no clip, the rest pose."""
    matrices, weights = poses(asset, clip, np.array([seconds], float))
    own = (
        tuple(weights[part.node][0].tolist()) if part.node in weights else part.morph_weights for part in asset.parts
    )
    return Pose(asset, matrices[0], tuple(own))
