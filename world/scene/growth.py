"""Which species stands on a spot, if any. The twin of shaders/lib/sprites/spot.glsl."""

from dataclasses import dataclass

import numpy as np

from tonewright.projects.paintmap import Box
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.life import SPRITE_NAMES
from tonewright.projects.settings.paint import CLEARING, SPRITE_LAYERS
from tonewright.world.arrays import Array, Floats, Ints, Mask
from tonewright.world.ground.textures import GROWS_PLANTS
from tonewright.world.scene.local import LocalSettings
from tonewright.world.scene.settings import SceneSettings
from tonewright.world.sprites.habitats import HABITATS
from tonewright.world.sprites.species import PICKS, SpeciesTable

_SETTINGS = ("scatter.density", "theme.blend", "look.pixel.dither")
# For each habitat.
_IS_PLANT, _IN_WATER, _IS_ANIMAL, _IS_COVER = np.array(
    [(each.is_plant, each.in_water, each.style == "animal", each.style == "cover") for each in HABITATS]
).T


@dataclass(frozen=True)
class Growth:
    """All the settings that decide it."""

    local: LocalSettings
    rocks: float
    animals: float

    @classmethod
    def of(cls, settings: SceneSettings) -> "Growth":
        return cls(LocalSettings.of(settings, _SETTINGS), settings.scatter.rocks, settings.scatter.animals)

    def within(self, tiles: Box) -> "Growth":
        return Growth(self.local.within(tiles), self.rocks, self.animals)

    def on(self, spots: Array, species: SpeciesTable, lattice: Floats, materials: Ints) -> tuple[Ints, Mask]:
        """Each spot's sprite, and whether it stands there. `materials` are those under the spots."""
        local, (x, _, z), random = self.local, spots["position"].T.astype(float), spots["random"]
        is_second = local.is_second_theme(x, z, local.raggedness(lattice, x, z, random * 61 % 1, 0.7))
        kind, rank = spots["kind"].astype(int), spots["rank"]
        index, limit = species.table[kind, (spots["pick"] * PICKS).astype(int) + PICKS * is_second].T
        index, habitat = index.astype(int), np.minimum(kind, len(HABITATS) - 1)
        is_plant, unplanted = _IS_PLANT[habitat], np.where(_IS_ANIMAL[habitat], self.animals, self.rocks)
        density = np.where(is_plant, local.painted("scatter.density", x, z), unplanted)

        erased = local.amount(CLEARING, x, z)
        for layer in local.maps.keys() & SPRITE_LAYERS.keys():
            erased = np.minimum(erased, local.amount(layer, x, z) * (index == SPRITE_NAMES.index(SPRITE_LAYERS[layer])))
        material = np.array(MATERIALS)[materials]
        is_suited = _IN_WATER[habitat] | np.where(is_plant, np.isin(material, GROWS_PLANTS), material != "dirt")
        is_suited &= (material != "snow") | ~_IS_COVER[habitat]
        grows = (rank < limit * density) & (random * 173 % 1 * 0.98 + 0.01 >= -erased) & is_suited
        return index, np.where(kind >= len(HABITATS), limit > np.maximum(rank, 0), grows)
