"""Solid props and models from above, as clouds of points dense enough to leave no gaps."""

import numpy as np

from tonewright.render.flat.ground import Layer, light_shift
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.sprites import Window
from tonewright.shaders.constants import OBJECTS, STRAND_WIDTH
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.model import Model
from tonewright.world.colour.colouring import TONE_RATIO
from tonewright.world.colour.daylight import graded
from tonewright.world.colour.spaces import from_linear, glowing, luma, to_linear
from tonewright.world.scene.models import NO_RAMP

_POINTS_PER_TEXEL = 5


def _topmost(scene: FlatScene, corners: Floats, window: Window) -> tuple[Ints, Ints, Ints]:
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


def _shift(scene: FlatScene, normals: Floats) -> Floats:
    return np.asarray(
        np.rint(light_shift(scene, -normals[:, ::2] / np.maximum(np.abs(normals[:, 1:2]), 0.05), np.zeros((), bool)))
    )


def stamp_props(scene: FlatScene, window: Window, layer: Layer) -> None:
    triangles = scene.props.reshape(-1, 3)
    rows, columns, owner = _topmost(
        scene, triangles["position"] + triangles["leaf"][..., :1] * (STRAND_WIDTH, 0, 0), window
    )
    first = triangles[owner, 0]
    layer.colour[rows, columns] = scene.colouring.blended(
        first["paint"][:, 0], np.rint(first["paint"][:, 1]) + _shift(scene, first["normal"])
    )
    layer.objects[rows, columns] = OBJECTS.index("prop")


def _stamp_copy(scene: FlatScene, model: Model, copy: Array, window: Window, layer: Layer) -> None:
    matrix = copy["model_matrix"].astype(float)
    corners = (model.vertices["position"] @ matrix + copy["model_root"])[model.triangles]
    faces_up = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] > 0
    shown = np.flatnonzero(faces_up | (np.arange(len(corners)) < model.two_sided))
    rows, columns, owner = _topmost(scene, corners[shown], window)
    faces = shown[owner]
    albedo, emission = model.face_colours[faces], model.face_emission[faces]
    shift = _shift(scene, model.vertices["normal"][model.triangles[faces, 0]] @ matrix / matrix[1, 1])
    if copy["model_ramp"] == NO_RAMP:
        lit = graded(albedo, scene.settings.tinting_hour) * np.power(TONE_RATIO, shift[:, None])
        colours = np.minimum(lit, 1)
    else:
        colours = (
            scene.colouring.blended(np.array(int(copy["model_ramp"])), np.rint(1.2 + 3.6 * luma(albedo)) + shift) / 255
        )
    glows = emission.any(1)
    colours[glows] = from_linear(glowing(to_linear(colours[glows]), emission[glows]))
    layer.colour[rows, columns], layer.objects[rows, columns] = 255 * colours, copy["model_object"]


def stamp_models(scene: FlatScene, window: Window, layer: Layer) -> None:
    models = scene.models
    plans = np.sort(models.boxes[..., ::2] * (scene.zoom, -scene.zoom) - window.origin, axis=1)
    near = np.flatnonzero(((plans[:, 1] >= 0) & (plans[:, 0] < window.size)).all(1))
    for index in near[np.argsort(models.ids[near])]:
        _stamp_copy(scene, models.models[models.owners[index]], models.copies[index], window, layer)
