"""Draws pictures with OpenGL. The viewport, exports and the command line all come through here."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import product

import moderngl
import numpy as np
from PIL import Image

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Framing, Pair, Region, Shot
from tonewright.render.chart import as_charted
from tonewright.render.gpu import Gpu, Target
from tonewright.render.job import Job
from tonewright.render.looks.kinds import apply_look
from tonewright.render.passes.order import INPUT_PASSES, ISOLATED_PASSES, SCENE_PASSES, Pass
from tonewright.render.scenery import Scenery
from tonewright.world.arrays import Array
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.cache import Cache

TILE = 2048  # pixels a side drawn at once
_STILL = "still"


class GLRenderer:
    """Use it only while its context is current."""

    def __init__(self, context: moderngl.Context, builder: WorldBuilder | None = None) -> None:
        self.gpu = Gpu(context)
        self.scenery = Scenery(self.gpu)
        self.builder = builder or WorldBuilder()
        self.pictures_drawn = 0
        self._cache: defaultdict[Hashable, Cache] = defaultdict(Cache)
        self._jobs: dict[Hashable, tuple[Project, object, Job]] = {}

    def run(
        self,
        passes: Iterable[Pass],
        project: Project,
        shot: Shot,
        world: World,
        slot: Hashable = None,
        region: Region | None = None,
    ) -> Job:
        self.gpu.slot = slot
        job = self._job(project, shot, world, region)
        for each in passes:
            each(job)
        job.frames_drawn += 1
        return job

    def _job(self, project: Project, shot: Shot, world: World, region: Region | None) -> Job:
        slot, view = self.gpu.slot, (world, region, vars(shot) | {"time": None})
        last = self._jobs.get(slot)
        if last and last[0] is project and last[1] == view:
            last[2].framing.shot = shot
            return last[2]
        framing = Framing(project, shot, region)
        shown = as_charted(project) if framing.from_above else project
        job = Job(self.gpu, self.scenery, self._cache[slot], shown, world, framing)
        self._jobs[slot] = (project, view, job)
        return job

    def wind_map(self, project: Project, shot: Shot, world: World, slot: Hashable) -> Array:
        """The wind over 80 m round the target, from above."""
        job = self.run(INPUT_PASSES, project, shot, world, slot)
        target = self.gpu.target("wind map", shot.size)
        self.gpu.fill(
            target,
            "grass/wind_map.frag",
            job.values | {"map_size": shot.size, "map_middle": project.camera.target[::2]},
        )
        return target.pixels()

    def draw(
        self, project: Project, shot: Shot, world: World, slot: Hashable = None, region: Region | None = None
    ) -> Target:
        """The picture stays on the GPU until the next one in the same slot."""
        job = self.run(ISOLATED_PASSES if shot.is_isolated else SCENE_PASSES, project, shot, world, slot, region)
        apply_look(job)
        self.scenery.trim()
        self.pictures_drawn += 1
        return job.picture

    def image(self, project: Project, shot: Shot, world: World | None = None) -> Image.Image:
        """A picture of any size. Without a world, it builds the project's own."""
        world = world or self.builder.build(Blueprint.of(project))
        width, height = shot.size
        image = Image.new("RGB", shot.size)
        for x, y in product(range(0, width, TILE), range(0, height, TILE)):
            region = Region((x, y), (min(TILE, width - x), min(TILE, height - y)))
            tile = self.draw(project, shot, world, _STILL, region).pixels()
            image.paste(Image.fromarray(tile), (x, height - y - len(tile)))
        return image

    def object_at(self, project: Project, shot: Shot, world: World, pixel: Pair) -> int:
        """The id of what is seen at a pixel, counted from the upper left."""
        region = Region((pixel[0], shot.size[1] - 1 - pixel[1]), (1, 1))
        job = self.run(SCENE_PASSES, project, shot, world, _STILL, region)
        frame, framing = job.buffer.framebuffer, job.framing
        x, y = (framing.pixel_shift // framing.scale).tolist()
        return int(np.frombuffer(frame.read((x, y, 1, 1), 2, attachment=2, dtype="f4"), np.float32)[1])

    def forget(self, slot: Hashable = _STILL) -> None:
        """Frees what was kept for a slot."""
        self.gpu.forget(slot)
        self._cache.pop(slot, None)
        self._jobs.pop(slot, None)

    def release(self) -> None:
        self._jobs.clear()
        self.scenery.release()
        self.gpu.release()
