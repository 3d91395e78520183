import json
import os
import shutil
import warnings
import zipfile

import pytest
from PIL import Image

import tonewright
from assets import PYRAMID, Gltf
from systems import needs_symbolic_links
from tonewright.exchange.linking import Linker, needs

SECRET = b"-----BEGIN PRIVATE KEY-----\n" + b"s3cr3t" * 40


@pytest.fixture
def project(tmp_path):
    (folder := tmp_path / "art/skins").mkdir(parents=True)
    (tmp_path / "art/a.obj").write_text(f"mtllib a.mtl\nusemtl a\n{PYRAMID}")
    (tmp_path / "art/a.mtl").write_text("newmtl a\nmap_Kd skins/red.png\n")
    Image.new("RGB", (2, 2), "#c83030").save(folder / "red.png")
    return tonewright.import_file(tonewright.load("stage"), tmp_path / "art/a.obj")


def bundled(project, path):
    """Its files' contents, and the warnings about the bundle."""
    with warnings.catch_warnings(record=True, action="always") as said:
        tonewright.export(project, "bundle", path)
    with zipfile.ZipFile(path) as bundle:
        return [bundle.read(name) for name in bundle.namelist()], "\n".join(str(each.message) for each in said)


def files_of(project):
    linker = Linker(pytest.fail)
    return linker.watched(linker.linked(project))


@pytest.mark.parametrize("name", ["key", "key.obj", "key.png", "key.glb"])
def test_a_linked_file_that_is_no_asset_is_left_out_and_named(project, tmp_path, name):
    (secret := tmp_path / name).write_bytes(SECRET)
    for links in ({"models.a.file": secret}, {"terrain.heightmap": secret}, {"sprites.own_1.file": secret}):
        contents, said = bundled(tonewright.change(project, links), tmp_path / "a.zip")
        assert SECRET not in contents and f"{secret}: left out" in said


@pytest.mark.parametrize(("file", "line"), [("a.obj", "mtllib ../key"), ("a.mtl", "map_Kd ../key")])
def test_a_file_that_an_asset_names_is_left_out_unless_it_is_one_too(project, tmp_path, file, line):
    (tmp_path / "key").write_bytes(SECRET)
    with (tmp_path / "art" / file).open("a") as text:
        text.write(f"{line}\n")
    contents, said = bundled(project, tmp_path / "a.zip")
    assert SECRET not in contents and f"{tmp_path / 'key'}: left out" in said and len(contents) == 4


@needs_symbolic_links
def test_a_file_that_passes_for_a_buffer_is_named(project, tmp_path):
    (tmp_path / "key").write_bytes(SECRET)
    (tmp_path / "land.raw").symlink_to("key")
    model = json.loads(Gltf().textured([[[9, 9, 9, 255]]]).text())
    model["buffers"].append({"uri": "key", "byteLength": 48})
    model["bufferViews"].append({"buffer": len(model["buffers"]) - 1, "byteLength": 48})
    model["accessors"][model["meshes"][0]["primitives"][0]["attributes"]["TEXCOORD_0"]]["bufferView"] = -1
    (tmp_path / "sly.gltf").write_text(json.dumps(model))
    raw = {"terrain.heightmap": tmp_path / "land.raw", "terrain.raw.width": 2}
    for links in ({"models.a.file": tmp_path / "sly.gltf"}, raw):
        assert (
            f"{tmp_path / 'key'}: packed, though" in bundled(tonewright.change(project, links), tmp_path / "a.zip")[1]
        )


def test_the_same_project_gives_the_same_bytes(project, tmp_path):
    assert bundled(project, tmp_path / "a.zip")[1] == ""
    copy = shutil.copytree(tmp_path / "art", tmp_path / "elsewhere/art")
    os.utime(copy / "a.obj", (1e9, 1e9))
    (copy / "a.mtl").chmod(0o700)
    bundled(tonewright.change(project, {"models.a.file": copy / "a.obj"}), copy.parent / "a.zip")
    assert (tmp_path / "a.zip").read_bytes() == (copy.parent / "a.zip").read_bytes()
    assert {entry.date_time[0] for entry in zipfile.ZipFile(tmp_path / "a.zip").infolist()} == {1980}


def test_entry_names_may_have_backslashes(project, tmp_path):
    bundled(project, tmp_path / "a.zip")
    with zipfile.ZipFile(tmp_path / "a.zip") as ours, zipfile.ZipFile(tmp_path / "windows.zip", "w") as theirs:
        theirs.writestr("pack\\assets\\", "")
        for name in ours.namelist():
            theirs.writestr(f"pack/{name}".replace("/", "\\"), ours.read(name))
    assert {file.name for file in files_of(tonewright.load(tmp_path / "windows.zip"))} == {"a.obj", "a.mtl", "red.png"}


@pytest.mark.parametrize("damage", ["a.obj", "a.tonewright", None])
def test_a_damaged_copy_is_unpacked_again_and_not_destroyed(project, tmp_path, damage):
    bundled(project, tmp_path / "a.zip")
    model = tonewright.load(tmp_path / "a.zip").models["a"].file.path
    assert tonewright.load(tmp_path / "a.zip").models["a"].file.path == model
    if damage:
        (edited := next(model.parents[2].rglob(damage))).write_text("edited")
    else:
        model.unlink()
    assert len(files_of(tonewright.load(tmp_path / "a.zip"))) == 3
    assert not damage or edited.read_text() == "edited"


def test_damaged_lzma_gets_a_message(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_LZMA) as bundle:
        bundle.writestr("a.tonewright", '{"format": 1}' * 9)
    content = path.read_bytes()
    path.write_bytes(content[:51] + b"\xff" * 12 + content[63:])
    with pytest.raises(tonewright.TonewrightError, match=r"a\.zip: cannot open the bundle"):
        tonewright.load(path)


def test_saving_brings_a_bundles_files_along_and_replaces_none(project, tmp_path):
    bundled(project, tmp_path / "a.zip")
    (home := tmp_path / "game").mkdir()
    opened = tonewright.load(tmp_path / "a.zip")
    for _ in range(2):
        tonewright.save(opened, home / "level.tonewright")
    assert {file.relative_to(home).parts[0] for file in files_of(tonewright.load(home / "level.tonewright"))} == {
        "level assets"
    }
    (edited := home / "level assets/a/a.mtl").write_text("newmtl mine")
    tonewright.save(opened, home / "level.tonewright")
    shutil.rmtree(next(needs(opened)).link.path.parents[2])
    moved = home.rename(tmp_path / "moved")
    assert len(files_of(tonewright.load(moved / "level.tonewright"))) == 3
    assert (moved / edited.relative_to(home)).read_text() == "newmtl mine"
