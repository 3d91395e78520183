"""Smooth maps over the land that shaders and the scatter both read."""

from dataclasses import dataclass

import numpy as np

from tonewright.world.arrays import Array, Floats, blurred, grown
from tonewright.world.land.grid import CELL, DRAINED, WATER_RISE, Land

FIELD_REACH = 3  # corners; how far a change in the land can be felt
FIELD_LAYERS = 3


@dataclass(frozen=True)
class Fields:
    land: Land
    wet: Floats  # a half at the water's edge
    open_water: Floats  # 0 inland, about a half at the bank, 1 in mid-stream
    churn: Floats  # turbulence at the foot of a waterfall
    mean_level: Floats  # above the ground's own level at the foot of a cliff

    def packed(self) -> Floats:
        """RGBA layers, in the order that shaders/lib/ground/fields.glsl unpacks."""
        land = self.land
        spare = np.zeros_like(self.wet)
        slope_z, slope_x = np.gradient((land.levels if land.is_smooth else self.mean_level) * land.step, CELL)
        layers = [
            np.stack([self.wet, self.open_water, self.churn, self.mean_level], -1),
            np.stack([land.flow[..., 0], land.flow[..., 1], slope_x, slope_z], -1),
            np.stack([land.levels, land.water + WATER_RISE, spare, spare], -1),
        ]
        return np.stack(layers).astype(np.float16)


def land_fields(land: Land) -> Fields:
    wet = land.wet
    under_fall = wet & (grown(np.where(wet, land.water, -1), 1) > land.water)
    depth: Array = wet
    if land.is_smooth:  # depth is divided by slope, so that foam is as narrow on a gentle shore as on a steep one
        depth = np.clip(
            0.5 + (land.water + WATER_RISE - land.levels) / (np.hypot(*np.gradient(land.levels)) + 0.02), -0.5, 1.2
        )
    return Fields(
        land,
        depth.astype(np.float32),
        blurred(wet | (land.water == DRAINED), 2),
        blurred(under_fall, 1),
        blurred(land.levels, 1),
    )
