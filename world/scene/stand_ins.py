"""Models that take a species' place in the scatter."""

import numpy as np

from tonewright.projects.limits import MAX_THINGS
from tonewright.projects.settings.life import SPRITE_NAMES, SpriteSettings
from tonewright.world.arrays import Array, Floats
from tonewright.world.build import World
from tonewright.world.cache import Cache
from tonewright.world.ground.owner import GroundPart
from tonewright.world.land.chunks import Chunk
from tonewright.world.land.grid import CELL
from tonewright.world.noise import noise_lattice
from tonewright.world.scene.growth import Growth
from tonewright.world.scene.models import Catalogue, Copies
from tonewright.world.scene.transforms import about
from tonewright.world.sprites.habitats import sprite_kind
from tonewright.world.sprites.scatter import INSTANCE
from tonewright.world.sprites.species import SpeciesTable

MAX_STAND_INS = 100_000  # past this, they are thinned evenly over the whole world
_SIZES = (0.85, 1.15)
_IDS = 4096  # after those of things; enough that neighbours seldom share one


def _standing(chunk: Chunk, species: SpeciesTable, growth: Growth, ground: GroundPart) -> Array:
    """The chunk's filled spots, each with its sprite as its kind."""
    spots = chunk.spots[species.may_fill(chunk.spots)]
    if len(spots):
        materials = ground.cover_at(*(spots["position"][:, ::2] / CELL - (ground.whole.left, ground.whole.top)).T)[0]
        sprites, stands = growth.on(spots, species, noise_lattice(ground.seed), materials)
        spots["kind"] = sprites + sprite_kind(0)
        spots = spots[stands]
    return spots


def stand_in_spots(world: World, species: SpeciesTable, growth: Growth, cache: Cache) -> Array:
    """A dab of paint looks again at only the chunks that it touched."""
    parts = [np.empty(0, INSTANCE)]
    for chunk in world.chunks:
        near = world.ground.near(chunk.tile_box)
        parts.append(cache.run(_standing, chunk, species, growth.within(chunk.tile_box), near, slot=chunk.first))
    cache.sweep()
    spots = np.concatenate(parts)
    if len(spots) > MAX_STAND_INS:
        spots = spots[np.sort(np.argpartition(_chance(spots, 29), MAX_STAND_INS)[:MAX_STAND_INS])]
    return spots


def _chance(spots: Array, factor: int) -> Floats:
    return np.asarray(spots["random"].astype(float) * factor % 1)


def stand_in_copies(spots: Array, sprites: dict[str, SpriteSettings], catalogue: Catalogue) -> Copies:
    """One for each spot, in the same order."""
    entries = np.array(
        [catalogue.numbers.get(sprites[name].model, 0) if name in sprites else 0 for name in SPRITE_NAMES]
    )
    sizes = np.interp(_chance(spots, 97), (0, 1), _SIZES)
    return catalogue.copies(
        entries[spots["kind"].astype(int) - sprite_kind(0)],
        about(1, 360 * _chance(spots, 13)) * sizes[:, None, None],
        spots["position"],
        MAX_THINGS + (spots["random"] * _IDS).astype(int),
    )
