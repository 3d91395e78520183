"""One context, and what all its views share: programs, and whatever was uploaded from the same data."""

import ctypes
import re
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import moderngl

from tonewright.render.gl.program import Kernel, Program, Values
from tonewright.render.gl.textures import Sampler, Target, uploaded
from tonewright.render.layers.texels import Texels
from tonewright.shaders.assembly import assembled, with_switches
from tonewright.shaders.compute import GROUP, as_compute
from tonewright.world.cache import Cache

Source = TypeVar("Source")
Upload = TypeVar("Upload")
# These cards run fragment shaders on 4 of their 132 multiprocessors, and compute shaders on all.
_COMPUTE_CARDS = re.compile(r"NVIDIA G?H\d{2,3}\b")


def _program(context: moderngl.Context, vertex: str, fragment: str) -> Program:
    return Program(context, assembled(vertex), assembled(fragment))


def _kernel(context: moderngl.Context, fragment: str) -> Kernel:
    return Kernel(context, as_compute(fragment))


def _gl_flush(context: moderngl.Context) -> Callable[[], object]:
    """moderngl has no `flush`, so it is fetched through the loader that moderngl itself uses."""
    function = getattr(ctypes, "WINFUNCTYPE", ctypes.CFUNCTYPE)(None)
    flush: Callable[[], object] = function(context.mglo._context.load_opengl_function("glFlush"))
    return flush


def _bare_vertices(program: Program) -> moderngl.VertexArray:
    array: moderngl.VertexArray = program.gl.ctx.vertex_array(program.gl, [])
    return array


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context, self.cache = context, Cache()  # that cache is never swept
        self.fills_by_compute = bool(_COMPUTE_CARDS.match(context.info["GL_RENDERER"]))
        self.is_software = "llvmpipe" in context.info["GL_RENDERER"]
        context.gc_mode = "context_gc"  # an object that is let go waits for `collect`, when the context is current
        self.uploads: WeakValueDictionary[object, Any] = WeakValueDictionary()
        self.flush = _gl_flush(context)  # starts the GPU on what it has been sent, while Python prepares the rest
        self._parking = context.simple_framebuffer((1, 1))

    def park(self) -> None:
        """moderngl would go on rebinding a deleted framebuffer, if it was the last one used."""
        self._parking.use()

    def collect(self) -> None:
        """Frees the GL objects that nothing refers to any more."""
        if self.context.objects:
            self.park()
            self.context.gc()

    def shared(self, upload: Callable[["Gpu", Source], Upload], source: Source) -> Upload:
        """One for all views, for as long as any holds it. The upload must keep its source alive."""
        found: Upload | None = self.uploads.get(key := (upload, id(source)))
        if found is None:
            found = self.uploads[key] = upload(self, source)
        return found

    def program(self, vertex: str, fragment: str) -> Program:
        return self.cache.run(_program, self.context, vertex, fragment, slot=(vertex, fragment))

    def filler(self, fragment: str) -> Program | Kernel:
        """The shader that `fill` runs."""
        if self.fills_by_compute:
            return self.cache.run(_kernel, self.context, fragment, slot=fragment)
        return self.program("common/fullscreen.vert", fragment)

    def draw_bare(self, program: Program, vertices: int) -> None:
        """For a program that needs only `gl_VertexID`."""
        self.cache.run(_bare_vertices, program, slot=program).render(vertices=vertices)

    def fill(self, target: Target, fragment: str, values: Values) -> None:
        """Runs a fragment shader over a target's viewport."""
        if not self.fills_by_compute:
            self.fill_framebuffer(target.framebuffer, fragment, values)
            return
        kernel = self.cache.run(_kernel, self.context, fragment, slot=fragment)
        kernel.bind(values)
        for unit, texture in enumerate(target.textures):
            texture.bind_to_image(unit, read=False)
        _, _, width, height = target.framebuffer.viewport
        kernel.gl.run(-(-width // GROUP[0]), -(-height // GROUP[1]))
        self.context.memory_barrier()

    def fill_sparsely(self, target: Target, fragment: str, values: Values) -> None:
        """For a costly shader that most texels leave early. Software GL skips a texel only if it fails the depth test,
        so the shader first runs with IS_MASK, and marks those that need the rest."""
        if self.fills_by_compute or not self.is_software:
            self.fill(target, fragment, values)
            return
        target.framebuffer.clear()
        for name in (with_switches(fragment, IS_MASK=True), fragment):
            self.begin_geometry(target, program := self.program("common/fullscreen.vert", name), values)
            self.draw_bare(program, 3)

    def fill_framebuffer(self, framebuffer: moderngl.Framebuffer, fragment: str, values: Values) -> None:
        program = self.program("common/fullscreen.vert", fragment)
        framebuffer.use()
        self.context.enable_only(moderngl.NOTHING)
        program.bind(values)
        self.draw_bare(program, 3)

    def begin_geometry(self, target: Target, program: Program, values: Values) -> None:
        target.framebuffer.use()
        self.context.enable_only(moderngl.DEPTH_TEST)
        program.bind(values)

    def release(self) -> None:
        """Frees everything but the parking framebuffer, which must outlive the rest and goes with the context."""
        self.cache = Cache()
        self.collect()


class TextureSlot:
    """One view's texture of one name. It is shared while views show the same, and is otherwise patched in place."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._sampler: Sampler | None = None

    def hold(self, texels: Texels) -> Sampler:
        last, uploads = self._sampler, self._gpu.uploads
        if last and last.texels is texels:
            return last
        if last:
            last.holders.discard(self)
        sampler: Sampler | None = uploads.get(key := (type(texels), texels.key))
        if sampler is None:
            spare = last if last and not last.holders else None
            if spare and spare.texels:
                del uploads[type(spare.texels), spare.texels.key]
            sampler = uploads[key] = uploaded(self._gpu.context, texels, spare)
        sampler.holders.add(self)
        self._sampler = sampler
        return sampler
