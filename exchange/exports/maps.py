"""The land as pictures: heights, water, materials, paint, and the ground from above."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from tonewright.exchange.exports.job import ExportJob, json_bytes
from tonewright.exchange.formats.heightmaps.reader import TERRAIN_CHUNK
from tonewright.exchange.picture import png_bytes
from tonewright.projects.edits import with_values
from tonewright.projects.errors import TonewrightError
from tonewright.projects.settings.land import MATERIALS
from tonewright.projects.settings.paint import detail_of
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.camera import Shot
from tonewright.world.build import World
from tonewright.world.land.grid import CELL, WATER_RISE, Land

_WHITE = 65535
_LARGEST_GROUND = 4096  # pixels a side
_FULL_COVER = 252


def _heights(land: Land, span: tuple[float, float], terrain: Mapping[str, object]) -> bytes:
    shares = (land.levels.astype(float) - span[0]) / (span[1] - span[0] or 1)
    return png_bytes(np.rint(shares * _WHITE).astype(np.uint16), {TERRAIN_CHUNK: json.dumps(terrain)})


def _coverage(world: World) -> Iterator[tuple[str, bytes]]:
    weights = world.ground.coverage_in(world.ground.box)
    rock = np.maximum(_FULL_COVER - weights.sum(-1, np.int16), 0)
    for name in world.ground.materials:
        own = rock if name == MATERIALS[-1] else weights[..., MATERIALS.index(name)]
        yield name, png_bytes(np.rint(np.minimum(own * np.float32(255 / _FULL_COVER), 255)).astype(np.uint8))


def painted_layers(project: Project, land: Land) -> Iterator[tuple[str, bytes]]:
    """Each paint layer as a picture of the whole world, where 128 is unpainted."""
    for name, layer in project.paint.layers.items():
        if layer.map:
            samples = layer.map.read(land.detailed_box(detail_of(name))).view(np.uint8) ^ np.uint8(128)
            yield name, png_bytes(samples[..., 0] if samples.shape[2] == 1 else samples)


def baked_ground(job: ExportJob) -> Image.Image:
    """The land and its water from above, edge to edge, with nothing on them."""
    project, land = job.project, job.world.land
    metres = float(land.high[0] - land.low[0])
    side = min(round(metres * SPRITE_TEXELS_PER_METRE), _LARGEST_GROUND) // 2 * 2
    x, z = (land.low + land.high) / 2
    bare = {f"sprites.{name}.enabled": False for name in project.sprites}
    camera = {"target": (x, 0, z), "texels_per_metre": side / metres}
    look = "plain" if project.look.traits.has_halftone else project.look.kind
    changes = {**bare, "things": (), "overlays": (), "source": {}, "creatures": {}, "camera": camera, "look.kind": look}
    return job.draw(with_values(project, changes), replace(Shot((side, side), scale=1), view="top"), job.world)


def land_to_map(job: ExportJob) -> Land:
    if job.world.land.is_absent:
        raise TonewrightError("there is no land to make maps of, since terrain.shape is none")
    return job.world.land


def export_maps(job: ExportJob) -> None:
    def path_of(name: str, suffix: str = ".png") -> Path:
        if not job.suffix((".png", "")):
            return job.within(name + suffix)
        return job.path if name == "heights" else job.beside(name, suffix)

    def put(name: str, content: bytes) -> str:
        job.delivery.write(path_of(name), content)
        job.progress(min(len(job.delivery.paths) / 20, 0.6))
        return path_of(name).name

    job.suffix((".png", ""))
    land, terrain = land_to_map(job), job.project.terrain
    span = (float(land.levels.min()), float(land.levels.max()))
    own = {"shape": terrain.shape, "cells": terrain.cells, "levels": terrain.levels, "step": terrain.step, "span": span}
    surface = np.where(land.wet, (land.water + WATER_RISE - span[0]) / (span[1] - span[0] or 1), 0)
    notes = {
        "least_xz": land.low.round(4).tolist(),
        "greatest_xz": land.high.round(4).tolist(),
        "cell_metres": CELL,
        "black_metres": span[0] * land.step,
        "white_metres": span[1] * land.step,
        "heights": put("heights", _heights(land, span, own)),
        "water": put("water", png_bytes(np.rint(surface.clip(0, 1) * _WHITE).astype(np.uint16))),
        "coverage": {name: put(f"coverage_{name}", content) for name, content in _coverage(job.world)},
        "paint": {name: put(f"paint_{name}", content) for name, content in painted_layers(job.project, land)},
        "ground": put("ground", png_bytes(baked_ground(job))),
    }
    job.delivery.write(path_of("maps", ".json"), json_bytes(notes))
