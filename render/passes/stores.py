"""Keeps samples of what stands still, so that a frame need only shade them."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count, product

import numpy as np

from tonewright.render.camera import Framing, Frustum, Pair, projected_span
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import Target
from tonewright.render.layers.casters import Casters
from tonewright.render.layers.view import LAND_STEP
from tonewright.render.state import RenderState
from tonewright.world.arrays import Floats

STORED_AFTER = 3  # frames with the same inputs; a slider would waste any that were stored sooner
_SLACK = 2  # texels by which snapping and rounding may move an edge
Span = tuple[int, int]  # the first texel, and the one after the last
Draw = Callable[[Target, Values, Frustum], None]  # only what is in the frustum will be kept


def _gained_and_kept(old: int, new: int, size: int) -> tuple[Span, Span]:
    """Along one axis, when a window's start moves."""
    if new >= old:
        border = max(old + size, new)
        return (border, new + size), (new, border)
    border = min(old, new + size)
    return (new, border), (border, new + size)


def _pieces(span: Span, anchor: int, size: int) -> Iterator[Span]:
    """Cut where it wraps round."""
    first, end = span
    seam = min(first + size - (first - anchor) % size, end)
    return (piece for piece in ((first, seam), (seam, end)) if piece[1] > piece[0])


def _covered(boxes: Floats, framing: Framing, corner: Pair, size: Pair) -> tuple[Span, Span]:
    """The part of a window that holds them, in an orthographic view."""
    low, high = (each * framing.texels_per_metre for each in projected_span(boxes, framing.axes[:2]))
    columns, rows = (
        (max(math.floor(least) - _SLACK, first), min(math.ceil(most) + _SLACK, first + side))
        for least, most, first, side in zip(low.min(0), high.max(0), corner, size, strict=True)
    )
    return columns, rows


class Store:
    """A window on the camera's grid. It wraps round its textures, so a pan draws only the strip that it uncovers."""

    def __init__(self, target: Target, values: Values, *_inputs: object) -> None:
        """It is made anew when any input changes."""
        self._target, self._values = target, values
        self._anchor = (0, 0)  # the place on the grid that the textures start at
        self._corner: Pair | None = None
        self._contents: Casters | None = None

    def _stale(self, framing: Framing, corner: Pair, contents: Casters | None) -> Iterator[tuple[Span, Span]]:
        (x, y), (width, height) = corner, self._target.size
        old_x, old_y = self._corner or (x + width, y + height)
        columns, kept_columns = _gained_and_kept(old_x, x, width)
        yield columns, (y, y + height)
        yield kept_columns, _gained_and_kept(old_y, y, height)[0]
        if contents and self._contents and len(boxes := contents.changes(self._contents)):
            yield _covered(boxes, framing, corner, self._target.size)

    def hold(self, framing: Framing, corner: Pair, contents: Casters | None, draw: Draw) -> Pair:
        """Moves to `corner`, and returns where the buffer starts in the textures."""
        if self._corner is None:
            self._anchor = corner
        elif self._corner == corner and contents is self._contents:
            return self._place_of(framing.grid_origin)
        (width, height), framebuffer = self._target.size, self._target.framebuffer
        lag = np.subtract(framing.buffer_origin, framing.grid_origin)  # 0 unless the camera is off the grid
        try:
            for columns, rows in self._stale(framing, corner, contents):
                across, up = _pieces(columns, self._anchor[0], width), _pieces(rows, self._anchor[1], height)
                for (left, right), (bottom, top) in product(across, up):
                    x, y = self._place_of((left, bottom))
                    framebuffer.scissor = (x, y, right - left, top - bottom)
                    framebuffer.clear()
                    origin, edges = (left - x, bottom - y), np.add([(left, bottom), (right, top)], lag)
                    window = {"grid_origin": origin, "buffer_origin": tuple((origin + lag).tolist())}
                    frustum = replace(framing.frustum(), edges=tuple(edges.ravel().tolist()))
                    draw(self._target, {**self._values, **window}, frustum)
        finally:  # or it would also clip the next target's clearing
            framebuffer.scissor = None  # type: ignore[assignment]
        self._corner, self._contents = corner, contents
        return self._place_of(framing.grid_origin)

    def _place_of(self, texel: Pair) -> Pair:
        return (texel[0] - self._anchor[0]) % self._target.size[0], (texel[1] - self._anchor[1]) % self._target.size[1]


def _frames_with(*_inputs: object) -> Iterator[int]:
    return count()


def stored(
    state: RenderState,
    textures: tuple[str, ...],
    programs: Callable[[], list[Program]],
    inputs: tuple[object, ...],
    draw: Draw,
    contents: Casters | None = None,
) -> Values | None:
    """The uniforms to read its samples by, while the view holds still or pans. Of `contents`, only changes are redrawn.

    In a pan the store moves by LAND_STEP texels at a time, and is larger than the buffer by as much. Rounding gives a
    rare texel on an edge to another face when the window differs, so only a live view does that.
    """
    framing, run = state.view.framing, state.cache.run
    is_still = next(run(_frames_with, state.view, slot=(textures, "view"))) >= STORED_AFTER
    if not (is_still or (state.is_live and framing.camera.snap and not framing.is_perspective)):
        return None
    step, (x, y), (width, height) = 1 if is_still else LAND_STEP, framing.grid_origin, framing.buffer_size
    size = (width + step - 1, height + step - 1)
    given, values = {**state.uniforms, "grid_origin": None, "buffer_origin": None, "buffer_size": size}, {}
    for program in (chosen := programs()):
        values.update(program.used(given))
    inputs = (chosen, is_still and state.view, *inputs)
    if not is_still and next(run(_frames_with, values, *inputs, slot=textures)) < STORED_AFTER:
        return None
    target = state.target(textures[0], size, ((4, "f4"),) * len(textures), depth=True)
    offset = run(Store, target, values, *inputs, slot=textures).hold(
        framing, (x - x % step, y - y % step), contents, draw
    )
    return {**dict(zip(textures, target.textures, strict=True)), "stored_offset": offset}
