"""Bones, the parts that follow them, and clips."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from scripts.kit.shapes import Piece
from tonewright.world.arrays import Floats, Ints

Keys = dict[tuple[str, str], Floats]  # by a node's name and glTF's name for the property: a row for each key
_SOFT = 0.05  # metres either side of a joint, over which one bone hands over to the next


@dataclass(frozen=True)
class Bone:
    parent: str | None
    place: tuple[float, float, float]  # in the piece, at rest


@dataclass(frozen=True)
class Clip:
    seconds: float
    steps: int
    keys: Callable[[Floats], Keys]  # given how far through it each is, from 0 to 1


@dataclass(frozen=True)
class Animated:
    parts: Piece
    clips: dict[str, Clip]
    bones: dict[str, Bone] = field(default_factory=dict)
    chains: dict[str, tuple[str, ...]] = field(default_factory=dict)  # for each skinned part, its bones from the top

    def skinning(self, part: str, points: Floats) -> tuple[Ints, Floats]:
        """Four joints and weights for each point, by its height among the part's bones."""
        chain = self.chains[part]
        children = (upper if self.bones[upper].parent == lower else lower for upper, lower in pairwise(chain))
        heights = np.array([np.inf, *(self.bones[name].place[1] for name in children), -np.inf])
        below = np.round(((heights - points[:, 1:2]) / _SOFT / 2 + 0.5).clip(0, 1) * 16) / 16
        weights = np.pad(np.abs(np.diff(below)), ((0, 0), (0, 4 - len(chain))))
        return np.resize([list(self.bones).index(name) for name in chain], 4) * (weights > 0), weights


def about(axis: int, degrees: ArrayLike) -> Floats:
    """Rows of quaternions."""
    half = np.radians(np.atleast_1d(degrees)) / 2
    return np.column_stack([np.outer(np.sin(half), np.eye(3)[axis]), np.cos(half)])
