"""Builds a project's geometry, reusing whatever its settings have not changed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tonewright.projects.settings.land import Terrain
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Floats
from tonewright.world.chunks import Chunk, build_chunk, plots
from tonewright.world.land import Land
from tonewright.world.scatter import Groves
from tonewright.world.stages import Stages
from tonewright.world.terrain import generate_land


@dataclass(frozen=True)
class Blueprint:
    """The settings that geometry depends on. Projects with equal blueprints share one world."""

    seed: int
    terrain: Terrain
    groves: Groves

    @classmethod
    def of(cls, project: Project) -> "Blueprint":
        scatter = project.scatter
        return cls(project.seed, project.terrain, Groves(project.seed, scatter.woodland, scatter.grove_size))


@dataclass(frozen=True, eq=False)
class World:
    blueprint: Blueprint
    land: Land
    chunks: tuple[Chunk, ...]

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
            land = self.stages.run(generate_land, blueprint.seed, blueprint.terrain)
            chunks = {}
            for plot in plots(land):
                checkpoint()
                chunks[plot.land.first] = self.stages.run(build_chunk, plot, blueprint.groves, slot=plot.land.first)
            self.stages.keep_slots(build_chunk, set(chunks))
            self._last = World(blueprint, land, tuple(chunks.values()))
        return self._last
