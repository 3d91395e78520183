"""Makes the land level under the things that ask for it."""

from dataclasses import dataclass, replace
from operator import attrgetter

import numpy as np

from tonewright.projects.settings.models import ModelSettings
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.arrays import Array, Floats, Ints, grown, smoothstep, spread
from tonewright.world.cache import Cache
from tonewright.world.footprints.rectangles import RECTANGLE, along_sides, distances, footprints_of, reaches
from tonewright.world.land.grid import CELL, WATER_RISE, Land
from tonewright.world.scene.models import Catalogue

_MARGIN = 0.25  # metres round a footprint
_BLEND = 3 * CELL  # metres over which smooth land returns to its own height
_FREEBOARD = 0.15  # levels by which smooth land stays above the water beside it
_ASKED = Cache()  # the editor asks for its project's blueprint several times a frame


def _asking(things: tuple[Thing, ...]) -> tuple[Thing, ...]:
    return tuple(thing for thing in filter(attrgetter("levels_land"), things) if thing.is_solid and not thing.hidden)


@dataclass(frozen=True)
class Levelling:
    things: tuple[Thing, ...]
    models: dict[str, ModelSettings]  # only theirs

    @classmethod
    def of(cls, project: Project) -> "Levelling":
        things = _ASKED.run(_asking, project.shown_things)
        return cls(things, {thing.model: project.models[thing.model] for thing in things if thing.kind == "model"})


def _pads(things: list[Thing], catalogue: Catalogue) -> tuple[Array, Floats]:
    """One rectangle round each footprint, and the place of its thing."""
    parts = footprints_of(things, catalogue, as_if_landed=True)
    owners, firsts, which = np.unique(parts["owner"], return_index=True, return_inverse=True)
    pads = parts[firsts]
    middles = np.stack(along_sides(pads[which], *parts["middle"].T), 1)
    low = np.minimum.reduceat(middles - parts["halves"], firsts)
    high = np.maximum.reduceat(middles + parts["halves"], firsts)
    pads["middle"] += ((low + high) / 2 @ (1, 1j) * (pads["axis"] @ (1, 1j)))[:, None].view(float)
    pads["halves"] = (high - low) / 2 + _MARGIN
    return pads, np.array([(thing.x, thing.z) for thing in things])[owners]


def _corners_near(land: Land, pads: Array, reach: float) -> tuple[Ints, Ints, Floats, Floats]:
    """Pairs of a pad and a corner of the land, by their numbers, with that corner's x and z."""
    size, extent = land.levels.shape[::-1], reaches(pads) + reach
    first, end = (
        np.clip(np.ceil((pads["middle"] + sign * extent) / CELL) - land.first, 0, size).astype(int) for sign in (-1, 1)
    )
    owner, number = spread((end - first).prod(1))
    row, column = np.divmod(number, (end - first)[owner, 0]) + first[owner].T[::-1]
    return owner, row * size[0] + column, (column + land.first[0]) * CELL, (row + land.first[1]) * CELL


def _corners_under(land: Land, pads: Array) -> tuple[Ints, Ints]:
    """All four of every cell that a pad touches."""
    owner, corner, x, z = _corners_near(land, pads, CELL)
    near = pads[owner]
    reach = near["halves"].T + CELL * np.abs(near["axis"]).sum(1)
    touches = (np.abs(along_sides(near, x, z)) < reach).all(0)
    return owner[touches], corner[touches]


def _terraces(count: int, owner: Ints, corner: Ints) -> Ints:
    """For each pad, the first that it is joined to through shared corners."""
    groups, shared = np.arange(count), np.unique(corner, return_inverse=True)[1]
    while True:
        least, lower = np.full(len(shared), count), groups.copy()
        np.minimum.at(least, shared, groups[owner])
        np.minimum.at(lower, groups[owner], least[shared])
        if np.array_equal(lower := lower[lower[groups]], groups):
            return groups
        groups = lower


def _medians(groups: Ints, values: Array) -> Array:
    """For each, the lower median of its group."""
    order = np.lexsort([values, groups])
    first, end = (np.searchsorted(groups[order], groups, side) for side in ("left", "right"))
    return np.asarray(values[order[(first + end - 1) // 2]])


def _blended(land: Land, pads: Array, heights: Floats) -> Floats:
    owner, corner, x, z = _corners_near(land, pads, CELL + _BLEND)
    pull = 1 - smoothstep(CELL, CELL + _BLEND, distances(pads[owner], x, z))
    levels, strongest, weights = land.levels.ravel(), np.zeros(land.levels.size), pull / (1.001 - pull)
    np.maximum.at(strongest, corner, pull)
    change, total = (
        np.bincount(corner, each, len(levels)) for each in (weights * (heights[owner] - levels[corner]), weights)
    )
    return np.asarray(levels + strongest * change / np.maximum(total, 1e-9))


def levelled(land: Land, levelling: Levelling) -> Land:
    """Pads too close for a step between them share one height. Water keeps its bed, and its banks still hold it."""
    if land.is_absent or not levelling.things:
        return land
    x, z = np.array([(thing.x, thing.z) for thing in levelling.things]).T
    is_ashore = land.contains(x, z) & ~land.is_wet_at(x, z)
    things = [thing for thing, stands in zip(levelling.things, is_ashore, strict=True) if stands]
    pads, places = _pads(things, Catalogue.of(levelling.models)) if things else (np.empty(0, RECTANGLE), x)
    if not len(pads):
        return land
    feet = pads.copy()  # a model's origin may lie outside its footprint, and its height is taken there
    feet["middle"], feet["halves"] = places, 0
    owner, corner = _corners_under(land, np.concatenate([pads, feet]))
    own, is_wet = land.levels.ravel(), land.wet.ravel()
    owner, corner = owner[~is_wet[corner]] % len(pads), corner[~is_wet[corner]]

    brim = np.maximum(land.water, grown(np.where(land.wet, land.water, -1), 1)).ravel()
    lowest = np.maximum(brim + (WATER_RISE + _FREEBOARD if land.is_smooth else 1), 0)
    groups, floors = _terraces(len(pads), owner, corner), np.zeros(len(pads))
    np.maximum.at(floors, groups[owner], lowest[corner])
    heights = np.maximum(_medians(groups, land.level_at(*places.T)), floors[groups])
    levels = own.copy()
    if land.is_smooth:
        levels[:] = np.where(is_wet, own, np.maximum(_blended(land, pads, heights), np.minimum(own, lowest)))
    levels[corner] = heights[owner]
    return replace(land, levels=levels.reshape(land.levels.shape))
