"""Solid props and models from above, as clouds of points dense enough to leave no gaps."""

import numpy as np

from tonewright.projects.settings.life import RAMP_NAMES
from tonewright.render.flat.ground import Layer, light_shift
from tonewright.render.flat.local import Scene
from tonewright.render.flat.sprites import Window
from tonewright.shaders.constants import OBJECTS, STRAND_WIDTH
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.colour.colouring import TONE_RATIO
from tonewright.world.colour.daylight import graded
from tonewright.world.colour.spaces import luma
from tonewright.world.scene.models import model_for, placement, prop_extent

_POINTS_PER_TEXEL = 5


def _topmost(scene: Scene, corners: Floats, window: Window) -> tuple[Ints, Ints, Ints]:
    """The rows, columns and triangles of points in the window, highest last."""
    plan = corners[..., ::2] * (scene.zoom, -scene.zoom) - window.origin
    sides = plan[:, 1:] - plan[:, :1]
    area = np.abs(sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0]) / 2
    near = ((plan.max(1) >= 0) & (plan.min(1) < window.size)).all(1)
    counts = np.ceil(np.minimum(area, 4 * np.prod(window.size)) * _POINTS_PER_TEXEL * near).astype(int)
    owner = np.repeat(np.arange(len(counts)), counts)
    number = np.arange(len(owner)) - np.repeat(np.cumsum(counts) - counts, counts)
    u, v = np.sqrt((number + 0.5) / counts[owner]), number * 0.618034 % 1
    weights = np.stack([1 - u, u * v, u * (1 - v)], 1)
    columns, rows = np.floor(np.einsum("pc,pcd->dp", weights, plan[owner])).astype(int)
    order = np.argsort((weights * corners[owner, :, 1]).sum(1), kind="stable")
    order = order[window.holding(columns, rows)[order]]
    return rows[order], columns[order], owner[order]


def _shift(scene: Scene, normals: Floats) -> Floats:
    return np.asarray(
        np.rint(light_shift(scene, -normals[:, ::2] / np.maximum(np.abs(normals[:, 1:2]), 0.05), np.zeros((), bool)))
    )


def stamp_props(scene: Scene, vertices: Array, window: Window, layer: Layer) -> None:
    triangles = vertices.reshape(-1, 3)
    rows, columns, owner = _topmost(
        scene, triangles["position"] + triangles["leaf"][..., :1] * (STRAND_WIDTH, 0, 0), window
    )
    first = triangles[owner, 0]
    layer.colour[rows, columns] = scene.colouring.blended(
        first["paint"][:, 0], np.rint(first["paint"][:, 1]) + _shift(scene, first["normal"])
    )
    layer.objects[rows, columns] = OBJECTS.index("prop")


def stamp_models(scene: Scene, window: Window, layer: Layer) -> None:
    project, middle = scene.project, np.add(window.origin, np.divide(window.size, 2)) / (scene.zoom, -scene.zoom)
    for thing in (each for each in project.shown_things if each.kind == "model"):
        if (
            np.hypot(*(middle - (thing.x, thing.z)))
            > 1.3 * prop_extent(project, thing)[0] + max(window.size) / scene.zoom
        ):
            continue
        model, scale = model_for(project, thing)
        triangles = model.vertices.reshape(-1, 3)
        rows, columns, owner = _topmost(
            scene, triangles["position"] @ placement(thing, scale) + (thing.x, 0, thing.z), window
        )
        albedo, shift = model.face_colours[owner], _shift(scene, triangles["normal"][owner, 0] @ placement(thing, 1))
        if thing.ramp:
            layer.colour[rows, columns] = scene.colouring.blended(
                np.array(RAMP_NAMES.index(thing.ramp)), np.rint(1.2 + 3.6 * luma(albedo)) + shift
            )
        else:
            hour = 12 if project.look.kind == "print" else project.light.hour
            layer.colour[rows, columns] = 255 * np.minimum(
                graded(albedo, hour) * np.power(TONE_RATIO, shift[:, None]), 1
            )
        layer.objects[rows, columns] = OBJECTS.index("prop")
