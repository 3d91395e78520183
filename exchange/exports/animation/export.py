"""Animations. Only a few frames are in memory at a time."""

import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from PIL import Image

from tonewright.exchange.exports.animation.containers import Reel, write_apng, write_gif, write_webp
from tonewright.exchange.exports.animation.motion import Motion
from tonewright.exchange.exports.indexing import SharedPalette
from tonewright.exchange.exports.job import ExportJob
from tonewright.exchange.exports.ownership import FRAME_MARK
from tonewright.exchange.exports.palettes import palette_of
from tonewright.exchange.picture import png_bytes
from tonewright.projects.errors import TonewrightError

ANIMATION_SUFFIXES = (".gif", ".apng", ".webp", ".png", "")
_FASTEST_GIF = 50  # browsers slow any shorter delay to a tenth of a second
_SLOWED_WEBP_MS = 10
_LARGEST_WEBP = 16383
_DRAWING = 0.9  # of the work, where frames are read a second time


def _drawn(job: ExportJob, motion: Motion, share: float = 1) -> Iterator[Image.Image]:
    for done, index in enumerate(motion.frames):
        job.progress(share * done / len(motion.frames))
        yield job.picture(*motion.frame(index, job.world.land), job.project.export.transparent)


def _on_one_palette(job: ExportJob, motion: Motion, spool: IO[bytes], must_index: bool) -> Iterator[Image.Image]:
    """Indexes frames on one palette. It is known only after the last frame, so frames are kept on disk until then."""
    is_transparent = job.project.export.transparent and not job.project.source.picture
    palette = SharedPalette(is_transparent)
    lengths = []
    for frame in _drawn(job, motion, _DRAWING):
        palette.count(frame)
        lengths.append(spool.write(zlib.compress(frame.tobytes(), 1)))
    palette.settle(palette_of(job.project).colours)
    job.warnings += palette.warning(job.path) * must_index
    spool.seek(0)
    for done, length in enumerate(lengths):
        job.progress(_DRAWING + (1 - _DRAWING) * done / len(lengths))
        frame = Image.frombytes("RGBA" if is_transparent else "RGB", job.shot.size, zlib.decompress(spool.read(length)))
        yield palette.indexed(frame) if must_index or palette.is_exact else frame


def _numbered(job: ExportJob, motion: Motion, suffix: str) -> None:
    def path_of(number: int) -> Path:
        name = f"{number:0{max(len(str(motion.count)), 4)}}"
        return job.beside(name, ".png") if suffix else job.path / f"{name}.png"

    for index, frame in zip(motion.frames, _drawn(job, motion), strict=True):
        path = path_of(index + 1)
        job.delivery.write(path if suffix else job.within(path.name), png_bytes(frame, FRAME_MARK))
        if index == motion.frames[0]:
            job.refuse_foreign_files()  # now too, and not only after drawing them all
    if (beyond := path_of(motion.count + 1)).exists():
        job.warnings.append(f"{beyond}: this frame and those after it are left from a longer animation")


def export_animation(job: ExportJob) -> None:
    suffix = job.suffix(ANIMATION_SUFFIXES)
    motion = Motion(job.project, job.shot)
    rate = job.project.export.animation.rate
    if suffix == ".gif" and rate > _FASTEST_GIF:
        raise TonewrightError(f"{job.path}: a GIF plays at most {_FASTEST_GIF} frames a second, not {rate}; try .webp")
    if suffix == ".webp" and max(job.shot.size) > _LARGEST_WEBP:
        raise TonewrightError(f"{job.path}: a WebP is at most {_LARGEST_WEBP} pixels a side")
    if suffix == ".webp" and 1000 // rate <= _SLOWED_WEBP_MS:
        job.warnings.append(
            f"{job.path}: at {rate} frames a second some last {_SLOWED_WEBP_MS} ms or less, and browsers slow those to "
            f"100 ms; use at most {1000 // (_SLOWED_WEBP_MS + 1)} frames a second"
        )
    if suffix in (".png", ""):
        _numbered(job, motion, suffix)
        return
    with job.delivery.open(job.path) as file, tempfile.TemporaryFile(dir=job.path.parent) as spool:
        frames = _drawn(job, motion) if suffix == ".webp" else _on_one_palette(job, motion, spool, suffix == ".gif")
        write = {".gif": write_gif, ".apng": write_apng, ".webp": write_webp}[suffix]
        write(file, Reel(frames, len(motion.frames), job.shot.size, rate))
