"""Solid props from above, as a cloud of points dense enough to leave no gaps."""

import numpy as np

from tonewright.render.flat.ground import Layer, light_shift
from tonewright.render.flat.local import Scene
from tonewright.render.flat.sprites import Window
from tonewright.shaders.constants import OBJECTS, STRAND_WIDTH
from tonewright.world.arrays import Array

_POINTS_PER_TEXEL = 5


def stamp_props(scene: Scene, vertices: Array, window: Window, layer: Layer) -> None:
    triangles = vertices.reshape(-1, 3)
    corners = triangles["position"] + triangles["leaf"][..., :1] * (STRAND_WIDTH, 0, 0)
    plan = corners[..., ::2] * (scene.zoom, -scene.zoom) - window.origin
    near = ((plan.max(1) >= 0) & (plan.min(1) < window.size)).all(1)
    triangles, corners, plan = triangles[near], corners[near], plan[near]
    sides = plan[:, 1:] - plan[:, :1]
    area = np.abs(sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0]) / 2
    counts = np.ceil(np.minimum(area, 4 * np.prod(window.size)) * _POINTS_PER_TEXEL).astype(int)
    owner = np.repeat(np.arange(len(counts)), counts)
    number = np.arange(len(owner)) - np.repeat(np.cumsum(counts) - counts, counts)
    u, v = np.sqrt((number + 0.5) / counts[owner]), number * 0.618034 % 1
    weights = np.stack([1 - u, u * v, u * (1 - v)], 1)
    columns, rows = np.floor(np.einsum("pc,pcd->dp", weights, plan[owner])).astype(int)
    order = np.argsort((weights * corners[owner, :, 1]).sum(1), kind="stable")
    order = order[window.holding(columns, rows)[order]]
    first = triangles[owner[order], 0]
    shift = light_shift(scene, -first["normal"][:, ::2] / np.maximum(first["normal"][:, 1:2], 0.05), np.zeros((), bool))
    layer.colour[rows[order], columns[order]] = scene.colouring.blended(
        first["paint"][:, 0], np.rint(first["paint"][:, 1] + shift)
    )
    layer.objects[rows[order], columns[order]] = OBJECTS.index("prop")
