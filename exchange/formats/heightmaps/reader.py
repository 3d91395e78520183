"""Heightmaps: pictures of any depth, map tiles, and raw grids."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.heightmaps.heights import Guess, Heightmap, marked
from tonewright.exchange.formats.heightmaps.packed import PACKINGS, guessed_packing
from tonewright.exchange.formats.heightmaps.raw import RAW_SUFFIXES as RAW_SUFFIXES
from tonewright.exchange.formats.heightmaps.raw import SIGNED_VOID, read_raw
from tonewright.exchange.formats.heightmaps.wild_samples import wild_samples
from tonewright.exchange.formats.pixels import array_of, rgba_of
from tonewright.exchange.formats.reading import read_bytes, reading, warn
from tonewright.exchange.formats.signatures import first_bytes, why_unread
from tonewright.exchange.formats.tiff import NO_DATA_TAG, read_unusual_tiff
from tonewright.exchange.picture import opened_picture
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_IMAGE_SIDE
from tonewright.projects.settings.land import HeightOptions, RawLayout
from tonewright.world.arrays import Array, Floats, Mask
from tonewright.world.land.tilemap import HeightField

TERRAIN_CHUNK = "tonewright.terrain"
_VOID_BELOW, _VOID_ABOVE, _USUAL_VOID = -32000, 1e30, -9999
_DEFAULTS = HeightOptions()


@dataclass(frozen=True, eq=False)
class _Stored:
    """What a picture file holds."""

    samples: Array
    alpha: Array | None
    bits: int
    no_data: str | None = None
    is_white_zero: bool = False
    is_own: bool = False  # exported by Tonewright, so that every sample is meant


def _is_marker(values: Array, options: HeightOptions, lowest: float = _VOID_BELOW) -> Mask:
    """The values that programs write for missing data, and those that are no height at all."""
    if values.dtype.kind == "u":
        return np.zeros(values.shape, bool)
    values = values.astype(float)
    if options.voids == "keep":
        return np.asarray(~(np.abs(values) < _VOID_ABOVE))
    return np.asarray(~((values > lowest) & (values < _VOID_ABOVE)) | (values == _USUAL_VOID))


def _raw(path: Path, layout: RawLayout, options: HeightOptions) -> Heightmap:
    if reason := why_unread(path, "a heightmap"):  # any file of the right length would pass for a grid
        raise TonewrightError(reason)
    grid, guesses = read_raw(read_bytes(path), path.suffix.lower(), layout)
    lowest = SIGNED_VOID if grid.sign else _VOID_BELOW
    voids = marked(grid.samples, lambda rows: _is_marker(grid.samples[rows], options, lowest))
    return Heightmap(grid.samples[..., None], voids, grid.bits, grid.byte_order, grid.sign, guesses=guesses)


def _deep_png(path: Path) -> _Stored | None:
    """Pillow cuts 16-bit colour, and grey with alpha, to 8 bits."""
    from imagecodecs import png_decode

    depth, colour_type = first_bytes(path, 26)[24:]
    if depth < 16 or colour_type == 0:
        return None
    planes = png_decode(path.read_bytes())
    return _Stored(planes[..., : 3 if colour_type & 2 else 1], planes[..., -1] if colour_type & 4 else None, 16)


def _stored(path: Path) -> _Stored:
    if tiff := read_unusual_tiff(path):
        if tiff.samples.shape[2] == 4:
            return _Stored(rgba_of(tiff.picture())[..., :3], None, 8)
        return _Stored(tiff.samples, tiff.alpha, tiff.bits, tiff.no_data, tiff.is_white_zero)
    with opened_picture(path) as picture:
        if picture.format == "PNG" and (deep := _deep_png(path)):
            return deep
        no_data = getattr(picture, "tag_v2", {}).get(NO_DATA_TAG)
        alpha = None
        if picture.mode == "L" or picture.mode[0] in "IF":
            samples = array_of(picture)[..., None]
        else:
            rgba = rgba_of(picture)
            samples = rgba[..., :3]
            alpha = rgba[..., 3] if "A" in picture.getbands() else None
        return _Stored(samples, alpha, 8 * samples.itemsize, no_data, is_own=TERRAIN_CHUNK in picture.info)


def _from_picture(stored: _Stored, options: HeightOptions) -> Heightmap:
    samples = stored.samples
    encoding = None
    guesses = []
    if samples.shape[2] == 3 and samples.dtype == np.uint8:
        encoding = options.encoding if options.encoding != "auto" else guessed_packing(samples, stored.alpha) or "grey"
    packing = PACKINGS.get(encoding or "")
    if encoding and options.encoding == "auto":
        words = f"heights are packed in its colours, as {packing.name}" if packing else "brightness is height"
        guesses.append(Guess("terrain.heights.encoding", words, is_surprising=packing is not None))
    if stored.is_white_zero and not options.invert:
        guesses.append(Guess("terrain.heights.invert", "white is high, though it is stored as zero"))

    def is_void(rows: slice) -> Mask:
        voids = _is_marker(samples[rows, :, 0], options)
        if packing and options.voids == "fill":
            voids |= ~samples[rows].any(-1)
        if stored.alpha is not None:
            voids |= stored.alpha[rows] == 0
        if stored.no_data:
            voids |= samples[rows, :, 0] == float(stored.no_data.strip("\0 "))
        return voids

    return Heightmap(
        packing.unpacked(samples) if packing else samples,
        marked(samples, is_void),
        stored.bits,
        encoding=encoding,
        is_inverted=stored.is_white_zero,
        guesses=tuple(guesses),
    )


def _without_wild_samples(found: Heightmap, is_guess: bool) -> Heightmap:
    places = wild_samples(found)
    if not len(places):
        return found
    found.voids[tuple(places.T)] = True
    row, column = places[0]
    first = f"{found.samples[row, column].mean(dtype=float):.6g} at column {column}, row {row}"
    words = f"1 wild sample is left out: {first}"
    if len(places) > 1:
        words = f"{len(places)} wild samples are left out, such as {first}"
    guesses = (Guess("terrain.heights.wild_samples", words, is_surprising=True),) if is_guess else ()
    return replace(found, wild_samples=len(places), guesses=found.guesses + guesses)


def read_heightmap(path: Path, layout: RawLayout, options: HeightOptions = _DEFAULTS) -> Heightmap:
    with reading(path, "a heightmap"):
        if path.suffix.lower() in RAW_SUFFIXES:
            found = _raw(path, layout, options)
            is_own = False
        else:
            stored = _stored(path)
            found = _from_picture(stored, options)
            is_own = stored.is_own
        if max(found.samples.shape) > MAX_IMAGE_SIDE:
            raise TonewrightError(f"it is over {MAX_IMAGE_SIDE} samples a side")
        if found.voids.all():
            raise TonewrightError("every sample is a void")
        if options.wild_samples == "drop" or (options.wild_samples == "auto" and not is_own):
            found = _without_wild_samples(found, is_guess=options.wild_samples == "auto")
        return replace(found, is_inverted=found.is_inverted != options.invert)


def read_height_field(path: Path, layout: RawLayout, options: HeightOptions = _DEFAULTS) -> HeightField:
    """Warns of each guess that makes the land differ from how the file looks."""
    found = read_heightmap(path, layout, options)
    for guess in found.guesses:
        if guess.is_surprising:
            warn(f"{path}: {guess.words}. Set {guess.setting} to confirm or change that.")
    return found.into_field()


def read_heights(path: Path, layout: RawLayout, options: HeightOptions = _DEFAULTS) -> Floats:
    """From 0 at its lowest to 1 at its highest."""
    return read_height_field(path, layout, options).reduced()


def exported_terrain(path: Path) -> dict[str, object]:
    """The settings that give a heightmap of our own its exact levels back; none for any other."""
    if path.suffix.lower() != ".png":
        return {}
    with reading(path, "a heightmap"), opened_picture(path) as picture:
        stored = dict(json.loads(picture.info.get(TERRAIN_CHUNK, "{}")))
    return {f"terrain.{name}": stored[name] for name in ("shape", "cells", "levels", "step", "span") if name in stored}
