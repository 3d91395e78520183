"""What the passes share while one picture is drawn."""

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
from tonewright.render.scenery import Scenery
from tonewright.world.arrays import Floats
from tonewright.world.build import World
from tonewright.world.chunks import Chunk
from tonewright.world.clock import Clock
from tonewright.world.daylight import Daylight, daylight
from tonewright.world.species import Filling
from tonewright.world.stages import Stages

SPRITE_REACH = MAX_SPRITE_SIDE / SPRITE_TEXELS_PER_METRE + 4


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
    largest_sprite: Floats = field(init=False)  # width and height, in metres
    buffer: Target = field(init=False)
    frame: Frame = field(init=False)

    @cached_property
    def clock(self) -> Clock:
        return Clock(self.framing.shot.time, self.project.time.loop)

    @cached_property
    def sun(self) -> Daylight:
        return daylight(self.project.light.hour, self.project.light.sun, self.project.active_theme.sun_height)

    def chunks_in_view(self, reach: float = 0) -> list[Chunk]:
        """Nearest first, so that the depth test spares the most work."""
        boxes = self.world.chunk_bounds
        seen = np.flatnonzero(self.framing.sees(boxes, reach))
        order = seen[np.argsort(boxes[seen, 0, ::2] @ self.framing.axes[2, ::2], kind="stable")]
        return [self.world.chunks[index] for index in order]
