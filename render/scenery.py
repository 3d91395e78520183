"""The world's chunks on the GPU, uploaded when first seen."""

from collections import OrderedDict
from weakref import ref

import moderngl
import numpy as np

from tonewright.render.gpu import Gpu
from tonewright.render.land_maps import LandMaps
from tonewright.render.program import Program
from tonewright.world.arrays import Array
from tonewright.world.build import World
from tonewright.world.land.chunks import Chunk

_SPARE_CHUNKS = 48  # kept beyond those that the latest picture used
_KEPT_MAPS = 6  # of small worlds, for comparing seeds
CARD_VERTICES = 6
_DISTINCT_CORNERS = (0, 1, 2, 0, 2, 5)  # so that the two shared ones are shaded once


class Mesh:
    """A structured array as a vertex buffer. A program reads whichever of its fields it names."""

    def __init__(self, context: moderngl.Context, vertices: Array, indices: Array | None = None) -> None:
        self._context, self._layout, self.count = context, vertices.dtype, len(vertices)
        self._indices = None if indices is None else context.buffer(indices.astype(np.uint32).tobytes())
        self._buffer = context.buffer(vertices.tobytes() or bytes(4))
        self._arrays: dict[Program, moderngl.VertexArray] = {}

    def rewrite(self, vertices: Array) -> None:
        """For one that changes with every frame."""
        self.count = len(vertices)
        if self.count:
            self._buffer.orphan(vertices.nbytes)
            self._buffer.write(vertices.tobytes())

    def _vertex_array(self, program: Program) -> moderngl.VertexArray:
        wanted = set(program.gl)
        formats, names = [], []
        for name in self._layout.names or ():
            field = self._layout[name]
            size = field.base.itemsize
            formats.append(f"{field.itemsize // size}{'f' if name in wanted else 'x'}{size}")
            names += [name] * (name in wanted)
        return self._context.vertex_array(program.gl, [(self._buffer, " ".join(formats), *names)], self._indices)

    def draw(self, program: Program) -> None:
        if self.count:
            if program not in self._arrays:
                self._arrays[program] = self._vertex_array(program)
            self._arrays[program].render(vertices=self.count)

    def release(self) -> None:
        for array in self._arrays.values():
            array.release()
        self._buffer.release()
        if self._indices:
            self._indices.release()


def card_mesh(context: moderngl.Context, instances: Array) -> Mesh:
    """Repeats each instance for its card's corners: on software GL that is several times faster than instancing."""
    indices = np.add.outer(np.arange(len(instances)) * CARD_VERTICES, _DISTINCT_CORNERS) if len(instances) else None
    return Mesh(context, np.repeat(instances, CARD_VERTICES), indices)


class Piece:
    """One chunk."""

    def __init__(self, gpu: Gpu, chunk: Chunk) -> None:
        self.ground, self.water = Mesh(gpu.context, chunk.ground), Mesh(gpu.context, chunk.water)

    def release(self) -> None:
        self.ground.release()
        self.water.release()


class Scenery:
    """It keeps no world alive, and frees what it held of those that are gone."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._pieces: OrderedDict[ref[Chunk], Piece] = OrderedDict()
        self._in_use: set[Chunk] = set()
        self._maps: OrderedDict[object, LandMaps] = OrderedDict()
        self.uploads = 0

    def maps(self, world: World) -> LandMaps:
        """Shared by all views of one seed's land."""
        key = (world.ground.seed, world.ground.box, world.ground.blending.texels)
        if key not in self._maps:
            for gone in [each for each, maps in self._maps.items() if maps.world() is None]:
                self._maps.pop(gone).release()
            while len(self._maps) >= (_KEPT_MAPS if len(world.chunks) <= 16 else 1):
                self._maps.popitem(last=False)[1].release()
            self._maps[key] = LandMaps(self._gpu, world)
        self._maps.move_to_end(key)
        self._maps[key].hold(world)
        return self._maps[key]

    def piece(self, chunk: Chunk) -> Piece:
        if (key := ref(chunk)) not in self._pieces:
            self._pieces[key] = Piece(self._gpu, chunk)
            self.uploads += 1
        self._pieces.move_to_end(key)
        self._in_use.add(chunk)
        return self._pieces[key]

    def trim(self) -> None:
        """Call between pictures."""
        for gone in [key for key in self._pieces if key() is None]:
            self._pieces.pop(gone).release()
        while len(self._pieces) > len(self._in_use) + _SPARE_CHUNKS:
            self._pieces.popitem(last=False)[1].release()
        self._in_use.clear()

    def release(self) -> None:
        for held in (self._pieces, self._maps):
            while held:
                held.popitem()[1].release()
