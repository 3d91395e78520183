"""Small rigged, compressed and FBX models, written from their formats' descriptions."""

import base64

import DracoPy
import numpy as np

from assets import QUAD, Gltf

DRACO, MESHOPT = "KHR_draco_mesh_compression", "EXT_meshopt_compression"
CUBE_POINTS = np.array([(x, y, z) for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
_CUBE_SIDES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
CUBE = CUBE_POINTS[_CUBE_SIDES[:, [0, 1, 2, 0, 2, 3]].ravel()]  # three rows for each triangle, facing outward
_TICKS = 46186158000  # in one of FBX's seconds


def animate(model, node, path, times, values, interpolation="LINEAR", **more):
    sampler = {"input": model.accessor(times), "output": model.accessor(values), "interpolation": interpolation}
    clip = {"samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": node, "path": path}}], **more}
    model.json.setdefault("animations", []).append(clip)
    return model


def rigged_gltf():
    """A square. In `rise` a bone lifts its top by 2, and in an unnamed clip a morph widens it by 3."""
    model = Gltf().coloured({"baseColorFactor": [1, 0, 0, 1]}, alphaMode="MASK", emissiveFactor=[0, 1, 0])
    model.primitive["attributes"] |= {
        "JOINTS_0": model.accessor(QUAD[:, 1:2] * (1, 0, 0, 0), "u1"),
        "WEIGHTS_0": model.accessor([(1, 0, 0, 0)] * 6),
        "COLOR_0": model.accessor([(1, 1, 1, 1)] * 6),
    }
    model.primitive["targets"] = [{"POSITION": model.accessor(QUAD * (3, 0, 0))}]
    model.json["meshes"][0]["extras"] = {"targetNames": ["wide"]}
    model.node |= {"name": "Sail", "skin": 0}
    model.json["nodes"] += [
        {"name": "Foot", "children": [2]},
        {"name": "Top", "translation": [0, 1, 0]},
        {"name": "Lamp", "translation": [0, 3, 0], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"name": "Eye", "camera": 0},
    ]
    lowered = np.eye(4)
    lowered[3, 1] = -1
    model.json |= {
        "scenes": [{"nodes": [0, 1, 3, 4]}],
        "skins": [{"joints": [1, 2], "inverseBindMatrices": model.accessor([np.eye(4), lowered])}],
        "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "color": [1, 0.5, 0], "range": 7}]}},
        "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}}],
    }
    animate(model, 2, "translation", [0, 1], [(0, 1, 0), (0, 3, 0)], name="rise")
    return animate(model, 0, "weights", [0, 2], [0, 1])


def draco_gltf():
    """A red box of 1 × 2 × 3, whose colours are bytes."""
    model, red = Gltf(), np.tile(np.uint8([255, 0, 0]), (len(CUBE), 1))
    stream = DracoPy.encode(CUBE * (1, 2, 3), np.arange(len(CUBE)).reshape(-1, 3), 16, colors=red)
    decoded = DracoPy.decode(stream)
    ids = {each["data"].dtype.kind: each["unique_id"] for each in decoded.attributes}
    count = len(decoded.points)
    model.json["accessors"] = [
        {"count": count, "type": "VEC3", "componentType": 5126},
        {"count": count, "type": "VEC3", "componentType": 5121, "normalized": True},
        {"count": len(CUBE), "type": "SCALAR", "componentType": 5123},
    ]
    packed = {"bufferView": model.view(stream), "attributes": {"POSITION": ids["f"], "COLOR_0": ids["u"]}}
    model.primitive |= {"attributes": {"POSITION": 0, "COLOR_0": 1}, "indices": 2, "extensions": {DRACO: packed}}
    model.json["extensionsUsed"] = model.json["extensionsRequired"] = [DRACO]
    return model


def meshopt_gltf():
    """The square, with each byte's deltas stored whole."""
    model, rows = Gltf(), QUAD.view(np.uint8)
    steps = np.diff(rows, axis=0, prepend=rows[:1]).view(np.int8)
    groups = np.pad((steps << 1 ^ steps >> 7).view(np.uint8), ((0, 16 - len(rows)), (0, 0))).T
    stream = b"\xa0" + b"".join(b"\3" + each.tobytes() for each in groups) + rows[0].tobytes().rjust(32, b"\0")
    model.buffer, model.json["bufferViews"] = b"", []
    packed = {"buffer": 0, "byteLength": len(stream), "count": len(rows), "byteStride": 12, "mode": "ATTRIBUTES"}
    model.view(stream, byteLength=rows.size, extensions={MESHOPT: packed})
    model.json["extensionsUsed"] = model.json["extensionsRequired"] = [MESHOPT]
    return model


def _array(name, values):
    values = np.ravel(values).tolist()
    return f"{name}: *{len(values)} {{\na: {','.join(map(str, values))}\n}}\n"


def _properties(values):
    kinds = {int: "int", float: "Number", tuple: "Vector"}
    rows = (
        f'P: "{name}", "{kinds[type(value)]}", "", "A", {",".join(map(str, np.ravel(value)))}\n'
        for name, value in values.items()
    )
    return f"Properties70: {{\n{''.join(rows)}}}\n"


def _curve(first, last):
    """A straight line over one second."""
    keys = _array("KeyTime", [0, _TICKS]) + _array("KeyValueFloat", [first, last])
    return keys + _array("KeyAttrFlags", [4]) + _array("KeyAttrDataFloat", [0] * 4) + _array("KeyAttrRefCount", [2])


def rigged_fbx(picture=None, content=None, is_z_up=False, material=None, slots=("DiffuseColor",)):
    """A square in inches, in the file's x and y. In `rise` a bone lifts its top by 2 and a shape widens it by 3."""
    square = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)]
    mapping = 'MappingInformationType: "ByPolygonVertex"\nReferenceInformationType: "Direct"\n'
    mesh = _array("Vertices", square) + _array("PolygonVertexIndex", [0, 1, 2, ~3])
    mesh += f"LayerElementUV: 0 {{\n{mapping}{_array('UV', np.array(square)[:, :2])}}}\n"
    binding = _array("Transform", np.eye(4)) + _array("TransformLink", np.eye(4))
    objects = {
        1: ("Model", "Sail", "Mesh", ""),
        2: ("Geometry", "", "Mesh", mesh),
        3: (
            "Material",
            "Cloth",
            "",
            'ShadingModel: "phong"\n' + _properties({"DiffuseColor": (1, 0, 0), **(material or {})}),
        ),
        4: ("Model", "Top", "LimbNode", ""),
        5: ("Deformer", "", "Skin", ""),
        6: ("Deformer", "", "Cluster", _array("Indexes", [2, 3]) + _array("Weights", [1, 1]) + binding),
        7: ("Deformer", "", "BlendShape", ""),
        8: ("Deformer", "wide", "BlendShapeChannel", "DeformPercent: 0\n" + _array("FullWeights", [100])),
        9: ("Geometry", "wide", "Shape", _array("Indexes", [1, 2]) + _array("Vertices", [(3, 0, 0)] * 2)),
        10: ("AnimationStack", "rise", "", _properties({"LocalStart": 0, "LocalStop": _TICKS})),
        11: ("AnimationLayer", "", "", ""),
        12: ("AnimationCurveNode", "T", "", _properties({"d|X": 0.0, "d|Y": 0.0, "d|Z": 0.0})),
        13: ("AnimationCurve", "", "", _curve(0, 2)),
        14: ("AnimationCurveNode", "DeformPercent", "", _properties({"d|DeformPercent": 0.0})),
        15: ("AnimationCurve", "", "", _curve(0, 100)),
        16: ("Model", "Lamp", "Light", _properties({"Lcl Translation": (0, 3, 0)})),
        17: ("NodeAttribute", "", "Light", _properties({"LightType": 2, "Color": (1, 0.5, 0), "Intensity": 200.0})),
        18: ("Model", "Eye", "Camera", ""),
        19: ("NodeAttribute", "", "Camera", _properties({"ApertureMode": 2, "FieldOfView": 30.0})),
    }
    links = [
        (1, 0),
        (2, 1),
        (3, 1),
        (4, 0),
        (5, 2),
        (6, 5),
        (4, 6),
        (7, 2),
        (8, 7),
        (9, 8),
        (11, 10),
        (12, 11),
        (14, 11),
    ]
    links += [(16, 0), (17, 16), (18, 0), (19, 18)]
    named_links = [(12, 4, "Lcl Translation"), (13, 12, "d|Y"), (14, 8, "DeformPercent"), (15, 14, "d|DeformPercent")]
    if picture:
        file = f'RelativeFilename: "{picture}"\n'
        embedded = f'Content: , "{base64.b64encode(content).decode()}"\n' if content else ""
        objects |= {20: ("Texture", "", "", file), 21: ("Video", "", "Clip", file + embedded)}
        links.append((21, 20))
        named_links += [(20, 3, slot) for slot in slots]
    axes = (
        {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1}
        if is_z_up
        else {"UpAxis": 1, "FrontAxis": 2, "FrontAxisSign": 1}
    )
    settings = _properties({**axes, "UpAxisSign": 1, "CoordAxis": 0, "CoordAxisSign": 1, "UnitScaleFactor": 2.54})
    return "".join(
        [
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n",
            f"GlobalSettings: {{\n{settings}}}\n",
            "Objects: {\n",
            *(
                f'{kind}: {key}, "{kind}::{name}", "{form}" {{\n{body}}}\n'
                for key, (kind, name, form, body) in objects.items()
            ),
            "}\nConnections: {\n",
            *(f'C: "OO", {child}, {parent}\n' for child, parent in links),
            *(f'C: "OP", {child}, {parent}, "{name}"\n' for child, parent, name in named_links),
            "}\n",
        ]
    )
