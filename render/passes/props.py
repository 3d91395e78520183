"""Draws solid props."""

from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Mesh
from tonewright.render.gl.textures import Target
from tonewright.render.state import RenderState
from tonewright.world.cache import Cache
from tonewright.world.scene.props import Props


def _meshes(gpu: Gpu, pages: tuple[Props, ...], cache: Cache) -> tuple[Mesh, ...]:
    meshes = tuple(cache.run(Mesh.of, gpu.context, page.vertices, slot=page) for page in pages)
    cache.sweep()
    return meshes


def prop_meshes(state: RenderState) -> tuple[Mesh, ...]:
    """One for each page, so that moving a prop uploads little."""
    return state.cache.run(_meshes, state.gpu, state.scene.prop_pages, state.cache.part("props"))


def draw_props(state: RenderState, target: Target) -> None:
    if meshes := prop_meshes(state):
        program = state.program("models/prop.vert", "models/prop.frag")
        state.gpu.begin_geometry(target, program, state.uniforms)
        for mesh in meshes:
            mesh.draw(program)
