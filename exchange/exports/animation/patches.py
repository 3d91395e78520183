"""Reduces each frame of an animation to the part that differs from what is already shown."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from PIL import Image

from tonewright.render.camera import Pair
from tonewright.world.arrays import Array, Mask


@dataclass(frozen=True, eq=False)
class Patch:
    corner: Pair
    versions: list[Array]  # each gives the same frame; which packs smallest depends on the picture
    clear: int | None  # the value that lets the frame before show through
    is_erased_after: bool = False


def clear_index(frame: Image.Image) -> int | None:
    """The palette's transparent entry, or else the first past its end, if there is room."""
    colours = len(frame.getpalette() or ()) // 3
    index: int | None = frame.info.get("transparency", colours if colours < 256 else None)
    return index


def _values(frame: Image.Image) -> Array:
    """One number a pixel: its index, or its RGBA, with 0 for transparent."""
    if frame.mode == "P":
        return np.asarray(frame)
    pixels = np.asarray(frame.convert("RGBA"))
    return np.asarray(pixels.view(np.uint32)[..., 0] * (pixels[..., 3] > 0))


def _box(mask: Mask) -> tuple[slice, slice]:
    """The box round a mask. An empty mask gives one pixel, since a repeated frame must still be written."""
    rows, columns = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else np.s_[0:1, 0:1]


def _runs_kept(values: Array, changed: Mask) -> Mask:
    """Each changed pixel, and the rest of its run of one colour: a gap in a run costs more than it saves."""
    starts = np.ones(values.shape, bool)
    starts[:, 1:] = values[:, 1:] != values[:, :-1]
    runs = starts.cumsum().reshape(values.shape)
    is_kept = np.zeros(runs[-1, -1] + 1, bool)
    is_kept[runs[changed]] = True
    return np.asarray(is_kept[runs])


def _unused_index(indices: Array) -> int | None:
    unused = np.flatnonzero(np.bincount(indices, minlength=256) == 0)
    return int(unused[0]) if len(unused) else None


def _versions(part: Array, changed: Mask, clear: int) -> list[Array]:
    gap = part.dtype.type(clear)
    return [np.where(changed, part, gap), np.where(_runs_kept(part, changed), part, gap), part]


def _corner(box: tuple[slice, slice]) -> Pair:
    return int(box[1].start), int(box[0].start)


def gif_patches(first: Image.Image, rest: Iterable[Image.Image]) -> Iterator[Patch]:
    """GIF can make a pixel transparent only by erasing the previous patch, so that patch is enlarged to cover it."""
    clear = clear_index(first)
    start = _values(first)
    shown: Array | None = None
    for values, following in pairwise(chain([start], map(_values, rest), [start])):
        changed = np.ones(values.shape, bool) if shown is None else values != shown
        vanishing = (following == clear) & (values != clear)
        box = _box(changed | vanishing)
        if shown is None:
            gap = first.info.get("transparency")
        else:  # with a full palette, a patch borrows an index that it does not need
            gap = _unused_index(values[changed]) if clear is None else clear
        versions = [values[box]] if gap is None else _versions(values[box], changed[box], gap)
        yield Patch(_corner(box), versions, gap, is_erased := bool(vanishing.any()))
        shown = values.copy()
        if is_erased:
            shown[box] = clear


def png_patches(first: Image.Image, rest: Iterable[Image.Image]) -> Iterator[Patch]:
    """A patch in which a pixel turns transparent is written whole, and replaces what is under it without blending."""
    clear = clear_index(first) if first.mode == "P" else 0
    start = _values(first)
    yield Patch((0, 0), [start], None)
    for shown, values in pairwise(chain([start], map(_values, rest))):
        box = _box(changed := values != shown)
        if clear is None or (values[changed] == clear).any():
            yield Patch(_corner(box), [values[box]], None)
        else:
            yield Patch(_corner(box), _versions(values[box], changed[box], clear), clear)
