"""Names and paths that only some systems allow."""

import zipfile
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import tonewright
from assets import PYRAMID
from systems import IS_WINDOWS, not_on_windows
from tonewright.exchange.exports.job import file_names
from tonewright.exchange.linking import Linker
from tonewright.exchange.writing.names import portable_name

only_on_windows = pytest.mark.skipif(not IS_WINDOWS, reason="it is Windows that has drives, devices and no globbing")


@settings(derandomize=True, max_examples=60)
@given(st.lists(st.sampled_from(["aux", "NUL", "Com1", "lpt", "9", "a", ".", " ", ":", "?", "\n", "é"]), min_size=1))
def test_a_portable_name_is_one_that_windows_allows(parts):
    name = portable_name("".join(parts))
    assert not PureWindowsPath(name).is_reserved() and not set(name) & set(":?\n") and name[-1] not in ". "
    assert portable_name(name) == name


def test_only_such_names_are_changed():
    usual = ["auxiliary.png", "my con.png", "com10", ".hidden", "a.b c (2) [x].glb", "谷.png"]
    assert [portable_name(name) for name in usual] == usual
    assert file_names(["Aux", "aux_", "Hero"]) == ["Aux_", "aux__2", "Hero"]


def textured(model, texture, reference):
    texture.parent.mkdir(exist_ok=True)
    Image.new("RGB", (2, 2), "#c83030").save(texture)
    model.write_text(f"mtllib a.mtl\nusemtl a\n{PYRAMID}")
    model.with_name("a.mtl").write_text(f"newmtl a\nmap_Kd {reference}\n")
    return tonewright.import_file(tonewright.load("empty"), model)


def names_used_from(bundle):
    linker = Linker(pytest.fail)
    return sorted(file.name for file in linker.watched(linker.linked(tonewright.load(bundle))) if file.is_file())


@not_on_windows("Windows cannot make these files")
def test_a_bundle_holds_only_names_that_windows_can_unpack(tmp_path):
    project = textured(tmp_path / "aux.obj", tmp_path / "why?/12:30.png", "why?/12:30.png")
    tonewright.export(project, "bundle", tmp_path / "con.zip")
    assert sorted(zipfile.ZipFile(tmp_path / "con.zip").namelist()) == [
        "assets/aux_/a.mtl",
        "assets/aux_/aux_.obj",
        "assets/aux_/why_/12_30.png",
        "con_.tonewright",
    ]
    assert names_used_from(tmp_path / "con.zip") == ["12_30.png", "a.mtl", "aux_.obj"]


def test_a_zip_with_such_names_opens_and_is_unpacked_once(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as bundle:
        bundle.writestr("aux.tonewright", '{"format": 1, "terrain": {"heightmap": "hill.png"}}')
        bundle.writestr("notes: old?.txt", "")
    assert len({tonewright.load(tmp_path / "a.zip").terrain.heightmap.path for _ in range(2)}) == 1


@only_on_windows
def test_a_texture_on_another_drive_is_bundled_and_a_link_to_one_is_saved(tmp_path):
    texture = Path(__file__).parents[1] / "frozen/format_1/assets/blob.png"
    if texture.anchor == tmp_path.anchor:
        pytest.skip("the checkout and the temporary folder are on one drive")
    project = textured(tmp_path / "a.obj", tmp_path / "unused.png", texture)
    tonewright.export(project, "bundle", tmp_path / "a.zip")
    assert "assets/a/blob.png" in zipfile.ZipFile(tmp_path / "a.zip").namelist()
    tonewright.save(tonewright.change(project, {"terrain.heightmap": texture}), tmp_path / "a.tonewright")
    assert tonewright.load(tmp_path / "a.tonewright").terrain.heightmap.path == texture


@only_on_windows
@pytest.mark.parametrize("name", ["ab:c.gpl", "what?.gpl", "nul.gpl"])
def test_a_name_that_windows_forbids_is_explained(tmp_path, name):
    with pytest.raises(tonewright.TonewrightError, match="Windows allows none of"):
        tonewright.export(tonewright.load("empty"), "palette", tmp_path / name)
    assert not list(tmp_path.iterdir())


@only_on_windows
def test_import_expands_wildcards(run, tmp_path):
    (folder := tmp_path / "pack [1]").mkdir()
    for name in ("a", "b"):
        (folder / f"{name}.obj").write_text(PYRAMID)
    assert run("import", "empty", "pack [1]/*.obj", "-o", "a.tonewright").returncode == 0
    assert list(tonewright.load(tmp_path / "a.tonewright").models) == ["a", "b"]
