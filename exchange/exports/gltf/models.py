"""Imported models for glTF: a mesh for each, and a node for each copy."""

import numpy as np

from tonewright.exchange.exports.gltf.glb import Entry, Glb, geometry, node_matrix
from tonewright.world.assets.model import NO_TEXTURE, Model
from tonewright.world.colour.ramps import ramp_row
from tonewright.world.scene.build import Scene

_EMISSION_STRENGTH = "KHR_materials_emissive_strength"


def _emission(colour: list[float]) -> Entry:
    if (strength := max(colour)) <= 1:
        return {"emissiveFactor": colour} if strength else {}
    extension = {_EMISSION_STRENGTH: {"emissiveStrength": strength}}
    return {"emissiveFactor": [each / strength for each in colour], "extensions": extension}


def _mesh(glb: Glb, name: str, model: Model, images: dict[tuple[int, int], int]) -> int:
    """A primitive for each combination of textures, emission and sidedness."""

    def image(layer: float) -> int:
        if (key := (id(model.textures), int(layer))) not in images:
            images[key] = glb.image(model.textures[int(layer)])
        return images[key]

    first, numbers = model.vertices[model.triangles[:, 0]], np.arange(len(model.triangles))
    sides = np.stack([numbers < model.two_sided, numbers < model.casting], 1)
    traits = np.hstack([first["uv"][:, 2:], first["emission_uv"][:, 2:], sides, first["emission"][:, :3]])
    (groups, owners), primitives = np.unique(traits, axis=0, return_inverse=True), []
    for group, (layer, wraps, glow_layer, glow_wraps, is_two_sided, casts, *glow) in enumerate(groups.tolist()):
        vertices = model.vertices[model.triangles[owners == group].ravel()]
        columns, more = (
            geometry(vertices) | {"COLOR_0": vertices["colour"], "_PART": vertices["emission"][:, 3:]},
            _emission(glow),
        )
        more |= {"alphaMode": "MASK", "doubleSided": bool(is_two_sided), "extras": {"casts": bool(casts)}}
        if layer != NO_TEXTURE or glow_layer != NO_TEXTURE:
            columns["TEXCOORD_0"] = vertices["uv" if layer != NO_TEXTURE else "emission_uv"][:, :2]
        if glow_layer != NO_TEXTURE:
            more["emissiveTexture"] = glb.texture(image(glow_layer), divmod(int(glow_wraps), 3))
            if not np.array_equal(columns["TEXCOORD_0"], vertices["emission_uv"][:, :2]):
                columns["TEXCOORD_1"], more["emissiveTexture"]["texCoord"] = vertices["emission_uv"][:, :2], 1
        base = None if layer == NO_TEXTURE else image(layer)
        primitives.append(glb.primitive(columns, glb.material(name, base, divmod(int(wraps), 3), **more)))
    return glb.add("meshes", {"name": name, "primitives": primitives})


def add_models(glb: Glb, scene: Scene) -> None:
    models, meshes, images = scene.models_at_rest, dict[int, int](), dict[tuple[int, int], int]()
    ramp_names = {ramp_row(index): name for index, name in enumerate(scene.colouring.names)}
    for index in np.argsort(models.ids):
        copy, owner = models.copies[index], int(models.owners[index])
        name, ramp = models.names[owner], int(copy["model_ramp"])
        if owner not in meshes:
            meshes[owner] = _mesh(glb, name, models.models[owner], images)
        extras = {
            "tonewright": "model",
            "ramp": ramp_names.get(ramp),
            "style": copy["model_style"].tolist(),
            "outline": round(float(copy["model_outline"]), 6),
            "index": int(models.ids[index]),
        }
        matrix = node_matrix(copy["model_matrix"], copy["model_root"])
        glb.add("nodes", {"name": name, "mesh": meshes[owner], "matrix": matrix, "extras": extras})
