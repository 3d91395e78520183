"""The land's fields, the ground's coverage and the materials' patterns, as textures."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

import numpy as np

from tonewright.projects.links import Link
from tonewright.projects.settings.land import MATERIALS
from tonewright.render.layers.texels import Layout, Patch, Texels
from tonewright.world.build import World
from tonewright.world.ground.owner import Ground
from tonewright.world.ground.textures import TEXTURE_SIDE, VARIANTS, own_texture
from tonewright.world.land.fields import FIELD_LAYERS


class FieldTexels(Texels):
    def __init__(self, world: World) -> None:
        self._chunks, self._first = world.chunks, world.land.first
        self.layout = Layout("array", (FIELD_LAYERS, *world.land.levels.shape, 4), "e", is_smooth=True)
        self.key = id(world.chunks)

    def patches(self, earlier: Self | None) -> Iterator[Patch]:
        for chunk in set(self._chunks).difference(earlier._chunks if earlier else ()):
            yield (0, chunk.first[1] - self._first[1], chunk.first[0] - self._first[0]), chunk.fields


class CoverageTexels(Texels):
    """Eight materials, as two layers of four."""

    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.layout = Layout("array", (2, *ground.box.scaled(ground.blending.texels).shape, 4), "B", is_smooth=True)
        self.key = id(ground)

    def patches(self, earlier: Self | None) -> Iterator[Patch]:
        box, texels = self._ground.box, self._ground.blending.texels
        for page in set(self._ground.pages).difference(earlier._ground.pages if earlier else ()):
            halves = np.moveaxis(page.coverage.view(np.uint32), -1, 0).copy()[..., None].view(np.uint8)
            yield (0, (page.box.top - box.top) * texels, (page.box.left - box.left) * texels), halves


class MaterialTexels(Texels):
    """Only the materials in use are drawn; most scenes need few."""

    layout = Layout("array", (len(MATERIALS) * VARIANTS, TEXTURE_SIDE, TEXTURE_SIDE, 4), "B", is_smooth=True)

    def __init__(self, materials: set[str], links: Mapping[Any, Link]) -> None:
        self._links = links
        self.key = self._used = frozenset((material, links.get(material)) for material in materials)

    def patches(self, earlier: Self | None) -> Iterator[Patch]:
        for material, _ in self._used.difference(earlier._used if earlier else ()):
            variants = [own_texture(material, self._links, variant) for variant in range(VARIANTS)]
            yield (MATERIALS.index(material) * VARIANTS, 0, 0), np.stack(variants)
