"""A project's things, sorted by what they become in a scene."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np

from tonewright.projects.settings.things import BODILESS, EMITTERS, LAMP, PROPS, Thing
from tonewright.world.arrays import Floats
from tonewright.world.cache import Cache

PAGE_THINGS = 64
_USUAL_LIGHT = Thing().light_colour


@dataclass(frozen=True, eq=False)
class Page:
    """Things that are neighbours in the list. Each group is an argument of its own stage."""

    model_ids: tuple[int, ...]  # each one's place among the project's things
    models: tuple[Thing, ...]
    model_names: frozenset[str]
    swatched_names: frozenset[str]  # of those with a copy that is not all on one ramp
    restyled: tuple[tuple[int, Thing], ...]  # the models that have colours of their own, with their ids
    props: tuple[Thing, ...]
    sprites: tuple[Thing, ...]  # that stand still
    movers: tuple[Thing, ...]
    solids: tuple[Thing, ...]  # all that cuts the grass
    emitters: tuple[Thing, ...]
    actors: tuple[tuple[int, Thing], ...]  # those of the models that are posed at each moment
    lamps: tuple[tuple[int, Thing], ...]  # that carry light or focus, with their ids
    light_colours: tuple[str, ...]
    places: Floats  # rows of x and of z, for all that are shown

    @classmethod
    def of(cls, things: tuple[Thing, ...], first: int) -> "Page":
        shown = {index: thing for index, thing in enumerate(things, first) if not thing.hidden}
        models = {index: thing for index, thing in shown.items() if thing.kind == "model"}
        actors = tuple((index, thing) for index, thing in models.items() if thing.is_actor)
        carried = frozenset(held.model for _, thing in actors for held in thing.attachments)
        sprites = [thing for thing in shown.values() if thing.is_sprite]
        return cls(
            model_ids=tuple(models),
            models=tuple(models.values()),
            actors=actors,
            model_names=carried.union(thing.model for thing in models.values()),
            swatched_names=carried.union(thing.model for thing in models.values() if not thing.ramp),
            restyled=tuple((index, thing) for index, thing in models.items() if thing.is_restyled),
            props=tuple(thing for thing in shown.values() if thing.kind in PROPS),
            sprites=tuple(thing for thing in sprites if not thing.moves),
            movers=tuple(thing for thing in sprites if thing.moves),
            solids=tuple(
                thing
                for thing in shown.values()
                if not thing.is_sprite and thing.kind not in BODILESS and not thing.moves
            ),
            emitters=tuple(thing for thing in shown.values() if thing.kind in EMITTERS and thing.amount),
            lamps=tuple((index, thing) for index, thing in shown.items() if thing.light or thing.kind == "walker"),
            light_colours=tuple(
                thing.light_colour
                for thing in things
                if thing.light
                or thing.kind == LAMP
                or (thing.light_colour != _USUAL_LIGHT and thing.kind not in EMITTERS)
            ),
            places=np.reshape([(thing.x, thing.z) for thing in shown.values()], (-1, 2)).T,
        )


@dataclass(frozen=True, eq=False)
class Placed:
    """In pages, so that an edit to one thing remakes only its own page, and of that only its own part of the scene."""

    pages: tuple[Page, ...]

    @classmethod
    def of(cls, things: tuple[Thing, ...], cache: Cache | None = None) -> "Placed":
        cache, firsts = cache or Cache(), range(0, len(things), PAGE_THINGS)
        pages = tuple(cache.run(Page.of, things[first : first + PAGE_THINGS], first, slot=first) for first in firsts)
        cache.sweep()
        return cls(pages)

    def _all(self, group: str) -> tuple[Any, ...]:
        return tuple(chain.from_iterable(map(attrgetter(group), self.pages)))

    @cached_property
    def model_names(self) -> frozenset[str]:
        return frozenset().union(*(page.model_names for page in self.pages))

    @cached_property
    def wholly_on_ramps(self) -> frozenset[str]:
        return self.model_names.difference(*(page.swatched_names for page in self.pages))

    @cached_property
    def restyled(self) -> tuple[tuple[int, Thing], ...]:
        return self._all("restyled")

    @cached_property
    def movers(self) -> tuple[Thing, ...]:
        return self._all("movers")

    @cached_property
    def lamps(self) -> tuple[tuple[int, Thing], ...]:
        return self._all("lamps")

    @cached_property
    def light_colours(self) -> tuple[str, ...]:
        """Those of lights that are off or hidden too, so that switching one changes no other's palette entries."""
        return tuple(dict.fromkeys(self._all("light_colours")))

    @cached_property
    def emitters(self) -> tuple[Thing, ...]:
        return self._all("emitters")

    @cached_property
    def actors(self) -> tuple[tuple[int, Thing], ...]:
        return self._all("actors")

    @cached_property
    def walker(self) -> Thing | None:
        return next((thing for _, thing in self.lamps if thing.kind == "walker"), None)
