"""Finds the spots where things may stand.

A spot names a habitat, not a sprite, and there are more spots than are ever filled by default. Which sprite
stands there, if any, is looked up as it is drawn (see `species`), so that all themes and densities share them.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tonewright.projects.settings.life import MAX_DENSITY
from tonewright.world.arrays import Array, Floats, Mask, smoothstep
from tonewright.world.land.fields import Fields
from tonewright.world.land.grid import CELL, Land
from tonewright.world.noise import fractal_noise, hashed, stream, value_noise
from tonewright.world.sprites.habitats import HABITATS, Habitat

# `pick` chooses among a habitat's sprites; a spot fills once the density passes its `rank`;
# `random` sets its facing and its place in its animation; a `size` below 0 draws its shadow instead.
INSTANCE = np.dtype(
    [("position", "f4", 3), ("kind", "f4"), ("pick", "f4"), ("rank", "f4"), ("random", "f4"), ("size", "f4")]
)

_TERRITORY = 16 * CELL  # each square of this size gets its own herd and wader; it divides a chunk evenly
_HERD = 7
_STEEPEST = 0.6  # the slope of smooth land that things still stand on
_RING = np.array([(0, 0), (1, 0), (0.5, 0.87), (-0.5, 0.87), (-1, 0), (-0.5, -0.87), (0.5, -0.87)])


@dataclass(frozen=True)
class Groves:
    """The settings that move spots. The others only decide which are filled."""

    seed: int
    woodland: float
    size: float

    def depth_at(self, x: Floats, z: Floats) -> Floats:
        """Positive inside a grove, negative in a clearing."""
        noise = fractal_noise(stream(self.seed, "groves"), x / self.size, z / self.size, 2, 0.35)
        return np.asarray(noise - 0.5 + (self.woodland - 0.5) * 0.9)


class _Spots:
    """Candidate spots, and what the land is like at each."""

    def __init__(self, groves: Groves, land: Land, fields: Fields, x: Floats, z: Floats) -> None:
        self.groves, self.land, self.fields, self.x, self.z = groves, land, fields, x, z

    def noise(self, name: str, size: float) -> Floats:
        return value_noise(stream(self.groves.seed, name), self.x / size, self.z / size)

    @cached_property
    def water(self) -> Floats:
        return self.land.sample(self.fields.open_water, self.x, self.z)

    @cached_property
    def calm(self) -> Floats:
        return 1 - smoothstep(0, 0.05, self.land.sample(self.fields.churn, self.x, self.z))

    @cached_property
    def cliff_foot(self) -> Floats:
        own = self.land.level_at(self.x, self.z)
        return smoothstep(0.05, 0.3, self.land.sample(self.fields.mean_level, self.x, self.z) - own)

    @cached_property
    def wood(self) -> Floats:
        return self.groves.depth_at(self.x, self.z) - 0.9 * self.water


def _suitability(habitat: Habitat, at: _Spots) -> Any:
    match habitat.name:
        case "tree":
            lone_trees = 0.012 if at.groves.woodland > 0 else 0.0
            return 0.9 * smoothstep(-0.01, 0.07, at.wood) + lone_trees * (at.water < 0.05)
        case "shrub":
            fringe = 1 - smoothstep(0.03, 0.12, np.abs(at.wood + 0.02))
            return 0.025 + 0.6 * fringe + 0.3 * at.cliff_foot
        case "rock":
            outcrop = smoothstep(0.72, 0.85, at.noise("outcrops", 7))
            return 0.015 + 0.5 * outcrop + 0.45 * at.cliff_foot + 0.5 * at.water
        case "tuft":
            return 0.12 + 0.88 * smoothstep(0.35, 0.65, at.noise("tussocks", 4.5))
        case "flower":
            return 0.9 * smoothstep(0.74, 0.9, at.noise("flower beds", 5)) * (at.wood < 0)
        case "reed":
            return smoothstep(0.58, 0.72, at.noise("reed beds", 5)) * (at.water < 0.62) * at.calm
        case "lily":
            return smoothstep(0.66, 0.8, at.noise("lily beds", 6)) * (at.water < 0.85) * at.calm
        case "wader":
            return (at.water < 0.8) * at.calm * (1 - at.noise("reed beds", 5))
        case _:
            return np.maximum(-at.wood, 0) * (1 - at.cliff_foot) * (at.water < 0.03)


def _territorial_ranks(habitat: Habitat, at: _Spots, low: Floats, suitability: Floats, chance: Floats) -> Floats:
    """Animals gather at the best spot of each territory, where chance alone would leave a view with none."""
    ranks = np.full(len(chance), np.inf)
    territory = (at.x - low[0]) // _TERRITORY + 1000 * ((at.z - low[1]) // _TERRITORY)
    for name in set(territory[suitability > 0].tolist()):
        members = np.flatnonzero((territory == name) & (suitability > 0))
        best = members[np.argmax(suitability[members])]
        if habitat.in_water:
            order, first_rank = np.argsort(-suitability[members])[::6][:2], 0.1 + 4 / (len(members) + 8)
            ranks[members[order]] = first_rank + np.arange(len(order)) * 0.5
        else:
            order = np.argsort(np.hypot(at.x[members] - at.x[best], at.z[members] - at.z[best]))[:_HERD]
            ranks[members[order]] = (0.4 + 0.85 * chance[best] + 0.27 * np.arange(len(order))) / MAX_DENSITY
    return ranks


def jittered_grid(key: int, spacing: float, low: Floats, high: Floats) -> list[Floats]:
    """The x and z of points from `low` up to `high`, and three random numbers for each."""
    spans = (np.arange(np.floor(a / spacing), np.ceil(b / spacing)) for a, b in zip(low, high, strict=True))
    column, row = (grid.ravel() for grid in np.meshgrid(*spans))
    dx, dz, *chances = hashed(key + np.arange(5)[:, None], column, row)
    x, z = (column + 0.1 + 0.8 * dx) * spacing, (row + 0.1 + 0.8 * dz) * spacing
    inside = (x >= low[0]) & (x < high[0]) & (z >= low[1]) & (z < high[1])
    return [values[inside] for values in (x, z, *chances)]


def has_level_ground(land: Land, x: Floats, z: Floats, clearance: float) -> Mask:
    around = x[:, None] + _RING[:, 0] * clearance, z[:, None] + _RING[:, 1] * clearance
    heights = land.surface_at(*around)
    tolerance = _STEEPEST * clearance if land.is_smooth else 0.0
    is_level = np.abs(heights - heights[:, :1]) <= tolerance
    return np.asarray((is_level & land.contains(*around)).all(1))


def _spots_of(habitat: Habitat, groves: Groves, land: Land, fields: Fields, low: Floats, high: Floats) -> Array:
    candidates = jittered_grid(stream(groves.seed, habitat.name), habitat.spacing, low, high)
    possible = land.is_wet_at(*candidates[:2]) == habitat.in_water
    x, z, chance, choice, random = (values[possible] for values in candidates)

    suitability = _suitability(habitat, _Spots(groves, land, fields, x, z))
    is_animal = habitat.style == "animal"
    chosen = np.flatnonzero(suitability > (0 if is_animal else chance))
    chosen = chosen[has_level_ground(land, x[chosen], z[chosen], habitat.clearance)]

    at = _Spots(groves, land, fields, x[chosen], z[chosen])
    spots = np.empty(len(chosen), INSTANCE)
    spots["position"] = np.stack([at.x, land.surface_at(at.x, at.z), at.z], 1)
    spots["kind"], spots["random"] = HABITATS.index(habitat), random[chosen]
    spots["size"] = 1
    if is_animal:
        spots["pick"] = choice[chosen]
        spots["rank"] = _territorial_ranks(habitat, at, low, suitability[chosen], chance[chosen])
    else:
        # Neighbours tend to be of a kind: stands of pine, beds of one flower.
        stand = at.noise(f"{habitat.name} stands", 16) * 1.6
        spots["pick"] = (stand + choice[chosen] * (0.3 if habitat.name in ("tree", "flower") else 1)) % 1
        spots["rank"] = chance[chosen] / suitability[chosen]
    return spots[spots["rank"] < 1]


def scatter_spots(groves: Groves, land: Land, fields: Fields, low: Floats, high: Floats) -> Array:
    """Every spot from `low` up to `high` (x, z), in order of rank. `land` must reach a little beyond them."""
    present = [kind for kind in HABITATS if kind.spacing and (fields.wet.any() or not kind.in_water)]
    spots = np.concatenate([_spots_of(kind, groves, land, fields, low, high) for kind in present])
    return spots[np.argsort(spots["rank"], kind="stable")]
