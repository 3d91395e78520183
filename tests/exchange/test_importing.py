import json
import shutil
import socket

import numpy as np
import pytest
from PIL import Image

import tonewright
from assets import PYRAMID, Gltf, aseprite_frame, hill, png_of, tmx, tmx_layer, written
from tonewright.exchange.importing import imported
from tonewright.exchange.linking import Linker, needs
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.build import land_of

ART = np.pad(np.random.default_rng(0).integers(130, 220, (20, 20, 4)), ((2, 2), (2, 2), (0, 0)))
FILES = {
    "model": ("models/a.obj", f"mtllib a.mtl\nusemtl a\n{PYRAMID}"),
    "heightmap": ("land/a.png", png_of(hill(129) * 255)),
    "map": ("land/a.tmx", tmx(tmx_layer([[1, 2, 0], [3, 3, 1]]))),
    "sprite": ("a.png", png_of(ART)),
    "palette": ("a.png", png_of(ART[2:3, 2:10, :3])),
}


@pytest.mark.parametrize("kind", FILES)
def test_the_kind_is_guessed(tmp_path, kind):
    written(tmp_path / "models/a.mtl", "newmtl a")
    name, content = FILES[kind]
    assert tonewright.inspect(written(tmp_path / name, content))["kind"] == kind


def test_an_unknown_or_missing_file_is_named(tmp_path):
    for name, cause in (("a.dae", r"\.dae files are not read"), ("a.glb", "(No such file|not found)")):
        with pytest.raises(TonewrightError, match=f"{name}: .*{cause}"):
            tonewright.inspect(tmp_path / name)


def test_a_folder_with_a_project_and_its_assets_can_be_moved(draw, valley, tmp_path):
    project, folder = valley, tmp_path / "before"
    written(folder / "models/a.mtl", "newmtl a\nKd 1 0 0")
    for kind in ("heightmap", "map", "model", "sprite", "texture", "plate"):
        name, content = FILES.get(kind, FILES["sprite"])
        project = tonewright.import_file(project, written(folder / name, content), kind)
    tonewright.save(project, folder / "a.tonewright")
    moved = Linker().linked(tonewright.load(shutil.move(folder, tmp_path / "after") / "a.tonewright"))
    assert [need.link.path.is_relative_to(tmp_path / "after") for need in needs(moved)] == [True] * 6
    assert np.array_equal(draw(project=moved), draw(project=project))


def test_a_link_reloads_and_keeps_its_last_good_version(valley, tmp_path):
    said = []
    linker, materials = Linker(said.append), written(tmp_path / "a.mtl", "newmtl a\nKd 1 0 0")
    path = written(tmp_path / "a.obj", FILES["model"][1])
    project = imported(valley, path, "model", linker).project

    def colour():
        return linker.linked(project).models["a"].file.content.main_colours.tolist()

    assert linker.linked(project) is project and linker.watched(project) == {path, materials}
    written(materials, "newmtl a\nKd 0 0 1.0")
    assert colour() == [[0, 0, 255]] and not said
    for count, spoil in enumerate((materials.unlink, lambda: written(path, "v 0 0"), path.unlink), 1):
        spoil()
        assert colour() == colour() == [[0, 0, 255]]
        assert len(said) == count and "last good version" in said[-1]


@pytest.mark.parametrize("form", ["http://127.0.0.1:{}/a", "//127.0.0.1:{}/a", "\\\\127.0.0.1:{}\\a"])
def test_no_import_touches_the_network(tmp_path, form):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = form.format(server.getsockname()[1])
        written(tmp_path / "a.mtl", f"newmtl a\nmap_Kd {address}")
        for name, content in (
            ("a.gltf", Gltf().textured(address).text()),
            ("a.obj", f"mtllib {address}\n{PYRAMID}"),
            ("a.obj", FILES["model"][1]),
            (
                "a.tmx",
                tmx(f'<tileset firstgid="1" source="{address}"/>').replace(
                    "<map", f'<!DOCTYPE map SYSTEM "{address}"><map'
                ),
            ),
        ):
            with pytest.warns(TonewrightWarning, match="not a local file"):
                tonewright.inspect(written(tmp_path / name, content))
        sheet = {"frames": [aseprite_frame(0, 2, 2)], "meta": {"image": address}}
        for name, content in (("a.gltf", Gltf().text(address)), ("a.json", sheet)):
            with pytest.raises(TonewrightError, match="not a local file"):
                tonewright.inspect(written(tmp_path / name, content))
        server.setblocking(False)
        with pytest.raises(BlockingIOError):  # nobody is waiting
            server.accept()


def test_inspect_and_import_from_the_command_line(run, tmp_path):
    written(tmp_path / "spire.obj", PYRAMID)
    facts = json.loads(run("inspect", "spire.obj", "--json").stdout)
    assert (facts["triangles"], facts["size"]) == (4, [2, 2, 2])
    assert run("import", "stage", "spire.obj", "-o", "a.tonewright").returncode == 0
    assert json.loads((tmp_path / "a.tonewright").read_text())["models"]["spire"]["file"] == "spire.obj"


def test_a_sprite_is_not_set_down_in_painted_water(tmp_path):
    Image.new("RGBA", (8, 8), (200, 60, 60, 255)).save(path := tmp_path / "imp.png")
    dry = tonewright.load("valley", {"terrain.cells": 48})
    first = tonewright.import_file(dry, path, "sprite").things[-1]
    flooded = tonewright.paint(dry, "flood", [(first.x, first.z)], size=8)
    second = tonewright.import_file(flooded, path, "sprite").things[-1]
    places = np.array([[first.x, second.x], [first.z, second.z]])
    assert land_of(flooded).footing_at(*places)[1].tolist() == [True, False]


def test_an_unknown_suffix_is_explained_by_the_content(tmp_path):
    with pytest.raises(TonewrightError, match="it is an audio file"):
        tonewright.inspect(written(tmp_path / "theme.ogg", b"OggS" + bytes(60)))
