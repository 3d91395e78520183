"""Draws solid props."""

from tonewright.render.gl.mesh import Mesh
from tonewright.render.gl.textures import Target
from tonewright.render.state import RenderState


def props_mesh(state: RenderState) -> Mesh | None:
    return state.cache.run(Mesh.of, state.gpu.context, state.scene.props) if len(state.scene.props) else None


def draw_props(state: RenderState, target: Target) -> None:
    if mesh := props_mesh(state):
        program = state.gpu.program("models/prop.vert", "models/prop.frag")
        state.gpu.begin_geometry(target, program, state.uniforms)
        mesh.draw(program)
