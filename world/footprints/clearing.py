"""Keeps the scatter and the grass out of footprints."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.world.arrays import Array, Floats, Ints, Mask, joined, spread
from tonewright.world.cache import Cache
from tonewright.world.footprints.rectangles import RECTANGLE, distances, reaches
from tonewright.world.sprites.art import built_in_sprite
from tonewright.world.sprites.habitats import HABITATS

_GRASS_FRINGE = 0.6  # metres round a footprint, over which blades regain their height
_CROWN = 1.9  # metres that a tree keeps from anything tall, which allows for eaves
_TALL = 1.5  # metres
_MOST_MARGIN = 0.8  # metres, for anything else
_BIN = 2.0  # metres


@cache
def _margins() -> Floats:
    """For each kind of spot, how far it keeps from something low, and from something tall."""
    habitats = [*HABITATS, *(built_in_sprite(name).habitat for name in SPRITE_NAMES)]
    low = np.minimum([habitat.clearance for habitat in habitats], _MOST_MARGIN)
    return np.stack([low, np.where([habitat.name == "tree" for habitat in habitats], _CROWN, low)], 1)


@dataclass(frozen=True, eq=False)
class SpotBins:
    """Spots sorted into squares, so that a footprint looks at only those near it."""

    order: Ints
    places: Floats  # rows of x and of z, in that order, as are the margins
    margins: Floats
    widest: float
    low: Floats
    size: Ints  # in squares
    starts: Ints  # for each square, and then the end

    @classmethod
    def of(cls, spots: Array, boxes: Floats | None = None) -> "SpotBins":
        """`boxes` are those of the models that stand on them."""
        places, margins = spots["position"][:, ::2], _margins()[spots["kind"].astype(int)]
        if boxes is not None:
            margins[:, 1] = np.maximum(margins[:, 1], 0.4 * (boxes[:, 1] - boxes[:, 0])[:, ::2].max(1))
        low = places.min(0) if len(spots) else np.zeros(2)
        squares = ((places - low) / _BIN).astype(int)
        size = squares.max(0, initial=0) + 1
        order = np.argsort(numbers := squares[:, 1] * size[0] + squares[:, 0])
        starts = np.append(0, np.bincount(numbers, minlength=size.prod()).cumsum())
        return cls(order, places[order].T.copy(), margins[order], margins.max(initial=0), low, size, starts)

    def covered(self, rectangles: Array) -> Ints:
        """Some may be listed more than once."""
        if not (len(rectangles) and len(self.order)):
            return np.empty(0, int)
        middles, reach = rectangles["middle"] - self.low, reaches(rectangles) + self.widest
        first, end = (
            np.clip(each // _BIN, 0, self.size).astype(int) for each in (middles - reach, middles + reach + _BIN)
        )
        owner, row = spread(end[:, 1] - first[:, 1])
        starts, ends = (self.starts[(first[owner, 1] + row) * self.size[0] + each[owner, 0]] for each in (first, end))
        run, number = spread(ends - starts)
        near, spot = rectangles.take(owner[run]), starts[run] + number
        margins = self.margins.ravel()[2 * spot + (near["height"] > _TALL)]
        return np.asarray(self.order[spot[distances(near, *self.places.take(spot, 1)) <= margins]])


@dataclass(frozen=True, eq=False)
class Footprints:
    pages: tuple[Array, ...]  # rectangles, for each page of things that has any

    @cached_property
    def rectangles(self) -> Array:
        return joined(self.pages, RECTANGLE)

    def near(self, low: Floats, high: Floats) -> Array:
        """Those that could clear a sprite between two corners."""
        middles, reach = self.rectangles["middle"], reaches(self.rectangles) + _CROWN
        return np.asarray(self.rectangles[((middles + reach >= low) & (middles - reach <= high)).all(1)])

    def free(self, bins: SpotBins, cache: Cache) -> Mask:
        """Which spots they leave alone. Moving a thing looks again at only its own page."""
        is_free = np.ones(len(bins.order), bool)
        covered = [cache.run(SpotBins.covered, bins, page, slot=id(page)) for page in self.pages]
        is_free[np.concatenate([np.empty(0, int), *covered])] = False
        cache.sweep()
        return is_free


def free_spots(spots: Array, footprints: Footprints, cache: Cache) -> Mask:
    if not footprints.pages:
        return np.ones(len(spots), bool)
    return footprints.free(cache.run(SpotBins.of, spots), cache)


def uncovered(spots: Array, rectangles: Array) -> Array:
    return np.delete(spots, SpotBins.of(spots).covered(rectangles)) if len(rectangles) else spots


def grass_stamps(clearings: Floats, rectangles: Array) -> Floats:
    """As shaders/grass/glade.frag takes them: two ends, a reach, and then a circle's strength or a half width."""
    stamps, (length, width) = np.zeros((len(rectangles), 8)), rectangles["halves"].T
    middles, along = rectangles["middle"], rectangles["axis"] * length[:, None]
    stamps[:, :2], stamps[:, 2:4], stamps[:, 4], stamps[:, 5] = (
        middles - along,
        middles + along,
        width + _GRASS_FRINGE,
        width,
    )
    return np.concatenate([clearings[:, [0, 1, 0, 1, 2, 3, 3, 3]], stamps], dtype=np.float32)
