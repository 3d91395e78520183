"""What the GPU found at each texel of a figure's frames."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PIL import Image

from tonewright.render.figures.drawing import PLANES, Studio
from tonewright.shaders.constants import FIGURE_FLAGS
from tonewright.world.arrays import Bytes, Floats, Ints, Mask

SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0))
AROUND = (*SIDES, (1, 1), (1, -1), (-1, 1), (-1, -1))


def _without_specks(is_solid: Mask) -> Mask:
    """Nor the single texels that stand on a straight edge."""
    near = {step: np.roll(is_solid, step, (1, 2)) for step in AROUND}
    count = np.sum(list(near.values()), 0, np.uint8)
    is_kept = count > 0
    for down, right in SIDES:
        edge = near[down, right] & near[down + right, right + down] & near[down - right, right - down]
        is_kept &= ~((count == 3) & np.roll(edge, (right, down), (1, 2)) & np.roll(edge, (-right, -down), (1, 2)))
    return np.asarray(is_solid & is_kept)


@dataclass(frozen=True, eq=False)
class Surfaces:
    """A row for each solid texel, and a last one that stands for every empty texel."""

    numbers: Ints  # [frame, row, column], top row first: each texel's row here
    around: Ints  # [neighbour, texel], in the order of `AROUND`
    shadow: Mask  # shaped as `numbers`
    flags: Bytes
    ramp: Ints
    tone: Floats  # before light
    normal: Floats
    nearness: Floats  # in texels
    albedo: Bytes
    part: Bytes
    emission: Bytes
    lines: Floats  # its swatch's share of them
    steps: Floats  # [side, texel]: by how much each neighbour stands in front of it, beyond any slope

    @classmethod
    def of(cls, picture: Image.Image, studio: Studio, drops_specks: bool) -> "Surfaces":
        width, height = studio.size
        planes = np.asarray(picture).reshape(PLANES, -1, height, width, 4)[:, :, ::-1]
        flags = planes[0, ..., 3]
        is_solid = flags & FIGURE_FLAGS["solid"] > 0
        if drops_specks:
            is_solid = _without_specks(is_solid)
        frames, rows, columns = where = np.nonzero(is_solid)
        numbers = np.full(is_solid.shape, count := len(rows), np.int32)
        numbers[where] = np.arange(count)
        beside = [numbers[frames, (rows + down) % height, (columns + right) % width] for down, right in AROUND]
        material, shape, albedo, emission, steps = np.pad(planes[:, frames, rows, columns], ((0, 0), (0, 1), (0, 0)))
        across = (shape[:, :2] - np.float32(128)) / 127
        nearness = (shape[:, 2:] @ np.array([1, 256], np.float32) / 65535 * 2 - 1) * studio.reach
        nearness[-1] = -1e6
        around = np.pad(beside, ((0, 0), (0, 1)), constant_values=count)
        steps[-1] = 128
        right, up = (steps[:, :2].T - np.float32(128)) / 16
        return cls(
            numbers=numbers,
            around=around,
            shadow=flags & FIGURE_FLAGS["shadow"] > 0,
            flags=material[:, 3],
            ramp=material[:, :2] @ np.array([1, 256]),
            tone=material[:, 2] / np.float32(16) - 4,
            normal=np.c_[across, np.sqrt(np.maximum(1 - np.square(across).sum(1), 0))],
            nearness=nearness,
            albedo=albedo[:, :3],
            part=albedo[:, 3],
            emission=emission[:, :3],
            lines=emission[:, 3] / np.float32(127.5),
            steps=np.stack([right, -right[around[1]], -up[around[2]], up]),
        )

    @cached_property
    def whole_tone(self) -> Ints:
        return np.asarray(np.floor(self.tone + 0.5), int)

    @cached_property
    def kin(self) -> Mask:
        """Which neighbours are of its own material."""
        return np.asarray((self.ramp[self.around] == self.ramp) & (self.around < len(self.ramp) - 1))

    @cached_property
    def is_narrow(self) -> Mask:
        """In a strip of its material that is under three texels wide."""
        is_inside = np.asarray(self.kin.all(0))
        return np.asarray(~(is_inside | is_inside[self.around].any(0)))

    @cached_property
    def is_sliver(self) -> Mask:
        """In a strip of its part that is under five texels wide."""
        is_inside = (self.part[self.around] == self.part).all(0) & self.has("solid")
        is_inside &= is_inside[self.around].all(0)
        for _ in range(3):
            is_inside |= is_inside[self.around].any(0)
        return np.asarray(~is_inside)

    def has(self, flag: str) -> Mask:
        return np.asarray(self.flags & FIGURE_FLAGS[flag] > 0)
