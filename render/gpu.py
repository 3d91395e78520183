"""Owns the GL objects of one context: programs, textures and targets, each kept until its inputs change."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import moderngl
import numpy as np

from tonewright.render.camera import Pair
from tonewright.shaders.assembly import assembled
from tonewright.world.arrays import Array
from tonewright.world.stages import same

Values = Mapping[str, Any]
Texture = moderngl.Texture
Format = tuple[int, str]  # components, and moderngl's name for their type
RGBA8: Format = (4, "f1")
_TYPES = {"uint8": "f1", "float16": "f2", "float32": "f4"}
_SAMPLER = re.compile(r"^uniform sampler\w+ (\w+)", re.MULTILINE)


class Releasable(Protocol):
    def release(self) -> None: ...


Resource = TypeVar("Resource", bound=Releasable)


def plain(value: object) -> Any:
    """An array as a tuple, which a uniform takes, and which is quick to compare."""
    return tuple(value.ravel().tolist()) if isinstance(value, np.ndarray) else value


class Program:
    """A shader that takes each of its uniforms, by name, from a mapping."""

    def __init__(self, context: moderngl.Context, vertex: str, fragment: str) -> None:
        self.gl = context.program(vertex_shader=vertex, fragment_shader=fragment)
        members = {name: self.gl[name] for name in self.gl}
        uniforms = {name: member for name, member in members.items() if isinstance(member, moderngl.Uniform)}
        samplers = set(_SAMPLER.findall(vertex + fragment))
        self._units = {name: unit for unit, name in enumerate(name for name in uniforms if name in samplers)}
        for name, unit in self._units.items():
            uniforms.pop(name).value = unit
        self._uniforms, self._sent = uniforms, dict[str, Any].fromkeys(uniforms)

    def bind(self, values: Values) -> None:
        for name, unit in self._units.items():
            values[name].use(unit)
        for name, sent in self._sent.items():
            if (value := values[name]) is not sent and (type(value) is np.ndarray or value != sent):
                self._uniforms[name].value = self._sent[name] = plain(value)

    def update(self, values: Values) -> None:
        """Changes some uniforms between draws."""
        for name, value in values.items():
            if name in self._units:
                value.use(self._units[name])
            elif name in self._uniforms and (value := plain(value)) != self._sent[name]:
                self._uniforms[name].value = self._sent[name] = value

    def release(self) -> None:
        self.gl.release()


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
        self._kept: dict[tuple[Hashable, Hashable], tuple[Any, Any]] = {}
        self._parking = context.simple_framebuffer((1, 1))

    def discard(self, resource: Releasable) -> None:
        """Anything but a framebuffer can go in the middle of a pass, which then draws on where it was."""
        if isinstance(resource, Target | moderngl.Framebuffer):
            self._parking.use()  # moderngl would go on rebinding a deleted framebuffer, if it was the last one used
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

    def fill(self, framebuffer: moderngl.Framebuffer, fragment: str, values: Values) -> None:
        """Runs a fragment shader over a whole viewport."""
        program = self.program("fullscreen.vert", fragment)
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
