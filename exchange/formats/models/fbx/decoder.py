"""Turns an FBX file's bytes into an asset, through ufbx. This runs in a child process."""

from collections.abc import Iterator
from typing import Literal

import numpy as np

from tonewright.exchange.formats.models.fbx.handles import Handle, held, matrix
from tonewright.exchange.formats.models.fbx.materials import FbxMaterial, read_material
from tonewright.exchange.formats.models.fbx.meshes import blend_channels, read_mesh, read_skin
from tonewright.world.arrays import Floats
from tonewright.world.assets.asset import (
    NO_PARENT,
    Asset,
    Camera,
    Channel,
    Clip,
    Light,
    Mesh,
    Nodes,
    Part,
    Property,
    Skin,
    distinct_names,
    require_within_limit,
)

_TRANSFORMS: tuple[Property, ...] = ("translation", "rotation", "scale")
_LIGHT_KINDS: dict[str, Literal["spot", "directional"]] = {"SPOT": "spot", "DIRECTIONAL": "directional"}


def _load(content: bytes) -> Handle:
    import ufbx

    y_up = ufbx.axes_right_handed_y_up
    scene = ufbx.load_memory(
        content,
        file_format=ufbx.FileFormat.FBX,
        target_axes=y_up,
        target_camera_axes=y_up,
        target_light_axes=y_up,
        # Extra nodes stand for the kinds of transform that a plain tree lacks.
        geometry_transform_handling=ufbx.GeometryTransformHandling.HELPER_NODES,
        inherit_mode_handling=ufbx.InheritModeHandling.HELPER_NODES,
    )
    return Handle(held(scene).native)


def _owner(node: Handle) -> Handle:
    """The file's own node, of which this may be an extra one."""
    while node.is_geometry_transform_helper or node.is_scale_helper:
        node = node.parent
    return node


def _tree(nodes: list[Handle]) -> Nodes:
    translations, rotations, scales = (
        np.array(each, float) for each in zip(*(n.local_transform for n in nodes), strict=True)
    )
    parents = np.array([node.parent.typed_id if node.parent else NO_PARENT for node in nodes])
    matrices = np.array([matrix(node.node_to_parent) for node in nodes])
    return Nodes(tuple(node.name for node in nodes), parents, translations, rotations, scales, matrices)


def _keys(keys: Handle) -> tuple[Floats, Floats]:
    times, values = zip(*((key.time, key.value) for key in keys), strict=True)
    return np.array(times, np.float32), np.array(values, np.float32)


def _morph_channels(baked: Handle, holders: list[Handle]) -> Iterator[Channel]:
    """FBX keys each blend shape apart, in percent. A node's are brought onto the same times."""
    curves = {
        element.element_id: _keys(prop.keys)
        for element in baked.elements
        for prop in element.props
        if prop.name == "DeformPercent" and prop.keys
    }
    for node in holders if curves else []:
        shapes = blend_channels(node.mesh)
        if moving := [curves[each.element_id][0] for each in shapes if each.element_id in curves]:
            times = np.unique(np.concatenate(moving))
            weights = np.tile(np.array([each.weight for each in shapes], np.float32), (len(times), 1))
            for column, shape in enumerate(shapes):
                if shape.element_id in curves:
                    own_times, percents = curves[shape.element_id]
                    weights[:, column] = np.interp(times, own_times, percents[:, 0] / 100)
            yield Channel(node.typed_id, "weights", "linear", times, weights)


def _clips(scene: Handle, holders: list[Handle]) -> Iterator[Clip]:
    """Curves, layers and pivots are baked to linear keys."""
    import ufbx

    count = 0
    stacks = list(scene.anim_stacks)
    for name, stack in zip(distinct_names((each.name for each in stacks), "animation"), stacks, strict=True):
        baked = held(ufbx.bake_anim(scene.native, stack.anim.native, trim_start_time=True))
        channels = list(_morph_channels(baked, holders))
        for node in baked.nodes:
            for each in _TRANSFORMS:
                if keys := getattr(node, f"{each}_keys"):
                    count += len(keys)
                    require_within_limit(count, "keys")
                    channels.append(Channel(node.typed_id, each, "linear", *_keys(keys)))
        if channels := [each for each in channels if np.isfinite(each.times).all() and np.isfinite(each.values).all()]:
            seconds = baked.playback_duration or max(float(each.times[-1]) for each in channels)
            yield Clip(name, max(seconds, 0), tuple(channels))


def _light(node: Handle) -> Light:
    light = node.light
    cone = tuple(np.radians([light.inner_angle / 2, light.outer_angle / 2]).tolist())
    kind: Literal["point", "spot", "directional"] = _LIGHT_KINDS.get(light.type.name) or "point"
    return Light(_owner(node).name, node.typed_id, kind, tuple(light.color), light.intensity, None, cone)


def _camera(node: Handle) -> Camera:
    camera = node.camera
    is_perspective = camera.projection_mode.name == "PERSPECTIVE"
    height = float(np.radians(camera.field_of_view_deg[1])) if is_perspective else camera.orthographic_size[1]
    return Camera(_owner(node).name, node.typed_id, is_perspective, height, camera.near_plane, camera.far_plane)


def _is_shown(node: Handle) -> bool:
    """Of a group of levels of detail, only the first is."""
    node = _owner(node)
    parent = _owner(node.parent) if node.parent else None
    if parent and parent.attrib_type.name == "LOD_GROUP" and parent.children[0].typed_id != node.typed_id:
        return False
    return bool(node.visible)


def decode_fbx(content: bytes) -> tuple[Asset, list[FbxMaterial]]:
    """The asset has no materials yet, since their pictures may be other files."""
    scene = _load(content)
    require_within_limit(len(scene.nodes), "nodes")
    nodes = list(scene.nodes)
    shown = sorted(filter(_is_shown, nodes), key=lambda node: _owner(node).element_id)  # the file's order
    holders = [node for node in shown if node.mesh and node.mesh.num_triangles]
    require_within_limit(sum(node.mesh.num_triangles for node in holders), "triangles")
    require_within_limit(sum(len(blend_channels(n.mesh)) * n.mesh.num_vertices for n in holders), "morphed vertices")

    materials: dict[FbxMaterial, int] = {}
    parts = []
    meshes: list[Mesh] = []
    skins: list[Skin] = []
    mesh_places: dict[tuple[int, ...], int] = {}  # nodes that share a mesh may give it different materials
    for name, node in zip(distinct_names((_owner(each).name for each in holders), "part"), holders, strict=True):
        mesh, skin = node.mesh, None
        uv_sets = [each.name for each in mesh.uv_sets]
        own = [read_material(each, uv_sets) for each in node.materials or mesh.materials] or [FbxMaterial()]
        numbers = [materials.setdefault(each, len(materials)) for each in own]
        place = mesh_places.setdefault((mesh.typed_id, *numbers), len(meshes))
        if place == len(meshes):
            meshes.append(read_mesh(mesh, numbers))
        if mesh.skin_deformers:
            skin = len(skins)
            skins.append(read_skin(node))
        parts.append(Part(name, node.typed_id, place, skin, tuple(each.weight for each in blend_channels(mesh))))

    unit = scene.settings.unit_meters
    asset = Asset(
        _tree(nodes),
        tuple(parts),
        tuple(meshes),
        materials=(),
        skins=tuple(skins),
        clips=tuple(_clips(scene, holders)),
        lights=tuple(_light(node) for node in shown if node.light),
        cameras=tuple(_camera(node) for node in shown if node.camera),
        unit=unit if 0 < unit < np.inf else 0.01,
        file_axes=(0, 2, 1) if scene.settings.axes.up.name.endswith("Z") else (0, 1, 2),
    )
    return asset, list(materials)
