"""Imported models for glTF: a node for each copy, and for whatever it carries."""

from collections.abc import Iterator

import numpy as np

from tonewright.exchange.exports.gltf.glb import Entry, Glb, node_matrix
from tonewright.exchange.exports.gltf.meshes import Meshes
from tonewright.exchange.exports.gltf.rigs import Rigs
from tonewright.projects.limits import MAX_BONES
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.world.animation.clips import clips_of, node_named, played_clips
from tonewright.world.animation.rig import bone_count
from tonewright.world.assets.model import Model
from tonewright.world.assets.posing import pose
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.scene.build import Scene
from tonewright.world.scene.models import shown_model
from tonewright.world.scene.styles import plain_style
from tonewright.world.scene.transforms import rotations


class _Copies:
    def __init__(self, glb: Glb, scene: Scene, project: Project) -> None:
        self._glb, self._scene, self._models = glb, scene, project.models
        self.meshes, self.rigs = Meshes(glb), Rigs(glb)
        self._rigged: set[str] = set()

    def _held(self, thing: Thing, model: Model, extras: Entry) -> Iterator[tuple[int, Entry]]:
        """Each attachment's bone, and its node, in metres along that bone's axes."""
        for held in thing.attachments:
            if (bone := node_named(model.asset, held.bone)) is not None:
                carried, scale, anchor = shown_model(settings := self._models[held.model])
                own = rotations(*np.array([held.turn, held.tilt, held.roll])) * held.size * scale
                style = np.asarray(plain_style(self._scene.styles, settings.pack)).tolist()
                yield (
                    bone,
                    {
                        "name": held.model,
                        "mesh": self.meshes.whole(held.model, carried),
                        "matrix": node_matrix(own, held.offset - anchor @ own),
                        "extras": extras | {"ramp": None, "style": style},
                    },
                )

    def wants_rig(self, thing: Thing, model: Model) -> bool:
        """A scene may hold thousands of copies, so of those that keep still, only a model's first has its rig."""
        asset = model.asset
        can_move = clips_of(self._models[thing.model]) or asset.skins or any(m.morph_names for m in asset.meshes)
        is_wanted = thing.is_actor or (can_move and thing.model not in self._rigged)
        return bool(is_wanted and model.extent.any() and bone_count(asset) <= MAX_BONES)

    def add_rigged(self, thing: Thing, model: Model, node: Entry) -> None:
        glb, settings = self._glb, self._models[thing.model]
        skeleton, clips = self.rigs.skeleton(model.asset, self.meshes.parts(thing.model, model)), clips_of(settings)
        played = filter(None, played_clips(thing, clips))
        self.rigs.give(skeleton, thing.model, played if thing.model in self._rigged else clips.values())
        self._rigged.add(thing.model)
        origin = {"name": f"{thing.model} origin", "translation": model.origin.tolist(), "children": skeleton.roots}
        glb.add_child(glb.add("nodes", node), origin)
        for bone, held in self._held(thing, model, node["extras"]):
            glb.add_child(glb.add_child(skeleton.first + bone, self._grip(thing, model, bone)), held)

    def _grip(self, thing: Thing, model: Model, bone: int) -> Entry:
        """Takes out a bone's scale at rest, and its model's."""
        scales = np.linalg.norm(pose(model.asset).matrices[bone, :3, :3], axis=0) * self._models[thing.model].scale
        return {"name": "Grip", "scale": (1 / np.maximum(scales, 1e-12)).tolist()}


def add_models(glb: Glb, scene: Scene, project: Project) -> None:
    models, writer = scene.models_at_rest, _Copies(glb, scene, project)
    ramp_names = {ramp_row(index): name for index, name in enumerate(scene.colouring.names)}
    ids = models.ids
    for index in np.argsort(ids):
        copy, owner, number = models.copies[index], int(models.owners[index]), int(ids[index])
        model, thing = models.models[owner], project.things[number] if number < len(project.things) else None
        extras = {
            "tonewright": "model",
            "ramp": ramp_names.get(int(copy["model_ramp"])),
            "style": copy["model_style"].tolist(),
            "outline": round(float(copy["model_outline"]), 6),
            "index": number,
        }
        matrix = node_matrix(copy["model_matrix"], copy["model_root"])
        node = {"name": models.names[owner], "matrix": matrix, "extras": extras}
        if thing and writer.wants_rig(thing, model):
            writer.add_rigged(thing, model, node)
        else:
            glb.add("nodes", node | {"mesh": writer.meshes.whole(models.names[owner], model)})
    writer.rigs.add_animations()
