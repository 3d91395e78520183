"""Heightmaps: pictures of any depth, and raw grids."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import png

from tonewright.exchange.formats.reading import read_bytes, reading
from tonewright.exchange.formats.tiff import NO_DATA_TAG, TIFF_SUFFIXES, read_deep_tiff
from tonewright.exchange.picture import opened_picture
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.projects.settings.land import RawLayout
from tonewright.world.arrays import Array, Floats, Mask

RAW_SUFFIXES = (".raw", ".r16", ".r32")
TERRAIN_CHUNK = "tonewright.terrain"
_VOID_BELOW, _VOID_ABOVE, _USUAL_VOID = -32000, 1e30, -9999


@dataclass(frozen=True, eq=False)
class Heightmap:
    samples: Array  # as stored: [row, column, channel], north first
    voids: Mask
    bits: int
    byte_order: str = ""

    def heights(self) -> Floats:
        """From 0 at its lowest to 1 at its highest. A void takes the nearest height that is known."""
        from scipy.ndimage import distance_transform_edt

        values = np.where(self.voids[..., None], 0, self.samples).mean(-1, float)
        if self.voids.any():
            values = values[tuple(distance_transform_edt(self.voids, return_distances=False, return_indices=True))]
        low, high = float(values.min()), float(values.max())
        return np.asarray((values - low) / (high - low or 1), np.float32)


def _voids(samples: Array) -> Mask:
    first = samples[..., 0].astype(float)
    return np.asarray(~((first > _VOID_BELOW) & (first < _VOID_ABOVE)) | (first == _USUAL_VOID))


def _roughness(fit: Heightmap) -> float:
    """In ranks, so that depths compare fairly and wild values count for little."""
    rows = np.nan_to_num(fit.samples[:: len(fit.samples) // 64 + 1, :, 0].astype(float))
    ranks = np.searchsorted(np.sort(rows, axis=None), rows) / rows.size
    is_implausible = fit.bits == 32 and ((np.abs(rows) > 1e7) | ((rows != 0) & (np.abs(rows) < 1e-12))).mean() > 0.2
    return float(np.abs(np.diff(ranks, axis=1)).sum() / rows.size) + is_implausible


def _raw(content: bytes, suffix: str, layout: RawLayout) -> Heightmap:
    """Whatever is not given is guessed: a square, and whichever depth and byte order make the smoother land."""
    depths = [int(layout.bits)] if layout.bits != "auto" else {".r16": [16], ".r32": [32]}.get(suffix, [16, 8, 32])
    fits = []
    for bits in depths:
        count, spare = divmod(len(content), bits // 8)
        width = layout.width or math.isqrt(count)
        if count and not spare and count % width == 0 and (layout.width or width**2 == count):
            for order in ("little", "big") if layout.byte_order == "auto" else (layout.byte_order,):
                kind = {"little": "<", "big": ">"}[order] + {8: "u1", 16: "u2", 32: "f4"}[bits]
                grid = np.frombuffer(content, kind).reshape(-1, width, 1)
                fits.append(Heightmap(grid, _voids(grid), bits, order * (bits > 8)))
    if not fits:
        wanted = f"rows of {layout.width}" if layout.width else "a square; give its width, as terrain.raw.width"
        raise TonewrightError(f"its {len(content)} bytes do not make {wanted}")
    return min(fits, key=_roughness)


def _deep_png(path: Path) -> Array | None:
    """Pillow cuts 16-bit colour to 8 bits, and pypng does not."""
    try:
        width, height, rows, info = png.Reader(bytes=read_bytes(path)).read()
        if info["bitdepth"] < 16 or info["planes"] == 1:
            return None
        samples = np.vstack([np.asarray(row, np.uint16) for row in rows]).reshape(height, width, -1)
        return samples[..., : 1 if info["greyscale"] else 3]
    except png.Error as error:
        raise TonewrightError(f"cannot read the picture: {error}") from None


def _stored(samples: Array, alpha: Array | None, bits: int, no_data: str | None) -> Heightmap:
    voids = _voids(samples)
    if alpha is not None:
        voids |= alpha == 0
    if no_data:
        voids |= samples[..., 0] == float(no_data.strip("\0 "))
    return Heightmap(samples, voids, bits)


def _picture(path: Path) -> Heightmap:
    if path.suffix.lower() in TIFF_SUFFIXES and (tiff := read_deep_tiff(path)):
        return _stored(tiff.samples, tiff.alpha, tiff.bits, tiff.no_data)
    with opened_picture(path) as picture:
        no_data = getattr(picture, "tag_v2", {}).get(NO_DATA_TAG)
        if picture.mode[0] in "IF":
            samples = np.asarray(picture)[..., None]
        elif picture.format == "PNG" and (deep := _deep_png(path)) is not None:
            samples = deep
        else:
            samples = np.atleast_3d(np.asarray(picture if picture.mode == "L" else picture.convert("RGB")))
        alpha = np.asarray(picture.getchannel("A")) if "A" in picture.getbands() else None
    return _stored(samples, alpha, 8 * samples.itemsize, no_data)


def read_heightmap(path: Path, layout: RawLayout) -> Heightmap:
    with reading(path, "a heightmap"):
        suffix = path.suffix.lower()
        found = _raw(read_bytes(path), suffix, layout) if suffix in RAW_SUFFIXES else _picture(path)
        if max(found.samples.shape) > MAX_IMAGE_SIDE:
            raise TonewrightError(f"it is over {MAX_IMAGE_SIDE} samples a side")
        if found.voids.all():
            raise TonewrightError("every sample is a void")
        return found


def read_heights(path: Path, layout: RawLayout) -> Floats:
    return read_heightmap(path, layout).heights()


def exported_terrain(path: Path) -> dict[str, object]:
    """The settings that give a heightmap of our own its exact levels back; none for any other."""
    if path.suffix.lower() != ".png":
        return {}
    with reading(path, "a heightmap"), opened_picture(path) as picture:
        stored = dict(json.loads(picture.info.get(TERRAIN_CHUNK, "{}")))
    return {f"terrain.{name}": stored[name] for name in ("shape", "cells", "levels", "step", "span") if name in stored}
