"""Draws a sheet's frames as sprites, in the project's light and colours."""

import math
from collections.abc import Iterator

import numpy as np

from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.sheets.staging import Stage, view_axes
from tonewright.exchange.exports.sheets.subject import Subject
from tonewright.projects.edits import with_value
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.sheets import SheetSetup
from tonewright.render.figures.base_tones import BaseTones
from tonewright.render.figures.drawing import FigureShot, Studio
from tonewright.render.figures.eyes import Eyes
from tonewright.render.figures.figure import Poses
from tonewright.render.figures.inking import Inks
from tonewright.render.figures.surfaces import Surfaces
from tonewright.world.arrays import Bytes, Floats
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.colour.daylight import daylight
from tonewright.world.colour.ramps import NO_RAMP, ramp_row
from tonewright.world.colour.spaces import to_bytes
from tonewright.world.scene.colours import scene_colouring, scene_styles
from tonewright.world.scene.settings import settings_of
from tonewright.world.scene.styles import changes_of, plain_style
from tonewright.world.scene.things import Placed

LARGEST_SPRITE = 520  # texels a side
_MOST_TEXELS, _MOST_ROWS = 2**19, 4096  # drawn at once
SHADOW = (0, 0, 0, 255)


class SpriteDrawer:
    def __init__(self, job: ExportJob, subject: Subject, setup: SheetSetup, stage: Stage) -> None:
        assert subject.figure
        self._job, self._figure, self._setup = job, subject.figure, setup
        project, thing, cache = subject.project, subject.thing.model_copy(update={"hidden": False}), Cache()
        # It joins the whole scene, so that it is given the palette of the world that it will walk in.
        placed = Placed.of((*project.things, thing), Cache())
        settings = settings_of(project, cache)
        styles, axes = scene_styles(settings, placed, project.models, cache), view_axes(project.camera.yaw, stage.pitch)
        sun = daylight(settings.light.hour, settings.light.sun, settings.active_theme.sun_height)
        self._inks = Inks(settings, scene_colouring(settings, placed, project.models, cache), sun, axes, thing, setup)
        own, *carried = self._figure.pieces
        ramp = ramp_row(project.ramp_names.index(thing.ramp)) if thing.ramp else NO_RAMP
        flattening, up = None, axes[:, 1]
        if stage.ground is not None:
            flattening = np.c_[np.eye(3) - np.outer(up, up), up * stage.ground * stage.zoom]
        x, y, z = self._inks.toward_sun(sun.direction)
        sun_axes = view_axes(math.degrees(math.atan2(x, z)), math.degrees(math.asin(y)))
        self._studio = Studio(
            size=stage.canvas,
            pivot=(stage.pivot[0], stage.canvas[1] - stage.pivot[1]),
            reach=stage.reach,
            models=tuple(piece.model for piece in self._figure.pieces),
            paints=(
                (styles.numbers[own.pack, changes_of(thing)], ramp),
                *((plain_style(styles, piece.pack), NO_RAMP) for piece in carried),
            ),
            styles=styles,
            sun_axes=sun_axes if settings.light.shadows else None,
            flattening=flattening,
        )
        self._world = WorldBuilder().build(
            Blueprint.of(with_value(Project(), "terrain.shape", "none"))
        )  # it is not drawn
        self._bases = BaseTones.of(self._studio)
        self._pivot, self._eyes = stage.pivot, Eyes.of(self._figure, setup.eyes, stage.reach) if setup.eyes else None

    def _layers(self, found: Surfaces, bones: Floats) -> dict[str, Bytes]:
        eyes = self._eyes.texels(found, bones, self._pivot) if self._eyes else np.zeros(0, int)
        setup, (pixels, sources, emission) = self._setup, self._inks.inked(found, self._bases, eyes)

        def spread(colours: Bytes) -> Bytes:
            rows = np.pad(colours, ((0, 0), (0, 1)), constant_values=255)
            rows[-1] = 0
            return np.asarray(rows[sources])

        layers = {"final": pixels}
        if setup.normals:
            layers["normals"] = spread(to_bytes(found.normal / 2 + 0.5))
        if setup.depth:
            grey = np.clip(0.5 + found.nearness / (2 * self._studio.reach), 0, 1)
            layers["depth"] = spread(to_bytes(grey[:, None].repeat(3, 1)))
        if setup.emission:
            layers["emission"] = spread(emission)
            layers["emission"][sources != found.numbers, :3] = 0
        if setup.shadow:
            layers["shadow"] = found.shadow[..., None].view(np.uint8) * np.array(SHADOW, np.uint8)
        if setup.aseprite and setup.outline == "outer":
            layers["outline"] = (sources != found.numbers)[..., None].view(np.uint8)
        return layers

    def frames(self, poses: Poses, bones: Floats, lit: Floats) -> Iterator[dict[str, Bytes]]:
        """Some at a time. `bones` place it and `lit` light it, as one direction sees them."""
        width, height = self._studio.size
        step = max(min(_MOST_TEXELS // (width * height), _MOST_ROWS // height), 1)
        for start in range(0, len(bones), step):
            some = slice(start, start + step)
            tables = tuple(
                np.block(
                    [[[each[some, span].reshape(len(weights[some]), -1, 4)], [weights[some]]] for each in (bones, lit)]
                ).astype(np.float32)
                for span, weights in zip(self._figure.spans, poses.weights, strict=False)
            )
            shot = FigureShot(self._studio.size, studio=self._studio, tables=tables)
            picture = self._job.draw(self._job.project, shot, self._world)
            yield self._layers(Surfaces.of(picture, self._studio, self._setup.clean_up), bones[some])
