"""All the poses that the copies of one model can take, in one table."""

import math
from dataclasses import dataclass

import numpy as np

from tonewright.world.animation.baking import baked
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import Clip
from tonewright.world.assets.model import Model
from tonewright.world.cache import Cache

POSES_A_SECOND = 120  # a whole number for each of the usual frame rates
_MOST_OF_A_CLIP, _MOST_ROWS = 2048, 8000


@dataclass(frozen=True)
class Take:
    """A clip as a thing wants it. With no clip, the rest pose."""

    clip: Clip | None = None
    in_place: bool = False
    held_at: float | None = None


@dataclass(frozen=True, eq=False)
class Troupe:
    model: Model
    table: Floats  # [pose, texel, 4]
    spans: dict[Take, tuple[int, int]]  # each one's first row, and how many it has
    boxes: dict[Take, Floats]
    sockets: dict[int, Floats]  # by node: [pose, 3, 4]

    @classmethod
    def of(cls, model: Model, takes: tuple[Take, ...], sockets: tuple[int, ...], cache: Cache) -> "Troupe":
        """Poses that are held are worked out exactly, and together for each clip."""
        playing = [take for take in takes if take.clip and take.held_at is None]
        room = max(min((_MOST_ROWS - len(takes)) // max(len(playing), 1), _MOST_OF_A_CLIP), 1)
        groups: dict[tuple[Clip | None, bool, bool], list[Take]] = {}
        for take in takes:
            groups.setdefault((take.clip, take.in_place, take in playing), []).append(take)
        parts, spans, boxes, first = [], {}, {}, 0
        for key, members in groups.items():
            clip, in_place, plays = key
            times, count = tuple(take.held_at or 0 for take in members), 1
            if clip and plays:
                count = min(max(math.ceil(clip.seconds * POSES_A_SECOND - 0.01), 1), room)
                times = tuple(clip.seconds * index / count for index in range(count))
            parts.append(part := cache.run(baked, model, clip, times, in_place, sockets, slot=key))
            for take in members:
                spans[take], boxes[take], first = (first, count), part.box, first + count
        cache.sweep()
        held = np.concatenate([part.sockets for part in parts]).swapaxes(0, 1)
        return cls(
            model, np.concatenate([part.rows for part in parts]), spans, boxes, dict(zip(sockets, held, strict=True))
        )
