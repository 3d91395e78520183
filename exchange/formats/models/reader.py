"""Chooses a model's reader by its file's name."""

import re
from dataclasses import replace
from pathlib import Path

from tonewright.exchange.formats.models.fbx.reader import read_fbx, read_fbx_clips
from tonewright.exchange.formats.models.gltf.reader import read_gltf, read_gltf_clips
from tonewright.exchange.formats.models.obj import read_obj
from tonewright.exchange.formats.models.vox import read_vox
from tonewright.exchange.formats.reading import reading
from tonewright.projects.errors import TonewrightError
from tonewright.world.assets.asset import Asset
from tonewright.world.assets.model import Model, model_of

MODEL_READERS = {".glb": read_gltf, ".gltf": read_gltf, ".fbx": read_fbx, ".obj": read_obj, ".vox": read_vox}
CLIP_READERS = {".glb": read_gltf_clips, ".gltf": read_gltf_clips, ".fbx": read_fbx_clips}
# What programs call a clip that nobody has named.
_UNNAMED = re.compile(
    r"(.*\|)?(mixamo\.com.*|(unreal )?take[ \d]*|animation[_ \d]*|scene|(armature)?action[.\d]*)", re.I
)


class OnlyClipsError(TonewrightError):
    """A file has clips for another model to borrow, and nothing to draw."""


def read_clip_file(path: Path) -> Asset:
    """Its nodes and clips. A clip with no name of its own takes the file's."""
    with reading(path, "a model"):
        if path.suffix.lower() not in CLIP_READERS:
            raise TonewrightError(f"{path.suffix or 'such'} files have no clips; use {', '.join(CLIP_READERS)}")
        asset = CLIP_READERS[path.suffix.lower()](path)
        if not (clips := [clip for clip in asset.clips if clip.channels]):
            raise TonewrightError("it has no clips")
        _ = asset.nodes.generations  # refuses a cycle
        named = (replace(clip, name=path.stem) if _UNNAMED.fullmatch(clip.name) else clip for clip in clips)
        return replace(asset, clips=tuple(named))


def read_model(path: Path) -> Model:
    with reading(path, "a model"):
        if path.suffix.lower() not in MODEL_READERS:
            raise TonewrightError(f"{path.suffix or 'such'} models are not read; use {', '.join(MODEL_READERS)}")
        asset = MODEL_READERS[path.suffix.lower()](path)
        if asset.clips and not asset.parts:
            raise OnlyClipsError(f"{path}: it holds no triangles, only clips, which a model with its bones can borrow")
        model = model_of(asset)
        _ = (
            model.main_colours,
            model.glow_colours,
            model.surface_colours,
            model.own_bytes,
        )  # worked out now, while off the editor's thread
        return model
