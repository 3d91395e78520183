"""Draws a sheet's frames as the view would. It serves props, prints and very large frames."""

import math
from dataclasses import replace

import numpy as np
from PIL import Image

from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.sheets.as_sprite import SHADOW
from tonewright.exchange.exports.sheets.staging import Stage
from tonewright.exchange.exports.sheets.subject import Subject
from tonewright.exchange.exports.sheets.timing import Timing
from tonewright.projects.edits import with_values
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.sheets import SheetSetup
from tonewright.render.camera import Framing, Shot
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.build import Blueprint
from tonewright.world.colour.halftone import PrintLayout
from tonewright.world.land.grid import Land
from tonewright.world.scene.props import placed_props

_UNWANTED = (
    "sky.fog", "light.clouds.cover", "theme.blend", "grass.blades", "ground.roads", "terrain.sea",
    "scatter.density", "scatter.rocks", "scatter.animals",
    *(f"look.print.{name}" for name in ("vignette", "corner", "blur", "tint", "wear")),
)  # fmt: skip
_ALONE = {"x": 0, "z": 0, "lift": 0, "light": 0, "hidden": False, "levels_land": False, "path": (), "times": ()}


def _alone(job: ExportJob, subject: Subject) -> tuple[Project, Land, Floats]:
    """And the place of its foot."""
    plain = {
        "terrain": {"shape": "none"} if job.project.terrain.shape == "none" else {"cells": 16},
        "paint": {},
        "overlays": (),
        "source": {},
        "ground.edge": "cutaway",
        "show_things": True,
        "things": [dict(subject.thing) | _ALONE | {"clip": ""}],
    }
    lens = {"camera.projection": "orthographic", "camera.snap": True, "look.print.square": False}
    project = with_values(subject.project, {**dict.fromkeys(_UNWANTED, 0), **plain, **lens})
    land = job.builder.build(Blueprint.of(project)).land
    return project, land, np.array([0, land.surface_at(np.array(0.0), np.array(0.0)), 0])


def prop_points(job: ExportJob, subject: Subject) -> Floats:
    """As it faces +z, and without its foundations."""
    project, land, foot = _alone(job, subject)
    points = (placed_props(project.things, land).vertices["position"] - foot).clip((-np.inf, 0, -np.inf))
    turn = math.radians(subject.thing.turn)
    return np.asarray(points @ [[math.cos(turn), 0, math.sin(turn)], [0, 1, 0], [-math.sin(turn), 0, math.cos(turn)]])


class SceneDrawer:
    def __init__(self, job: ExportJob, subject: Subject, setup: SheetSetup, stage: Stage, scale: int) -> None:
        project, _, foot = _alone(job, subject)
        self._job, self._setup, self._stage, self._foot = job, setup, stage, foot
        side = 2 * scale * math.ceil(stage.reach)
        dot = PrintLayout.of(project.look.print, (project.output.width, project.output.height)).cell
        self._project = with_values(project, {"look.print.cells": int(np.clip(side // dot, 16, 512))})
        self._shot = Shot((side, side), job.shot.time, scale, is_isolated=True)

    def _picture(self, project: Project, view: str, squash: float = 1, drop: float = 0) -> Bytes:
        framing, scale = Framing.of(project, self._shot), self._shot.scale or 1
        x, y = (round(along / scale) * scale for along in framing.pixel_of(self._foot))
        picture = self._job.picture(project, replace(self._shot, view=view), is_transparent=True)
        (left, top), (width, height) = (np.multiply(each, scale) for each in (self._stage.pivot, self._stage.canvas))
        box = (
            x - left,
            y - (top + drop * scale) / squash,
            x - left + width,
            y + (height - top - drop * scale) / squash,
        )
        return np.asarray(picture.transform((int(width), int(height)), Image.Transform.EXTENT, box))

    def frame(self, timing: Timing, seconds: float, angle: float) -> dict[str, Bytes]:
        project, setup, stage = self._project, self._setup, self._stage
        thing = project.things[0]
        # The camera and the sun go round together, since a prop changes its shape as it turns.
        yaw = thing.turn - angle
        project = with_values(
            project, {"light.sun.azimuth": (project.light.sun.azimuth + yaw - project.camera.yaw) % 360}
        )
        if timing.clip:
            thing = thing.model_copy(update={"clip": timing.name, "clip_time": seconds, "in_place": timing.in_place})

        def seen_from(pitch: float) -> Project:
            lens = {"yaw": yaw % 360, "pitch": pitch, "texels_per_metre": stage.zoom, "target": tuple(self._foot)}
            return project.model_copy(update={"camera": project.camera.model_copy(update=lens), "things": (thing,)})

        views = ("final", *(name for name in ("normals", "depth") if getattr(setup, name)))
        layers = {view: self._picture(seen_from(stage.pitch), view) for view in views}
        if setup.emission:
            layers["emission"] = layers["final"] * np.array([0, 0, 0, 1], np.uint8)
        if stage.ground is not None:
            pitch = math.radians(stage.pitch)
            drop = -stage.ground * stage.zoom * math.cos(pitch)
            plan = self._picture(seen_from(90), "mask", max(math.sin(pitch), 1e-3), drop)
            layers["shadow"] = plan & np.array(SHADOW, np.uint8)
        return {name: pixels[None] for name, pixels in layers.items()}
