"""Draws the models that move, posed on the GPU, and their shadows.

Those shadows have a map of their own and are added to the frame afterwards, so all that keeps still stays cached.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import moderngl
import numpy as np

from tonewright.render.gbuffer import GBuffer
from tonewright.render.gl.gpu import Gpu
from tonewright.render.gl.mesh import Buffer, Mesh
from tonewright.render.gl.program import Values
from tonewright.render.gl.textures import RGBA8, Target, uploaded
from tonewright.render.layers.casters import Patch, patch_round
from tonewright.render.layers.posed import Posed
from tonewright.render.layers.shadow_fit import SHADOW_SIZE, ShadowFit
from tonewright.render.layers.texels import Table
from tonewright.render.passes.models import ModelUpload
from tonewright.render.state import RenderState
from tonewright.shaders.assembly import with_switches
from tonewright.world.animation.actors import ACTOR
from tonewright.world.animation.rig import rig_of
from tonewright.world.animation.troupes import Troupe
from tonewright.world.arrays import Floats, Ints, Mask
from tonewright.world.assets.model import Model


class _RigUpload:
    def __init__(self, gpu: Gpu, model: Model) -> None:
        self.still, self.rig = gpu.shared(ModelUpload, model), rig_of(model)
        self.vertices, self.morphs = (
            Buffer(gpu.context, self.rig.vertices),
            uploaded(gpu.context, Table(self.rig.morphs)),
        )


class TroupeUpload:
    def __init__(self, gpu: Gpu, troupe: Troupe) -> None:
        self.troupe, self._upload = troupe, gpu.shared(_RigUpload, troupe.model)
        self.still, rig = self._upload.still, self._upload.rig
        self.copies = Buffer(gpu.context, np.empty(0, ACTOR))
        self.mesh = Mesh(self._upload.vertices, self.still.indices, self.copies)
        self.has_morphs = len(rig.rest_weights) > 0
        self.uniforms: Values = {
            "model_textures": self.still.textures,
            "rig_poses": uploaded(gpu.context, Table(troupe.table)),
            "rig_morphs": self._upload.morphs,
            "rig_bone_count": len(rig.nodes),
        }

    def shader(self, name: str, **switches: object) -> str:
        return with_switches(name, IS_RIGGED=True, HAS_MORPHS=self.has_morphs, **switches)


def _uploads(gpu: Gpu, troupes: tuple[Troupe, ...]) -> list[TroupeUpload]:
    return [gpu.shared(TroupeUpload, troupe) for troupe in troupes]


@lru_cache(32)
def _by_troupe(owners: bytes, chosen: bytes, times: int) -> list[tuple[int, Ints]]:
    """It takes arrays as bytes, since the same actors are chosen for many frames."""
    troupes, is_chosen = np.frombuffer(owners, int), np.frombuffer(chosen, bool)
    numbers = np.unique(troupes[is_chosen]).tolist()
    return [(number, np.flatnonzero(is_chosen & (troupes == number)).repeat(times)) for number in numbers]


def each_troupe(state: RenderState, posed: Posed, chosen: Mask, times: int = 1) -> Iterator[TroupeUpload]:
    """Those with any of the chosen actors, which they are filled with."""
    assert state.scene.actors
    uploads = state.cache.run(_uploads, state.gpu, state.scene.actors.troupes)
    for number, own in _by_troupe(posed.owners.astype(int).tobytes(), chosen.tobytes(), times):
        uploads[number].copies.rewrite(posed.rows.take(own))
        yield uploads[number]


def draw_actors(state: RenderState, target: Target) -> None:
    if (posed := state.moment.actors) is None:
        return
    gpu, is_steady = state.gpu, state.scene.styles.are_drawn and not state.view.framing.is_perspective
    for upload in each_troupe(state, posed, posed.is_near):
        vertex = upload.shader("models/instances.vert", IS_PLAIN=upload.still.is_plain)
        program = state.program(
            vertex,
            with_switches("models/model.frag", IS_RIGGED=True, IS_PLAIN=upload.still.is_plain, STEADY_DEPTH=is_steady),
        )
        gpu.begin_geometry(target, program, {**state.uniforms, **upload.uniforms})
        upload.mesh.draw(program, 0, one_sided_from := 3 * upload.still.model.two_sided)
        gpu.context.enable(moderngl.CULL_FACE)
        upload.mesh.draw(program, one_sided_from)


def _patch(places: Floats, reaches: Floats, is_near: Mask, fit: ShadowFit) -> Patch | None:
    return patch_round(places[is_near, None] + reaches[is_near, None, None] * [[-1], [1]], fit)


def _shadow_map(state: RenderState, posed: Posed) -> Target | None:
    gpu, fit = state.gpu, state.view.shadow_fit
    if not (patch := state.cache.run(_patch, posed.places, posed.reaches, posed.is_near, fit)):
        return None
    target = state.target("actors' shadows", (SHADOW_SIZE, SHADOW_SIZE), formats=(), depth=True)
    target.framebuffer.scissor = patch
    target.framebuffer.clear()
    for upload in each_troupe(state, posed, posed.is_near):
        has_holes = upload.still.has_holes
        vertex = upload.shader("models/instances_shadow.vert", IS_PLAIN=not has_holes)
        program = gpu.program(vertex, "models/model_shadow.frag" if has_holes else "common/depth_only.frag")
        gpu.begin_geometry(target, program, {**state.uniforms, **upload.uniforms})
        upload.mesh.draw(program, 0, 3 * upload.still.model.casting)
    return target


def add_actors_shadows(state: RenderState, gbuffer: GBuffer) -> GBuffer:
    posed, light = state.moment.actors, state.scene.settings.light
    is_sunny = light.shadows * light.sun.strength * state.scene.sun.presence > 0 and not state.view.framing.from_above
    if posed is None or not is_sunny or not (shadows := _shadow_map(state, posed)):
        return gbuffer
    target = state.target("shaded by actors", gbuffer.size, (RGBA8, RGBA8))
    values = {"actor_shadows": shadows.depth, "actor_patch": shadows.framebuffer.scissor}
    state.gpu.fill(
        target, state.shader("models/actor_shadows.frag"), {**state.uniforms, **gbuffer.uniforms(), **values}
    )
    return replace(gbuffer, colour=target.textures[0], strengths=target.textures[1])
