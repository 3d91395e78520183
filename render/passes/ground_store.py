"""Keeps what time does not change about the ground, so that a frame only adds clouds to it."""

from collections.abc import Callable, Iterator
from itertools import product

from tonewright.render.camera import Pair
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import Target

TEXTURES = ("stored_world", "stored_normal", "stored_place", "stored_tones")
FORMATS = ((4, "f4"),) * len(TEXTURES)
Span = tuple[int, int]  # the first texel, and the one after the last


def _gained_and_kept(old: int, new: int, size: int) -> tuple[Span, Span]:
    """Along one axis, when a window's start moves."""
    if new >= old:
        border = max(old + size, new)
        return (border, new + size), (new, border)
    border = min(old, new + size)
    return (new, border), (border, new + size)


def _pieces(span: Span, size: int) -> Iterator[Span]:
    """Cut where it wraps round."""
    first, end = span
    seam = min((first // size + 1) * size, end)
    return (piece for piece in ((first, seam), (seam, end)) if piece[1] > piece[0])


class GroundStore:
    """A window on the camera's grid. It wraps round its textures, so a pan draws only the strip that it uncovers."""

    def __init__(self, target: Target, *_inputs: object) -> None:
        """It is made anew when any input changes."""
        self._target = target
        self._anchor: Pair | None = None  # the place on the grid that the textures start at
        self._corner = target.size  # the window's, from the anchor; at first, one that shares nothing with it

    def hold(self, corner: Pair, wanted: Pair, draw: Callable[[Pair], None]) -> Values:
        """Moves to `corner`. `draw` is given the grid's place at the target's first texel; `wanted` is the buffer's."""
        self._anchor = anchor = self._anchor or corner
        (width, height), framebuffer = self._target.size, self._target.framebuffer
        x, y = corner[0] - anchor[0], corner[1] - anchor[1]
        columns, kept_columns = _gained_and_kept(self._corner[0], x, width)
        rows, _ = _gained_and_kept(self._corner[1], y, height)
        try:
            for across, up in ((columns, (y, y + height)), (kept_columns, rows)):
                for (left, right), (bottom, top) in product(_pieces(across, width), _pieces(up, height)):
                    framebuffer.scissor = (left % width, bottom % height, right - left, top - bottom)
                    framebuffer.clear()
                    draw((anchor[0] + left // width * width, anchor[1] + bottom // height * height))
        finally:  # or it would also clip the next target's clearing
            framebuffer.scissor = None  # type: ignore[assignment]
        self._corner = (x, y)
        offset = ((wanted[0] - anchor[0]) % width, (wanted[1] - anchor[1]) % height)
        return {**dict(zip(TEXTURES, self._target.textures, strict=True)), "stored_offset": offset}
