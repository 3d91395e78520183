"""What either renderer offers to the jobs above it."""

from collections.abc import Hashable
from typing import Protocol

from PIL import Image

from tonewright.projects.settings.project import Project
from tonewright.render.camera import Pair, Shot
from tonewright.world.build import World, WorldBuilder


class Drawing(Protocol):
    builder: WorldBuilder

    def image(self, project: Project, shot: Shot, world: World | None = None) -> Image.Image: ...

    def object_at(self, project: Project, shot: Shot, world: World, pixel: Pair) -> int: ...

    def forget(self, slot: Hashable = ...) -> None: ...
