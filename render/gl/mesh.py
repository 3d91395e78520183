"""Vertices on the GPU."""

import moderngl
import numpy as np

from tonewright.render.gl.program import Program
from tonewright.world.arrays import Array, Ints

CARD_VERTICES = 6
_DISTINCT_CORNERS = np.array((0, 1, 2, 0, 2, 5), np.uint32)  # so that the two shared ones are shaded once


class Buffer:
    """A structured array. A program reads whichever of its fields it names."""

    def __init__(self, context: moderngl.Context, rows: Array) -> None:
        self.gl, self._layout, self.count = context.buffer(rows.tobytes() or bytes(4)), rows.dtype, len(rows)

    def rewrite(self, rows: Array) -> None:
        self.count = len(rows)
        if self.count:
            self.gl.orphan(rows.nbytes)
            self.gl.write(rows.tobytes())

    def attributes(self, program: Program, divisor: str = "") -> tuple[object, ...]:
        wanted = set(program.gl)
        formats, names = [], []
        for name in self._layout.names or ():
            field = self._layout[name]
            size = field.base.itemsize
            formats.append(f"{field.itemsize // size}{'f' if name in wanted else 'x'}{size}")
            if name in wanted:
                names.append(name)
        return self.gl, " ".join(formats) + divisor, *names


class Mesh:
    """Triangles. With `instances`, it is drawn once for each of those."""

    def __init__(self, vertices: Buffer, indices: Buffer | None = None, instances: Buffer | None = None) -> None:
        self.vertices, self.indices, self.instances = vertices, indices, instances
        self._arrays: dict[Program, moderngl.VertexArray] = {}

    @classmethod
    def of(cls, context: moderngl.Context, vertices: Array) -> "Mesh":
        return cls(Buffer(context, vertices))

    @property
    def count(self) -> int:
        return (self.indices or self.vertices).count

    def _vertex_array(self, program: Program) -> moderngl.VertexArray:
        content = [self.vertices.attributes(program)]
        if self.instances:
            content.append(self.instances.attributes(program, "/i"))
        array: moderngl.VertexArray = program.gl.ctx.vertex_array(program.gl, content, self.indices and self.indices.gl)
        return array

    def draw(self, program: Program, first: int = 0, end: int | None = None, times: int = 1) -> None:
        """From one of its indices to another; by default, all."""
        if count := (self.count if end is None else end) - first:
            if program not in self._arrays:
                self._arrays[program] = self._vertex_array(program)
            self._arrays[program].render(
                moderngl.TRIANGLES, count, first, self.instances.count if self.instances else times
            )


def card_indices(cards: Ints) -> Array:
    return np.asarray((cards.astype(np.uint32)[:, None] * CARD_VERTICES + _DISTINCT_CORNERS).ravel())


def card_mesh(context: moderngl.Context, instances: Array) -> Mesh:
    """Repeats each instance for its card's corners: on software GL that is several times faster than instancing."""
    indices = card_indices(np.arange(len(instances)))
    return Mesh(Buffer(context, np.repeat(instances, CARD_VERTICES)), Buffer(context, indices))
