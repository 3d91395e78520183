"""Solid props and models from above, as clouds of points dense enough to leave no gaps."""

import numpy as np

from tonewright.render.flat.ground import SNOW, Layer, light_shift
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.sprites import Window
from tonewright.shaders.constants import OBJECTS, STRAND_WIDTH
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.model import Model
from tonewright.world.assets.transforms import unit_length
from tonewright.world.colour.colouring import TONE_RATIO
from tonewright.world.colour.daylight import graded
from tonewright.world.colour.ramps import NO_RAMP
from tonewright.world.colour.spaces import from_linear, glowing, luma, to_linear, to_oklab
from tonewright.world.colour.swatches import LIGHT_CELLS, TINT_CELLS, TONE_LIGHTNESS, swatch_at
from tonewright.world.scene.styles import NO_SWATCHES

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


def _swatches(scene: FlatScene, copy: Array, albedo: Floats) -> tuple[Floats, Floats]:
    """The ramp and the unlit tone of each colour. The twin of `swatchOf`."""
    style, pack, _ = copy["model_style"].astype(int)
    if copy["model_ramp"] != NO_RAMP or pack == NO_SWATCHES:
        return np.full(len(albedo), copy["model_ramp"]), np.rint(1.2 + 3.6 * luma(albedo))
    lookup = scene.styles.lookup.reshape(-1, LIGHT_CELLS, TINT_CELLS, TINT_CELLS)[pack]
    shown = scene.styles.table[style, swatch_at(lookup, albedo)]
    return shown[:, 0], np.rint(shown[:, 1] + to_oklab(albedo)[:, 0] / TONE_LIGHTNESS)


def _stamp_copy(scene: FlatScene, model: Model, copy: Array, window: Window, layer: Layer) -> None:
    matrix = copy["model_matrix"].astype(float)
    corners = (model.vertices["position"] @ matrix + copy["model_root"])[model.triangles]
    faces_up = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] > 0
    shown = np.flatnonzero(faces_up | (np.arange(len(corners)) < model.two_sided))
    rows, columns, owner = _topmost(scene, corners[shown], window)
    faces = shown[owner]
    albedo, emission = model.face_colours[faces], model.face_emission[faces]
    normals = unit_length(model.vertices["normal"][model.triangles[faces, 0]] @ np.linalg.inv(matrix).T)
    shift, (ramps, tones) = _shift(scene, normals), _swatches(scene, copy, albedo)
    x, z = copy["model_root"][::2, None].astype(float)
    local = scene.local(x, z, np.array(0.5), 0)
    if copy["model_style"][2] and scene.settings.sky.shown and (snow := local.snow.item()) > 0.05:
        is_snowy = (np.abs(normals[:, 1]) > 1.05 - 0.63 * snow) & ~emission.any(1)
        ramps, tones = np.where(is_snowy, SNOW, ramps), np.where(is_snowy, 3, tones)
    colours = np.minimum(graded(albedo, scene.settings.tinting_hour) * np.power(TONE_RATIO, shift[:, None]), 1)
    has_ramp = ramps != NO_RAMP
    colours[has_ramp] = scene.colouring.blended(ramps[has_ramp] + local.first_ramp, (tones + shift)[has_ramp]) / 255
    glows = emission.any(1)
    colours[glows] = from_linear(glowing(to_linear(colours[glows]), emission[glows]))
    layer.colour[rows, columns], layer.objects[rows, columns] = 255 * colours, copy["model_object"]


def stamp_models(scene: FlatScene, window: Window, layer: Layer) -> None:
    models = scene.models
    plans = np.sort(models.boxes[..., ::2] * (scene.zoom, -scene.zoom) - window.origin, axis=1)
    near = np.flatnonzero(((plans[:, 1] >= 0) & (plans[:, 0] < window.size)).all(1))
    for index in near[np.argsort(models.ids[near])]:
        _stamp_copy(scene, models.models[models.owners[index]], models.copies[index], window, layer)
