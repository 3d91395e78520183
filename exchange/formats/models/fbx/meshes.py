"""An FBX scene's meshes, skins and blend shapes. This runs in a child process."""

import numpy as np

from tonewright.exchange.formats.models.fbx.handles import Handle, array, matrix
from tonewright.exchange.formats.models.polygons import triangulated
from tonewright.world.arrays import Floats, Ints
from tonewright.world.assets.asset import Mesh, Morph, Primitive, Skin, distinct_names
from tonewright.world.assets.indexing import distinct_rows, groups
from tonewright.world.colour.spaces import to_linear

_MOST_INFLUENCES = 8


def blend_channels(mesh: Handle) -> list[Handle]:
    """The blend channels, each of which becomes a morph target. In-between shapes are left out."""
    return [channel for deformer in mesh.blend_deformers for channel in deformer.channels if channel.target_shape]


def read_skin(node: Handle) -> Skin:
    """The node itself is its last joint, for the vertices that no bone moves."""
    clusters = list(node.mesh.skin_deformers[0].clusters)
    joints = [(cluster.bone_node or node).typed_id for cluster in clusters]
    binds = [matrix(cluster.geometry_to_bone) if cluster.bone_node else np.eye(4) for cluster in clusters]
    return Skin(np.array([*joints, node.typed_id]), np.array([*binds, np.eye(4)]))


def _influences(skin: Handle, count: int) -> tuple[Ints, Floats]:
    starts, lengths, _ = array(skin.vertices, np.float64, 3)[:count].astype(int).T
    width = min(max(skin.max_weights_per_vertex, 1), _MOST_INFLUENCES)  # ufbx lists the heaviest first
    joints, weights = np.zeros((count, width), np.uint16), np.zeros((count, width), np.float32)
    rows, columns = np.nonzero(np.arange(width) < lengths[:, None])
    joints[rows, columns], weights[rows, columns] = array(skin.weights, np.float64, 2)[starts[rows] + columns].T
    is_loose = ~(weights.sum(1) > 0)
    joints[is_loose, 0], weights[is_loose, 0] = len(skin.clusters), 1
    return joints, weights


def _shape_offsets(shape: Handle, count: int) -> Floats:
    offsets = np.zeros((count, 3), np.float32)
    moved = array(shape.offset_vertices, np.uint32)
    offsets[moved[moved < count]] = array(shape.position_offsets, np.float64, 3)[moved < count]
    return offsets


def _by_corner(attribute: Handle, width: int) -> Floats | None:
    if not attribute.exists:
        return None
    return array(attribute.values, np.float64, width).astype(np.float32)[array(attribute.indices, np.uint32)]


def read_mesh(mesh: Handle, materials: list[int]) -> Mesh:
    """`materials` has the asset's number for each of the mesh's own."""
    points, point_of = array(mesh.vertices, np.float64, 3), array(mesh.vertex_indices, np.uint32)
    starts, counts = array(mesh.faces, np.uint32, 2).astype(int).T
    slots = array(mesh.face_material, np.uint32) if mesh.face_material else np.zeros(len(counts), np.uint32)
    starts, slots, counts = starts[counts > 2], slots[counts > 2], counts[counts > 2]
    corners = np.arange(counts.sum()) + (starts - (np.cumsum(counts) - counts)).repeat(counts)
    triangles = corners[triangulated(points[point_of[corners]], counts)]
    owners = np.take(materials, slots, mode="clip").repeat(counts - 2)

    normals, colours = _by_corner(mesh.vertex_normal, 3), _by_corner(mesh.vertex_color, 4)
    uv_sets = {
        index: uvs for index, each in enumerate(mesh.uv_sets) if (uvs := _by_corner(each.vertex_uv, 2)) is not None
    }
    tables = [each for each in (normals, colours, *uv_sets.values()) if each is not None]
    joints, weights = _influences(mesh.skin_deformers[0], len(points)) if mesh.skin_deformers else (None, None)
    channels = blend_channels(mesh)
    shapes = [_shape_offsets(channel.target_shape, len(points)) for channel in channels]
    primitives = []
    for rows in groups(owners):
        corners = triangles[rows].ravel()
        first, which = distinct_rows(point_of[corners], *(column for table in tables for column in table[corners].T))
        corners = corners[first]
        used = point_of[corners]
        primitive = Primitive(
            positions=points[used].astype(np.float32),
            triangles=which.reshape(-1, 3),
            material=int(owners[rows[0]]),
            normals=None if normals is None else normals[corners],
            colours=None if colours is None else _linear(colours[corners]),
            uvs={index: (uvs[corners] * (1, -1) + (0, 1)).astype(np.float32) for index, uvs in uv_sets.items()},
            joints=None if joints is None else joints[used],
            weights=None if weights is None else weights[used],
            morphs=tuple(Morph(shape[used]) for shape in shapes),
        )
        primitives.append(primitive)
    return Mesh(mesh.name, tuple(primitives), tuple(distinct_names((each.name for each in channels), "morph")))


def _linear(colours: Floats) -> Floats:
    """Unlike a material's, a vertex's colour is written in sRGB."""
    return np.hstack([to_linear(colours[:, :3]), colours[:, 3:]], dtype=np.float32)
