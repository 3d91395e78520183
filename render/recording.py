"""What the shaders would be given, gathered with no GL, for an engine that will run them itself."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, cast

import moderngl
import numpy as np

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Shot
from tonewright.render.gpu import Gpu
from tonewright.render.job import Job
from tonewright.render.looks.kinds import palette_values
from tonewright.render.looks.printing import print_sky, print_values
from tonewright.render.passes.order import INPUT_PASSES
from tonewright.render.passes.rays import ray_strength
from tonewright.render.scenery import Scenery
from tonewright.world.arrays import Array
from tonewright.world.build import World
from tonewright.world.cache import Cache

_TYPES = {"f1": np.uint8, "f2": np.float16, "f4": np.float32}


@dataclass(eq=False)
class Recorded:
    """A texture, with moderngl's names and defaults."""

    kind: str  # 2d, array or 3d
    texels: Array  # [layer, row, column, component]
    filter: tuple[int, int] = (moderngl.LINEAR, moderngl.LINEAR)
    repeat_x: bool = True
    repeat_y: bool = True

    @property
    def is_smooth(self) -> bool:
        return bool(self.filter[0] == moderngl.LINEAR)

    def write(self, data: bytes, viewport: tuple[int, ...]) -> None:
        left, top, first, columns, rows, layers = viewport
        part = self.texels[first : first + layers, top : top + rows, left : left + columns]
        part[...] = np.frombuffer(data, part.dtype).reshape(part.shape)


class _Recorder:
    """As much of a context as the passes that upload need."""

    info = MappingProxyType({"GL_RENDERER": "none"})

    @staticmethod
    def _made(
        kind: str, size: tuple[int, ...], components: int, data: bytes | None = None, dtype: str = "f1"
    ) -> Recorded:
        shape = (*(*size, 1)[2::-1], components)
        blank = np.zeros(shape, _TYPES[dtype])
        return Recorded(kind, blank if data is None else np.frombuffer(data, blank.dtype).reshape(shape).copy())

    def texture(self, *arguments: Any, **options: Any) -> Recorded:
        return self._made("2d", *arguments, **options)

    def texture_array(self, *arguments: Any, **options: Any) -> Recorded:
        return self._made("array", *arguments, **options)

    def texture3d(self, *arguments: Any, **options: Any) -> Recorded:
        return self._made("3d", *arguments, **options)

    def simple_framebuffer(self, _size: object) -> None:
        return None


def recorded_job(project: Project, shot: Shot, world: World) -> Job:
    """Its `values` hold all that does not depend on the picture's size, with each texture a `Recorded`."""
    gpu = Gpu(cast(moderngl.Context, _Recorder()))
    job = Job(gpu, Scenery(gpu), Cache(), project, world, Framing(project, shot))
    for each in INPUT_PASSES:
        each(job)
    job.values["ray_strength"] = ray_strength(job)
    if project.look.kind == "pixel":
        job.values |= palette_values(job)
    if project.look.kind == "print":
        job.values |= {
            **print_values(gpu, project.look.print, shot.size, job.values["day_share"]),
            "print_sky": print_sky(job),
        }
    return job
