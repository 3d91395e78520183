"""What casts the sun's shadows, and where that differs from one frame to the next."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, ShadowFit
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.scene.props import Props
from tonewright.world.sprites.atlas import Atlas

Patch = tuple[int, int, int, int]  # of the map: left, bottom, width and height
WHOLE_MAP = (0, 0, SHADOW_SIZE, SHADOW_SIZE)
_MIXERS = np.random.default_rng(0).integers(2**63, size=64, dtype=np.uint64) * 2 + 1
_SLACK = 0.3  # metres; a willow's strands are widened as they are drawn


@dataclass(frozen=True, eq=False)
class Casters:
    """Some of one kind."""

    rows: Array  # all that each one's shadow depends on, in words of four bytes
    boxes: Floats
    chosen: Ints  # those that cast
    owners: Ints | None = None  # which model each is, or which page it is on

    @cached_property
    def _hashes(self) -> Array:
        words = self.rows.view(np.uint32).reshape(len(self.rows), -1) if len(self.rows) else np.empty((0, 1), np.uint32)
        hashes = words @ _MIXERS[: words.shape[1]]
        return np.asarray(hashes if self.owners is None else hashes + self.owners.astype(np.uint64) * _MIXERS[-1])

    def changes(self, earlier: "Casters") -> Floats:
        """The boxes of those that are in only one of the two."""
        if earlier is self:
            return np.empty((0, 2, 3))
        ours, theirs = self.chosen, earlier.chosen
        new, old = self._hashes[ours], earlier._hashes[theirs]
        if len(new) == len(old):
            moved = np.flatnonzero(new != old)
            ours, theirs, new, old = ours[moved], theirs[moved], new[moved], old[moved]
        return np.concatenate([self.boxes[ours[~np.isin(new, old)]], earlier.boxes[theirs[~np.isin(old, new)]]])

    def within(self, fit: ShadowFit, patch: Patch) -> Ints:
        (weights, offsets), (left, bottom, width, height) = _to_texels(fit), patch
        limits = np.array([[left + width], [bottom + height], [left], [bottom]]) - offsets
        x, y, far_x, far_y = weights @ self.boxes.reshape(-1, 6).T - limits
        return np.asarray(self.chosen[((x <= 0) & (y <= 0) & (far_x >= 0) & (far_y >= 0))[self.chosen]])


@lru_cache(8)
def _to_texels(fit: ShadowFit) -> tuple[Floats, Floats]:
    """Weights and offsets, from a box's six numbers to its least x and y on the map, and then its greatest."""
    scale = np.tile(SHADOW_SIZE / np.subtract(fit.high, fit.low)[:2], 2)[:, None]
    rising, falling = np.maximum(fit.axes[:2], 0), np.minimum(fit.axes[:2], 0)
    offsets = np.subtract.outer((-_SLACK, _SLACK), fit.low[:2]).reshape(4, 1)
    return np.block([[rising, falling], [falling, rising]]) * scale, offsets * scale


def patch_round(boxes: Floats, fit: ShadowFit) -> Patch | None:
    weights, offsets = _to_texels(fit)
    ends = weights @ boxes.reshape(-1, 6).T + offsets
    ends = ends[:, ((ends[2:] >= 0) & (ends[:2] <= SHADOW_SIZE)).all(0)]
    if not ends.size:
        return None
    left, bottom = (int(max(each - 1, 0)) for each in ends[:2].min(1).tolist())
    right, top = (int(min(each + 2, SHADOW_SIZE)) for each in ends[2:].max(1).tolist())
    return left, bottom, right - left, top - bottom


def card_boxes(spots: Array, atlas: Atlas, from_above: bool) -> Floats:
    """They hold the largest sprite's card, as shaders/lib/sprites/caster.glsl leans it."""
    width, height = atlas.table[:, 0, 2:].max(0) / SPRITE_TEXELS_PER_METRE
    reach, roots = 0.52 * width + 0.54 * height, spots["position"] * (1, not from_above, 1)
    return np.asarray(roots[:, None] + spots["size"][:, None, None] * [(-reach, 0, -reach), (reach, height, reach)])


def prop_casters(pages: tuple[Props, ...]) -> Casters:
    every = (Props.none(), *pages)
    rows, boxes = np.concatenate([each.forms for each in every]), np.concatenate([each.boxes for each in every])
    owners = np.repeat(np.arange(len(pages)), np.array([len(each.boxes) for each in pages], int))
    return Casters(rows, boxes, np.arange(len(rows)), owners)
