"""What every export is given."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from tonewright.exchange.linking import Linker
from tonewright.projects.atomic import Delivery
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot, natural_scale
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.overlays import overlays_of
from tonewright.world.stages import Stages

Draw = Callable[[Project, Shot, World], Image.Image]
Progress = Callable[[float], None]


def file_names(names: Iterable[str]) -> list[str]:
    """Users' names as distinct parts of file names, on any system."""
    taken: dict[str, str] = {}
    for name in names:
        stem = candidate = re.sub(r"[^\w-]+", "_", name).strip("_") or "unnamed"
        number = 1
        while candidate.lower() in taken:
            candidate = f"{stem}_{(number := number + 1)}"
        taken[candidate.lower()] = candidate
    return list(taken.values())


def json_bytes(data: object) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()


def export_shot(project: Project, time: float | None = None) -> Shot:
    width, height = project.output.width, project.output.height
    scale, moment = (
        project.export.scale or natural_scale(project, height),
        project.time.moment if time is None else time,
    )
    if project.export.native and project.look.kind != "print":  # a print's dots are finer than its texels
        return Shot((-(-width // scale), -(-height // scale)), moment, 1)
    return Shot((width, height), moment, scale)


@dataclass
class ExportJob:
    """It may run off the window's thread. `progress` takes the share done, and raises to cancel."""

    project: Project  # with its links read
    path: Path
    shot: Shot
    draw: Draw
    has_gl: bool
    linker: Linker
    progress: Progress = lambda _: None
    is_folder: bool = False  # even if its name has a dot
    warnings: list[str] = field(default_factory=list)
    delivery: Delivery = field(default_factory=Delivery)
    builder: WorldBuilder = field(default_factory=WorldBuilder)

    @cached_property
    def world(self) -> World:
        return self.builder.build(Blueprint.of(self.project))

    def suffix(self, allowed: Collection[str]) -> str:
        """An empty one stands for a folder."""
        if (suffix := "" if self.is_folder or self.path.is_dir() else self.path.suffix.lower()) not in allowed:
            names = ", ".join(each or "/ for a folder" for each in allowed)
            raise TonewrightError(f"{self.path}: the name should end in {names}")
        return suffix

    def beside(self, part: str, suffix: str) -> Path:
        """Another file of the same export: `hero_normals.png` for `hero.png`."""
        return self.path.with_name(f"{self.path.stem}{'_' * bool(part)}{part}{suffix}")

    def within(self, name: str) -> Path:
        """For an export that is a folder. `name` may have folders of its own."""
        for folder in reversed(Path(name).parents):
            self.delivery.make_folder(self.path / folder)
        return self.path / name

    def picture(self, project: Project, shot: Shot, is_transparent: bool = False) -> Image.Image:
        world = self.builder.build(Blueprint.of(project))
        image = self.draw(project, shot, world)
        if not is_transparent or project.source.picture:
            return image
        mask = np.array(self.draw(project, replace(shot, view="mask"), world))[..., 0] > 0
        scale = shot.scale or natural_scale(project, shot.size[1])
        if (sheet := overlays_of(project, Stages(), shot.size, scale, world.land, shot.time)) is not None:
            mask |= (sheet[..., 3] > 127).repeat(scale, 0).repeat(scale, 1)[: shot.size[1], : shot.size[0]][::-1]
        return Image.fromarray(np.dstack([np.asarray(image), np.full(mask.shape, 255, np.uint8)]) * mask[..., None])
