"""One copy of each model and picture, within a limit for the project."""

import gc
import weakref

import numpy as np
import pytest

import tonewright
from assets import QUAD, Gltf, png_of, written
from tonewright.exchange import linking
from tonewright.exchange.formats import reading
from tonewright.exchange.formats.models.reader import read_model
from tonewright.projects.errors import TonewrightError

ATLAS = np.random.default_rng(0).integers(0, 256, (64, 64, 3))


def project_of(paths):
    return tonewright.load("stage", {"models": {f"m{index}": {"file": str(path)} for index, path in enumerate(paths)}})


def contents(project):
    return [each.file.content for each in project.models.values()]


def pieces(folder, pictures):
    files = (Gltf(QUAD * (index + 1)).textured(picture).binary() for index, picture in enumerate(pictures))
    return [written(folder / f"{index}.glb", content) for index, content in enumerate(files)]


def test_files_with_the_same_picture_share_it_until_the_last_goes(tmp_path):
    written(tmp_path / "atlas.png", png_of(ATLAS // 2))
    inside, beside, other = map(read_model, pieces(tmp_path, [ATLAS // 2, "atlas.png", ATLAS // 3]))
    assert inside.textures is beside.textures is not other.textures
    assert inside.asset.pictures[0] is beside.asset.pictures[0]
    kept = weakref.ref(inside.textures), weakref.ref(inside.asset.pictures[0])
    del inside, beside
    gc.collect()
    assert [each() for each in kept] == [None, None]


def test_a_changed_picture_is_not_mistaken_for_the_shared_one(tmp_path):
    (path,), seen = pieces(tmp_path, ["atlas.png"]), []
    for colour in ((255, 0, 0), (0, 0, 255)):
        written(tmp_path / "atlas.png", png_of([[colour]]))
        seen.append(read_model(path))
    assert [model.textures.ravel().tolist() for model in seen] == [[255, 0, 0, 255], [0, 0, 255, 255]]


def test_a_thousand_entries_share_one_model_and_one_check_of_each_file(tmp_path, monkeypatch):
    paths, linker, checked = pieces(tmp_path, [ATLAS] * 2), linking.Linker(pytest.fail), []
    project = linker.linked(project_of(paths * 500))
    assert len(set(contents(project))) == 2
    monkeypatch.setattr(reading, "stamp", lambda path, stamp=reading.stamp: checked.append(path) or stamp(path))
    assert linker.linked(project) is project and checked == paths


def test_models_past_the_limit_are_placeholders_until_there_is_room(tmp_path, monkeypatch):
    paths, warnings = pieces(tmp_path, [ATLAS, ATLAS, 255 - ATLAS]), []
    monkeypatch.setattr(linking, "MAX_MODEL_BYTES", 3 * 64 * 64 * 4)  # one picture and its layer, but not two
    linker = linking.Linker(warnings.append)
    project = linker.linked(linker.linked(project_of([*paths, paths[0]])))
    assert [each is not None for each in contents(project)] == [True, True, False, True]
    assert len(warnings) == 1 and warnings[0].startswith(f"{paths[2]}: with it, the project's models take over")
    assert contents(linker.linked(project_of(paths[2:])))[0].size == (3, 3, 0)
    with pytest.raises(TonewrightError, match=r"2\.glb: .*which is the limit"):
        tonewright.import_file(project_of(paths[:2]), paths[2])
