"""What stands within a lamp's reach."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from tonewright.render.layers.visibility import SPRITE_REACH, filled_spots
from tonewright.world.arrays import Array, Floats, Mask, joined
from tonewright.world.assets.model import Model
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.footprints.clearing import Footprints, free_spots
from tonewright.world.land.chunks import Chunk
from tonewright.world.scene.models import ModelCopies
from tonewright.world.scene.props import PROP_VERTEX, Props
from tonewright.world.sprites.habitats import HABITATS
from tonewright.world.sprites.scatter import INSTANCE
from tonewright.world.sprites.species import SpeciesTable

_COVER = [kind for kind, habitat in enumerate(HABITATS) if habitat.style == "cover"]
_CELL = 2.0  # metres
_WIDEST_FITTING, _BESIDE = 2.5, 0.25  # metres; a lantern or a torch, and not a room


@dataclass(frozen=True)
class LampCasters:
    """Rows are kept as bytes, so that two are equal when they would draw the same map."""

    position: tuple[float, ...]
    has_body: bool
    chunks: tuple[Chunk, ...]
    spot_bytes: bytes
    prop_pages: tuple[Props, ...]
    models: tuple[tuple[Model, bool, bytes], ...]  # each with whether it houses the lamp, and its copies

    @property
    def spots(self) -> Array:
        return np.frombuffer(self.spot_bytes, INSTANCE)

    @property
    def props(self) -> Array:
        return joined((page.vertices for page in self.prop_pages), PROP_VERTEX)


def _near(boxes: Floats, place: Floats, reach: float) -> Mask:
    return np.asarray((np.maximum(np.maximum(boxes[:, 0] - place, place - boxes[:, 1]), 0) ** 2).sum(1) < reach**2)


@dataclass(frozen=True, eq=False)
class Surroundings:
    world: World
    species: SpeciesTable
    footprints: Footprints
    sprites: Array
    prop_pages: tuple[Props, ...]
    models: ModelCopies

    @cached_property
    def _cache(self) -> Cache:
        return Cache()

    def _standing(self, chunk: Chunk) -> Array:
        spots = filled_spots((chunk,), self.species)
        spots = spots[~np.isin(spots["kind"], _COVER)]
        return np.asarray(spots[free_spots(spots, self.footprints, Cache())])

    def of_carried(self, lamp: Floats, has_body: bool, carrier: int) -> LampCasters:
        """They are gathered for a whole cell that it is in, and so not at every step. Nothing that stands houses it."""
        *place, reach = lamp.tolist()
        cell = (*(round(each / _CELL) * _CELL for each in place), reach + _CELL * 3**0.5 / 2)
        return replace(self._cache.run(self.of, cell, has_body, carrier, False, slot=carrier), position=tuple(place))

    def of(self, lamp: ArrayLike, has_body: bool, carrier: int, may_be_housed: bool = True) -> LampCasters:
        """`lamp` is its place and its reach."""
        place, reach, models = np.asarray(lamp)[:3], np.asarray(lamp).item(3), self.models
        chunks = tuple(self.world.chunks[n] for n in np.flatnonzero(_near(self.world.chunk_bounds, place, reach)))
        spots = joined([self.sprites, *(self._cache.run(self._standing, each, slot=each) for each in chunks)], INSTANCE)
        spots = spots[((spots["position"] - place) ** 2).sum(1) < (reach + SPRITE_REACH / 2) ** 2]
        chosen = np.flatnonzero(_near(models.boxes, place, reach) & (models.ids != carrier))
        low, high = models.boxes[chosen].swapaxes(0, 1)
        houses = ((low - _BESIDE <= place) & (place <= high + _BESIDE)).all(1) & (
            (high - low)[:, ::2].max(1) < _WIDEST_FITTING
        )
        houses &= (
            may_be_housed
            & np.array([len(model.glow_colours) > 0 for model in models.models], bool)[models.owners[chosen]]
        )
        groups = 2 * models.owners[chosen] + houses
        return LampCasters(
            position=tuple(place.tolist()),
            has_body=bool(has_body),
            chunks=chunks,
            spot_bytes=spots.tobytes(),
            prop_pages=tuple(page for page in self.prop_pages if _near(page.boxes, place, reach).any()),
            models=tuple(
                (models.models[n // 2], bool(n % 2), models.copies[chosen[groups == n]].tobytes())
                for n in np.unique(groups)
            ),
        )
