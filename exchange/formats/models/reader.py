"""Chooses a model's reader by its file's name."""

from pathlib import Path

from tonewright.exchange.formats.models.fbx.reader import read_fbx
from tonewright.exchange.formats.models.gltf.reader import read_gltf
from tonewright.exchange.formats.models.obj import read_obj
from tonewright.exchange.formats.models.vox import read_vox
from tonewright.exchange.formats.reading import reading
from tonewright.projects.errors import TonewrightError
from tonewright.world.assets.model import Model, model_of

MODEL_READERS = {".glb": read_gltf, ".gltf": read_gltf, ".fbx": read_fbx, ".obj": read_obj, ".vox": read_vox}


def read_model(path: Path) -> Model:
    with reading(path, "a model"):
        if path.suffix.lower() not in MODEL_READERS:
            raise TonewrightError(f"{path.suffix or 'such'} models are not read; use {', '.join(MODEL_READERS)}")
        model = model_of(MODEL_READERS[path.suffix.lower()](path))
        _ = (
            model.main_colours,
            model.glow_colours,
            model.surface_colours,
            model.own_bytes,
        )  # worked out now, while off the editor's thread
        return model
