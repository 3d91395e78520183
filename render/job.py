"""What the passes share while one picture is drawn."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from tonewright.projects.limits import MAX_SPRITE_SIDE
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Framing
from tonewright.render.frame import Frame
from tonewright.render.gpu import Gpu, Target
from tonewright.render.scenery import Mesh, Scenery
from tonewright.world.arrays import Floats
from tonewright.world.build import World
from tonewright.world.chunks import Chunk
from tonewright.world.clock import Clock
from tonewright.world.daylight import Daylight, daylight
from tonewright.world.routes import Routes, routes
from tonewright.world.species import Filling
from tonewright.world.stages import Stages

SPRITE_REACH = MAX_SPRITE_SIDE / SPRITE_TEXELS_PER_METRE + 4
FAR = 60.0  # metres past the target; beyond that, shadows and wakes are too small to miss


@dataclass
class Job:
    """`values` holds what shaders read, by name. A pass adds what it makes for those after it."""

    gpu: Gpu
    scenery: Scenery
    stages: Stages
    project: Project
    world: World
    framing: Framing
    values: dict[str, Any] = field(default_factory=dict)
    filling: Filling = field(init=False)
    sprite_sizes: Floats = field(init=False)  # the width and height of each, in metres
    buffer: Target = field(init=False)
    frame: Frame = field(init=False)

    @cached_property
    def clock(self) -> Clock:
        return Clock(self.framing.shot.time, self.project.time.loop)

    @cached_property
    def sun(self) -> Daylight:
        return daylight(self.project.light.hour, self.project.light.sun, self.project.active_theme.sun_height)

    @cached_property
    def routes(self) -> Routes | None:
        movers = tuple(thing for thing in self.project.shown_things if thing.moves)
        return self.stages.run(routes, movers, self.project.creatures, self.project.seed)

    def corners_in_view(self, low: float, high: float) -> Floats:
        """Points round all that the whole picture sees between two heights, short of the far distance."""
        framing, (width, height), points = self.framing, self.framing.shot.size, []
        for point, sight in (framing.ray_through(x, y) for x in (0, width) for y in (0, height)):
            distances = (np.array([low, high]) - point[1]) / min(sight[1], -1e-3)
            if framing.is_perspective:
                distances = np.clip(distances, 0, framing.camera.distance + FAR)
            points.append(point + distances[:, None] * sight)
        return np.concatenate(points)

    def chunks_in_view(self, reach: float = 0, boxes: Floats | None = None) -> list[Chunk]:
        """Nearest first, so that the depth test spares the most work."""
        boxes = self.world.chunk_bounds if boxes is None else boxes
        seen = np.flatnonzero(self.framing.sees(boxes, reach))
        order = seen[np.argsort(boxes[seen, 0, ::2] @ self.framing.axes[2, ::2], kind="stable")]
        return [self.world.chunks[index] for index in order]

    def draw(self, vertex: str, fragment: str, meshes: Iterable[Mesh], **values: object) -> None:
        """Into the frame."""
        if meshes := [mesh for mesh in meshes if mesh.count]:
            program = self.gpu.program(vertex, fragment)
            self.gpu.begin_geometry(self.buffer, program, self.values | values)
            for mesh in meshes:
                mesh.draw(program)
