"""What a pass is given."""

from dataclasses import dataclass

from tonewright.render.camera import Pair
from tonewright.render.gl.gpu import Gpu, TextureSlot
from tonewright.render.gl.program import Program, Values
from tonewright.render.gl.textures import RGBA8, Format, Sampler, Target
from tonewright.render.layers.moment import Moment
from tonewright.render.layers.scene_uniforms import SceneUniforms
from tonewright.render.layers.texels import Table, Texels
from tonewright.render.layers.view import View
from tonewright.shaders.assembly import with_switches, with_zeros
from tonewright.world.arrays import Array
from tonewright.world.cache import Cache
from tonewright.world.scene.build import Scene


def upload(gpu: Gpu, uniforms: SceneUniforms, cache: Cache) -> Values:
    """With a texture in place of each description of one."""
    samplers = {name: cache.run(TextureSlot, gpu, slot=name).hold(each) for name, each in uniforms.textures.items()}
    cache.sweep()
    return {**uniforms.numbers, **samplers}


def _filled(gpu: Gpu, target: Target, fragment: str, values: Values) -> Sampler:
    gpu.fill(target, fragment, values)
    return Sampler(target.texture)


@dataclass(frozen=True)
class RenderState:
    """The three layers, and their uniforms. A pass only reads these, and returns what it makes."""

    gpu: Gpu
    cache: Cache  # this view's; whatever a frame does not ask it for is let go
    scene: Scene
    view: View
    moment: Moment
    uniforms: Values
    is_live: bool  # for the viewport, and not for a file
    zeros: tuple[str, ...] = ()  # uniforms that its shaders are compiled without

    def plus(self, uniforms: Values) -> "RenderState":
        values = {**self.uniforms, **uniforms}
        return RenderState(self.gpu, self.cache, self.scene, self.view, self.moment, values, self.is_live, self.zeros)

    def shader(self, name: str, **switches: object) -> str:
        return with_zeros(with_switches(name, **switches) if switches else name, self.zeros)

    def program(self, vertex: str, fragment: str) -> Program:
        return self.gpu.program(with_zeros(vertex, self.zeros), with_zeros(fragment, self.zeros))

    def target(
        self, name: str, size: Pair, formats: tuple[Format, ...] = (RGBA8,), depth: bool = False, smooth: bool = False
    ) -> Target:
        return self.cache.run(Target, self.gpu.context, size, formats, depth, smooth, slot=name)

    def sampler(self, name: str, texels: Texels) -> Sampler:
        return self.cache.run(TextureSlot, self.gpu, slot=name).hold(texels)

    def table(self, name: str, array: Array, smooth: bool = False) -> Sampler:
        return self.sampler(name, self.cache.run(Table, array, smooth, slot=name))

    def fill(self, name: str, size: Pair, fragment: str, more: Values) -> Target:
        """Runs a fragment shader over a target of that name."""
        target = self.target(name, size)
        self.gpu.fill(target, self.shader(fragment), {**self.uniforms, **more})
        return target

    def fill_if_changed(self, name: str, size: Pair, fragment: str, more: Values) -> Sampler:
        """Only when something that the shader reads has changed. Its textures must all be `Sampler`s."""
        fragment = self.shader(fragment)
        values = self.gpu.filler(fragment).used({**self.uniforms, **more})
        return self.cache.run(_filled, self.gpu, self.target(name, size), fragment, values, slot=name)
