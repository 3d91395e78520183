"""A glTF file's meshes and skins."""

from collections.abc import Iterator

import numpy as np

from tonewright.exchange.formats.models.gltf.data import DRACO, Data, GltfData, name_of, normalised
from tonewright.exchange.formats.models.gltf.draco import DracoMesh, decode_draco
from tonewright.exchange.formats.models.gltf.materials import GltfMaterials
from tonewright.exchange.formats.models.isolation import isolated
from tonewright.exchange.formats.reading import warn
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.asset import LimitError, Mesh, Morph, Primitive, Skin, distinct_names, require_within_limit
from tonewright.world.assets.indexing import compacted

_TRIANGLES, _STRIP, _FAN = 4, 5, 6


def _surfaces(mesh: Data) -> Iterator[Data]:
    """Its primitives, less those of points or lines."""
    for primitive in mesh["primitives"]:
        if primitive.get("mode", _TRIANGLES) >= _TRIANGLES and "POSITION" in primitive["attributes"]:
            yield primitive


def claimed_triangles(file: GltfData, mesh: Data) -> int:
    total = 0
    for primitive in _surfaces(mesh):
        count = file.count(primitive.get("indices", primitive["attributes"]["POSITION"]))
        total += max(count // 3 if primitive.get("mode", _TRIANGLES) == _TRIANGLES else count - 2, 1)
    return total


def _triangles(file: GltfData, primitive: Data) -> Ints:
    if "indices" in primitive:
        indices = file.accessor(primitive["indices"])[:, 0]
    else:
        indices = np.arange(file.count(primitive["attributes"]["POSITION"]))
    mode = primitive.get("mode", _TRIANGLES)
    if mode == _TRIANGLES:
        return indices[: len(indices) // 3 * 3].reshape(-1, 3)
    first = np.arange(max(len(indices) - 2, 0))
    fan, strip = (first * 0, first + 1, first + 2), (first, first + 1 + first % 2, first + 2 - first % 2)
    return np.asarray(indices[np.stack(fan if mode == _FAN else strip, 1)])


def _checked(values: Array, name: str, *widths: int) -> Array:
    if values.ndim != 2 or values.shape[1] not in widths:
        raise ValueError(f"its {name} has the wrong number of components")
    return values


def _primitive(file: GltfData, given: Data, unpacked: DracoMesh | None, materials: GltfMaterials) -> Primitive | None:
    attributes = given["attributes"]
    packed = given["extensions"][DRACO]["attributes"] if unpacked else {}
    if unpacked:
        used, triangles = compacted(unpacked.triangles, len(unpacked.attributes[packed["POSITION"]]))
    else:
        count = file.count(attributes["POSITION"])
        require_within_limit(count // 3, "triangles")
        used, triangles = compacted(_triangles(file, given), count)
    if not len(triangles):
        return None

    def column(name: str, *widths: int) -> Array:
        if unpacked and name in packed:
            values = normalised(unpacked.attributes[packed[name]][used], file.json["accessors"][attributes[name]])
        else:
            values = file.accessor(attributes[name], used)
        return _checked(values, name, *widths).astype(np.uint16 if name.startswith("JOINTS") else np.float32)

    def offsets(target: Data, name: str) -> Floats | None:
        return _checked(file.accessor(target[name], used), name, 3).astype(np.float32) if name in target else None

    def sets(prefix: str) -> list[int]:
        suffixes = (name.removeprefix(prefix) for name in attributes if name.startswith(prefix))
        return [int(suffix) for suffix in suffixes if suffix.isdecimal()]

    joints = weights = None
    if influences := sets("JOINTS_"):
        weights = np.hstack([column(f"WEIGHTS_{each}", 4) for each in influences])
        joints = np.hstack([column(f"JOINTS_{each}", 4) for each in influences]) * (weights != 0)
    return Primitive(
        positions=column("POSITION", 3),
        triangles=triangles,
        material=materials.index_for(given),
        normals=column("NORMAL", 3) if "NORMAL" in attributes else None,
        colours=column("COLOR_0", 3, 4) if "COLOR_0" in attributes else None,
        uvs={each: column(f"TEXCOORD_{each}", 2) for each in sets("TEXCOORD_")},
        joints=joints,
        weights=weights,
        morphs=tuple(Morph(offsets(each, "POSITION"), offsets(each, "NORMAL")) for each in given.get("targets", [])),
    )


def _draco_view(file: GltfData, primitive: Data) -> int | None:
    """None if it is not compressed, or has a plain copy too."""
    has_plain_copy = "bufferView" in file.json["accessors"][primitive["attributes"]["POSITION"]]
    packed = primitive.get("extensions", {}).get(DRACO)
    return int(packed["bufferView"]) if packed and not has_plain_copy else None


def read_meshes(file: GltfData, meshes: list[Data], materials: GltfMaterials) -> list[Mesh]:
    every = [primitive for mesh in meshes for primitive in _surfaces(mesh)]
    morphed = sum(len(each.get("targets", [])) * file.count(each["attributes"]["POSITION"]) for each in every)
    try:
        require_within_limit(morphed, "morphed vertices")
    except LimitError as error:
        warn(f"{file.path}: {error}. Its morphs are left out.")
        for each in every:
            each.pop("targets", None)
    unpacked: dict[int | None, DracoMesh] = {}
    if views := list({view for each in every if (view := _draco_view(file, each)) is not None}):
        decoded = isolated(decode_draco, [bytes(file.view(view)) for view in views], "Draco")
        unpacked.update(zip(views, decoded, strict=True))
    found = []
    count = 0
    for mesh in meshes:
        primitives = []
        for given in _surfaces(mesh):
            if primitive := _primitive(file, given, unpacked.get(_draco_view(file, given)), materials):
                primitives.append(primitive)
                count += len(primitive.triangles)
                require_within_limit(count, "triangles")  # a compressed mesh may hold more than it claims
        morphs = max((len(each.morphs) for each in primitives), default=0)
        extras = mesh.get("extras")
        names = extras.get("targetNames") if isinstance(extras, dict) else None  # where exporters agree to put them
        if not isinstance(names, list) or len(names) != morphs:
            names = [""] * morphs
        found.append(Mesh(name_of(mesh), tuple(primitives), tuple(distinct_names(map(str, names), "morph"))))
    return found


def read_skin(file: GltfData, skin: Data) -> Skin:
    joints = np.array(skin["joints"], int)
    if not len(joints) or not 0 <= joints.min() <= joints.max() < len(file.json["nodes"]):
        raise ValueError("a skin names a joint that is not there")
    if "inverseBindMatrices" not in skin:
        return Skin(joints, np.tile(np.eye(4), (len(joints), 1, 1)))
    binds = file.accessor(skin["inverseBindMatrices"], np.s_[: len(joints)])
    if 0 < len(binds) < len(joints):
        warn(f"{file.path}: a skin has fewer bind matrices than joints, so it may be misshapen")
        binds = binds[np.minimum(np.arange(len(joints)), len(binds) - 1)]
    return Skin(joints, binds.reshape(len(joints), 4, 4).swapaxes(1, 2).astype(float))
