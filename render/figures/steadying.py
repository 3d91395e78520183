"""Moves limbs as a pixel artist would: by whole pixels, and turned or relit only when the turn would show."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tonewright.render.figures.figure import Poses
from tonewright.render.figures.surfaces import SIDES
from tonewright.world.arrays import Bytes, Floats, Ints, Mask

_UNSEEN_TURN = 0.45  # texels, at a limb's farthest corner
_UNLIT_TURN = 0.3  # radians; any less would flash a flat face from one band to the next
_TOGETHER = 0.5  # texels; limbs that stray no farther from each other step as one
_LEAST_BOB = 0.2  # texels; a breath this deep is drawn as a whole one, where rounding would lose it
_AT_EASE = 1.5  # texels; only a figure that moves less than this needs that help
_SWINGING = 0.7  # a limb that turns anew in a greater share of its frames has no pixels to keep
_FAINT = 64  # of 255, in any channel
_PATCH, _STEP = 3, 2  # texels to each side
_CORNERS = np.indices((2, 2, 2)).reshape(3, -1).T


def _keys(shapes: Floats, tolerance: float) -> Ints:
    """For each pose, the earliest that is near enough to stand for it."""
    keys, found = [0], [0]
    for index, shape in enumerate(shapes[1:], 1):
        is_near = np.square(shapes[keys] - shape).sum(-1).max(-1) < tolerance**2
        if not is_near.any():
            keys.append(index)
        found.append(keys[is_near.argmax()] if is_near.any() else index)
    return np.array(found)


@dataclass(frozen=True, eq=False)
class Steadied:
    """In texels."""

    bones: Floats  # [pose, bone, 3, 4], with each limb's middle kept where it is in the first pose
    travel: Floats  # [pose, bone, 3], of that middle
    lit: Floats  # the bones by which it is lit
    breathes: Mask  # for each bone

    @classmethod
    def of(cls, poses: Poses, boxes: Floats, zoom: float, is_on: bool) -> "Steadied":
        bones, is_used = poses.bones * zoom, boxes[:, 0, 0] <= boxes[:, 1, 0]
        corners = np.where(is_used[:, None, None], boxes, 0)[:, _CORNERS, np.arange(3)]
        corners = corners @ bones[..., :3].swapaxes(2, 3) + bones[:, :, None, :, 3]
        held, travel, lit = bones.copy(), np.zeros(bones.shape[:3]), bones.copy()
        farthest, ways = 0.0, list[Floats]()
        for limb in np.unique(poses.limbs[is_used]) if is_on else ():
            members = poses.limbs == limb
            points = corners[:, members & is_used].reshape(len(bones), -1, 3)
            middles = points.mean(1)
            shapes, moved = points - middles[:, None], middles - middles[0]
            keys = _keys(shapes, _UNSEEN_TURN)
            lit[:, members] = bones[:, members][_keys(shapes, _UNLIT_TURN * np.linalg.norm(shapes, axis=2).max())[keys]]
            if len(set(keys)) <= _SWINGING * len(keys):
                own = bones[:, members][keys]
                own[..., 3] -= moved[keys, None]
                # Rounded apart, a back would show through the cape that lies on it.
                ways.append(next((way for way in ways if np.abs(way - moved).max() < _TOGETHER), moved))
                held[:, members], travel[:, members] = own, ways[-1][:, None]
            farthest = max(farthest, np.abs(moved).max())
        return cls(held, travel, lit, (farthest < _AT_EASE) & (np.abs(travel[..., 1]).max(0) > _LEAST_BOB))

    def seen(self, axes: Floats) -> tuple[Floats, Floats]:
        """Along a view's axes: the bones that place it, and those that light it."""
        bones, travel = axes @ self.bones, self.travel @ axes.T
        bob = np.abs(travel[..., 1]).max(0)
        travel[..., 1] /= np.where((bob > _LEAST_BOB) & (bob < 1) & self.breathes, bob, 1)
        bones[..., 3] += np.rint(travel)
        return bones, axes @ self.lit


def _has_stepped(now: Ints, before: Ints, places: tuple[Ints, ...]) -> Mask:
    """Whether all round each of some pixels is as it was, but for a step. The end of a line then moves with it."""
    directions, rows, columns = (each[:, None, None] for each in places)
    reach, (height, width) = np.arange(-_PATCH - _STEP, _PATCH + _STEP + 1), now.shape[1:]
    new, old = (each[directions, (rows + reach[:, None]) % height, (columns + reach) % width] for each in (now, before))
    patches = sliding_window_view(old, (2 * _PATCH + 1,) * 2, (1, 2))
    fits = (patches == new[:, None, None, _STEP:-_STEP, _STEP:-_STEP]).all((3, 4))
    return np.asarray(fits.any((1, 2)) & ~fits[:, _STEP, _STEP])


def without_twinkles(frames: Bytes, loops: bool) -> Bytes:
    """A pixel that would change a little, with none changing round it, waits until they do.

    `frames` is [direction, frame, y, x, rgba], with a clear border.
    """
    count, settled = frames.shape[1], frames.copy()
    own, codes = (each.view(np.uint32)[..., 0] for each in (frames, settled))
    for index in range(1, count * (1 + loops)):
        now, before = index % count, (index - 1) % count
        changed = (own[:, now] != codes[:, before]).view(np.uint8)
        near = changed + np.roll(changed, 1, 1) + np.roll(changed, -1, 1)
        near = near + np.roll(near, 1, 2) + np.roll(near, -1, 2)
        lone = np.nonzero(changed & (near <= 2))
        new, old = frames[:, now][lone], settled[:, before][lone]
        waits = (np.abs(new.astype(int) - old).max(1) < _FAINT) & ~_has_stepped(own[:, now], own[:, before], lone)
        (direction, y, x), (height, width) = lone, own.shape[2:]
        sides = [own[direction, now, (y + down) % height, (x + right) % width] for down, right in SIDES]
        waits &= (codes[:, before][lone] == sides).sum(0) > 1  # or it would be left as a speck or a tooth
        settled[:, now] = frames[:, now]
        settled[:, now][lone] = np.where(waits[:, None], old, new)
    return settled
