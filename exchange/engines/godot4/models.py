"""Models as nodes. One that moves has Godot's own skeleton, and its clips in an AnimationPlayer."""

import math
import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from tonewright.exchange.engines.godot4.collision import body, model_shape
from tonewright.exchange.engines.godot4.meshes import instances, model_mesh
from tonewright.exchange.engines.godot4.morphs import morph_names, morph_weights
from tonewright.exchange.engines.godot4.movers import route_resource
from tonewright.exchange.engines.godot4.resources import (
    Code,
    Document,
    Node,
    bone_names,
    distinct_names,
    listed,
    strings,
    transform,
    written,
)
from tonewright.projects.limits import MAX_THINGS
from tonewright.projects.settings.project import Project
from tonewright.projects.settings.things import Thing
from tonewright.render.layers.texels import Table
from tonewright.world.animation.actors import Actors
from tonewright.world.animation.baking import node_matrices
from tonewright.world.animation.clips import clips_of, node_named, played_clips
from tonewright.world.animation.rig import rig_of
from tonewright.world.arrays import Array, Floats
from tonewright.world.assets.asset import Clip
from tonewright.world.assets.model import Model
from tonewright.world.assets.transforms import composed, decomposed
from tonewright.world.scene.build import Scene
from tonewright.world.scene.models import ModelCopies

_KEYS_A_SECOND, _MOST_KEYS = 30, 1024
_REST = "RESET"
_CYCLES = re.compile("idle|walk|run|sprint|fly|swim|loop|cycle", re.IGNORECASE)  # an attack or a fall must end
_TRACKS = ("position", "rotation", "scale")


def thing_names(project: Project) -> list[str]:
    """Hidden things are counted too, so that hiding one renames no other."""
    return distinct_names(thing.name or thing.model or thing.kind for thing in project.things)


def _local(model: Model, clip: Clip | None, times: Floats, in_place: bool) -> list[Floats]:
    """Translations, rotations and scales, each as [node, time, part]."""
    matrices, parents = node_matrices(model, clip, times, in_place)[0], model.asset.nodes.parents
    above = np.where(parents[:, None, None] < 0, np.eye(4), matrices[:, parents])
    above[np.linalg.det(above) == 0] = np.eye(4)
    parts = decomposed(np.linalg.solve(above, matrices).reshape(-1, 4, 4))
    return [part.reshape(len(times), len(parents), -1).swapaxes(0, 1) for part in parts]


def _copy(row: Array, has_own_id: bool, number: int) -> dict[str, object]:
    style = {
        "copy_ramp": float(row["model_ramp"]),
        "copy_style": listed("Vector3", row["model_style"]),
        "copy_outline": float(row["model_outline"]),
        "copy_object": float(row["model_object"] if has_own_id else -1 - 17 * number),
    }
    return {"metadata/tonewright_copy": style}


class ModelNodes:
    def __init__(self, document: Document, scene: Scene, project: Project) -> None:
        self._document, self._scene, self._project = document, scene, project
        self._mesh, self._animation = cache(self._made_mesh), cache(self._made_animation)
        self._textures: dict[int, Code] = {}
        self._names = thing_names(project)

    def _made_mesh(self, model: Model, is_rigged: bool) -> Code:
        if id(model.textures) not in self._textures:
            self._textures[id(model.textures)] = self._document.texture(Table(model.textures, kind="array"))
        vertices = rig_of(model).vertices if is_rigged else None
        return model_mesh(self._document, model, self._textures[id(model.textures)], vertices)

    def still(self) -> Iterator[Node]:
        copies, things = self._scene.models, self._project.things
        for owner, (model, name) in enumerate(zip(copies.models, copies.names, strict=True)):
            rows = copies.copies[copies.owners == owner]
            ids, mesh = ModelCopies.ids_of(rows), self._mesh(model, False)
            collision = [body("Collision", [model_shape(self._document, model)])] if (ids < MAX_THINGS).any() else []
            for row, index in zip(rows[ids < MAX_THINGS], ids[ids < MAX_THINGS].tolist(), strict=True):
                placing = {"transform": transform(row["model_matrix"], row["model_root"]), "mesh": mesh}
                own = _copy(row, bool(things[index].outline_colour), owner)
                yield Node(self._names[index], "MeshInstance3D", placing | own, collision)
            scattered = rows[ids >= MAX_THINGS]
            for style in np.unique(scattered["model_style"], axis=0):
                alike = scattered[(scattered["model_style"] == style).all(1)]
                matrices = np.dstack([alike["model_matrix"].swapaxes(1, 2), alike["model_root"]])
                own = {"multimesh": instances(self._document, mesh, matrices), "metadata/tonewright_moves": False}
                yield Node(f"Scattered {name}", "MultiMeshInstance3D", own | _copy(alike[0], False, owner))

    def _made_animation(self, model: Model, clip: Clip | None, in_place: bool, loops: bool) -> Code:
        seconds = clip.seconds if clip else 0
        times = np.linspace(0, seconds, min(math.ceil(seconds * _KEYS_A_SECOND - 0.01) + 1, _MOST_KEYS))
        properties: dict[str, object] = {"length": max(float(seconds), 1e-3), "loop_mode": int(loops)}
        tracks = [
            (f"{kind}_3d", f"Skeleton:{bone}", values)
            for kind, part in zip(_TRACKS, _local(model, clip, times, in_place), strict=True)
            for bone, values in zip(bone_names(model.asset.nodes.names), part, strict=True)
        ]
        for name, weights in zip(morph_names(model), morph_weights(model, clip, times), strict=True):
            tracks.append(("blend_shape", f"Skeleton/Body:{name}", weights))
        for number, (kind, path, values) in enumerate(tracks):
            keys = np.c_[times, np.ones(len(times)), values][: None if np.ptp(values, axis=0).max() > 1e-6 else 1]
            properties[f"tracks/{number}/type"] = kind
            properties[f"tracks/{number}/path"] = Code(f"NodePath({written(path)})")
            properties[f"tracks/{number}/keys"] = listed("PackedFloat32Array", keys)
        return self._document.resource("Animation", properties)

    def _player(self, model: Model, thing: Thing) -> tuple[Node, Code]:
        """With every clip of the model. Also the names of the two that the thing plays."""
        clips = clips_of(self._project.models[thing.model])
        names = dict(zip([None, *clips.values()], distinct_names([_REST, *clips]), strict=True))
        own, in_place = played_clips(thing, clips), thing.in_place or thing.moves
        library = {
            name: self._animation(model, clip, in_place, clip in own or bool(_CYCLES.search(name)))
            for clip, name in names.items()
        }
        libraries = {"": self._document.resource("AnimationLibrary", {"_data": library})}
        played = strings(names[clip] for clip in own)
        return Node("AnimationPlayer", "AnimationPlayer", {"libraries": libraries}), played

    def _skeleton(self, model: Model, row: Array, reach: float) -> Node:
        nodes, rig = model.asset.nodes, rig_of(model)
        translations, rotations, scales = (part[:, 0] for part in _local(model, None, np.zeros(1), False))
        bones: dict[str, object] = {f"bones/{n}/name": name for n, name in enumerate(bone_names(nodes.names))}
        for number, rest in enumerate(composed(translations, rotations, scales)):
            bones |= {
                f"bones/{number}/parent": int(nodes.parents[number]),
                f"bones/{number}/rest": transform(rest[:3, :3].T, rest[:3, 3]),
                f"bones/{number}/position": listed("Vector3", translations[number]),
                f"bones/{number}/rotation": listed("Quaternion", rotations[number]),
                f"bones/{number}/scale": listed("Vector3", scales[number]),
            }
        binds: dict[str, object] = {"bind_count": len(rig.nodes)}
        for number, (node, bind) in enumerate(zip(rig.nodes.tolist(), rig.inverse_binds, strict=True)):
            binds |= {f"bind/{number}/bone": node, f"bind/{number}/pose": transform(bind[:3, :3].T, bind[:3, 3])}
        skinned = {
            "mesh": self._mesh(model, True),
            "skin": self._document.resource("Skin", binds),
            "skeleton": Code('NodePath("..")'),
            "custom_aabb": listed("AABB", [[-reach] * 3, [2 * reach] * 3]),
            **{
                f"blend_shapes/{name}": weight
                for name, weight in zip(morph_names(model), rig.rest_weights.tolist(), strict=True)
            },
        }
        return Node("Skeleton", "Skeleton3D", bones, [Node("Body", "MeshInstance3D", skinned | _copy(row, True, 0))])

    def _attachments(self, actors: Actors, number: int, thing: Thing) -> Iterator[Node]:
        troupe, carried = actors.troupes[actors.owners[number]], actors.carried
        asset = troupe.model.asset
        held = [(each, node) for each in thing.attachments if (node := node_named(asset, each.bone)) is not None]
        for (each, node), index in zip(held, np.flatnonzero(carried.carriers == number), strict=False):
            own, socket = len(actors.places) + index, np.vstack([troupe.sockets[node][0], (0, 0, 0, 1)])
            local = np.linalg.pinv(socket) @ np.vstack([carried.places[carried.starts[index]].T, (0, 0, 0, 1)])
            properties = {
                "transform": transform(local[:3, :3].T, local[:3, 3]),
                "mesh": self._mesh(actors.troupes[actors.owners[own]].model, False),
                "metadata/tonewright_moves": True,
            }
            child = Node(each.model, "MeshInstance3D", properties | _copy(actors.rows[own], True, 0))
            bone = bone_names(asset.nodes.names)[node]
            yield Node(bone, "BoneAttachment3D", {"bone_name": bone, "bone_idx": node}, [child])

    def actors(self) -> Iterator[Node]:
        if not (actors := self._scene.actors):
            return
        walkers, playback = actors.walkers.tolist(), actors.playback
        for number, index in enumerate(actors.ids.tolist()):
            thing, row = self._project.things[index], actors.rows[number]
            model, size = actors.troupes[actors.owners[number]].model, np.linalg.norm(row["model_matrix"], axis=1).min()
            player, played = self._player(model, thing)
            skeleton = self._skeleton(model, row, actors.reaches[number] / max(size, 1e-9))
            skeleton.children += self._attachments(actors, number, thing)
            properties = {
                "transform": transform(row["model_matrix"], row["model_root"]),
                "script": self._document.script("actor"),
                "lift": float(actors.lifts[number]),
                "radius": float(actors.radii[number]),
                "anchor": listed("Vector3", actors.anchors[number]),
                "keeps_to_grid": number in actors.snapped.tolist(),
                "clips": played,
                "cycles_a_second": listed("Vector2", playback.rates[number]),
                "pose_counts": listed("Vector2i", playback.counts[number]),
                "phase": float(playback.phases[number]),
                "poses_a_second": float(playback.steps[number]),
                "held_at": -1.0 if thing.clip_time is None else float(thing.clip_time),
            }
            if actors.routes and number in walkers:
                properties["route"] = route_resource(self._document, actors.routes, walkers.index(number), actors.land)
            yield Node(self._names[index], "Node3D", properties, [skeleton, player])
