"""Moves limbs as a pixel artist would: by whole pixels, and turned only when the turn would show."""

from dataclasses import dataclass

import numpy as np

from tonewright.render.figures.figure import Poses
from tonewright.world.arrays import Floats, Ints

_UNSEEN_TURN = 0.45  # texels, at a limb's farthest corner
_CORNERS = np.indices((2, 2, 2)).reshape(3, -1).T


@dataclass(frozen=True, eq=False)
class Steadied:
    """In texels. Each limb keeps the turn of the earliest pose that is near enough."""

    bones: Floats  # [pose, bone, 3, 4], as they are in the first pose with that turn, but about the first pose's middle
    travel: Floats  # [pose, bone, 3], of their limb's middle since the first pose

    @classmethod
    def of(cls, poses: Poses, boxes: Floats, zoom: float) -> "Steadied":
        bones, is_used = poses.bones * zoom, boxes[:, 0, 0] <= boxes[:, 1, 0]
        corners = np.where(is_used[:, None, None], boxes, 0)[:, _CORNERS, np.arange(3)]
        corners = np.einsum("tbij,bcj->tbci", bones[..., :3], corners) + bones[:, :, None, :, 3]
        held, travel = bones.copy(), np.zeros(bones.shape[:3])
        for limb in np.unique(poses.limbs[is_used]):
            members = poses.limbs == limb
            points = corners[:, members & is_used].reshape(len(bones), -1, 3)
            middles = points.mean(1)
            keys, moved = _keys(points - middles[:, None]), middles - middles[0]
            own = bones[:, members][keys]
            own[..., 3] -= moved[keys, None]
            held[:, members], travel[:, members] = own, moved[:, None]
        return cls(held, travel)

    def seen(self, axes: Floats) -> Floats:
        bones = axes @ self.bones
        bones[..., 3] += np.rint(self.travel @ axes.T)
        return np.asarray(bones)


def _keys(shapes: Floats) -> Ints:
    keys, found = [0], [0]
    for index, shape in enumerate(shapes[1:], 1):
        is_near = np.square(shapes[keys] - shape).sum(-1).max(-1) < _UNSEEN_TURN**2
        if not is_near.any():
            keys.append(index)
        found.append(keys[is_near.argmax()] if is_near.any() else index)
    return np.array(found)
