"""What the passes share while one picture is drawn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, TypeVar, TypeVarTuple

import numpy as np

from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Framing
from tonewright.render.frame import Frame
from tonewright.render.gpu import Gpu, Target
from tonewright.render.program import Values, plain
from tonewright.render.scenery import Mesh, Scenery
from tonewright.world.arrays import Floats
from tonewright.world.build import World
from tonewright.world.cache import Cache, same
from tonewright.world.clock import Clock
from tonewright.world.colour.daylight import Daylight, daylight
from tonewright.world.life.routes import Routes, routes
from tonewright.world.sprites.species import SpeciesTable

SPRITE_REACH = MAX_SPRITE_SIDE / SPRITE_TEXELS_PER_METRE + 4
FAR = 60.0  # metres past the target; beyond that, shadows and wakes are too small to miss

Result = TypeVar("Result")
Inputs = TypeVarTuple("Inputs")


@dataclass
class Job:
    """`values` holds what shaders read, by name. A pass adds what it makes for those after it.

    Frames that differ only in time share one job.
    """

    gpu: Gpu
    scenery: Scenery
    cache: Cache
    project: Project
    world: World
    framing: Framing
    values: dict[str, Any] = field(default_factory=dict)
    filling: SpeciesTable = field(init=False)
    sprite_sizes: Floats = field(init=False)  # the width and height of each, in metres
    buffer: Target = field(init=False)
    frame: Frame = field(init=False)
    picture: Target = field(init=False)
    frames_drawn: int = 0
    steady_results: dict[object, tuple[Any, Any]] = field(default_factory=dict)

    @property
    def clock(self) -> Clock:
        return Clock(self.framing.shot.time, self.project.time.loop)

    def share(self, values: Values) -> None:
        self.values.update(zip(values, map(plain, values.values()), strict=True))

    @cached_property
    def sun(self) -> Daylight:
        return daylight(self.project.light.hour, self.project.light.sun, self.project.active_theme.sun_height)

    @cached_property
    def routes(self) -> Routes | None:
        movers = tuple(thing for thing in self.project.shown_things if thing.moves)
        return self.cache.run(routes, movers, self.project.creatures, self.project.seed)

    @cached_property
    def _corner_rays(self) -> Floats:
        width, height = self.framing.shot.size
        return np.array([self.framing.ray_through(x, y) for x in (0, width) for y in (0, height)]).swapaxes(0, 1)

    def corners_in_view(self, low: float, high: float) -> Floats:
        """Points round all that the whole picture sees between two heights, short of the far distance."""
        framing, (points, sights) = self.framing, self._corner_rays
        distances = (np.array([[low], [high]]) - points[:, 1]) / np.minimum(sights[:, 1], -1e-3)
        if framing.is_perspective:
            distances = np.minimum(np.maximum(distances, 0), framing.camera.distance + FAR)
        return np.asarray(points + distances[..., None] * sights).reshape(-1, 3)

    def draw(self, vertex: str, fragment: str, meshes: Iterable[Mesh]) -> None:
        """Into the frame."""
        if meshes := [mesh for mesh in meshes if mesh.count]:
            program = self.gpu.program(vertex, fragment)
            self.gpu.begin_geometry(self.buffer, program, self.values)
            for mesh in meshes:
                mesh.draw(program)


def steady(step: Callable[[Job, *Inputs], Result]) -> Callable[[Job, *Inputs], Result]:
    """Marks a step that does not read the clock. While only time passes, its last result stands."""

    @wraps(step)
    def remembered(job: Job, *inputs: *Inputs) -> Result:
        last = job.steady_results.get(step)
        if last is None or not same(last[0], inputs):
            last = job.steady_results[step] = (inputs, step(job, *inputs))
        result: Result = last[1]
        return result

    return remembered
