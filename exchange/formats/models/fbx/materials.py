"""An FBX scene's materials. This runs in a child process."""

from dataclasses import dataclass

import numpy as np

from tonewright.exchange.formats.models.fbx.handles import Handle, held
from tonewright.world.assets.asset import CLAMP, REPEAT, Material, Texture


@dataclass(frozen=True)
class FbxPicture:
    file: str
    content: bytes  # empty unless it is embedded


@dataclass(frozen=True)
class FbxTexture:
    picture: FbxPicture
    placing: Texture  # all but its picture


@dataclass(frozen=True)
class FbxMaterial:
    """A material that lacks its textures, and what they are to be. The format has no way to hide a back face."""

    material: Material = Material(colour=(0.6, 0.6, 0.6), is_two_sided=True)  # noqa: RUF009, since it is frozen
    colour: FbxTexture | None = None
    mask: FbxTexture | None = None
    emission: FbxTexture | None = None


def _texture(uv_sets: list[str], *maps: Handle) -> FbxTexture | None:
    """From the first of the maps that has one. Of a layered texture, the first layer."""
    files = next((each.texture.file_textures for each in maps if each.texture and each.texture.file_textures), None)
    if not files:
        return None
    texture = files[0]
    picture = FbxPicture(texture.relative_filename or texture.absolute_filename, bytes(texture.content))
    if not (picture.file or picture.content):
        return None
    (right, up, _), (_, _, z, w), (across, down, _) = texture.uv_transform
    turn = 2 * float(np.arctan2(z, w))
    placing = Texture(
        picture=0,
        uv_set=uv_sets.index(texture.uv_set) if texture.uv_set in uv_sets else 0,
        wraps=tuple(CLAMP if wrap.name == "CLAMP" else REPEAT for wrap in (texture.wrap_u, texture.wrap_v)),
        scale=(across, down),
        rotation=turn,
        offset=(right - down * float(np.sin(turn)), 1 - up - down * float(np.cos(turn))),  # its v runs upward
    )
    return FbxTexture(picture, placing)


def _alpha(given: Handle) -> float:
    if given.pbr.opacity.has_value:
        return float(given.pbr.opacity.value_vec4[0])
    if stated := held(given.props.native.find_prop("Opacity")):
        return float(stated.value_vec4[0])
    transparency = given.fbx.transparency_factor.value_vec4[0] * np.mean(given.fbx.transparency_color.value_vec4[:3])
    return float(1 - transparency) or 1  # some programs write full transparency for solid


def read_material(given: Handle, uv_sets: list[str]) -> FbxMaterial:
    """As in Blender, colours are linear, and a texture takes the place of one."""
    pbr = given.pbr
    alpha = _alpha(given)
    strength = pbr.emission_factor.value_vec4[0] if pbr.emission_factor.has_value else 1
    glow = _texture(uv_sets, pbr.emission_color) if strength else None
    material = Material(
        name=given.name,
        colour=tuple(pbr.base_color.value_vec4[:3]) if pbr.base_color.has_value else FbxMaterial.material.colour,
        alpha=min(alpha, 1),
        alpha_mode="blend" if alpha < 1 else "opaque",
        is_two_sided=True,
        emission=tuple(strength * each for each in ((1, 1, 1) if glow else pbr.emission_color.value_vec4[:3])),
    )
    mask = _texture(uv_sets, pbr.opacity, given.fbx.transparency_color, given.fbx.transparency_factor)
    return FbxMaterial(material, _texture(uv_sets, pbr.base_color), mask, glow)
