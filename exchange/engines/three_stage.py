"""All that a three.js kit draws, whatever its look and hour. three/stage.js reads it."""

import numpy as np

from tonewright.exchange.engines.three_binary import Entry
from tonewright.exchange.engines.three_movers import actors_entry, birds_entry, creatures_entry
from tonewright.exchange.exports.gltf.sprites import fixed_spots
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.view import SPRITE_TEXELS_PER_METRE
from tonewright.render.layers.shadow_fit import ShadowFit
from tonewright.render.layers.texels import Table
from tonewright.render.layers.visibility import batch_boxes, mirrorings
from tonewright.world.animation.rig import rig_of
from tonewright.world.animation.troupes import Troupe
from tonewright.world.arrays import Array, Floats
from tonewright.world.assets.model import Model
from tonewright.world.brushes.brush import modulated
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.life.blade_art import blade_atlas
from tonewright.world.scene.build import Scene
from tonewright.world.scene.models import ModelCopies

_PATCH = 11.2  # metres a side of the squares in which sprites are culled
_SWAY = 0.5  # metres


def _box(points: Floats, reach: float = 0) -> list[float]:
    return [*(points.min(0) - reach).tolist(), *(points.max(0) + reach).tolist()]


def _pieces(meshes: list[Array], reach: float = 0) -> list[Entry]:
    return [{"vertices": each, "box": _box(each["position"], reach)} for each in meshes if len(each)]


def _sprites(scene: Scene) -> Entry:
    spots, sizes = fixed_spots(scene), scene.atlas.table[:, 0, 2:].max(0) / SPRITE_TEXELS_PER_METRE
    _, patches, counts = np.unique(spots["position"][:, ::2] // _PATCH, axis=0, return_inverse=True, return_counts=True)
    spots, reach = spots[np.argsort(patches, kind="stable")], float(np.hypot(sizes[0] / 2, sizes[1]))
    groups = np.split(spots, counts.cumsum())[:-1]
    boxes = [_box(each["position"], reach * max(each["size"].max(), 1) + _SWAY) for each in groups]
    return {"spots": spots, "patches": [{"count": len(g), "box": box} for g, box in zip(groups, boxes, strict=True)]}


def _model(model: Model, is_actor: bool = False) -> Entry:
    """What glows casts no shadow from lamps, so its other triangles are listed a second time."""
    vertices, casting = model.vertices, model.triangles[: model.casting]
    has_holes, glows = bool(model.textures[..., 3].min() < 128), vertices["emission"][:, :3].any(1)
    is_textured = vertices["emission_uv"][:, 2] >= 0
    dark = casting if is_actor else casting[(is_textured | ~glows)[casting[:, 0]]]
    again = dark[: 0 if len(dark) == len(casting) else None]
    return {
        "vertices": rig_of(model).vertices if is_actor else vertices,
        "indices": np.concatenate([model.triangles, again]).astype(np.uint32).ravel(),
        "textures": Table(model.textures, kind="array"),
        "box": _box(vertices["position"]),
        "twoSided": [0, 3 * model.two_sided],
        "oneSided": [3 * model.two_sided, 3 * (len(model.triangles) - model.two_sided)],
        "casting": [0, casting.size],
        "lampCasting": [model.triangles.size if len(again) else 0, dark.size],
        "hasHoles": has_holes,
        "isPlain": not (has_holes or glows.any()),
        "glows": len(model.glow_colours) > 0,
    }


def _troupe(troupe: Troupe) -> Entry:
    rig = rig_of(troupe.model)
    morphs = Table(rig.morphs) if len(rig.rest_weights) else None
    return _model(troupe.model, True) | {"poses": Table(troupe.table), "morphs": morphs, "bones": len(rig.nodes)}


def _names(project: Project, rows: Array) -> list[str | None]:
    """A scattered copy has none."""
    things = project.things
    return [things[n].name or things[n].model if n < len(things) else None for n in ModelCopies.ids_of(rows).tolist()]


def _grass(scene: Scene) -> Entry | None:
    if (field := scene.world.blades) is None:
        return None
    (batches, boxes), settings = batch_boxes(field, scene.world.land), scene.settings
    return {
        "roots": Table(field.roots),
        "atlas": Table(blade_atlas()),
        "batch": field.batch,
        "batches": batches,
        "boxes": boxes,
        "stamps": np.concatenate([np.empty((0, 8)), *scene.grass_stamps]).astype(np.float32),
        "tallest": modulated(settings, "grass.height", 1) if settings.paint.weight_of("grass.height") else None,
    }


def stage_entry(project: Project, scene: Scene) -> Entry:
    world, models, actors = scene.world, scene.models, scene.actors
    chunks = () if world.land.is_absent else world.chunks
    return {
        "ramps": [(name, ramp_row(index)) for index, name in enumerate(project.ramp_names)],
        "bounds": scene.bounds.ravel().tolist(),
        "heights": ShadowFit.whole(scene.bounds, scene.sun).heights,
        "isEndless": scene.has_horizon or world.land.is_absent,
        "mirrorings": mirrorings(world.land, scene.has_horizon, scene.horizon_stretch),
        "ground": _pieces([chunk.ground for chunk in chunks], 0.01),
        "water": _pieces([chunk.water for chunk in chunks], 0.01),
        "props": _pieces([page.vertices for page in scene.prop_pages], _SWAY),
        "sprites": _sprites(scene),
        "models": [_model(model) for model in models.models],
        "copies": {"rows": models.copies, "owners": models.owners, "names": _names(project, models.copies)},
        "troupes": [_troupe(troupe) for troupe in actors.troupes] if actors else [],
        "actors": actors and actors_entry(actors) | {"names": _names(project, actors.rows[: len(actors.places)])},
        "creatures": creatures_entry(scene),
        "birds": birds_entry(scene.flocks),
        "grass": _grass(scene),
    }
