"""A damaged rig gets a clear message or a sensible pose, both drawn and inspected."""

import warnings

import numpy as np
import pytest
from puppets import RAISED, STILL, puppet_gltf, puppets, unmoving_gltf

import tonewright
from assets import written
from model_files import animate
from tonewright.exchange.linking import Linker
from tonewright.projects.limits import MAX_BONES
from tonewright.render.camera import Shot

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
AT_REST, ARM_UP = (2, 2, 1.4), (0.95, 2.75, 1.4)


def changed(key, **values):
    model = puppet_gltf()
    model.json[key][-1].update(values)
    return model


def with_attribute(name, row, kind="<f4"):
    model = puppet_gltf()
    count = model.json["accessors"][0]["count"]
    model.primitive["attributes"][name] = model.accessor([row] * count, kind)
    return model


def walking(times, values, path="rotation"):
    return animate(unmoving_gltf(), 2, path, times, values, name="Walk")


def with_weights_times(factor):
    return with_attribute("WEIGHTS_0", (factor, 0, 0, 0))


def with_binds(matrices):
    model = puppet_gltf()
    model.json["skins"][0]["inverseBindMatrices"] = model.accessor(matrices)
    return model


def with_bone_cycle():
    model = changed("nodes", children=[1])
    model.json["scenes"] = [{"nodes": [0]}]
    return model


def with_many_bones():
    model = puppet_gltf()
    model.json["nodes"] += [{}] * MAX_BONES
    model.json["skins"][0] = {"joints": [1, 2, *range(4, 4 + MAX_BONES)]}
    model.json["nodes"][2]["translation"] = [0, 0, 0]
    return model


# Each with what is said of it when it is drawn, and its size halfway through `Walk`, or None if that is refused.
RIGS = {
    "a missing joint": (lambda: changed("skins", joints=[1, 9]), "a skin names a joint that is not there", None),
    "a joint past the skin's": (lambda: changed("skins", joints=[1]), "a joint that its skin lacks", None),
    "a cycle": (lambda: changed("nodes", children=[1]), "do not form a tree", None),
    "a cycle outside the scene": (with_bone_cycle, "do not form a tree", None),
    "NaN bind matrices": (lambda: with_binds(np.full((2, 4, 4), np.nan)), "not finite", None),
    "NaN keys": (lambda: walking([0, 1], [STILL, [np.nan] * 4]), "its clip 'Walk' is damaged", None),
    "NaN times": (lambda: walking([0, np.nan], [STILL, RAISED]), "its clip 'Walk' is damaged", None),
    "keys out of order": (lambda: walking([1, 0], [STILL, RAISED]), "out of order", None),
    "keys that would overflow": (lambda: walking([0, 1], [(3e38,) * 3] * 2, "scale"), "absurdly large", None),
    "no clips": (unmoving_gltf, "it has no clips", None),
    "zero weights": (lambda: with_weights_times(0), "", AT_REST),
    "NaN weights": (lambda: with_weights_times(np.nan), "", AT_REST),
    "negative weights": (lambda: with_attribute("WEIGHTS_0", (1, -5, 0, 0)), "", ARM_UP),
    "weights that add up to 7": (lambda: with_weights_times(7), "", ARM_UP),
    "a zero quaternion": (lambda: walking([0, 1], [[0] * 4] * 2), "", AT_REST),
    "one key": (lambda: walking([0], [RAISED]), "", ARM_UP),
    "keys before zero": (lambda: walking([-2, -1], [STILL, RAISED]), "", ARM_UP),
    "a clip of a billion years": (lambda: walking([0, 3e16], [RAISED, RAISED]), "", ARM_UP),
}


def drawn(renderer, folder, model, clip="Walk"):
    notes, file = [], written(folder / "broken.gltf", model.text())
    project = tonewright.change(puppets(folder), {"models.puppet.file": file, "things.0.clip": clip})
    return np.asarray(renderer.image(Linker(notes.append).linked(project), Shot((96, 96), 0.5, 1))), " ".join(notes)


def silhouette(picture):
    return (picture != picture[0, 0]).any(-1)


@pytest.mark.parametrize("name", RIGS)
def test_a_broken_rig(renderer, tmp_path, name):
    make, said, size = RIGS[name]
    picture, notes = drawn(renderer, tmp_path, make())
    assert silhouette(picture).sum() > 100
    if size:
        assert not notes
        assert tonewright.inspect(tmp_path / "broken.gltf", clip="Walk", time=0.5)["size"] == pytest.approx(
            size, abs=1e-4
        )
        sound, _ = drawn(renderer, tmp_path, puppet_gltf(), "Walk" if size == ARM_UP else "")
        assert (silhouette(picture) != silhouette(sound)).sum() < 10
        return
    assert said in notes and "broken.gltf" in notes
    with (
        warnings.catch_warnings(record=True, action="always") as caught,
        pytest.raises(tonewright.TonewrightError) as error,
    ):
        tonewright.inspect(tmp_path / "broken.gltf", clip="Walk", time=0.5)
    assert said in " ".join([str(error.value), *(str(each.message) for each in caught)])


def test_a_model_with_too_many_bones_opens_and_keeps_still(renderer, tmp_path):
    picture, notes = drawn(renderer, tmp_path, with_many_bones())
    assert "keeps still; the limit is 1,024" in notes
    assert (picture == drawn(renderer, tmp_path, with_many_bones(), "")[0]).all()


def test_a_skin_with_too_few_bind_matrices_is_drawn_with_a_note(renderer, tmp_path):
    picture, notes = drawn(renderer, tmp_path, with_binds([np.eye(4)]))
    assert "fewer bind matrices than joints" in notes and "placeholder" not in notes and silhouette(picture).any()
