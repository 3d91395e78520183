"""Lays painted terraces and water over the generated land."""

from dataclasses import dataclass, replace

import numpy as np

from tonewright.projects.limits import MAX_LEVEL
from tonewright.projects.paintmap import FULL, Box, PaintMap, Samples
from tonewright.projects.settings.paint import LAND, LEVEL_PARTS, WATER, Paint
from tonewright.world.arrays import Array, Floats, blurred, grown
from tonewright.world.land.grid import DRAINED, NO_WATER, WATER_RISE, Land

PAINT_REACH = 5  # corners; how far paint can be felt, through banks and a faded edge


@dataclass(frozen=True)
class LandPaint:
    land: PaintMap
    water: PaintMap
    land_weight: float = 1
    water_weight: float = 1

    @classmethod
    def of(cls, paint: Paint) -> "LandPaint":
        weights = [paint.weight_of(layer) for layer in (LAND, WATER)]
        land, water = (paint.map_of(layer) if paint.weight_of(layer) else PaintMap(2) for layer in (LAND, WATER))
        return cls(land, water, *weights)


def heading_code(direction: Floats) -> int:
    return int(np.rint(np.arctan2(direction[1], direction[0]) / np.pi * FULL))


def sculpted_levels(generated: Array, samples: Samples) -> Floats:
    added, fixed = np.moveaxis(samples.astype(float), -1, 0)
    return np.asarray(
        np.clip(np.where(fixed > 0, (fixed - 1) / LEVEL_PARTS, generated) + added / LEVEL_PARTS, 0, MAX_LEVEL)
    )


def _paint_over(land: Land, paint: LandPaint) -> tuple[Array, Array, Array]:
    change = (sculpted_levels(land.levels, paint.land.read(land.box)) - land.levels) * paint.land_weight
    if land.is_smooth:  # blurring hides the steps that heights are stored in
        levels = np.where(grown(change != 0, 1), blurred(land.levels + change, 1), land.levels)
    else:
        levels = land.levels + np.rint(change)

    poured, heading = np.moveaxis(paint.water.read(land.box).astype(int), -1, 0)
    if paint.water_weight < 1:  # water fades by shrinking
        poured = poured * (blurred(poured != 0, 2) > 1 - paint.water_weight)
    water = np.where(poured == 0, land.water, np.clip(poured - 1, NO_WATER, MAX_LEVEL - 1))
    water = np.where((poured < 0) & (levels < land.water + WATER_RISE), DRAINED, water)
    levels = np.where(poured > 0, np.minimum(levels, water), levels)

    # Banks rise to hold the water, so that paint made for one seed's land never spills on another's.
    wet = levels < water + WATER_RISE
    width = 2 if land.is_smooth else 1
    brim = grown(np.where(wet, water, NO_WATER), width)
    is_bank = ~wet & (brim > NO_WATER) & grown((poured != 0) | (levels != land.levels) & (not land.is_smooth), width)
    levels = np.where(is_bank, np.maximum(levels, brim + 1), levels)
    water = np.where(is_bank, brim, water)

    if land.is_smooth:
        levels = np.where(grown((poured != 0) | is_bank, 1), blurred(levels, 1), levels)

    angle = heading * np.pi / FULL
    return levels, water, np.where(poured[..., None] > 0, np.stack([np.cos(angle), np.sin(angle)], -1), land.flow)


def painted_part(generated: Land, paint: LandPaint, box: Box) -> Land:
    """One box of the land, just as the whole would have it."""
    outer = generated.part(box.grown(PAINT_REACH) & generated.box)
    if not (paint.land.part(outer.box) or paint.water.part(outer.box)):
        return generated.part(box)
    levels, water, flow = _paint_over(outer, paint)
    painted = replace(
        outer, levels=levels.astype(outer.levels.dtype), water=water.astype(np.int8), flow=flow.astype(np.float32)
    )
    return painted.part(box)


def with_paint(generated: Land, paint: LandPaint, earlier: tuple[LandPaint, Land] | None = None) -> Land:
    """Given the same land under earlier paint, it works only where the two differ."""
    before, land = earlier or (LandPaint(PaintMap(2), PaintMap(2)), generated)
    box = paint.land.difference(before.land) | paint.water.difference(before.water)
    if (paint.land_weight, paint.water_weight) != (before.land_weight, before.water_weight):
        box = box | paint.land.box | paint.water.box
    if generated.is_absent or box.is_empty or (box := box.grown(PAINT_REACH) & generated.box).is_empty:
        return land
    part = painted_part(generated, paint, box)
    whole = land.part(land.box)
    for name in ("levels", "water", "flow"):
        getattr(whole, name)[box.within(land.box)] = getattr(part, name)
    return whole
