"""FBX and Draco, and the child process that decodes them."""

import faulthandler
import time

import numpy as np
import pytest

import tonewright
from assets import codes, png_of, written
from model_files import draco_gltf, rigged_fbx
from tonewright.exchange.formats.models import isolation
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.assets.posing import pose
from tonewright.world.colour.spaces import to_bytes

BLUE_OVER_GREEN = png_of([[(0, 0, 255, 255)], [(0, 255, 0, 0)]])


def test_draco_is_read(tmp_path):
    model = read_model(written(tmp_path / "a.glb", draco_gltf().binary()))
    assert model.size == pytest.approx((1, 2, 3), abs=1e-4)
    assert (len(model.triangles), model.casting, codes(model.main_colours)) == (12, 12, ["#ff0000"])


def test_an_fbx_keeps_its_rig_units_lights_and_cameras(tmp_path):
    glowing = {"EmissiveColor": (0, 0, 1), "EmissiveFactor": 0.5}
    model = read_model(written(tmp_path / "a.fbx", rigged_fbx(material=glowing)))
    asset, (clip,), (light,), (camera,) = model.asset, model.asset.clips, model.asset.lights, model.asset.cameras
    assert (model.size, model.unit, len(model.vertices), model.two_sided) == ((1, 1, 0), pytest.approx(0.0254), 4, 2)
    assert (codes(model.main_colours), model.face_emission[0].tolist()) == (["#ff0000"], [0, 0, 0.5])
    assert (asset.parts[0].name, asset.meshes[0].morph_names, clip.name, clip.seconds) == ("Sail", ("wide",), "rise", 1)
    assert pose(asset, clip, 0.25).size() == pytest.approx((1.75, 1.5, 0), abs=1e-6)
    assert (light.name, light.kind, light.colour, light.intensity) == ("Lamp", "spot", (1, 0.5, 0), 2)
    assert (camera.name, camera.height) == ("Eye", pytest.approx(np.radians(30)))
    # In the file, a light that is not turned shines down, and a camera looks along x.
    matrices = pose(asset).matrices
    assert matrices[light.node] @ (0, 0, -1, 1) == pytest.approx((0, 2, 0, 1))
    assert matrices[camera.node] @ (0, 0, -1, 1) == pytest.approx((1, 0, 0, 1))


def test_an_fbx_with_z_up_is_stood_upright(tmp_path):
    model = read_model(written(tmp_path / "a.fbx", rigged_fbx(is_z_up=True)))
    assert model.extent == pytest.approx((1, 0, 1), abs=1e-6) and model.size == pytest.approx((1, 1, 0), abs=1e-6)
    assert model.vertices["normal"].tolist() == [[0, 1, 0]] * 4


def test_an_fbx_texture_may_be_embedded_and_cut_holes(tmp_path):
    content = rigged_fbx("gone.png", BLUE_OVER_GREEN, slots=("DiffuseColor", "TransparentColor"))
    model = read_model(written(tmp_path / "a.fbx", content))
    assert codes(to_bytes(model.face_colours)) == ["#00ff00", "#0000ff"]
    assert model.textures[0, :, 0, 3].tolist() == [255, 0]


def test_an_fbx_texture_outside_it_is_found_and_watched(tmp_path):
    path = written(tmp_path / "a.fbx", rigged_fbx(r"C:\art\sail.png"))
    with pytest.warns(TonewrightWarning, match=r"sail\.png: cannot read.*loads without"):
        assert codes(read_model(path).main_colours) == ["#ff0000"]
    picture = written(tmp_path / "Textures/sail.png", BLUE_OVER_GREEN)
    project = tonewright.import_file(tonewright.load("stage", {"light.hour": 22}), path)  # it has a light
    model = project.models["a"].file.content
    assert set(codes(model.main_colours)) == {"#00ff00", "#0000ff"} and model.textures[..., 3].all()
    assert {path, picture} <= Linker().watched(project)


def test_damage_is_reported_with_the_file(tmp_path):
    packed = draco_gltf()
    packed.buffer = packed.buffer.replace(b"DRACO", b"BROKE")
    for name, content in (("a.fbx", rigged_fbx()[:900]), ("a.glb", packed.binary())):
        with pytest.raises(TonewrightError, match=f"{name}: damaged"):
            read_model(written(tmp_path / name, content))


def test_a_crash_of_the_decoder_is_an_error():
    with pytest.raises(TonewrightError, match="the test decoder crashed"):
        isolation.isolated(faulthandler._sigsegv, False, "test")


def test_a_decoder_that_hangs_is_stopped(monkeypatch):
    monkeypatch.setattr(isolation, "_SECONDS", 1)
    with pytest.raises(TonewrightError, match="the test decoder was stopped after 1 s"):
        isolation.isolated(time.sleep, 600, "test")


def test_a_script_with_no_main_guard_runs_once(tmp_path, run):
    path = written(tmp_path / "a.fbx", rigged_fbx())
    script = f"import tonewright\nprint('ran')\nprint(tonewright.inspect({str(path)!r})['triangles'])"
    assert run(program=(written(tmp_path / "script.py", script),)).stdout.split() == ["ran", "2"]
