"""glTF 2.0, as .gltf or .glb: the default scene, in its rest pose."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tonewright.exchange.formats.models.gltf_data import Data, GltfData
from tonewright.exchange.formats.reading import optional
from tonewright.projects.errors import TonewrightError
from tonewright.world.arrays import Array, Floats
from tonewright.world.assets.model import CLAMP, MIRROR, REPEAT, Model, Textures, model_of, part, require_triangles

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_WRAPS = {33071: CLAMP, 33648: MIRROR}
_MOST_NODES = 200_000
_BATCH = 3 << 15  # corners worked on at once, which bounds the memory that skinning takes


def _matrices(translation: Floats, rotation: Floats, scale: Floats) -> Floats:
    """Each argument has one row, or a row for each matrix."""
    cross = np.cross(np.eye(3), rotation[:, None, :3])
    turns = (np.eye(3) + 2 * rotation[:, 3, None, None] * cross + 2 * cross @ cross) * scale[:, None]
    matrices = np.tile(np.eye(4), (max(len(turns), len(translation)), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = turns, translation
    return matrices


_UNMOVED = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}


def _local_matrix(node: Data) -> Floats:
    if "matrix" in node:
        return np.array(node["matrix"], float).reshape(4, 4).T
    return np.asarray(_matrices(*(np.array([node.get(key, none)], float) for key, none in _UNMOVED.items()))[0])


def _moved(matrices: Floats, points: Floats, normals: Floats | None) -> tuple[Floats, Floats | None]:
    """By one matrix, or by one for each point."""
    turns = matrices[..., :3, :3]
    if normals is not None:  # cofactors turn a normal as the inverse transpose does, and exist for any matrix
        normals = np.einsum("...ij,...j->...i", np.cross(turns[..., [1, 2, 0], :], turns[..., [2, 0, 1], :]), normals)
        normals = normals * np.where(np.linalg.det(turns) < 0, -1, 1)[..., None]
    return np.einsum("...ij,...j->...i", turns, points) + matrices[..., :3, 3], normals


def _changed_uvs(uvs: Floats, change: Data) -> Floats:
    cos, sin = np.cos(change.get("rotation", 0)), np.sin(change.get("rotation", 0))
    scaled = uvs * np.array(change.get("scale", 1), float)
    return np.asarray(scaled @ np.array([(cos, -sin), (sin, cos)]) + change.get("offset", 0))


class _Scene:
    def __init__(self, path: Path) -> None:
        self._file, self.textures = GltfData(path), Textures()
        self._json = self._file.json
        self._nodes: list[Data] = self._json.get("nodes", [])
        children = {child for node in self._nodes for child in node.get("children", [])}
        roots = [index for index in range(len(self._nodes)) if index not in children]
        self._everywhere = self._placed(roots)  # a joint may lie outside the scene
        scenes = self._json.get("scenes")
        self._shown = self._placed(scenes[self._json.get("scene", 0)].get("nodes", [])) if scenes else self._everywhere

    def _placed(self, roots: list[int]) -> dict[int, Floats]:
        if len(self._nodes) > _MOST_NODES:
            raise TonewrightError(f"it has over {_MOST_NODES:,} nodes")
        waiting: list[tuple[int, Floats]] = [(root, np.eye(4)) for root in dict.fromkeys(roots)]
        placed: dict[int, Floats] = {}
        while waiting:
            index, above = waiting.pop()
            if index in placed:
                raise TonewrightError("its nodes do not form a tree")
            placed[index] = above @ _local_matrix(self._nodes[index])
            waiting += [(child, placed[index]) for child in self._nodes[index].get("children", [])]
        return placed

    def _copies(self, node: Data) -> Floats:
        given = node.get("extensions", {}).get("EXT_mesh_gpu_instancing", {}).get("attributes", {})
        if any(self._json["accessors"][index]["count"] > _MOST_NODES for index in given.values()):
            raise TonewrightError(f"it has over {_MOST_NODES:,} copies of a mesh")
        if not given:
            return np.eye(4)[None]
        rows = [
            self._file.accessor(given[key.upper()]) if key.upper() in given else [none]
            for key, none in _UNMOVED.items()
        ]
        return _matrices(*(np.asarray(each, float) for each in rows))

    def primitives(self) -> Iterator[tuple[Data, Data, Floats]]:
        """Each that has triangles, with its node and the matrices of its copies. Too many are refused first."""
        triangles = 0
        for index, matrix in self._shown.items():
            node = self._nodes[index]
            for primitive in self._json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                mode, attributes = primitive.get("mode", _TRIANGLES), primitive["attributes"]
                if mode >= _TRIANGLES and "POSITION" in attributes:
                    count = self._json["accessors"][primitive.get("indices", attributes["POSITION"])]["count"]
                    copies = matrix @ self._copies(node)
                    triangles += len(copies) * max(count // 3 if mode == _TRIANGLES else count - 2, 1)
                    require_triangles(triangles)
                    yield primitive, node, copies

    def _corners(self, primitive: Data) -> Array:
        if "indices" in primitive:
            indices = self._file.accessor(primitive["indices"])[:, 0]
        else:
            indices = np.arange(self._json["accessors"][primitive["attributes"]["POSITION"]]["count"])
        mode = primitive.get("mode", _TRIANGLES)
        if mode == _TRIANGLES:
            return indices[: len(indices) // 3 * 3]
        first = np.arange(max(len(indices) - 2, 0))
        fan, strip = (first * 0, first + 1, first + 2), (first, first + 1 + first % 2, first + 2 - first % 2)
        return np.asarray(indices[np.stack(fan if mode == _FAN else strip, 1).ravel()])

    def _morphed(self, name: str, primitive: Data, node: Data, corners: Array) -> Floats:
        values = self._file.accessor(primitive["attributes"][name], corners).astype(float)
        weights = node.get("weights", self._json["meshes"][node["mesh"]].get("weights", []))
        for weight, target in zip(weights, primitive.get("targets", []), strict=False):
            if weight and name in target:
                values += weight * self._file.accessor(target[name], corners)
        return values

    def _skinning(self, skin: Data, attributes: Data, corners: Array) -> Floats:
        """A matrix for each corner. A skin follows its joints, and not its own node."""
        joints = np.stack([self._everywhere[joint] for joint in skin["joints"]])
        if "inverseBindMatrices" in skin:
            binding = self._file.accessor(skin["inverseBindMatrices"], np.s_[: len(joints)])
            joints = joints @ binding.reshape(-1, 4, 4).swapaxes(1, 2)
        sets = [name.removeprefix("JOINTS") for name in attributes if name.startswith("JOINTS_")]
        which, weights = (
            np.hstack([self._file.accessor(attributes[name + each], corners) for each in sets])
            for name in ("JOINTS", "WEIGHTS")
        )
        blended = np.einsum("nk,nkij->nij", weights, joints[which])
        return np.asarray(np.where(blended[:, 3:, 3:] > 0, blended / blended[:, 3:, 3:], joints[0]))

    def _texture(self, index: int, material: Data, alpha: float) -> tuple[int, tuple[int, ...]]:
        """Its layer, and how it wraps across and down."""
        texture, layer = self._json["textures"][index], 0
        source = texture.get("extensions", {}).get("EXT_texture_webp", texture).get("source")
        sampler = self._json["samplers"][texture["sampler"]] if "sampler" in texture else {}
        cutoffs = {"MASK": material.get("alphaCutoff", 0.5) / max(alpha, 1e-6), "BLEND": 0.3}
        if source is not None:
            with optional("The model loads without that texture."):
                cutoff = cutoffs.get(material.get("alphaMode", "OPAQUE"), 0)
                layer = self.textures.layer(source, lambda: self._file.picture(source), cutoff)
        return layer, tuple(_WRAPS.get(sampler.get(key, 0), REPEAT) for key in ("wrapS", "wrapT"))

    def _paint(self, primitive: Data, corners: Array) -> tuple[Floats, Floats | None, int, tuple[int, ...]]:
        """Linear colours, and places on a texture with its layer and wrapping."""
        attributes = primitive["attributes"]
        material = self._json["materials"][primitive["material"]] if "material" in primitive else {}
        glossy = material.get("extensions", {}).get("KHR_materials_pbrSpecularGlossiness")
        surface, prefix = (glossy, "diffuse") if glossy else (material.get("pbrMetallicRoughness", {}), "baseColor")
        factor = np.array([*surface.get(f"{prefix}Factor", (1, 1, 1)), 1], float)
        if not np.isfinite(factor).all():
            raise ValueError(f"a material's {prefix}Factor is not all numbers")
        colours, texture = factor[:3], surface.get(f"{prefix}Texture")
        if "COLOR_0" in attributes:
            colours = colours * self._file.accessor(attributes["COLOR_0"], corners)[:, :3]
        glow = np.array(material.get("emissiveFactor", (0, 0, 0)), float)
        if not factor[:3].any() and glow.any():  # the old way to make a material unlit
            colours, texture = glow, material.get("emissiveTexture")
        change = texture.get("extensions", {}).get("KHR_texture_transform", {}) if texture else {}
        if not texture or (name := f"TEXCOORD_{change.get('texCoord', texture.get('texCoord', 0))}") not in attributes:
            return colours, None, 0, (REPEAT, REPEAT)
        uvs = _changed_uvs(self._file.accessor(attributes[name], corners), change)
        return colours, uvs, *self._texture(texture["index"], material, factor[3])

    def parts(self, primitive: Data, node: Data, copies: Floats) -> Iterator[Array]:
        attributes, every = primitive["attributes"], self._corners(primitive)
        for start in range(0, len(every), _BATCH):
            corners = every[start : start + _BATCH]
            points = self._morphed("POSITION", primitive, node, corners)
            normals = self._morphed("NORMAL", primitive, node, corners) if "NORMAL" in attributes else None
            colours, uvs, layer, wraps = self._paint(primitive, corners)
            if "skin" in node and "JOINTS_0" in attributes:
                copies = self._skinning(self._json["skins"][node["skin"]], attributes, corners)[None]
            for matrix in copies:
                moved, turned = _moved(matrix, points, normals)
                yield part(moved, colours, turned, uvs, layer, wraps)


def read_gltf(path: Path) -> Model:
    scene = _Scene(path)
    return model_of([each for placed in list(scene.primitives()) for each in scene.parts(*placed)], scene.textures)
