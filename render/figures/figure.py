"""A model and what it carries, posed about its pivot."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.settings.things import Thing
from tonewright.world.animation.baking import baked
from tonewright.world.animation.clips import node_named
from tonewright.world.animation.rig import Rig, rig_of
from tonewright.world.arrays import Floats, Ints
from tonewright.world.assets.asset import Asset, Clip
from tonewright.world.assets.indexing import batches
from tonewright.world.assets.model import Model
from tonewright.world.assets.posing import pose
from tonewright.world.scene.models import Models, shown_model
from tonewright.world.scene.transforms import matrices_of, rotations


@dataclass(frozen=True, eq=False)
class Piece:
    """The figure's own model, or one that it carries."""

    model: Model
    pack: str
    socket: int | None = None  # the node that holds it
    holding: Floats | None = None  # from its vertices to that node's space


@dataclass(frozen=True, eq=False)
class Poses:
    """The bones of each piece in turn, and then one for each marked node."""

    bones: Floats  # [pose, bone, 3, 4], in metres from the pivot
    weights: tuple[Floats, ...]  # of morphs, for each piece: [pose, texel, 4]
    limbs: Ints  # for each bone. Those of one limb move as one


def _affine(rows: Floats, offset: Floats) -> Floats:
    """For columns of points, from a matrix for rows of them."""
    return np.block([[rows.T, offset[:, None]], [np.eye(4)[3]]])


def _square(matrices: Floats) -> Floats:
    return np.concatenate([matrices, np.broadcast_to(np.eye(4)[3], (*matrices.shape[:-2], 1, 4))], -2)


def _limbs(asset: Asset, clip: Clip | None) -> Ints:
    """For each node, the nearest at or above it that the clip moves; 0 for none."""
    limbs, nodes = np.zeros(len(asset.nodes.names), int), asset.nodes
    for channel in clip.channels if clip else ():
        if channel.property != "weights" and np.ptp(channel.values, axis=0).max() > 1e-5:
            limbs[channel.node] = channel.node + 1
    for generation in nodes.generations[1:]:
        limbs[generation] = np.where(limbs[generation], limbs[generation], limbs[nodes.parents[generation]])
    return limbs


def _morphed(rig: Rig, binds: Floats, weights: Floats) -> Floats:
    """The twin of `morphed` in shaders/lib/surfaces/rig.glsl."""
    points, texels, rows = binds[:, :3].copy(), rig.morphs.reshape(-1, 4), np.flatnonzero(binds[:, 3] >= 0)
    starts = binds[rows, 3].astype(int)
    columns, counts = texels[starts, :2].astype(int).T
    for index in range(counts.max(initial=0)):
        has = counts > index
        points[rows[has]] += weights[columns[has] + index, None] * texels[starts[has] + 1 + 2 * index, :3]
    return points


@dataclass(frozen=True, eq=False)
class Figure:
    pieces: tuple[Piece, ...]
    placing: Floats  # from the first piece's vertices to metres from the pivot
    marked: tuple[int, ...]  # nodes whose places are wanted

    @classmethod
    def of(cls, thing: Thing, models: Models, marked: tuple[int, ...] = ()) -> "Figure":
        """It faces +z, however the thing is turned."""
        model, scale, anchor = shown_model(models[thing.model])
        matrix = matrices_of([thing.model_copy(update={"turn": 0})])[0] * scale
        pieces = [Piece(model, models[thing.model].pack)]
        for held in thing.attachments:
            if (node := node_named(model.asset, held.bone)) is not None:
                own, own_scale, own_anchor = shown_model(models[held.model])
                turned = rotations(*np.array([held.turn, held.tilt, held.roll])) * held.size * own_scale
                at_rest = np.maximum(np.linalg.norm(pose(model.asset).matrices[node, :3, :3], axis=0), 1e-12) * scale
                holding = np.diag([*1 / at_rest, 1]) @ _affine(turned, held.offset - own_anchor @ turned)
                pieces.append(Piece(own, models[held.model].pack, node, holding))
        return cls(tuple(pieces), _affine(matrix, -anchor @ matrix), marked)

    @cached_property
    def rigs(self) -> list[Rig]:
        return [rig_of(piece.model) for piece in self.pieces]

    @cached_property
    def spans(self) -> list[slice]:
        """Each piece's bones, and then the marks."""
        ends = np.cumsum([*(len(rig.nodes) for rig in self.rigs), len(self.marked)]).tolist()
        return [slice(start, end) for start, end in zip([0, *ends], ends, strict=False)]

    @cached_property
    def boxes(self) -> Floats:
        """For each bone, round what it moves; least above greatest if that is nothing."""
        marks = np.tile([[np.inf], [-np.inf]], (len(self.marked), 1, 3))
        return np.concatenate([*(rig.boxes for rig in self.rigs), marks])

    def poses(self, clip: Clip | None, seconds: tuple[float, ...], in_place: bool) -> Poses:
        model, sockets = self.pieces[0].model, tuple(piece.socket or 0 for piece in self.pieces[1:])
        own, by_node = baked(model, clip, seconds, in_place, sockets + self.marked), _limbs(model.asset, clip)
        bones, weights, limbs = [], [], []
        for number, (piece, rig) in enumerate(zip(self.pieces, self.rigs, strict=True)):
            rows = baked(piece.model, None, (0.0,) * len(seconds), False, ()).rows if number else own.rows
            matrices = _square(rows[:, : 3 * len(rig.nodes)].reshape(len(seconds), -1, 3, 4))
            if piece.holding is not None:
                matrices = _square(own.sockets[:, number - 1 : number]) @ piece.holding @ matrices
            bones.append(matrices)
            weights.append(rows[:, 3 * len(rig.nodes) :])
            limbs.append(np.full(len(rig.nodes), by_node[piece.socket]) if number else by_node[rig.nodes])
        bones.append(_square(own.sockets[:, len(sockets) :]))
        return Poses(
            self.placing[:3] @ np.concatenate(bones, 1),
            tuple(weights),
            np.concatenate([*limbs, by_node[list(self.marked)]]),
        )

    def points(self, poses: Poses) -> Iterator[Floats]:
        """Every vertex in every pose, some at a time."""
        for rig, span, weights in zip(self.rigs, self.spans, poses.weights, strict=False):
            for rows in batches(len(rig.vertices)):
                binds, (shares, bones) = rig.vertices["bind"][rows], np.modf(rig.vertices["bones"][rows])
                shares, bones = (shares / shares.sum(1, keepdims=True))[:, None], bones.astype(int)
                for matrices, own in zip(poses.bones[:, span].astype(np.float32), weights, strict=True):
                    blended = (shares @ matrices.reshape(-1, 12).take(bones, 0)).reshape(-1, 3, 4)
                    points = _morphed(rig, binds, own.ravel()) if own.size else binds[:, :3]
                    yield np.einsum("nij,nj->ni", blended[..., :3], points) + blended[..., 3]
