"""What every export is given."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from PIL import Image

from tonewright.exchange.exports.ownership import MANIFEST, foreign_files, manifest_of
from tonewright.exchange.linking import Linker
from tonewright.exchange.writing.delivery import Delivery
from tonewright.exchange.writing.guard import guarded
from tonewright.exchange.writing.names import portable_name
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.project import Project
from tonewright.render.camera import Shot, game_shot, natural_scale
from tonewright.world.build import Blueprint, World, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.overlays.sheet import Overlays

Draw = Callable[[Project, Shot, World], Image.Image]
Progress = Callable[[float], None]


def file_names(names: Iterable[str]) -> list[str]:
    """Users' names as distinct parts of file names, on any system."""
    taken: dict[str, str] = {}
    for name in names:
        stem = candidate = portable_name(re.sub(r"[^\w-]+", "_", name).strip("_") or "unnamed")
        number = 1
        while candidate.lower() in taken:
            candidate = f"{stem}_{(number := number + 1)}"
        taken[candidate.lower()] = candidate
    return list(taken.values())


def json_bytes(data: object) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode("utf-8", "backslashreplace")


def export_shot(project: Project, time: float | None = None) -> Shot:
    width, height = project.output.width, project.output.height
    scale = project.export.scale or natural_scale(project.look, height)
    moment = project.time.moment if time is None else time
    if project.output.game:
        is_native = project.export.native and not project.look.traits.has_halftone
        return game_shot(project, Shot((width, height), moment, 1 if is_native else project.export.scale or None))
    if project.export.native and not project.look.traits.has_halftone:  # a print's dots are finer than its texels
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
    force: bool = False  # replaces even the user's own files in a folder
    warnings: list[str] = field(default_factory=list)
    builder: WorldBuilder = field(default_factory=WorldBuilder)
    names_within: set[str] = field(default_factory=set)

    @cached_property
    def delivery(self) -> Delivery:
        return guarded(self.project, self.linker)

    @cached_property
    def world(self) -> World:
        return self.builder.build(Blueprint.of(self.project))

    def suffix(self, allowed: Collection[str]) -> str:
        """The output path's suffix, which must be one of those allowed. An empty suffix stands for a folder."""
        if (suffix := "" if self.is_folder or self.path.is_dir() else self.path.suffix.lower()) not in allowed:
            names = ", ".join(each or "/ for a folder" for each in allowed)
            raise TonewrightError(f"{self.path}: the name should end in {names}")
        return suffix

    def beside(self, part: str, suffix: str) -> Path:
        """Another file of the same export: `hero_normals.png` for `hero.png`."""
        stem = f"{self.path.stem}_{part}" if part else self.path.stem
        return self.path.with_name(stem + suffix)

    def within(self, name: str) -> Path:
        """The path of a file in an export that is a folder. `name` may include subfolders."""
        for folder in reversed(Path(name).parents):
            self.delivery.make_folder(self.path / folder)
        self.names_within.add(name)
        return self.path / name

    def _drafts_within(self) -> dict[str, Path]:
        return {name: self.delivery.draft_of(self.path / name) for name in sorted(self.names_within)}

    def foreign_files(self) -> list[Path]:
        """The user's own files that those written so far would replace."""
        return foreign_files(self.path, self._drafts_within()) if self.names_within else []

    def refuse_foreign_files(self) -> None:
        if not self.force and (foreign := self.foreign_files()):
            names = ", ".join(file.relative_to(self.path).as_posix() for file in foreign[:4])
            more = f" and {len(foreign) - 4} more" if len(foreign) > 4 else ""
            raise TonewrightError(
                f"{self.path}: this would replace {names}{more}, which Tonewright did not write "
                "or which changed since; choose another folder, or give --force"
            )

    def write_manifest(self) -> None:
        if manifest := manifest_of(self.path, self._drafts_within()):
            self.delivery.write(self.path / MANIFEST, json_bytes(manifest))

    def picture(self, project: Project, shot: Shot, is_transparent: bool = False) -> Image.Image:
        world = self.builder.build(Blueprint.of(project))
        image = self.draw(project, shot, world)
        if not is_transparent or project.source.picture:
            return image
        mask = np.array(self.draw(project, replace(shot, view="mask"), world))[..., 0] > 0
        scale = shot.scale or natural_scale(project.look, shot.size[1])
        if (
            sheet := Overlays.of(project).sheet(Cache(), shot.size, scale, world.land, project.camera, shot.time)
        ) is not None:
            mask |= (sheet[..., 3] > 127).repeat(scale, 0).repeat(scale, 1)[: shot.size[1], : shot.size[0]][::-1]
        return Image.fromarray(np.dstack([np.asarray(image), np.full(mask.shape, 255, np.uint8)]) * mask[..., None])
