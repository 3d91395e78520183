"""Builds a project's geometry, reusing whatever its settings have not changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

import numpy as np

from tonewright.projects.paintmap import PaintMap
from tonewright.projects.settings.land import Terrain
from tonewright.projects.settings.paint import GROUND
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Floats
from tonewright.world.cache import Cache
from tonewright.world.footprints.levelling import Levelling, levelled
from tonewright.world.ground.biomes import Climate, is_steep
from tonewright.world.ground.coverage import Blending, auto_texels
from tonewright.world.ground.owner import Ground, build_ground, painted_tiles
from tonewright.world.ground.roads import generated_roads
from tonewright.world.land.chunks import Chunk, build_chunk, chunk_inputs, joined_tiles
from tonewright.world.land.fields import FIELD_LAYERS
from tonewright.world.land.grid import Land
from tonewright.world.land.painted import LandPaint, with_paint
from tonewright.world.land.terrain import generate_land
from tonewright.world.land.tilemap import with_map
from tonewright.world.life.blades import BladeField, blade_field
from tonewright.world.sprites.placing import SpritePaint, sprite_paints
from tonewright.world.sprites.scatter import Groves


@dataclass(frozen=True)
class GroundInputs:
    """What lies on the generated tiles, and how they are blended."""

    roads: int
    paint: PaintMap
    weight: float
    blending: Blending

    @classmethod
    def of(cls, project: Project) -> "GroundInputs":
        ground, paint = project.ground, project.paint
        blending = Blending(auto_texels(project.terrain.cells, ground.resolution), ground.roughness, ground.blend)
        return cls(ground.roads, paint.map_of(GROUND), paint.weight_of(GROUND), blending)


@dataclass(frozen=True)
class Blueprint:
    """The settings that geometry depends on. Projects with equal blueprints share one world."""

    seed: int
    terrain: Terrain
    groves: Groves
    climate: Climate
    land_paint: LandPaint
    levelling: Levelling
    sown: tuple[SpritePaint, ...]
    ground: GroundInputs
    blades: int
    grass_radius: float

    @classmethod
    def of(cls, project: Project) -> "Blueprint":
        return cls(
            seed=project.seed,
            terrain=project.terrain,
            groves=Groves(project.seed, project.scatter.woodland, project.scatter.grove_size),
            climate=Climate(project.ground.biome, project.ground.shore, project.terrain.levels),
            land_paint=LandPaint.of(project.paint),
            levelling=Levelling.of(project),
            sown=sprite_paints(project.paint),
            ground=GroundInputs.of(project),
            blades=project.grass.blades,
            grass_radius=project.grass.radius,
        )


@dataclass(frozen=True, eq=False)
class World:
    blueprint: Blueprint
    generated: Land  # before paint
    painted: Land  # before things level it
    land: Land
    chunks: tuple[Chunk, ...]
    ground: Ground
    blades: BladeField | None

    @cached_property
    def fields(self) -> Floats:
        """The chunks' fields as one grid: [z, x, channel]."""
        whole = np.empty((FIELD_LAYERS, *self.land.levels.shape, 4), np.float16)
        for chunk in self.chunks:
            left, top = np.subtract(chunk.first, self.land.first)
            _, rows, columns, _ = chunk.fields.shape
            whole[:, top : top + rows, left : left + columns] = chunk.fields
        return np.concatenate(list(whole[:2]), -1)

    @cached_property
    def chunk_bounds(self) -> Floats:
        return np.stack([chunk.bounds for chunk in self.chunks])

    @cached_property
    def bounds(self) -> Floats:
        return np.stack([self.chunk_bounds[:, 0].min(0), self.chunk_bounds[:, 1].max(0)])


def land_of(project: Project) -> Land:
    """The project's land, painted and levelled, without building the rest of the world."""
    painted = with_paint(generate_land(project.seed, project.terrain), LandPaint.of(project.paint))
    return levelled(painted, Levelling.of(project))


class Superseded(Exception):
    """Raised by a build's checkpoint to abandon it."""


class WorldBuilder:
    """Use each builder from one thread at a time. The worlds it returns never change, and may be shared."""

    def __init__(self) -> None:
        self.cache, self.chunk_cache = Cache(), Cache()
        self._last: World | None = None

    def _chunks(self, blueprint: Blueprint, land: Land, checkpoint: Callable[[], None]) -> tuple[Chunk, ...]:
        last = self._last
        settings = attrgetter("groves", "climate", "sown")
        if last and last.land is land and settings(last.blueprint) == settings(blueprint):
            return last.chunks
        chunks = {}
        for part in chunk_inputs(land, blueprint.sown):
            checkpoint()
            chunks[part.land.first] = self.chunk_cache.run(
                build_chunk, part, blueprint.groves, blueprint.climate, slot=part.land.first
            )
        self.chunk_cache.sweep()
        return tuple(chunks.values())

    def _ground(self, blueprint: Blueprint, generated: Land, land: Land, chunks: tuple[Chunk, ...]) -> Ground:
        run, inputs, box = self.cache.run, blueprint.ground, land.tile_box
        has_roads = inputs.roads and not land.is_absent
        unpainted = run(joined_tiles, chunks)
        roads = run(generated_roads, blueprint.seed, generated, inputs.roads) if has_roads else None
        tiles = painted_tiles(
            unpainted if land.is_absent else run(with_map, unpainted, blueprint.terrain),
            box,
            roads,
            inputs.paint,
            inputs.weight,
            run(is_steep, land),
        )
        return build_ground(blueprint.seed, box, tiles, inputs.blending, self._last.ground if self._last else None)

    def build(self, blueprint: Blueprint, checkpoint: Callable[[], None] = lambda: None) -> World:
        if self._last is None or self._last.blueprint != blueprint:
            last = self._last
            generated = self.cache.run(generate_land, blueprint.seed, blueprint.terrain)
            earlier = (last.blueprint.land_paint, last.painted) if last and last.generated is generated else None
            painted = with_paint(generated, blueprint.land_paint, earlier)
            land = self.cache.run(levelled, painted, blueprint.levelling)
            if last and land == last.land:  # as for most of a drag over terraces
                land = last.land
            chunks = self._chunks(blueprint, land, checkpoint)
            ground = self._ground(blueprint, generated, land, chunks)
            blades = (
                self.cache.run(blade_field, blueprint.blades, blueprint.grass_radius)
                if blueprint.blades and not land.is_absent
                else None
            )
            self._last = World(blueprint, generated, painted, land, chunks, ground, blades)
        return self._last
