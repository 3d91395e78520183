"""glTF 2.0, as .gltf or .glb: the default scene.

Read here, and not by a library, so that every file that it names is watched, and its sizes are checked before use.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.models.gltf.clips import read_clips
from tonewright.exchange.formats.models.gltf.data import Data, GltfData, name_of, numbers
from tonewright.exchange.formats.models.gltf.materials import GltfMaterials
from tonewright.exchange.formats.models.gltf.meshes import claimed_triangles, read_meshes, read_skin
from tonewright.exchange.formats.reading import expendable
from tonewright.projects.errors import TonewrightError
from tonewright.projects.limits import MAX_NODES
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import (
    NO_PARENT,
    Asset,
    Camera,
    Light,
    Mesh,
    Nodes,
    Part,
    Skin,
    distinct_names,
    require_within_limit,
)
from tonewright.world.assets.transforms import composed, decomposed

_UNMOVED = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
_LIGHTS = "KHR_lights_punctual"


def _descendants(nodes: list[Data], roots: list[int]) -> dict[int, int]:
    """Each with its parent, in the order of drawing: depth first, from the last child."""
    waiting = [(root, NO_PARENT) for root in dict.fromkeys(roots)]
    parents = {}
    while waiting:
        index, parent = waiting.pop()
        if not 0 <= index < len(nodes):
            raise ValueError(f"it lacks node {index}")
        if index in parents:
            raise TonewrightError("its nodes do not form a tree")
        parents[index] = parent
        waiting += [(child, index) for child in nodes[index].get("children", [])]
    return parents


def _joints_in_use(document: Data, shown: Iterable[int]) -> list[int]:
    skins = {node["skin"] for index in shown if "skin" in (node := document["nodes"][index]) and "mesh" in node}
    return [joint for index, skin in enumerate(document.get("skins", [])) if index in skins for joint in skin["joints"]]


def _tree(document: Data) -> tuple[Nodes, list[int]]:
    """Every node, since a joint may lie outside the scene, and then those that are in it."""
    nodes: list[Data] = document.get("nodes", [])
    require_within_limit(len(nodes), "nodes")
    children = {child for node in nodes for child in node.get("children", [])}
    shown = everywhere = _descendants(nodes, [index for index in range(len(nodes)) if index not in children])
    if scenes := document.get("scenes"):
        shown = _descendants(nodes, scenes[document.get("scene", 0)].get("nodes", []))
    known = everywhere | shown
    if any(joint in children and joint not in known for joint in _joints_in_use(document, shown)):
        raise TonewrightError("its nodes do not form a tree")
    parents = np.array([known.get(index, NO_PARENT) for index in range(len(nodes))], int)
    translations, rotations, scales = (
        np.array([node.get(key, none) for node in nodes], float).reshape(len(nodes), len(none))
        for key, none in _UNMOVED.items()
    )
    matrices = composed(translations, rotations, scales)
    if whole := [index for index, node in enumerate(nodes) if "matrix" in node]:
        matrices[whole] = np.array([nodes[index]["matrix"] for index in whole], float).reshape(len(whole), 4, 4).mT
        translations[whole], rotations[whole], scales[whole] = decomposed(matrices[whole])
    return Nodes(tuple(map(name_of, nodes)), parents, translations, rotations, scales, matrices), list(shown)


def _copies(file: GltfData, node: Data) -> Floats | None:
    given = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
    if not given or "skin" in node:
        return None
    if any(file.count(accessor) > MAX_NODES for accessor in given.values()):
        raise TonewrightError(f"it has over {MAX_NODES:,} copies of a mesh")
    rows = [file.accessor(given[key.upper()]) if key.upper() in given else [none] for key, none in _UNMOVED.items()]
    return composed(*(np.asarray(each, float) for each in rows))


def _light(document: Data, index: int) -> Light:
    node = document["nodes"][index]
    given = document["extensions"][_LIGHTS]["lights"][node["extensions"][_LIGHTS]["light"]]
    if given["type"] not in ("point", "spot", "directional"):
        raise ValueError(f"{given['type']!r} is not a kind of light")
    spot = given.get("spot", {})
    return Light(
        name_of(node) or name_of(given),
        index,
        given["type"],
        numbers(given, "color", (1, 1, 1)),
        numbers(given, "intensity", (1,))[0],
        numbers(given, "range", (0,))[0] or None,
        numbers(spot, "innerConeAngle", (0,)) + numbers(spot, "outerConeAngle", (np.pi / 4,)),
    )


def _camera(document: Data, index: int) -> Camera:
    node = document["nodes"][index]
    given = document["cameras"][node["camera"]]
    lens = given[given["type"]]
    is_perspective = given["type"] == "perspective"
    height = float(lens["yfov"]) if is_perspective else 2 * float(lens["ymag"])
    far = float(lens["zfar"]) if "zfar" in lens else None
    return Camera(name_of(node) or name_of(given), index, is_perspective, height, float(lens["znear"]), far)


def _lights_and_cameras(path: Path, document: Data, shown: list[int]) -> tuple[tuple[Light, ...], tuple[Camera, ...]]:
    lights, cameras = [], []
    for index in sorted(shown):
        if _LIGHTS in document["nodes"][index].get("extensions", {}):
            with expendable(path, "a light"):
                lights.append(_light(document, index))
        if "camera" in document["nodes"][index]:
            with expendable(path, "a camera"):
                cameras.append(_camera(document, index))
    return tuple(lights), tuple(cameras)


def _times(copies: Floats | None) -> int:
    return 1 if copies is None else len(copies)


def _holders(file: GltfData, shown: list[int]) -> dict[int, Floats | None]:
    """The nodes that have a mesh, each with its copies. Too many triangles are refused before any is read."""
    holders = {}
    claimed = 0
    for index in shown:
        if "mesh" in (node := file.json["nodes"][index]):
            copies = _copies(file, node)
            if triangles := _times(copies) * claimed_triangles(file, file.json["meshes"][node["mesh"]]):
                holders[index], claimed = copies, claimed + triangles
                require_within_limit(claimed, "triangles")
    return holders


def _require_joints(mesh: Mesh, skin: Skin) -> None:
    if any(each.joints is not None and each.joints.max() >= len(skin.joints) for each in mesh.primitives):
        raise ValueError("a vertex follows a joint that its skin lacks")


def read_gltf_clips(path: Path) -> Asset:
    """Only its nodes and clips."""
    file = GltfData(path)
    return Asset(_tree(file.json)[0], (), (), (), clips=read_clips(file, path))


def read_gltf(path: Path) -> Asset:
    file = GltfData(path)
    document = file.json
    materials = GltfMaterials(file)
    tree, shown = _tree(document)
    holders = _holders(file, shown)
    nodes = {index: document["nodes"][index] for index in holders}
    mesh_places = {given: place for place, given in enumerate(dict.fromkeys(node["mesh"] for node in nodes.values()))}
    meshes = read_meshes(file, [document["meshes"][given] for given in mesh_places], materials)
    mesh_of = {index: meshes[mesh_places[node["mesh"]]] for index, node in nodes.items()}

    kept = sorted(index for index in holders if mesh_of[index].primitives)
    names = distinct_names((tree.names[index] or mesh_of[index].name for index in kept), "part")
    parts = []
    skins: list[Skin] = []
    skin_places: dict[int, int] = {}
    for index, name in zip(kept, names, strict=True):
        node, skin = nodes[index], None
        if "skin" in node and any(each.joints is not None for each in mesh_of[index].primitives):
            skin = skin_places.setdefault(node["skin"], len(skins))
            if skin == len(skins):
                skins.append(read_skin(file, document["skins"][node["skin"]]))
            _require_joints(mesh_of[index], skins[skin])
        weights = tuple(map(float, node.get("weights", document["meshes"][node["mesh"]].get("weights", []))))
        parts.append(Part(name, index, mesh_places[node["mesh"]], skin, weights, holders[index]))

    counts = [_times(holders[index]) * sum(len(each.triangles) for each in mesh_of[index].primitives) for index in kept]
    require_within_limit(sum(counts), "triangles")
    ranks = {index: rank for rank, index in enumerate(holders)}
    return Asset(
        tree,
        tuple(parts),
        tuple(meshes),
        tuple(materials.found),
        tuple(materials.pictures.found),
        tuple(skins),
        read_clips(file, path),
        *_lights_and_cameras(path, document, shown),
        draw_ranks=np.array([ranks[index] for index in kept], np.uint32).repeat(counts) if len(kept) > 1 else None,
    )
