"""Draws plants, rocks and animals as cards on the texel grid."""

from collections.abc import Iterator

import moderngl
import numpy as np

from tonewright.render.gl.mesh import CARD_VERTICES, Buffer, Mesh, card_indices, card_mesh
from tonewright.render.gl.textures import Target
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.arrays import Array, Ints
from tonewright.world.sprites.scatter import INSTANCE


def _only(cards: Mesh, chosen: Ints) -> Mesh:
    assert cards.indices
    cards.indices.rewrite(card_indices(chosen))
    return cards


def _empty_cards(context: moderngl.Context) -> Mesh:
    return Mesh(Buffer(context, np.empty(0, INSTANCE)))


def _refilled(cards: Mesh, instances: Array) -> Mesh:
    cards.vertices.rewrite(instances.repeat(CARD_VERTICES))
    return cards


def placed_cards(state: RenderState) -> Mesh:
    return state.cache.run(card_mesh, state.gpu.context, state.scene.sprites, slot="placed")


def _cards(state: RenderState) -> Iterator[Mesh]:
    context, run = state.gpu.context, state.cache.run
    yield run(_only, run(card_mesh, context, state.view.spots.spots), state.view.spots_seen)
    yield placed_cards(state)
    for name, instances in (("birds", state.moment.birds), ("creatures", state.moment.creatures)):
        if instances is not None:
            yield run(_refilled, run(_empty_cards, context, slot=name), instances, slot=name)


def draw_sprites(state: RenderState, target: Target) -> None:
    if meshes := [mesh for mesh in _cards(state) if mesh.count]:
        sways = state.scene.settings.wind.trees and not state.view.framing.from_above
        program = state.program(with_switches("sprites/sprite.vert", SWAYS=sways), "sprites/sprite.frag")
        state.gpu.begin_geometry(target, program, state.uniforms)
        for mesh in meshes:
            mesh.draw(program)
