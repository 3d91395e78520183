"""The sprites: in the theme's colours, and as indices for a game to colour."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from tonewright.exchange.exports.aseprite import Data, frame_entry, sheet_data, tag_entry
from tonewright.exchange.exports.job import ExportJob, json_bytes
from tonewright.exchange.exports.ownership import ATLAS_FILES
from tonewright.exchange.picture import png_bytes
from tonewright.projects.settings.project import Project
from tonewright.world.arrays import Bytes
from tonewright.world.cache import Cache
from tonewright.world.colour.spaces import to_hex
from tonewright.world.scene.colours import colouring_of
from tonewright.world.sprites.art import FIRST_SPRITE_TONE, SPRITE_TONES, frames_of, sprites_in_use
from tonewright.world.sprites.atlas import Atlas, pack_atlas


def recoloured_atlas(project: Project) -> tuple[Atlas, Bytes]:
    sprites = sprites_in_use(project.sprites)
    colouring = colouring_of(project, Cache())
    atlas = pack_atlas(sprites)
    atlas = replace(atlas, pixels=atlas.pixels[: int(atlas.table[:, 0, 1::2].sum(1).max())])  # without its spare rows
    pixels = np.zeros_like(atlas.pixels)
    for sprite, (x, y) in zip(sprites, atlas.table[:, 0, :2].astype(int), strict=True):
        strip = np.hstack(list(frames_of(sprite, colouring)))
        pixels[y : y + len(strip), x : x + strip.shape[1]] = strip
    return atlas, pixels


def export_atlas(job: ExportJob) -> None:
    if job.suffix((".png", "")):
        write_atlas(job, job.path, job.beside("index", ".png"), job.beside("", ".json"))
    else:
        write_atlas(job, *map(job.within, ATLAS_FILES))


def write_atlas(job: ExportJob, picture: Path, index: Path, notes: Path) -> None:
    atlas, pixels = recoloured_atlas(job.project)
    colouring = colouring_of(job.project, Cache())
    frames: list[Data] = []
    tags: list[Data] = []
    rectangles = atlas.table[:, 0].astype(int).tolist()
    for sprite, (x, y, width, height) in zip(sprites_in_use(job.project.sprites), rectangles, strict=True):
        tags.append(
            tag_entry(sprite.name, len(frames), len(sprite.sequence)) | {"label": sprite.label, "ramps": sprite.ramps}
        )
        delay = round(1000 / sprite.rate) if sprite.rate else 100
        for step, frame in enumerate(sprite.sequence):
            frames.append(frame_entry(f"{sprite.name} {step}", (x + frame * width, y), (width, height), delay))
    tones = np.arange(SPRITE_TONES, dtype=float) + FIRST_SPRITE_TONE
    ramps = {name: [to_hex(colour) for colour in colouring.tone(name, tones)] for name in colouring.names}
    data = sheet_data(picture.name, (pixels.shape[1], len(pixels)), frames, tags, index=index.name, ramps=ramps)
    for path, content in ((picture, png_bytes(pixels)), (index, png_bytes(atlas.pixels)), (notes, json_bytes(data))):
        job.delivery.write(path, content)
