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
from tonewright.world.ground.biomes import Climate, is_steep
from tonewright.world.ground.coverage import Blending, auto_texels
from tonewright.world.ground.owner import Ground, build_ground, painted_tiles
from tonewright.world.ground.roads import generated_roads
from tonewright.world.land.chunks import Chunk, build_chunk, joined_tiles, plots
from tonewright.world.land.fields import FIELD_LAYERS
from tonewright.world.land.grid import Land
from tonewright.world.land.painted import LandPaint, with_paint
from tonewright.world.land.terrain import generate_land
from tonewright.world.land.tilemap import with_map
from tonewright.world.life.blades import BladeField, blade_field
from tonewright.world.sprites.placing import Sowing, sowings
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
    sown: tuple[Sowing, ...]
    paving: GroundInputs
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
            sown=sowings(project.paint),
            paving=GroundInputs.of(project),
            blades=project.grass.blades,
            grass_radius=project.grass.radius,
        )


@dataclass(frozen=True, eq=False)
class World:
    blueprint: Blueprint
    generated: Land  # before paint
    land: Land
    chunks: tuple[Chunk, ...]
    ground: Ground
    blades: BladeField | None

    @cached_property
    def fields(self) -> Floats:
        """The chunks' fields as one grid: [z, x, channel]."""
        whole = np.empty((FIELD_LAYERS, *self.land.levels.shape, 4), np.float16)
        for chunk in self.chunks:
            (left, top), (_, rows, columns, _) = np.subtract(chunk.first, self.land.first), chunk.fields.shape
            whole[:, top : top + rows, left : left + columns] = chunk.fields
        return np.concatenate(list(whole[:2]), -1)

    @cached_property
    def chunk_bounds(self) -> Floats:
        return np.stack([chunk.bounds for chunk in self.chunks])

    @cached_property
    def bounds(self) -> Floats:
        return np.stack([self.chunk_bounds[:, 0].min(0), self.chunk_bounds[:, 1].max(0)])


def land_of(project: Project) -> Land:
    """With its paint, for whatever needs no more of the world than that."""
    return with_paint(generate_land(project.seed, project.terrain), LandPaint.of(project.paint))


class Superseded(Exception):
    """Raised by a build's checkpoint to abandon it."""


class WorldBuilder:
    """Use each builder from one thread at a time. The worlds it returns never change, and may be shared."""

    def __init__(self) -> None:
        self.cache = Cache()
        self._last: World | None = None

    def _chunks(self, blueprint: Blueprint, land: Land, checkpoint: Callable[[], None]) -> tuple[Chunk, ...]:
        last, settings = self._last, attrgetter("groves", "climate", "sown")
        if last and last.land is land and settings(last.blueprint) == settings(blueprint):
            return last.chunks
        chunks = {}
        for plot in plots(land, blueprint.sown):
            checkpoint()
            chunks[plot.land.first] = self.cache.run(
                build_chunk, plot, blueprint.groves, blueprint.climate, slot=plot.land.first
            )
        self.cache.keep_slots(build_chunk, set(chunks))
        return tuple(chunks.values())

    def _ground(self, blueprint: Blueprint, generated: Land, land: Land, chunks: tuple[Chunk, ...]) -> Ground:
        run, paving, box = self.cache.run, blueprint.paving, land.tile_box
        roads = run(generated_roads, blueprint.seed, generated, paving.roads) if paving.roads else None
        tiles = painted_tiles(
            run(with_map, run(joined_tiles, chunks), blueprint.terrain),
            box,
            roads,
            paving.paint,
            paving.weight,
            run(is_steep, land),
        )
        return build_ground(blueprint.seed, box, tiles, paving.blending, self._last.ground if self._last else None)

    def build(self, blueprint: Blueprint, checkpoint: Callable[[], None] = lambda: None) -> World:
        if self._last is None or self._last.blueprint != blueprint:
            last, generated = self._last, self.cache.run(generate_land, blueprint.seed, blueprint.terrain)
            earlier = (last.blueprint.land_paint, last.land) if last and last.generated is generated else None
            land = with_paint(generated, blueprint.land_paint, earlier)
            chunks = self._chunks(blueprint, land, checkpoint)
            ground = self._ground(blueprint, generated, land, chunks)
            blades = self.cache.run(blade_field, blueprint.blades, blueprint.grass_radius) if blueprint.blades else None
            self._last = World(blueprint, generated, land, chunks, ground, blades)
        return self._last
