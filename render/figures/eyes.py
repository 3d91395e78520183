"""Eyes for a model that was made without any. Each is a point on its surface, which moves with its skin."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tonewright.render.figures.figure import Figure, Poses
from tonewright.render.figures.surfaces import SIDES, Surfaces
from tonewright.world.arrays import Floats, Ints
from tonewright.world.assets.model import Model

Point = tuple[float, float, float]
_WIDTH = 0.025  # of the figure's reach
_SUNK = 1.3  # texels of depth, between an eye and a texel that may show it
_EDGE_ON = 0.08  # the cosine at which an eye has turned out of sight
_ON_EDGE = 1.5  # texels squared; there it would run into the outline, so it moves in if it can
_LEVEL = 0.35  # the sine up to which two eyes are seen as side by side
_NEAR = np.indices((3, 3)).reshape(2, -1) - 1
_MOST_MIRRORED = 500  # vertices


def _shares(corners: Floats, point: Floats) -> Floats:
    """For each triangle, the weights of its corners that give the nearest point of its plane. NaN if it has no area."""
    a, b, c = (corners - point).swapaxes(0, 1)
    areas = np.einsum("kni,ni->nk", np.cross([b, c, a], [c, a, b]), np.cross(b - a, c - a))
    with np.errstate(all="ignore"):
        return np.asarray(areas / areas.sum(1, keepdims=True))


def _mirrored(model: Model, point: Floats) -> Floats:
    """Across the upright plane about which the model is most nearly symmetrical."""
    from scipy.spatial import KDTree  # late, since it is slow to load

    points = model.vertices["position"] - model.origin
    tree, some = KDTree(points), points[:: len(points) // _MOST_MIRRORED + 1]
    flips = [np.array(each) for each in ((-1, 1, 1), (1, 1, -1))]
    planes = [(flip, (1 - flip) * middle) for flip in flips for middle in (np.zeros(3), -model.origin)]
    flip, shift = min(planes, key=lambda plane: tree.query(some * plane[0] + plane[1])[0].mean())
    return np.asarray(point * flip + shift)


def eyes_at(figure: Figure, pose: Poses, axes: Floats, place: Floats) -> list[Point]:
    """A pair, one of which is seen at a place in metres right and up from the pivot. None if that misses the model."""
    model = figure.pieces[0].model
    corners = (np.concatenate(list(figure.points(pose))) @ axes.T)[model.triangles]
    shares = _shares(corners * (1, 1, 0), np.array([*place, 0]))
    if not len(hits := np.flatnonzero((shares >= 0).all(1))):
        return []
    hit = hits[(shares[hits] * corners[hits, :, 2]).sum(1).argmax()]
    point = shares[hit] @ model.vertices["position"][model.triangles[hit]] - model.origin
    digits = 4 - int(np.log10(model.extent.max()))
    return [(x, y, z) for x, y, z in np.round([point, _mirrored(model, point)], digits).tolist()]


@dataclass(frozen=True, eq=False)
class Eyes:
    """Each lies in a triangle: [eye, corner, …]."""

    shares: Floats
    binds: Floats
    bones: Ints
    weights: Floats
    width: int  # texels

    @classmethod
    def of(cls, figure: Figure, points: Sequence[Point], reach: float) -> "Eyes":
        """The points are in the space of the model's file. Each goes to the surface that is nearest."""
        model, faces, shares = figure.pieces[0].model, [], []
        corners = (model.vertices["position"][model.triangles] - model.origin).astype(float)
        for point in np.array(points):
            own = np.nan_to_num(_shares(corners, point), nan=1, posinf=1).clip(1e-9)
            own /= own.sum(1, keepdims=True)
            faces.append(np.square(np.einsum("nk,nki->ni", own, corners) - point).sum(1).argmin())
            shares.append(own[faces[-1]])
        vertices = figure.rigs[0].vertices[model.triangles[faces]]
        (weights, bones), binds = np.modf(vertices["bones"]), vertices["bind"] * (1, 1, 1, 0) + (0, 0, 0, 1)
        weights /= weights.sum(-1, keepdims=True)
        return cls(np.array(shares), binds, bones.astype(int), weights, max(round(_WIDTH * reach), 1))

    def texels(self, found: Surfaces, bones: Floats, pivot: tuple[int, int]) -> Ints:
        """The rows that show them. `bones` place each frame's figure, and the pivot is from the upper left."""
        corners = np.einsum("ekb,fekbij,ekj->feki", self.weights, bones[:, self.bones], self.binds)
        a, b, c = np.moveaxis(corners, 2, 0)
        normals, points = np.cross(b - a, c - a), np.einsum("ek,feki->fei", self.shares, corners)
        is_facing = normals[..., 2] > _EDGE_ON * np.linalg.norm(normals, axis=2)
        frames, (height, width), empty = np.arange(len(bones)), found.numbers.shape[1:], len(found.ramp) - 1
        is_edge, is_eye = (found.around[: len(SIDES)] == empty).any(0), np.zeros(empty + 1, bool)
        # The nearest comes first. Another never touches it, or they would read as a bar, and hardly moves to be seen.
        for eye in np.argsort(-points[..., 2], 1).T:
            x, y, z = (points[frames, eye] * (1, -1, 1) + (*pivot, 0)).T[..., None]
            down, across = np.floor(y).astype(int) + _NEAR[0], np.floor(x).astype(int) + _NEAR[1]
            rows = found.numbers[frames[:, None], down % height, across % width]
            is_free = (np.abs(found.nearness[rows] - z) < _SUNK) & ~is_eye[found.around[:, rows]].any(0) & ~is_eye[rows]
            is_free &= (is_facing[frames, eye] & (found.nearness[rows[:, 4]] < z[:, 0] + 2 * _SUNK))[:, None]
            costs = np.square(down + 0.5 - y) + np.square(across + 0.5 - x) + _ON_EDGE * is_edge[rows]
            gap = points[frames, eye] - points[frames, points[..., 2].argmax(1)]
            is_level = -gap[:, 2] <= _LEVEL * np.linalg.norm(gap, axis=1)
            is_free &= is_level[:, None] | (costs < 0.6)
            is_eye[rows[frames, np.where(is_free, costs, np.inf).argmin(1)][is_free.any(1)]] = True
        for step in range(self.width - 1):
            for side in (step % 2, 3 - step % 2):
                is_eye[found.around[side, is_eye]] = True
        return np.flatnonzero(is_eye[:empty])
