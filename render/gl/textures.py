"""Textures that shaders read, and targets that they draw into."""

from typing import Any
from weakref import WeakSet

import moderngl
import numpy as np

from tonewright.render.camera import Pair
from tonewright.render.layers.texels import Layout, Texels
from tonewright.world.arrays import Array

Texture = moderngl.Texture
Format = tuple[int, str]  # components, and moderngl's name for their type
RGBA8: Format = (4, "f1")
_TYPES = {"B": "f1", "e": "f2", "f": "f4"}


class Sampler:
    """A texture as it is now. One that is written again gets a new `Sampler`, so a stage can tell that it changed."""

    def __init__(self, texture: Any, texels: Texels | None = None) -> None:
        self.texture, self.texels = texture, texels
        self.use = texture.mglo.use
        self.holders = WeakSet[object]()


def _filtered(texture: Any, is_smooth: bool, repeats: bool) -> Any:
    texture.filter = (moderngl.LINEAR if is_smooth else moderngl.NEAREST,) * 2
    texture.repeat_x = texture.repeat_y = repeats
    return texture


def blank_texture(context: moderngl.Context, layout: Layout) -> Any:
    layers, rows, columns, components = layout.shape
    make: Any = {"2d": context.texture, "array": context.texture_array, "3d": context.texture3d}[layout.kind]
    size, zeros = (columns, rows, layers)[: 2 if layout.kind == "2d" else 3], np.zeros(layout.shape, layout.dtype)
    return _filtered(make(size, components, zeros, dtype=_TYPES[layout.dtype]), layout.is_smooth, layout.repeats)


def uploaded(context: moderngl.Context, texels: Texels, spare: Sampler | None = None) -> Sampler:
    """Into the texture of `spare`, if that will do."""
    earlier = spare and spare.texels
    if spare and type(earlier) is type(texels) and earlier.layout == texels.layout:
        texture = spare.texture
    else:
        texture, earlier = blank_texture(context, texels.layout), None
    for (layer, row, column), patch in texels.patches(earlier):
        layers, rows, columns, _ = patch.shape
        place = (
            (column, row, columns, rows) if texels.layout.kind == "2d" else (column, row, layer, columns, rows, layers)
        )
        texture.write(np.ascontiguousarray(patch), place)
    return Sampler(texture, texels)


class Target:
    def __init__(
        self,
        context: moderngl.Context,
        size: Pair,
        formats: tuple[Format, ...] = (RGBA8,),
        has_depth: "bool | Target" = False,
        is_smooth: bool = False,
    ) -> None:
        """Given another target for `has_depth`, it shares that one's."""
        self.size = size
        self.textures: list[Texture] = [
            _filtered(context.texture(size, components, dtype=kind), is_smooth, False) for components, kind in formats
        ]
        self.depth: Texture | None = None
        if isinstance(has_depth, Target):
            self.depth = has_depth.depth
        elif has_depth:
            self.depth = depth = context.depth_texture(size)
            depth.compare_func = ""
            _filtered(depth, is_smooth, False)
        self.framebuffer = context.framebuffer(self.textures, self.depth)

    @property
    def texture(self) -> Texture:
        return self.textures[0]

    def pixels(self) -> Array:
        """The first attachment as RGB bytes, top row first."""
        width, height = self.size
        return np.frombuffer(self.framebuffer.read(components=4), np.uint8).reshape(height, width, 4)[::-1, :, :3]
