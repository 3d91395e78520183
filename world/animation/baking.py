"""Turns a clip into rows of poses, so that playing it costs no more for many bones than for one."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.animation.rig import rig_of
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import Asset, Clip
from tonewright.world.assets.model import Model
from tonewright.world.assets.posing import poses

_TRAVELS = 0.08  # of the model's height; a node that ends a clip nearer its start than this has only swayed
_MOST_MATRICES = 2**19  # worked on at once


def root_motion(asset: Asset, clip: Clip, seconds: Floats, height: float) -> Floats:
    """How far the clip has carried the model over the ground at each time."""
    depths = {node: depth for depth, nodes in enumerate(asset.nodes.generations) for node in nodes.tolist()}
    nodes = sorted({each.node for each in clip.channels if each.property == "translation"}, key=depths.__getitem__)
    places = poses(asset, clip, np.r_[0, clip.seconds, seconds])[0][..., :3, 3][:, nodes]
    travel = (places[1:] - places[0]) * (1, 0, 1)
    travelling = np.flatnonzero(np.linalg.norm(travel[0], axis=1) > _TRAVELS * height)
    if not len(travelling):
        return np.zeros((len(seconds), 3))
    first = travelling[0]
    if np.ptp(places[:, first, 1]) < 1e-3 * height:  # a root bone. Hips bob, and must keep their sway
        return np.asarray(travel[1:, first])
    return np.asarray(np.outer(np.clip(seconds / max(clip.seconds, 1e-6), 0, 1), travel[0, first]))


def node_matrices(model: Model, clip: Clip | None, seconds: Floats, in_place: bool) -> tuple[Floats, dict[int, Floats]]:
    """As `poses` gives them, but among the model's vertices."""
    matrices, weights = poses(model.asset, clip, seconds)
    matrices[..., :3, 3] += model.origin
    if clip and in_place:
        matrices[..., :3, 3] -= root_motion(model.asset, clip, seconds, float(model.extent.max()))[:, None]
    return np.nan_to_num(matrices), weights


@dataclass(frozen=True, eq=False)
class Baked:
    rows: Floats  # [pose, texel, 4]: three rows of each bone's matrix, and then the morph weights
    box: Floats  # round them all
    sockets: Floats  # [pose, socket, 3, 4], for the nodes that were asked for


def _baked(model: Model, clip: Clip | None, seconds: Floats, in_place: bool, sockets: tuple[int, ...]) -> Baked:
    rig, (matrices, by_node) = rig_of(model), node_matrices(model, clip, seconds, in_place)
    bones = (matrices[:, rig.nodes] @ rig.inverse_binds)[:, :, :3]
    weights = np.tile(np.pad(rig.rest_weights, (0, -len(rig.rest_weights) % 4)), (len(seconds), 1))
    ends = [*rig.weight_columns.values(), len(rig.rest_weights)][1:]
    for (part, start), end in zip(rig.weight_columns.items(), ends, strict=True):
        if (own := by_node.get(model.asset.parts[part].node)) is not None:
            weights[:, start : min(end, start + own.shape[1])] = own[:, : end - start]
    is_used = rig.boxes[:, 0, 0] <= rig.boxes[:, 1, 0]
    used, (low, high) = bones[:, is_used], rig.boxes[is_used].swapaxes(0, 1)
    middles = np.einsum("tbij,bj->tbi", used[..., :3], (low + high) / 2) + used[..., 3]
    halves = np.einsum("tbij,bj->tbi", np.abs(used[..., :3]), (high - low) / 2)
    rows = np.hstack([bones.reshape(len(seconds), -1), weights]).astype(np.float32).reshape(len(seconds), -1, 4)
    return Baked(
        rows, np.stack([(middles - halves).min((0, 1)), (middles + halves).max((0, 1))]), matrices[:, list(sockets), :3]
    )


def baked(
    model: Model, clip: Clip | None, seconds: tuple[float, ...], in_place: bool, sockets: tuple[int, ...]
) -> Baked:
    step = max(_MOST_MATRICES // len(model.asset.nodes.names), 1)
    parts = [
        _baked(model, clip, np.array(seconds[at : at + step]), in_place, sockets) for at in range(0, len(seconds), step)
    ]
    boxes = np.concatenate([part.box for part in parts])
    rows, held = np.concatenate([part.rows for part in parts]), np.concatenate([part.sockets for part in parts])
    return Baked(rows, np.stack([boxes.min(0), boxes.max(0)]), held)
