"""Heightmaps: pictures of any depth, and raw grids."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import png

from tonewright.exchange.formats.reading import read_bytes, reading
from tonewright.exchange.picture import opened_picture
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.projects.settings.land import RawLayout
from tonewright.world.arrays import Array, Floats, Mask

RAW_SUFFIXES = (".raw", ".r16", ".r32")
_NO_DATA_TAG = 42113  # GDAL's
_VOID_BELOW = -32000


@dataclass(frozen=True, eq=False)
class Heightmap:
    values: Array  # as stored, north first
    voids: Mask
    bits: int
    byte_order: str = ""

    def heights(self) -> Floats:
        """From 0 at its lowest to 1 at its highest. A void takes the nearest height that is known."""
        from scipy.ndimage import distance_transform_edt

        values = self.values
        if self.voids.any():
            values = values[tuple(distance_transform_edt(self.voids, return_distances=False, return_indices=True))]
        low, high = float(values.min()), float(values.max())
        return np.asarray((values.astype(float) - low) / (high - low or 1), np.float32)


def _roughness(grid: Array) -> float:
    sample = np.nan_to_num(grid[:256, :256].astype(float), nan=1e30, posinf=1e30, neginf=1e30)
    return float(np.abs(np.diff(sample, axis=0)).sum() + np.abs(np.diff(sample, axis=1)).sum()) / (
        float(sample.std()) or 1
    )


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
                grid = np.frombuffer(content, kind).reshape(-1, width)
                fits.append(Heightmap(grid, ~np.isfinite(grid), bits, order * (bits > 8)))
    if not fits:
        wanted = f"rows of {layout.width}" if layout.width else "a square; give its width, as terrain.raw.width"
        raise TonewrightError(f"its {len(content)} bytes do not make {wanted}")
    return min(fits, key=lambda fit: _roughness(fit.values) if len(fits) > 1 else 0)


def _deep_png(path: Path) -> Array | None:
    """Pillow cuts 16-bit colour to 8 bits, and pypng does not."""
    try:
        width, height, rows, info = png.Reader(bytes=read_bytes(path)).read()
        if info["bitdepth"] < 16 or info["planes"] == 1:
            return None
        return np.vstack([np.asarray(row, np.uint16) for row in rows]).reshape(height, width, -1)[
            ..., : 1 if info["greyscale"] else 3
        ]
    except png.Error as error:
        raise TonewrightError(f"cannot read the picture: {error}") from None


def _picture(path: Path) -> Heightmap:
    with opened_picture(path) as picture:
        no_data = getattr(picture, "tag_v2", {}).get(_NO_DATA_TAG)
        deep = _deep_png(path) if picture.format == "PNG" else None
        bits = 16 if deep is not None or picture.mode.startswith("I;16") else 32 if picture.mode in "IF" else 8
        values = deep if deep is not None else np.asarray(picture if bits > 8 else picture.convert("RGB"))
        bits = getattr(picture, "tag_v2", {}).get(258, [bits])[0]
    if values.ndim == 3:
        values = np.rint(values.mean(-1)).astype(values.dtype)
    voids = ~np.isfinite(values) | (values.astype(float) < _VOID_BELOW)
    return Heightmap(values, voids | (values == float(str(no_data).strip("\0 "))) if no_data else voids, bits)


def read_heightmap(path: Path, layout: RawLayout) -> Heightmap:
    with reading(path, "a heightmap"):
        suffix = path.suffix.lower()
        found = _raw(read_bytes(path), suffix, layout) if suffix in RAW_SUFFIXES else _picture(path)
        if max(found.values.shape) > MAX_IMAGE_SIDE:
            raise TonewrightError(f"it is over {MAX_IMAGE_SIDE} samples a side")
        if found.voids.all():
            raise TonewrightError("every sample is a void")
        return found


def read_heights(path: Path, layout: RawLayout) -> Floats:
    return read_heightmap(path, layout).heights()
