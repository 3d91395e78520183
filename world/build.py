"""Builds a project's geometry, reusing whatever its settings have not changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.settings.land import Terrain
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Floats
from tonewright.world.blades import BladeField, blade_field
from tonewright.world.chunks import Chunk, build_chunk, plots
from tonewright.world.land import Land
from tonewright.world.painted_land import LandPaint, with_paint
from tonewright.world.placing import Sowing, sowings
from tonewright.world.scatter import Groves
from tonewright.world.stages import Stages
from tonewright.world.terrain import generate_land


@dataclass(frozen=True)
class Blueprint:
    """The settings that geometry depends on. Projects with equal blueprints share one world."""

    seed: int
    terrain: Terrain
    groves: Groves
    land_paint: LandPaint
    sown: tuple[Sowing, ...]
    blades: int
    grass_radius: float

    @classmethod
    def of(cls, project: Project) -> "Blueprint":
        grass = project.grass
        groves = Groves(project.seed, project.scatter.woodland, project.scatter.grove_size)
        return cls(
            project.seed,
            project.terrain,
            groves,
            LandPaint.of(project.paint),
            sowings(project.paint),
            grass.blades,
            grass.radius,
        )


@dataclass(frozen=True, eq=False)
class World:
    blueprint: Blueprint
    generated: Land  # before paint
    land: Land
    chunks: tuple[Chunk, ...]
    blades: BladeField | None

    @cached_property
    def chunk_bounds(self) -> Floats:
        return np.stack([chunk.bounds for chunk in self.chunks])

    @cached_property
    def bounds(self) -> Floats:
        return np.stack([self.chunk_bounds[:, 0].min(0), self.chunk_bounds[:, 1].max(0)])


class Superseded(Exception):
    """Raised by a build's checkpoint to abandon it."""


class WorldBuilder:
    """Use each builder from one thread at a time. The worlds it returns never change, and may be shared."""

    def __init__(self) -> None:
        self.stages = Stages()
        self._last: World | None = None

    def build(self, blueprint: Blueprint, checkpoint: Callable[[], None] = lambda: None) -> World:
        if self._last is None or self._last.blueprint != blueprint:
            last, generated = self._last, self.stages.run(generate_land, blueprint.seed, blueprint.terrain)
            earlier = (last.blueprint.land_paint, last.land) if last and last.generated is generated else None
            land = with_paint(generated, blueprint.land_paint, earlier)
            chunks = {}
            for plot in plots(land, blueprint.sown):
                checkpoint()
                chunks[plot.land.first] = self.stages.run(build_chunk, plot, blueprint.groves, slot=plot.land.first)
            self.stages.keep_slots(build_chunk, set(chunks))
            blades = (
                self.stages.run(blade_field, blueprint.blades, blueprint.grass_radius) if blueprint.blades else None
            )
            self._last = World(blueprint, generated, land, tuple(chunks.values()), blades)
        return self._last
