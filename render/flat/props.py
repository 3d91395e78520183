"""Solid props and models from above, as clouds of points dense enough to leave no gaps."""

import numpy as np

from tonewright.render.flat.ground import SNOW, Layer, light_shift
from tonewright.render.flat.local import FlatScene
from tonewright.render.flat.sprites import Window
from tonewright.shaders.constants import OBJECTS, STRAND_WIDTH
from tonewright.world.arrays import Array, Floats, Ints, joined, spread
from tonewright.world.assets.model import Model
from tonewright.world.assets.transforms import unit_length
from tonewright.world.colour.colouring import TONE_RATIO
from tonewright.world.colour.daylight import graded
from tonewright.world.colour.ramps import NO_RAMP
from tonewright.world.colour.spaces import from_linear, glowing, luma, to_linear, to_oklab
from tonewright.world.colour.swatches import LIGHT_CELLS, TINT_CELLS, TONE_LIGHTNESS, swatch_at
from tonewright.world.scene.props import PROP_VERTEX, Props
from tonewright.world.scene.styles import NO_SWATCHES

_POINTS_PER_TEXEL = 5
_TIE = 0.01  # metres within which the later of two surfaces shows


def _topmost(scene: FlatScene, corners: Floats, window: Window, tops: Floats) -> tuple[Ints, Ints, Ints]:
    """The rows, columns and triangles of points in the window, highest last. They raise the `tops` of its texels."""
    plan = corners[..., ::2] * (scene.zoom, -scene.zoom) - window.origin
    sides = plan[:, 1:] - plan[:, :1]
    area = np.abs(sides[:, 0, 0] * sides[:, 1, 1] - sides[:, 0, 1] * sides[:, 1, 0]) / 2
    near = ((plan.max(1) >= 0) & (plan.min(1) < window.size)).all(1)
    counts = np.ceil(np.minimum(area, 4 * np.prod(window.size)) * _POINTS_PER_TEXEL * near).astype(int)
    owner, number = spread(counts)
    u, v = np.sqrt((number + 0.5) / counts[owner]), number * 0.618034 % 1
    weights = np.stack([1 - u, u * v, u * (1 - v)], 1)
    columns, rows = np.floor(np.einsum("pc,pcd->dp", weights, plan[owner])).astype(int)
    order = np.argsort(heights := (weights * corners[owner, :, 1]).sum(1), kind="stable")
    order = order[window.holding(columns, rows)[order]]
    order = order[heights[order] >= tops[rows[order], columns[order]] - _TIE]
    tops[rows[order], columns[order]] = heights[order]
    return rows[order], columns[order], owner[order]


def _shift(scene: FlatScene, normals: Floats) -> Floats:
    return np.asarray(
        np.rint(light_shift(scene, -normals[:, ::2] / np.maximum(np.abs(normals[:, 1:2]), 0.05), np.zeros((), bool)))
    )


def over(scene: FlatScene, boxes: Floats, window: Window, reach: float = 0) -> Ints:
    """Which of some boxes lie over the window, or within `reach` metres of it."""
    plans, slack = np.sort(boxes[..., ::2] * (scene.zoom, -scene.zoom) - window.origin, axis=1), reach * scene.zoom
    return np.flatnonzero(((plans[:, 1] >= -slack) & (plans[:, 0] - slack < window.size)).all(1))


def props_over(scene: FlatScene, window: Window) -> list[tuple[Props, Ints]]:
    found = ((page, over(scene, page.boxes, window, STRAND_WIDTH)) for page in scene.prop_pages)
    return [(page, chosen) for page, chosen in found if len(chosen)]


def _stamp_props(scene: FlatScene, vertices: Array, window: Window, layer: Layer, tops: Floats) -> None:
    triangles = vertices.reshape(-1, 3)
    rows, columns, owner = _topmost(
        scene, triangles["position"] + triangles["leaf"][..., :1] * (STRAND_WIDTH, 0, 0), window, tops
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


def _stamp_copy(scene: FlatScene, model: Model, copy: Array, window: Window, layer: Layer, tops: Floats) -> None:
    matrix = copy["model_matrix"].astype(float)
    corners = (model.vertices["position"] @ matrix + copy["model_root"])[model.triangles]
    faces_up = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] > 0
    shown = np.flatnonzero(faces_up | (np.arange(len(corners)) < model.two_sided))
    rows, columns, owner = _topmost(scene, corners[shown], window, tops)
    faces = shown[owner]
    albedo, emission = model.face_colours[faces], model.face_emission[faces]
    normals = unit_length(model.vertices["normal"][model.triangles[faces, 0]] @ np.linalg.inv(matrix).T)
    shift, (ramps, tones) = _shift(scene, normals), _swatches(scene, copy, albedo)
    x, z = copy["model_root"][::2, None].astype(float)
    local = scene.local(x, z, np.array(0.5), 0)
    if copy["model_style"][2] and scene.settings.sky.shown and (snow := local.snow.item()) > 0.05:
        is_snowy = (np.abs(normals[:, 1]) > 1.05 - 0.63 * snow) & ~emission.any(1)
        ramps, tones = np.where(is_snowy, SNOW, ramps), np.where(is_snowy, 3, tones)
    colours = np.minimum(graded(albedo, scene.settings.grade) * np.power(TONE_RATIO, shift[:, None]), 1)
    has_ramp = ramps != NO_RAMP
    colours[has_ramp] = scene.colouring.blended(ramps[has_ramp] + local.first_ramp, (tones + shift)[has_ramp]) / 255
    glows = emission.any(1)
    colours[glows] = from_linear(glowing(to_linear(colours[glows]), emission[glows]))
    layer.colour[rows, columns], layer.objects[rows, columns] = 255 * colours, copy["model_object"]


def stamp_solids(scene: FlatScene, window: Window, x: Floats, z: Floats, layer: Layer) -> None:
    """The highest shows, whatever their order. `x` and `z` are those of the window's texels."""
    models, land, tops = scene.models_at_rest, scene.world.land, np.full(window.size[::-1], -np.inf)
    if pages := props_over(scene, window):
        _stamp_props(scene, joined((page.vertices for page, _ in pages), PROP_VERTEX), window, layer, tops)
    near = over(scene, models.boxes, window)
    if len(near) and not land.is_absent:
        x, z = np.broadcast_arrays(x, z)
        tops = np.maximum(tops, np.where(land.contains(x, z), land.surface_at(x, z), -np.inf))
    for index in near[np.argsort(models.ids[near])]:
        _stamp_copy(scene, models.models[models.owners[index]], models.copies[index], window, layer, tops)
