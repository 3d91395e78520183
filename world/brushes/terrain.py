"""The brushes that shape land and water. Each is made for one stroke, and returns what to do for each move."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from tonewright.projects.limits import MAX_LEVEL
from tonewright.projects.paintmap import FULL, Box
from tonewright.projects.settings.paint import LAND, LEVEL_PARTS, WATER
from tonewright.world.arrays import Array, Mask, blurred
from tonewright.world.brushes.brush import StrokePoint, sweep
from tonewright.world.brushes.canvas import Canvas
from tonewright.world.land.grid import CELL, Land
from tonewright.world.land.painted import heading_code, sculpted_levels

Move = Callable[[StrokePoint, StrokePoint], None]

MOST_TERRACES = 4  # raised by one stroke at full strength
_COVER_THRESHOLD = 0.25  # the brush cover above which a sample changes; a light pen draws a narrower stream
_DRAINED = -1


def _sculpt(canvas: Canvas, box: Box, wanted: Array, where: Mask, is_fixed: bool) -> None:
    """Writes levels: absolute if `is_fixed`, to survive a new seed, or else as offsets from the generated land."""
    samples = canvas.before(LAND, box)
    wanted = np.clip(wanted, 0, MAX_LEVEL)
    parts = np.rint(wanted * LEVEL_PARTS if canvas.generated.is_smooth else np.rint(wanted) * LEVEL_PARTS)
    generated = canvas.generated.levels[box.within(canvas.generated.box)]
    if is_fixed:
        samples[where] = np.stack([np.zeros_like(parts), parts + 1], -1)[where]
    else:
        samples[where, 0] = np.clip(
            np.rint(parts - np.where(samples[..., 1] > 0, samples[..., 1] - 1, generated * float(LEVEL_PARTS))),
            -FULL,
            FULL,
        )[where]
    canvas.write(LAND, box, samples)

    water = canvas.before(WATER, box)
    water[where & (water[..., 0] > 0) & (sculpted_levels(generated, samples) >= water[..., 0])] = 0
    canvas.write(WATER, box, water)


def lifting(canvas: Canvas, _first: StrokePoint, sign: int) -> Move:
    terraces = canvas.brush.strength * MOST_TERRACES
    terraces = terraces if canvas.generated.is_smooth else max(round(terraces), 1)

    def move(start: StrokePoint, end: StrokePoint) -> None:
        box, cover = canvas.cover(LAND, start, end)
        if not box.is_empty:
            rise = cover * terraces if canvas.generated.is_smooth else np.floor(cover * terraces + 1 - _COVER_THRESHOLD)
            _sculpt(canvas, box, canvas.land_before(box).levels + sign * rise, rise > 0, is_fixed=False)

    return move


def _dry_level(land: Land, touch: StrokePoint) -> int:
    """The terrace at a point, or the bank's if it is under water."""
    return int(land.surface_at(np.array(touch.x), np.array(touch.z)) / land.step + 0.41)


def flattening(canvas: Canvas, first: StrokePoint) -> Move:
    start = canvas.land_around(first)
    target = canvas.brush.level
    if target is None:
        is_sloping = start.is_smooth and not start.is_wet_at(np.array(first.x), np.array(first.z))
        target = start.level_at(np.array(first.x), np.array(first.z)).item() if is_sloping else _dry_level(start, first)

    def move(start: StrokePoint, end: StrokePoint) -> None:
        box, cover = canvas.cover(LAND, start, end)
        if not box.is_empty:
            levels = canvas.land_before(box).levels.astype(float)
            wanted = levels + (target - levels) * cover * canvas.brush.strength
            _sculpt(canvas, box, wanted, (np.abs(wanted - levels) > 0.5) | (cover > _COVER_THRESHOLD), is_fixed=True)

    return move


def smoothing(canvas: Canvas, _first: StrokePoint) -> Move:
    reach = 1 + round(canvas.brush.strength * 5)

    def move(start: StrokePoint, end: StrokePoint) -> None:
        box, cover = canvas.cover(LAND, start, end)
        if not box.is_empty:
            around = canvas.land_before(box.grown(reach) & canvas.generated.box)
            inner = box.within(around.box)
            wanted = np.maximum(blurred(around.levels, reach), around.water + 1)[inner]
            _sculpt(canvas, box, wanted, (cover > _COVER_THRESHOLD) & ~around.wet[inner], is_fixed=True)

    return move


def river(canvas: Canvas, first: StrokePoint) -> Move:
    """The bed follows the ground down, and cuts through whatever rises ahead."""
    bed, bounds = MAX_LEVEL - 1, canvas.generated.box
    poured = np.full(bounds.shape, MAX_LEVEL, np.int8)

    def dig(start: StrokePoint, end: StrokePoint) -> None:
        nonlocal bed
        box, cover, _ = sweep(canvas.brush, start, end, bounds, 1)
        if box.is_empty:
            return
        bed = max(min(bed, _dry_level(canvas.land_around(end), end) - 1), 0)
        land = canvas.land_before(box)
        samples = canvas.now(WATER).read(box)
        own = poured[box.within(bounds)]
        level = np.where(land.wet, np.minimum(land.water, bed), bed)
        # Only ahead of the brush does the bed drop, or a fall would eat its way back upstream.
        touched = cover > _COVER_THRESHOLD
        own[...] = np.where(touched & (own == MAX_LEVEL), level, own)
        samples[touched, 0] = own[touched] + 1
        samples[touched, 1] = heading_code(np.array([end.x - start.x, end.z - start.z]))
        canvas.write(WATER, box, samples)

    def move(start: StrokePoint, end: StrokePoint) -> None:
        ends = np.array([(touch.x, touch.z, touch.pressure) for touch in (start, end)])
        steps = int(np.hypot(*(ends[1] - ends[0])[:2]) / CELL) + 1
        points = [StrokePoint(*point) for point in np.linspace(ends[0], ends[1], steps + 1)]
        for pair in pairwise(points):
            dig(*pair)

    return move


def flooding(canvas: Canvas, first: StrokePoint) -> Move:
    """Sinks a pond into the terrace where the stroke starts, or widens the water there. Cliffs stay as its shore."""
    level = int(np.clip(_dry_level(canvas.land_around(first), first) - 1, 0, MAX_LEVEL - 1))

    def move(start: StrokePoint, end: StrokePoint) -> None:
        box, cover = canvas.cover(WATER, start, end)
        if not box.is_empty:
            samples = canvas.before(WATER, box)
            samples[(cover > _COVER_THRESHOLD) & (canvas.land_before(box).levels < level + 1.6), 0] = level + 1
            canvas.write(WATER, box, samples)

    return move


def draining(canvas: Canvas, _first: StrokePoint) -> Move:
    def move(start: StrokePoint, end: StrokePoint) -> None:
        box, cover = canvas.cover(WATER, start, end)
        if not box.is_empty:
            samples = canvas.before(WATER, box)
            samples[cover > _COVER_THRESHOLD] = _DRAINED, 0
            canvas.write(WATER, box, samples)

    return move
