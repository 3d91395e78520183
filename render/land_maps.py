"""The land's fields and the ground's coverage as textures, written a piece at a time as they change."""

from collections.abc import Callable, Mapping
from weakref import WeakSet, ref

import numpy as np

from tonewright.projects.links import Link
from tonewright.projects.settings.land import MATERIALS
from tonewright.render.gpu import Gpu
from tonewright.world.build import World
from tonewright.world.ground.owner import Page
from tonewright.world.ground.textures import TEXTURE_SIDE, VARIANTS, own_texture
from tonewright.world.land.chunks import Chunk
from tonewright.world.land.fields import FIELD_LAYERS


class LandMaps:
    def __init__(self, gpu: Gpu, world: World) -> None:
        self.world: Callable[[], World | None] = lambda: None
        self._chunks, self._pages = WeakSet[Chunk](), WeakSet[Page]()
        self.fields = gpu.blank_layers((FIELD_LAYERS, *world.land.levels.shape), "f2")
        self.coverage = gpu.blank_layers((2, *world.ground.box.scaled(world.ground.blending.texels).shape), "f1")

    def hold(self, world: World) -> None:
        if world is self.world():
            return
        self.world = ref(world)
        for chunk in set(world.chunks) - set(self._chunks):
            layers, rows, columns, _ = chunk.fields.shape
            left, top = np.subtract(chunk.first, world.land.first).tolist()
            self.fields.write(chunk.fields.tobytes(), (left, top, 0, columns, rows, layers))
        ground, texels = world.ground, world.ground.blending.texels
        for page in set(ground.pages) - set(self._pages):
            left, top = (page.box.left - ground.box.left) * texels, (page.box.top - ground.box.top) * texels
            halves = np.moveaxis(page.coverage.view(np.uint32), -1, 0)
            self.coverage.write(halves.tobytes(), (left, top, 0, halves.shape[2], halves.shape[1], 2))
        self._chunks, self._pages = WeakSet(world.chunks), WeakSet(ground.pages)

    def release(self) -> None:
        self.fields.release()
        self.coverage.release()


class MaterialTextures:
    """Each is drawn when first wanted; most scenes need few."""

    def __init__(self, gpu: Gpu) -> None:
        self._held: dict[str, Link | None] = {}
        self.texture = gpu.new_layers(np.zeros((len(MATERIALS) * VARIANTS, TEXTURE_SIDE, TEXTURE_SIDE, 4), np.uint8))

    def hold(self, materials: Mapping[str, Link | None]) -> None:
        for material in [each for each, link in materials.items() if self._held.get(each, "") != link]:
            self._held[material] = link = materials[material]
            links = {material: link} if link else {}
            variants = np.stack([own_texture(material, links, variant) for variant in range(VARIANTS)])
            self.texture.write(
                variants.tobytes(), (0, 0, MATERIALS.index(material) * VARIANTS, TEXTURE_SIDE, TEXTURE_SIDE, VARIANTS)
            )

    def release(self) -> None:
        self.texture.release()
