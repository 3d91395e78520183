"""Smooth maps over the land that shaders and the scatter both read."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Floats, blurred, grown
from tonewright.world.land import Land

FIELD_REACH = 3  # corners; how far a change in the land can be felt


@dataclass(frozen=True)
class Fields:
    wet: Floats
    open_water: Floats  # 0 inland, about a half at the bank, 1 in mid-stream
    churn: Floats  # under a fall
    mean_level: Floats  # above the ground's own level at the foot of a cliff
    flow: Floats

    def packed(self) -> Floats:
        """Two RGBA layers, in the order that shaders/lib/fields.glsl unpacks."""
        spare = np.zeros_like(self.wet)
        layers = [
            np.stack([self.wet, self.open_water, self.churn, self.mean_level], -1),
            np.stack([self.flow[..., 0], self.flow[..., 1], spare, spare], -1),
        ]
        return np.stack(layers).astype(np.float16)


def land_fields(land: Land) -> Fields:
    wet = land.wet
    under_fall = wet & (grown(np.where(wet, land.water, -1), 1) > land.water)
    return Fields(wet.astype(np.float32), blurred(wet, 2), blurred(under_fall, 1), blurred(land.levels, 1), land.flow)
