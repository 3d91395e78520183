"""meshopt_streams.json holds what meshoptimizer 0.22's own encoder made of the arrays in `ORIGINALS`."""

import base64
import json
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

import tonewright
from assets import written
from model_files import meshopt_gltf
from tonewright.exchange.formats.models.gltf.meshopt import decode_meshopt

_STEPS = np.arange(300)
_GRID = (_STEPS[:42] + _STEPS[:42] // 6)[:, None] + [0, 7, 1, 1, 7, 8]
_WAVES = np.sin(_STEPS[:40, None] * [0.7, 1.3, 2.9, 0.45] + 1)
ORIGINALS = {
    "attributes": np.stack(
        [_STEPS * 0 + 9, _STEPS // 3 + _STEPS // 70 * 50, _STEPS * 5 + _STEPS // 40 * 99, _STEPS**2], 1
    )
    % 256,
    "wide attributes": (_STEPS[:150, None] // (1 + _STEPS[:64] ** 2)) % 256,
    "triangles": np.r_[_GRID.ravel(), 0:6, _STEPS[:60] ** 3 % 23, _STEPS[:30] ** 3 % 1009 * 70, _GRID.ravel()[::-1]],
    "indices": np.c_[_STEPS[:30], 90000 - 9 * _STEPS[:30]].ravel(),
    "octahedral": np.c_[_WAVES[:, :3] / np.linalg.norm(_WAVES[:, :3], axis=1)[:, None], np.ones(40)],
    "quaternion": _WAVES / np.linalg.norm(_WAVES, axis=1)[:, None],
    "exponential": _WAVES * [1e-6, 1, 300, 1e9],
}
ORIGINALS["coarse octahedral"] = ORIGINALS["octahedral"]


def streams():
    stored = json.loads(Path(__file__).with_name("meshopt_streams.json").read_text())
    return {name: (base64.b64decode(stream), *rest) for name, (stream, *rest) in stored.items()}


def decoded(name, kind):
    return np.frombuffer(decode_meshopt(*streams()[name]), kind).reshape(ORIGINALS[name].shape)


@pytest.mark.parametrize(("name", "kind"), [("attributes", "u1"), ("wide attributes", "u1"), ("indices", "<u4")])
def test_bytes_come_back_exactly(name, kind):
    assert (decoded(name, kind) == ORIGINALS[name]).all()


def test_triangles_come_back_starting_at_any_corner():
    found, wanted = decoded("triangles", "<u4").reshape(-1, 3), ORIGINALS["triangles"].reshape(-1, 3)
    assert np.any([(np.roll(found, turn, 1) == wanted).all(1) for turn in range(3)], 0).all()


def test_filters_give_back_directions_rotations_and_numbers():
    assert decoded("octahedral", "<i2") / 32767 == pytest.approx(ORIGINALS["octahedral"], abs=2e-3)
    assert decoded("coarse octahedral", "i1") / 127 == pytest.approx(ORIGINALS["octahedral"], abs=0.03)
    assert np.abs((decoded("quaternion", "<i2") / 32767 * ORIGINALS["quaternion"]).sum(1)) == pytest.approx(1, abs=1e-4)
    assert decoded("exponential", "<f4") == pytest.approx(ORIGINALS["exponential"], rel=1e-3)


@pytest.mark.parametrize("name", ORIGINALS)
def test_damage_is_named_or_gives_data_of_the_right_size(name):
    (stream, count, stride, *rest), random = streams()[name], np.random.default_rng(2)
    for damaged in (b"", stream[:9], stream[:-1], stream + b"\0", b"\xa7" + stream[1:]):
        with pytest.raises(ValueError, match="its meshopt data"):
            decode_meshopt(damaged, count, stride, *rest)
    for _ in range(40):
        changed = np.frombuffer(stream, np.uint8).copy()
        changed[random.integers(len(stream), size=3)] = random.integers(256, size=3)
        with suppress(ValueError), np.errstate(all="ignore"):
            assert len(decode_meshopt(changed.tobytes(), count, stride, *rest)) == count * stride


def test_a_packed_model_is_read_and_a_damaged_one_is_named(tmp_path):
    model = meshopt_gltf()
    assert tonewright.inspect(written(tmp_path / "a.glb", model.binary()))["size"] == (1, 1, 0)
    model.buffer = model.buffer[:100]
    with pytest.raises(tonewright.TonewrightError, match=r"a\.glb: damaged.*its meshopt data"):
        tonewright.inspect(written(tmp_path / "a.glb", model.binary()))
