"""The lamps that shine in a scene, and a grid that lists those that reach each place."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.limits import MAX_LAMPS
from tonewright.projects.settings.things import BODILESS, Creatures, Thing
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.clock import Clock
from tonewright.world.colour.daylight import compass
from tonewright.world.land.grid import Land
from tonewright.world.life.routes import Routes, route_of, routes
from tonewright.world.scene.models import Models, prop_extent

LAMP_GRID = 32  # cells a side
TINT_CODES = 16
_LOWEST = 0.3  # metres; any lower, and the ground would take none of its light
_GLANCES = np.array([0, -0.2, 0.2])  # seconds
_NO_CONE = -3  # in place of a cosine
_SPRITE_HEIGHTS, _FIRE_FLICKER = {"campfire": 0.8}, 0.5
Lit = tuple[tuple[int, Thing], ...]  # with their ids


def shining(carriers: Lit, hour: float) -> Lit:
    """In their own order. Of more than the limit, the faintest stay dark."""
    lit = [each for each in carriers if each[1].shines_at(hour)]
    return tuple(sorted(sorted(lit, key=lambda each: -each[1].light * each[1].light_strength)[:MAX_LAMPS]))


def light_height(thing: Thing, models: Models) -> float:
    """Above the ground."""
    if thing.light_height is not None or thing.kind in BODILESS:
        own = thing.light_height or 0
    elif thing.is_solid:
        own = 0.85 * prop_extent(models, thing)[1]
    else:
        own = _SPRITE_HEIGHTS.get(thing.kind, 1.2) * thing.size
    return thing.height + own if thing.height < 0 else max(thing.height + own, _LOWEST)


def _row(thing: Thing, models: Models, tint: int, shadow: int) -> tuple[float, ...]:
    flicker = _FIRE_FLICKER * (thing.kind == "campfire") if thing.light_flicker is None else thing.light_flicker
    cone = np.cos(np.radians(thing.light_cone / 2)) if thing.light_cone < 360 else _NO_CONE
    return (
        *(thing.x, light_height(thing, models), thing.z, thing.light),
        *(*compass(thing.turn, -thing.light_pitch), cone),
        *(thing.light_strength, flicker, (0.37 * thing.x + 0.61 * thing.z) % 1, tint + TINT_CODES * (shadow + 1)),
    )


def _ground_reached(thing: Thing) -> Floats:
    points = route_of(thing)[0] if thing.moves else np.array([(thing.x, thing.z)])
    return np.stack([points.min(0) - thing.light, points.max(0) + thing.light])


@dataclass(frozen=True, eq=False)
class Lamps:
    table: Floats  # [lamp, 3, 4], as `Lamp` in shaders/lib/lamps.glsl reads it
    heights: Floats  # above the ground
    ids: Ints  # of the things that carry them
    has_body: Mask
    shadows: Ints  # each one's place among the shadow maps, or -1
    reached: Floats  # the least and greatest (x, z) that each can ever light
    carried: Ints  # those that move, in the order of `routes`
    routes: Routes | None
    land: Land

    @classmethod
    def of(cls, lit: Lit, tints: dict[str, int], models: Models, land: Land) -> "Lamps":
        things = tuple(thing for _, thing in lit)
        casts = np.array([thing.light_shadows for thing in things], bool)
        shadows = np.where(casts, casts.cumsum() - 1, -1)
        rows = [_row(t, models, tints[t.light_colour], n) for t, n in zip(things, shadows.tolist(), strict=True)]
        table = np.array(rows, np.float32).reshape(-1, 3, 4)
        heights = table[:, 0, 1].copy()
        table[:, 0, 1] += land.surface_at(table[:, 0, 0], table[:, 0, 2])
        return cls(
            table=table,
            heights=heights,
            ids=np.array([index for index, _ in lit]),
            has_body=np.array([thing.kind not in BODILESS for thing in things]),
            shadows=shadows,
            reached=np.array([_ground_reached(thing) for thing in things]),
            carried=np.flatnonzero([thing.moves for thing in things]),
            routes=routes(things, Creatures(), 0),
            land=land,
        )

    def at(self, clock: Clock) -> Floats:
        """The table, with carried lamps where they are now, and aimed the way that they go."""
        if self.routes is None:
            return self.table
        table, carried = self.table.copy(), self.carried
        now, before, after = self.routes.at(clock, clock.time + _GLANCES)
        table[carried, 0, 0:3:2] = now
        table[carried, 0, 1] = self.land.surface_at(*now.T) + self.heights[carried]
        if not self._carries_spots:
            return table
        pace, aim = np.linalg.norm(after - before, axis=1, keepdims=True), table[carried, 1, 0:3:2]
        ahead = (after - before) / np.maximum(pace, 1e-6) * np.linalg.norm(aim, axis=1, keepdims=True)
        table[carried, 1, 0:3:2] = np.where(pace > 1e-3, ahead, aim)
        return table

    @cached_property
    def carries_shadows(self) -> bool:
        return bool((self.shadows[self.carried] >= 0).any())

    @cached_property
    def _carries_spots(self) -> bool:
        return bool((self.table[self.carried, 1, 3] > _NO_CONE).any())

    @cached_property
    def boxes(self) -> Floats:
        """Round all that each can ever light."""
        reach = self.table[:, 0, 3].copy()
        reach[self.carried] += self.table[:, 0, 1].max() + 100  # the land may take it to any height
        return np.insert(self.reached, 1, self.table[:, :1, 1] + reach[:, None] * (-1, 1), 2)

    @cached_property
    def grid_placing(self) -> tuple[float, ...]:
        """The scale and offset from metres to cells."""
        low = self.reached[:, 0].min(0)
        scale = (LAMP_GRID - 2.1) / (self.reached[:, 1].max(0) - low)  # its rim is empty, and stands for all beyond
        return (*scale.tolist(), *(1.05 - low * scale).tolist())

    @cached_property
    def grid(self) -> Floats:
        """A row for each cell: how many lamps reach it, and then which."""
        scale, offset = np.reshape(self.grid_placing, (2, 2, 1, 1))
        middles, halves = (np.arange(LAMP_GRID)[:, None] + 0.5 - offset) / scale, 0.501 / scale
        reach, (low, high) = self.table[:, 0, 3], self.reached.transpose(1, 2, 0)[:, :, None]
        across, along = np.maximum(np.maximum(low + reach - middles, middles - high + reach) - halves, 0) ** 2
        reaches = (along[:, None] + across < reach**2).reshape(LAMP_GRID**2, -1)
        counts = reaches.sum(1, keepdims=True)
        listed = np.argsort(~reaches, 1, kind="stable")[:, : counts.max()]
        return np.concatenate([counts, listed], 1).astype(np.float32)[..., None]
