"""A pack's swatches: those that the project names, and any more that its models' colours call for."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from operator import attrgetter

import numpy as np

from tonewright.projects.edits import with_value
from tonewright.projects.errors import suggestion
from tonewright.projects.settings.models import ModelSettings, Pack, Swatch
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes, Floats, Ints
from tonewright.world.assets.asset import distinct_names
from tonewright.world.assets.model import PLACEHOLDER, Model
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import from_hex, to_bytes, to_hex
from tonewright.world.colour.swatches import colour_name, found_swatches, swatch_at, swatch_lookup

PLAIN_PACK = Pack()
Members = tuple[tuple[Model, float], ...]  # each with its scale


@dataclass(frozen=True, eq=False)
class Swatches:
    names: tuple[str, ...]
    sources: Bytes
    lookup: Bytes
    members: Members

    @classmethod
    def of(cls, members: Members, stored: tuple[tuple[str, str], ...]) -> "Swatches":
        known = to_bytes(np.reshape([from_hex(source) for _, source in stored], (-1, 3)))
        sources = found_swatches(*_weighted(members), known)
        names = [*(name for name, _ in stored), *(colour_name(colour / 255) for colour in sources[len(stored) :])]
        return cls(tuple(distinct_names(names, "")), sources, swatch_lookup(sources), members)

    def at(self, colours: Floats) -> Ints:
        return swatch_at(self.lookup, colours)

    @cached_property
    def shares(self) -> Floats:
        """Of the pack's surface."""
        colours, weights = _weighted(self.members)
        return np.asarray(np.bincount(self.at(colours), weights, len(self.names)) / weights.sum())


def _weighted(members: Members) -> tuple[Floats, Floats]:
    """By area, but a small piece counts for more than its size, or a candle's colours would be lost to a wall's."""
    samples = [(*model.surface_colours, scale) for model, scale in members]
    weights = [areas * scale / np.sqrt(areas.sum()) for _, areas, scale in samples]
    return np.concatenate([colours for colours, _, _ in samples]), np.concatenate(weights)


def pack_members(models: Mapping[str, ModelSettings]) -> dict[str, Members]:
    members: dict[str, dict[Model, float]] = {}
    for each in models.values():
        members.setdefault(each.pack, {})[each.file.content or PLACEHOLDER] = each.scale if each.file.content else 1e-6
    return {pack: tuple(scales.items()) for pack, scales in members.items()}


def pack_swatches(name: str, members: Members, pack: Pack, cache: Cache) -> Swatches:
    stored = tuple((key, swatch.source) for key, swatch in pack.swatches.items() if swatch.source)
    return cache.run(Swatches.of, members, stored, slot=name)


def swatches_of(project: Project, pack: str, cache: Cache) -> Swatches:
    members = cache.run(pack_members, project.models)[pack]
    return pack_swatches(pack, members, project.packs.get(pack, PLAIN_PACK), cache)


def with_swatches_stored(project: Project, pack: str) -> Project:
    """From then on they keep their names and their colours, whatever happens to the files. The picture is the same."""
    found, settings = swatches_of(project, pack, Cache()), project.packs.get(pack, PLAIN_PACK)
    swatches = {
        name: settings.swatches.get(name, Swatch()).model_copy(update={"source": to_hex(source)})
        for name, source in zip(found.names, found.sources, strict=True)
    }
    return with_value(project, ("packs", pack), settings.model_copy(update={"swatches": swatches}))


def swatch_notes(project: Project, cache: Cache) -> Iterator[str]:
    """A swatch that is styled by a name that its pack does not have would silently do nothing."""
    styled = [(f"packs.{pack}", pack, list(own.swatches)) for pack, own in project.packs.items()]
    things = compress(enumerate(project.things), map(attrgetter("swatches"), project.things))
    styled += [(f"things.{n}", project.models[t.model].pack, list(t.swatches)) for n, t in things if t.kind == "model"]
    for owner, pack, swatches in styled:
        stored = project.packs.get(pack, PLAIN_PACK).swatches
        unsure = [name for name in swatches if not (name in stored and stored[name].source)]
        if unsure and any(model.pack == pack and model.file.content for model in project.models.values()):
            known = swatches_of(project, pack, cache).names
            for name in (name for name in unsure if name not in known):
                yield f"{owner}.swatches.{name}: the pack {pack} has no such swatch; {suggestion(name, known)}"
