"""A model's meshes for glTF: whole and at rest, or part by part, with joints and morphs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from tonewright.exchange.exports.gltf.glb import Entry, Glb, geometry
from tonewright.world.animation.rig import rig_of
from tonewright.world.arrays import Array, Floats, Ints
from tonewright.world.assets.asset import Primitive
from tonewright.world.assets.flattening import vertex_sources
from tonewright.world.assets.model import NO_TEXTURE, Model
from tonewright.world.assets.posing import pose

_EMISSION_STRENGTH = "KHR_materials_emissive_strength"


def _emission(colour: list[float]) -> Entry:
    if (strength := max(colour)) <= 1:
        return {"emissiveFactor": colour} if strength else {}
    extension = {_EMISSION_STRENGTH: {"emissiveStrength": strength}}
    return {"emissiveFactor": [each / strength for each in colour], "extensions": extension}


def _influences(joints: Ints, weights: Floats) -> dict[str, Array]:
    """As glTF demands them: in fours, with no joint twice, adding up to 1. With no weight, the first joint."""
    weights = np.nan_to_num(weights.astype(float)).clip(0)
    for column in range(joints.shape[1] - 1):
        is_repeat = joints[:, column + 1 :] == joints[:, column, None]
        weights[:, column] += (weights[:, column + 1 :] * is_repeat).sum(1)
        weights[:, column + 1 :][is_repeat] = 0
    order = np.argsort(-weights, 1, kind="stable")[:, : max((weights > 0).sum(1).max(), 1)]
    joints, weights = (np.take_along_axis(each, order, 1) for each in (joints * (weights > 0), weights))
    weights[weights[:, 0] == 0, 0] = 1
    columns = {"JOINTS": joints, "WEIGHTS": weights / weights.sum(1, keepdims=True)}
    return {
        f"{name}_{start // 4}": np.pad(values, ((0, 0), (0, 3)))[:, start : start + 4]
        for name, values in columns.items()
        for start in range(0, order.shape[1], 4)
    }


def _morphs(primitive: Primitive, rows: Ints, count: int, has_normals: bool) -> dict[str, Array]:
    columns = {}
    for index in range(count):
        morph = primitive.morphs[index] if index < len(primitive.morphs) else None
        for name, offsets in (("POSITION", morph and morph.positions), ("NORMAL", morph and morph.normals)):
            if name == "POSITION" or has_normals:
                values = np.nan_to_num(offsets[rows]) if isinstance(offsets, np.ndarray) else np.zeros((len(rows), 3))
                columns[f"{index}.{name}"] = values
    return columns


@dataclass(frozen=True)
class PartMesh:
    part: int
    mesh: int
    is_skinned: bool
    morphs: int


class Meshes:
    """Each is written once, when it is first asked for."""

    def __init__(self, glb: Glb) -> None:
        self._glb = glb
        self._images: dict[tuple[int, int], int] = {}
        self._wholes: dict[Model, int] = {}
        self._parts: dict[Model, list[PartMesh]] = {}

    def _image(self, model: Model, layer: float) -> int:
        if (key := (id(model.textures), int(layer))) not in self._images:
            self._images[key] = self._glb.image(model.textures[int(layer)])
        return self._images[key]

    def _primitives(
        self, name: str, model: Model, numbers: Ints, triangles: Ints, shape: Mapping[str, Array], start: int = 0
    ) -> Iterator[Entry]:
        """One for each combination of textures, emission and sidedness. `shape` begins at the vertex `start`."""
        glb, first = self._glb, model.vertices[triangles[:, 0]]
        sides = np.stack([numbers < model.two_sided, numbers < model.casting], 1)
        traits = np.hstack([first["uv"][:, 2:], first["emission_uv"][:, 2:], sides, first["emission"][:, :3]])
        groups, owners = np.unique(traits, axis=0, return_inverse=True)
        for group, (layer, wraps, glow_layer, glow_wraps, is_two_sided, casts, *glow) in enumerate(groups.tolist()):
            vertices = model.vertices[corners := triangles[owners == group].ravel()]
            columns = {key: values[corners - start] for key, values in shape.items()}
            columns["COLOR_0"] = vertices["colour"]
            more = _emission(glow)
            more |= {"alphaMode": "MASK", "doubleSided": bool(is_two_sided), "extras": {"casts": bool(casts)}}
            if layer != NO_TEXTURE or glow_layer != NO_TEXTURE:
                columns["TEXCOORD_0"] = vertices["uv" if layer != NO_TEXTURE else "emission_uv"][:, :2]
            if glow_layer != NO_TEXTURE:
                more["emissiveTexture"] = glb.texture(self._image(model, glow_layer), divmod(int(glow_wraps), 3))
                if not np.array_equal(columns["TEXCOORD_0"], vertices["emission_uv"][:, :2]):
                    columns["TEXCOORD_1"], more["emissiveTexture"]["texCoord"] = vertices["emission_uv"][:, :2], 1
            base = None if layer == NO_TEXTURE else self._image(model, layer)
            yield glb.primitive(columns, glb.material(name, base, divmod(int(wraps), 3), **more))

    def whole(self, name: str, model: Model) -> int:
        if model not in self._wholes:
            numbers = np.arange(len(model.triangles))
            primitives = list(self._primitives(name, model, numbers, model.triangles, geometry(model.vertices)))
            self._wholes[model] = self._glb.add("meshes", {"name": name, "primitives": primitives})
        return self._wholes[model]

    def _unposed(self, name: str, model: Model) -> Iterator[PartMesh]:
        asset, rest, unposed, start = model.asset, pose(model.asset), rig_of(model).vertices, 0
        found: dict[tuple[int, bool, int], list[Entry]] = {}
        order = np.argsort(model.triangles[:, 0], kind="stable")
        firsts = model.triangles[order, 0]
        for index, primitive, rows in vertex_sources(asset):
            part, own = asset.parts[index], unposed[start : start + len(rows)]
            numbers = np.sort(order[slice(*np.searchsorted(firsts, (start, start + len(rows))))])
            shape, triangles = {"POSITION": own["bind"][:, :3]}, model.triangles[numbers]
            if own["normal"].any(1).all():  # with none, glTF's faces are flat
                shape["NORMAL"] = own["normal"]
            is_mirrored = np.full(len(triangles), np.linalg.det(rest.matrices[part.node]) < 0)
            if part.skin is not None and primitive.joints is not None and primitive.weights is not None:
                shape |= _influences(primitive.joints[rows], primitive.weights[rows])
                heaviest = shape["JOINTS_0"][triangles[:, 0] - start, 0]
                is_mirrored = (np.linalg.det(rest.joint_matrices(part.skin)) < 0)[heaviest]
            morphs = len(asset.meshes[part.mesh].morph_names) * (part.copies is None)
            shape |= _morphs(primitive, rows, morphs, "NORMAL" in shape)
            triangles = np.where(is_mirrored[:, None], triangles[:, ::-1], triangles)  # the node will mirror it again
            primitives = found.setdefault((index, "JOINTS_0" in shape, morphs), [])
            primitives += self._primitives(name, model, numbers, triangles, shape, start)
            start += len(rows)
        for (index, is_skinned, morphs), primitives in found.items():
            part = asset.parts[index]
            mesh: Entry = {"name": part.name, "primitives": primitives}
            if morphs:
                mesh["weights"] = [*part.morph_weights, *[0] * morphs][:morphs]
                mesh["extras"] = {"targetNames": asset.meshes[part.mesh].morph_names}
            yield PartMesh(index, self._glb.add("meshes", mesh), is_skinned, morphs)

    def parts(self, name: str, model: Model) -> list[PartMesh]:
        """Each as its file has it, before any pose."""
        if model not in self._parts:
            self._parts[model] = list(self._unposed(name, model))
        return self._parts[model]
