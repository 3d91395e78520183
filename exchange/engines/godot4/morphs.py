"""A model's morph targets, as Godot's blend shapes. Those of all its parts are in one list."""

import numpy as np

from tonewright.exchange.engines.godot4.resources import distinct_names
from tonewright.world.animation.baking import baked
from tonewright.world.animation.rig import rig_of
from tonewright.world.arrays import Array, Floats
from tonewright.world.assets.asset import Clip
from tonewright.world.assets.model import Model


def morph_names(model: Model) -> list[str]:
    asset, rig = model.asset, rig_of(model)
    names = [f"Morph {number + 1}" for number in range(len(rig.rest_weights))]
    for part, first in rig.weight_columns.items():
        mesh = asset.meshes[asset.parts[part].mesh]
        own = mesh.morph_names[: max(len(each.morphs) for each in mesh.primitives)]
        names[first : first + len(own)] = own
    return distinct_names(names)


def morph_offsets(model: Model, vertices: Array) -> Floats:
    """For some of the rig's vertices: [morph, place or normal, vertex, axis]."""
    rig, starts = rig_of(model), vertices["bind"][:, 3].astype(int)
    texels = rig.morphs.reshape(-1, 4)
    first, count = texels[starts, :2].astype(int).T
    own = np.arange(len(rig.rest_weights))[:, None, None] - first
    has = (starts >= 0) & (own >= 0) & (own < count)
    return np.asarray(texels[(starts + 2 * own + [[1], [2]]) * has, :3] * has[..., None])


def morph_weights(model: Model, clip: Clip | None, times: Floats) -> Floats:
    """[morph, time]"""
    rig = rig_of(model)
    if not len(rig.rest_weights):
        return np.zeros((0, len(times)))
    rows = baked(model, clip, tuple(times.tolist()), False, ()).rows[:, 3 * len(rig.nodes) :]
    return rows.reshape(len(times), -1).T[: len(rig.rest_weights)]
