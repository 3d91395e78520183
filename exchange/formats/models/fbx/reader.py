"""FBX. A child process decodes it, and the pictures that it asks for are found here."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from tonewright.exchange.formats.models.fbx.decoder import decode_fbx
from tonewright.exchange.formats.models.fbx.materials import FbxMaterial, FbxPicture
from tonewright.exchange.formats.models.isolation import isolated
from tonewright.exchange.formats.models.pictures import Encoded, Pictures, from_file
from tonewright.exchange.formats.reading import companion, read_bytes
from tonewright.world.assets.asset import Asset, Material

_PICTURE_FOLDERS = ("Textures", "textures")  # where packs keep them, whatever folder the artist had them in


def _fetch(path: Path, picture: FbxPicture) -> Encoded:
    if picture.content:
        return path, picture.content
    name = picture.file.replace("\\", "/")
    # One on its maker's network is sought beside the model.
    file = companion(path, name.rpartition("/")[2] if name.startswith("//") else name)
    for folder in (f"{path.stem}.fbm", *_PICTURE_FOLDERS):
        if not file.is_file() and (path.parent / folder / file.name).is_file():
            file = companion(path, f"{folder}/{file.name}")
    return from_file(file)


def _textured(path: Path, given: FbxMaterial, pictures: Pictures) -> Material:
    material, index = given.material, None
    if (colour := given.colour) and (
        index := pictures.index(colour.picture, partial(_fetch, path, colour.picture))
    ) is not None:
        material = replace(material, colour=(1, 1, 1), texture=replace(colour.placing, picture=index))
    if mask := given.mask:
        masked = pictures.masked(index, mask.picture, partial(_fetch, path, mask.picture))
        if masked is not None:
            texture = replace(material.texture or mask.placing, picture=masked)
            material = replace(material, texture=texture, alpha=1, alpha_mode="blend")
    if glow := given.emission:
        index = pictures.index(glow.picture, partial(_fetch, path, glow.picture))
        if index is None:
            return replace(material, emission=(0, 0, 0))
        material = replace(material, emission_texture=replace(glow.placing, picture=index))
    return material


def read_fbx_clips(path: Path) -> Asset:
    """Only its nodes and clips."""
    asset, _ = isolated(decode_fbx, read_bytes(path), "FBX")
    return Asset(asset.nodes, (), (), (), clips=asset.clips, unit=asset.unit)


def read_fbx(path: Path) -> Asset:
    asset, materials = isolated(decode_fbx, read_bytes(path), "FBX")
    pictures = Pictures()
    textured = tuple(_textured(path, each, pictures) for each in materials)
    return replace(asset, materials=textured, pictures=tuple(pictures.found))
