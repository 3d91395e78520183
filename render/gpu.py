"""Owns the GL objects of one context: programs, textures and targets, each kept until its inputs change."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np

from tonewright.render.camera import Pair
from tonewright.render.program import Kernel, Program, Values
from tonewright.shaders.assembly import assembled
from tonewright.shaders.compute import GROUP, as_compute
from tonewright.world.arrays import Array
from tonewright.world.cache import same

Texture = moderngl.Texture
Format = tuple[int, str]  # components, and moderngl's name for their type
RGBA8: Format = (4, "f1")
_TYPES = {"uint8": "f1", "float16": "f2", "float32": "f4"}
# These cards run fragment shaders on 4 of their 132 multiprocessors, and compute shaders on all.
_COMPUTE_CARDS = re.compile(r"NVIDIA G?H\d{2,3}\b")


class Releasable(Protocol):
    def release(self) -> None: ...


Resource = TypeVar("Resource", bound=Releasable)


@dataclass
class Target:
    framebuffer: moderngl.Framebuffer
    textures: list[Texture]
    depth: Texture | None
    holds: object = None  # what it was last drawn from, for a pass that can skip drawing it again

    @property
    def texture(self) -> Texture:
        return self.textures[0]

    def pixels(self) -> Array:
        """The first attachment as RGB bytes, top row first."""
        width, height = self.framebuffer.size
        return np.frombuffer(self.framebuffer.read(components=4), np.uint8).reshape(height, width, 4)[::-1, :, :3]

    def release(self) -> None:
        for part in (self.framebuffer, *self.textures, self.depth):
            if part:
                part.release()


class Gpu:
    """`slot` names whose results are being kept, so that views drawn in turn don't evict each other's."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self.slot: Hashable = None
        self.fills_by_compute = bool(_COMPUTE_CARDS.match(context.info["GL_RENDERER"]))
        self._kept: dict[tuple[Hashable, Hashable], tuple[Any, Any]] = {}
        self._parking = context.simple_framebuffer((1, 1))

    def park(self) -> None:
        """moderngl would go on rebinding a deleted framebuffer, if it was the last one used."""
        self._parking.use()

    def discard(self, resource: Releasable) -> None:
        """Anything but a framebuffer can go in the middle of a pass, which then draws on where it was."""
        if isinstance(resource, Target | moderngl.Framebuffer):
            self.park()
        resource.release()

    def kept(self, name: Hashable, inputs: object, make: Callable[[], Resource], shared: bool = False) -> Resource:
        key = (name, () if shared else self.slot)
        entry = self._kept.get(key)
        if entry is None or not same(entry[0], inputs):
            if entry:
                self.discard(self._kept.pop(key)[1])
            entry = self._kept[key] = (inputs, make())
        resource: Resource = entry[1]
        return resource

    def program(self, vertex: str, fragment: str) -> Program:
        return self.kept(
            (vertex, fragment), None, lambda: Program(self.context, assembled(vertex), assembled(fragment)), shared=True
        )

    def new_texture(self, data: Array, smooth: bool = False, repeat: bool = False) -> Texture:
        """From [row, column, component]."""
        rows, columns, components = data.shape
        texture = self.context.texture((columns, rows), components, data.tobytes(), dtype=_TYPES[data.dtype.name])
        texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
        texture.repeat_x = texture.repeat_y = repeat
        return texture

    def new_layers(self, data: Array) -> moderngl.TextureArray:
        """From [layer, row, column, component]. It is interpolated."""
        layers, rows, columns, components = data.shape
        size, kind = (columns, rows, layers), _TYPES[data.dtype.name]
        texture = self.context.texture_array(size, components, data.tobytes(), dtype=kind)
        texture.repeat_x = texture.repeat_y = False
        return texture

    def blank_layers(self, shape: tuple[int, ...], kind: str) -> moderngl.TextureArray:
        layers, rows, columns = shape
        texture = self.context.texture_array((columns, rows, layers), 4, dtype=kind)
        texture.repeat_x = texture.repeat_y = False
        return texture

    def new_volume(self, data: Array) -> moderngl.Texture3D:
        depth, rows, columns, components = data.shape
        texture = self.context.texture3d((columns, rows, depth), components, data.tobytes())
        texture.filter = (moderngl.NEAREST,) * 2
        return texture

    def table(self, name: str, data: Array, smooth: bool = False, repeat: bool = False) -> Texture:
        """A texture that is uploaded again when `data` is another array."""
        return self.kept(name, data, lambda: self.new_texture(data, smooth, repeat))

    def new_target(
        self, size: Pair, formats: tuple[Format, ...] = (RGBA8,), depth: bool = False, smooth: bool = False
    ) -> Target:
        textures = [self.context.texture(size, components, dtype=kind) for components, kind in formats]
        depth_texture = self.context.depth_texture(size) if depth else None
        if depth_texture:
            depth_texture.compare_func = ""
        for texture in filter(None, (*textures, depth_texture)):
            texture.filter = (moderngl.LINEAR if smooth else moderngl.NEAREST,) * 2
            texture.repeat_x = texture.repeat_y = False
        return Target(self.context.framebuffer(textures, depth_texture), textures, depth_texture)

    def target(
        self, name: str, size: Pair, formats: tuple[Format, ...] = (RGBA8,), depth: bool = False, smooth: bool = False
    ) -> Target:
        return self.kept(name, size, lambda: self.new_target(size, formats, depth, smooth))

    def bare_vertices(self, program: Program) -> moderngl.VertexArray:
        """For a program that needs only `gl_VertexID`."""
        return self.kept(program, None, lambda: self.context.vertex_array(program.gl, []), shared=True)

    def fill(self, target: Target, fragment: str, values: Values) -> None:
        """Runs a fragment shader over a target's viewport."""
        if not self.fills_by_compute:
            self.fill_framebuffer(target.framebuffer, fragment, values)
            return
        kernel = self.kept(fragment, None, lambda: Kernel(self.context, as_compute(fragment)), shared=True)
        kernel.bind(values)
        for unit, texture in enumerate(target.textures):
            texture.bind_to_image(unit, read=False)
        _, _, width, height = target.framebuffer.viewport
        kernel.gl.run(-(-width // GROUP[0]), -(-height // GROUP[1]))
        self.context.memory_barrier()

    def fill_framebuffer(self, framebuffer: moderngl.Framebuffer, fragment: str, values: Values) -> None:
        program = self.program("common/fullscreen.vert", fragment)
        framebuffer.use()
        self.context.enable_only(moderngl.NOTHING)
        program.bind(values)
        self.bare_vertices(program).render(vertices=3)

    def begin_depth_tested(self, target: Target) -> None:
        target.framebuffer.use()
        self.context.enable_only(moderngl.DEPTH_TEST)

    def begin_geometry(self, target: Target, program: Program, values: Values) -> None:
        self.begin_depth_tested(target)
        program.bind(values)

    def forget(self, slot: Hashable) -> None:
        for key in [key for key in self._kept if key[1] == slot]:
            self.discard(self._kept.pop(key)[1])

    def release(self) -> None:
        """Frees all but one pixel, which goes with the context."""
        for slot in {key[1] for key in self._kept}:
            self.forget(slot)
