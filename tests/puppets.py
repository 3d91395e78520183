"""A small rigged figure: a body, an arm on its own bone, and a nose that points along +z."""

import numpy as np
from houses import PLASTER, ROOF, TIMBER, box, boxes_gltf

import tonewright
from assets import Gltf, written
from model_files import animate, rigged_fbx, rigged_gltf
from tonewright.exchange.linking import Linker

RAISED = (0, 0, np.sqrt(0.5), np.sqrt(0.5))
STILL = (0, 0, 0, 1)


def puppet_gltf():
    """In `Idle` it bobs, in `Walk` it raises its arm and lowers it, and in `Dash` it travels 3 m."""
    body, nose = box((-0.4, 0, -0.3), (0.4, 2, 0.3), PLASTER), box((-0.1, 1.5, 0.3), (0.1, 1.7, 1.1), TIMBER)
    model = boxes_gltf(body, nose, box((0.4, 1.4, -0.15), (1.6, 1.7, 0.15), ROOF))
    count, shoulder = len(body[0]), np.eye(4)
    shoulder[3, :2] = -0.4, -1.55
    model.primitive["attributes"] |= {
        "JOINTS_0": model.accessor(np.repeat([0, 0, 1], count)[:, None] * (1, 0, 0, 0), "u1"),
        "WEIGHTS_0": model.accessor([(1, 0, 0, 0)] * 3 * count),
    }
    model.node |= {"name": "Puppet", "skin": 0}
    model.json["nodes"] += [
        {"name": "Root", "children": [2]},
        {"name": "Arm", "translation": [0.4, 1.55, 0], "children": [3]},
        {"name": "Hand", "translation": [1.2, 0, 0]},
    ]
    model.json |= {
        "scenes": [{"nodes": [0, 1]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": model.accessor([np.eye(4), shoulder])}],
    }
    animate(model, 1, "translation", [0, 1, 2], [(0, 0, 0), (0, 0.3, 0), (0, 0, 0)], name="Idle")
    animate(model, 2, "rotation", [0, 0.5, 1], [STILL, RAISED, STILL], name="Walk")
    return animate(model, 1, "translation", [0, 1], [(0, 0, 0), (3, 0, 0)], name="Dash")


def armed_gltf():
    """Like a kit's character, it holds a choice of weapons all at once."""
    model = puppet_gltf()
    model.json["nodes"][3]["children"] = [4, 5]
    model.json["nodes"] += [
        {"name": name, "mesh": 0, "scale": [0.2, length, 0.2]} for name, length in (("Dagger", 0.2), ("Pike", 0.7))
    ]
    return model


def unmoving_gltf():
    model = puppet_gltf()
    del model.json["animations"]
    return model


def download_gltf(names=("mixamorig:Root", "mixamorig:Arm", "mixamorig:Hand")):
    """The puppet's bones with no mesh, in centimetres. It raises its arm as in `Walk`, and travels as in `Dash`."""
    model = Gltf()
    del model.json["meshes"]
    model.json["scenes"] = [{"nodes": [0]}]
    model.json["nodes"] = [
        {"name": names[0], "children": [1]},
        {"name": names[1], "translation": [40, 155, 0], "children": [2]},
        {"name": names[2], "translation": [120, 0, 0]},
    ]
    animate(model, 1, "rotation", [0, 0.5, 1], [STILL, RAISED, STILL], name="mixamo.com")
    clip, travel = model.json["animations"][0], model.accessor([(0, 0, 0), (300, 0, 0)])
    clip["samplers"].append({"input": model.accessor([0, 1]), "output": travel})
    clip["channels"].append({"sampler": 1, "target": {"node": 0, "path": "translation"}})
    return model


def puppet_models(folder):
    ball = boxes_gltf(box((-0.3, -0.3, -0.3), (0.3, 0.3, 0.3), "#40c040"))
    files = {"puppet": puppet_gltf(), "ball": ball}
    return {
        name: {"file": written(folder / f"{name}.gltf", each.text()), "origin": "file"} for name, each in files.items()
    }


def puppets(folder, things=({},), changes=(), example="empty", warn=print):
    settings = {
        "models": puppet_models(folder),
        "things": [{"kind": "model", "model": "puppet"} | thing for thing in things],
        "camera": {"yaw": 0, "pitch": 30, "target": (0, 1 if example == "empty" else 5, 0), "texels_per_metre": 16},
    }
    return Linker(warn).linked(tonewright.load(example, settings | dict(changes)))


def _untidy_gltf():
    """With what glTF forbids: repeated joints and times, and keys that are early or not of unit length."""
    model = unmoving_gltf()
    count = model.json["accessors"][0]["count"]
    model.json["skins"] = [{"joints": [1, 2, 2]}]
    model.primitive["attributes"] |= {
        "JOINTS_0": model.accessor([(1, 1, 0, 2), (2, 0, 0, 0)] * (count // 2), "u1"),
        "WEIGHTS_0": model.accessor([(2, 1, 0, 1), (0, 0, 0, 0)] * (count // 2)),
    }
    animate(model, 2, "rotation", [-1, 0.3, 0.3, 1], np.multiply([STILL, RAISED, STILL, RAISED], 2), name="Jolt")
    return animate(model, 2, "rotation", [0], [[0] * 4, RAISED, [0] * 4], "CUBICSPLINE", name="Hold")


def rigged_scenes(folder):
    """Projects whose one thing tries the export of rigs."""
    mirrored = animate(boxes_gltf(box((1, 0, 0), (2, 1, 3), ROOF)), 0, "rotation", [0, 1], [STILL, RAISED], name="Tip")
    mirrored.node["scale"] = [-1, 1, 2]
    files = {"morphs": rigged_gltf(), "mirrored": mirrored, "untidy": _untidy_gltf(), "Wave": download_gltf()}
    paths = {name: written(folder / f"{name}.gltf", each.text()) for name, each in files.items()}
    paths["fbx"] = written(folder / "rigged.fbx", rigged_fbx())
    held = {"model": "ball", "bone": "Hand", "offset": (0.1, 0.4, 0), "turn": 30, "tilt": 20, "size": 1.5}
    changes = {
        "borrowed": {"models.puppet.clip_files": [paths.pop("Wave")]},
        "carrying": {"things.0.attachments": [held], "things.0.clip": "Walk"},
        **{name: {"models.puppet.file": path} for name, path in paths.items()},
    }
    placed = {"x": 2, "lift": 1, "turn": 40, "tilt": 10, "stretch": (1, 1.3, 0.8)}
    start = tonewright.change(puppets(folder, [placed]), {"models.puppet.scale": 0.7, "models.puppet.origin": "base"})
    linker = Linker(print)
    return {name: linker.linked(tonewright.change(start, each)) for name, each in changes.items()}
