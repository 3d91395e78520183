import json
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image

import tonewright
from scripts.kit.catalogue import kit_files
from scripts.kit.shapes import Paint, box, lathe, prism
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker, needs
from tonewright.exchange.moving import with_moved_links
from tonewright.exchange.saving import save_picture
from tonewright.exchange.writing.guard import guarded
from tonewright.projects import links
from tonewright.projects.files import from_text, to_text
from tonewright.projects.links import KITS, built_in_files
from tonewright.world.assets.posing import pose, poses
from tonewright.world.cache import Cache
from tonewright.world.scene.packs import swatches_of

INN = "builtin:village/inn.glb"


def with_model(file):
    return tonewright.load("empty", {"models": {"inn": {"file": file}}, "things": [{"kind": "model", "model": "inn"}]})


@pytest.fixture
def reinstall(tmp_path, monkeypatch):
    """Puts the kits somewhere else, as on another machine."""

    def move():
        monkeypatch.setattr(links, "KITS", shutil.copytree(KITS, tmp_path / "elsewhere/kits"))
        return links.KITS

    return move


def test_the_stored_files_are_what_the_maker_makes():
    made, stored = kit_files(), {path.relative_to(KITS).as_posix(): path.read_bytes() for path in built_in_files()}
    differing = [name for name in made | stored if made.get(name) != stored.get(name)]
    assert not differing, "run: python -m scripts.kit"
    assert sum(map(len, stored.values())) < 1 << 20


@pytest.mark.parametrize("order", [1, -1])
def test_a_solid_faces_outward_however_it_is_given(order):
    paint = Paint("any", "#808080")
    solids = [
        box(paint, (0, 2)[::order], (1, 2), (3, 5)),
        prism(paint, [(0, 0), (2, 0), (0, 2)][::order], (0, 2)),
        lathe(paint, [(1, 0), (1, 1)][::order], 4),
    ]
    for solid in solids:
        (surface,) = solid.turned(40).at(5, 6, 7).surfaces
        assert np.linalg.det(surface.points[surface.triangles]).sum() / 6 == pytest.approx(4)


@pytest.mark.parametrize("name", ["village", "crypt"])
def test_an_example_offers_its_whole_kit_and_names_every_thing(name):
    project = Linker(pytest.fail).linked(tonewright.load(name))
    assert sorted(need.link.path for need in needs(project)) == sorted((KITS / name).iterdir())
    assert {(model.pack, model.origin) for model in project.models.values()} == {(name, "file")}
    assert all(thing.name and thing.group for thing in project.things)
    assert any(model.file.content.face_emission.any() for model in project.models.values())


@pytest.mark.parametrize("name", ["village", "crypt"])
def test_every_colour_of_a_kit_belongs_to_a_named_swatch(name):
    project = Linker(pytest.fail).linked(tonewright.load(name))
    swatches = swatches_of(project, name, Cache())
    assert swatches.names == tuple(project.packs[name].swatches)
    assert "Stone" in swatches.names and swatches.shares.all()


def test_each_kind_of_light_has_a_material_and_a_colour_of_its_own():
    materials = [material for path in built_in_files() for material in read_model(path).asset.materials]
    glows = {(material.name, material.emission) for material in materials if any(material.emission)}
    assert {"window", "lantern", "flame", "crystal"} <= dict(glows).keys()
    assert len(glows) == len(dict(glows)) == len({colour for _, colour in glows})


def test_every_house_has_a_chimney():
    project = Linker(pytest.fail).linked(tonewright.load("village"))
    houses = {thing.model for thing in project.things if thing.group == "Houses"} - {"windmill"}
    parts = [{part.name for part in project.models[house].file.content.asset.parts} for house in houses]
    assert parts and all({"chimney", "windows"} <= names for names in parts)


@pytest.mark.parametrize("name", ["village", "crypt"])
def test_an_example_saved_elsewhere_opens_on_another_machine(tmp_path, reinstall, name):
    tonewright.save(tonewright.load(name), path := tmp_path / "mine.tonewright")
    kits = reinstall()
    opened = Linker(pytest.fail).linked(tonewright.load(path))
    assert {model.file.path.parent for model in opened.models.values()} == {kits / name}
    assert opened.things == tonewright.load(name).things


def test_the_sails_are_a_part_that_pivots_on_its_hub():
    mill = read_model(KITS / "village/windmill.glb")
    (sails,) = (part for part in mill.asset.parts if part.name == "sails")
    points = np.vstack([primitive.positions for primitive in mill.asset.meshes[sails.mesh].primitives])
    assert points.min(0)[:2] == pytest.approx(-points.max(0)[:2], abs=0.01)
    assert mill.without(("sails",)).extent[1] < mill.extent[1] - 1


def test_the_villagers_feet_stay_planted_at_the_speed_of_his_path():
    project = Linker(pytest.fail).linked(tonewright.load("village"))
    (thing,), settings = (each for each in project.things if each.model == "villager"), project.models["villager"]
    asset, pace = settings.file.content.asset, thing.speed / settings.scale / thing.size / thing.clip_speed
    walk, idle = asset.clip_named(thing.walk_clip), asset.clip_named(thing.clip)
    for clip, bone, start, speed in (
        (walk, "foot.L", 0, pace),
        (walk, "foot.R", 0.5, pace),
        (idle, "foot.L", 0, 0),
    ):
        times = np.linspace(start, start + 0.5, 50) * clip.seconds
        toes = poses(asset, clip, times)[0][:, asset.nodes.names.index(bone), :3] @ (0, 0, 0.2, 1)
        assert np.ptp(toes + np.outer(times, (0, 0, speed)), axis=0).max() < 0.005
    soles = [pose(asset, walk, seconds).bounds()[0, 1] for seconds in np.linspace(0, walk.seconds, 13)]
    assert soles == pytest.approx([0] * 13, abs=0.02)


def test_the_mill_turns_steadily_by_one_sail_in_its_clip():
    project = Linker(pytest.fail).linked(tonewright.load("village"))
    (mill,), asset = (
        (each for each in project.things if each.model == "windmill"),
        project.models["windmill"].file.content.asset,
    )
    clip = asset.clip_named(mill.clip)
    tips = poses(asset, clip, np.arange(9) / 8 * clip.seconds)[0][:, asset.nodes.names.index("sails"), :2, 0]
    assert tips @ (1, 1j) == pytest.approx(np.exp(-0.5j * np.pi * np.arange(9) / 8), abs=1e-3)


@pytest.mark.parametrize("name", ["a.tonewright", "a.preset.json", "a.png"])
def test_a_link_holds_on_another_machine(tmp_path, reinstall, name):
    project, path = with_model(INN), tmp_path / name
    if name.endswith(".png"):
        save_picture(Image.new("RGB", (4, 4)), path, project, Linker())
    else:
        (tonewright.export_preset if "preset" in name else tonewright.save)(project, path)
    kits = reinstall()
    opened = tonewright.apply_preset(tonewright.Project(), path) if "preset" in name else tonewright.load(path)
    link = Linker(pytest.fail).linked(opened).models["inn"].file
    assert link.path == kits / "village/inn.glb" and link.content is not None


def test_a_bundle_holds_its_own_copy(tmp_path):
    tonewright.export(with_model(INN), "bundle", tmp_path / "a.zip")
    assert "assets/inn/inn.glb" in zipfile.ZipFile(tmp_path / "a.zip").namelist()
    link = tonewright.load(tmp_path / "a.zip").models["inn"].file
    assert not link.is_built_in and link.path.read_bytes() == (KITS / "village/inn.glb").read_bytes()


def test_a_link_stays_when_the_folder_that_holds_the_program_is_renamed(tmp_path):
    project = with_model(INN)
    assert with_moved_links(project, (KITS.parent, tmp_path)) == project


@pytest.mark.parametrize(
    "name", ["../files.py", "../inn.glb", "village/../../a.glb", "/a/b.glb", "..\\a.glb", "inn", ""]
)
def test_a_link_cannot_leave_the_kits(name):
    with pytest.raises(tonewright.SettingError, match=r"models\.inn\.file.*built-in kit"):
        with_model(f"builtin:{name}")


def test_an_unknown_piece_is_a_missing_file_and_keeps_its_link():
    warnings = []
    project = Linker(warnings.append).linked(with_model("builtin:village/castle.glb"))
    assert len(warnings) == 1 and "castle.glb" in warnings[0]
    assert json.loads(to_text(project))["models"]["inn"]["file"] == "builtin:village/castle.glb"


def test_a_file_of_your_own_may_be_named_like_one(tmp_path):
    project, holder = with_model(tmp_path / INN), tmp_path / "a.tonewright"
    assert from_text(to_text(project, holder), holder).models["inn"].file.path == tmp_path / INN


def test_a_kit_is_never_overwritten_even_by_a_project_that_does_not_use_it(reinstall, valley):
    path = reinstall() / "crypt/urn.glb"
    with pytest.raises(tonewright.TonewrightError, match="built-in kit"), guarded(valley, Linker()) as delivery:
        delivery.write(path, b"lost")
    assert path.read_bytes() == (KITS / "crypt/urn.glb").read_bytes()
