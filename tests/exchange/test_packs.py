import json
import sys
from itertools import combinations

import numpy as np
import pack_files
import pytest

import assets
import tonewright
from tonewright import cli
from tonewright.exchange import linking
from tonewright.exchange.batches import read_batch, with_batch
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.build import land_of
from tonewright.world.scene.layout import Layout


@pytest.fixture
def kit(tmp_path):
    return pack_files.kit(tmp_path / "Town" / "Models" / "GLB format")


def boxes(project):
    corners = Layout.of(project, land_of(project)).corners
    return np.stack([corners.min(1), corners.max(1)], 1)


def overlap(project):
    return any((np.minimum(a[1], b[1]) > np.maximum(a[0], b[0]))[::2].all() for a, b in combinations(boxes(project), 2))


def scales(project):
    return {(model.pack, model.scale) for model in project.models.values()}


def run(monkeypatch, *words):
    monkeypatch.setattr(sys, "argv", ["tonewright", *map(str, words)])
    with pytest.raises(SystemExit) as ended:
        cli.main()
    return ended.value.code or 0


@pytest.mark.parametrize("example", ["empty", "valley", "stage"])
def test_a_folder_is_one_pack_at_life_size_set_out_square_and_apart(kit, example):
    before = tonewright.load(example)
    project = tonewright.import_file(before, kit.parents[1])
    placed = project.things[len(before.things) :]
    assert scales(project) == {("Town", 4)} and {model.origin for model in project.models.values()} == {"file"}
    assert sorted(thing.model for thing in placed) == sorted(pack_files.PIECES)
    assert {(thing.turn, thing.size) for thing in placed} == {(0, 1)} and not overlap(project)


@pytest.mark.parametrize("example", ["empty", "valley", "stage"])
@pytest.mark.parametrize("order", [1, -1])
def test_pieces_that_come_one_at_a_time_share_a_scale(kit, example, order):
    project = tonewright.load(example)
    for name in list(pack_files.PIECES)[::order]:
        project = tonewright.import_file(project, kit / f"{name}.glb")
    assert len(project.models) == 4 and len(scales(project)) == 1


def test_a_second_import_adds_only_what_is_new_and_swatches_keep_their_names(kit):
    first = tonewright.import_files(tonewright.load("empty"), [kit])
    assert {"red", "cream"} <= first.packs["Town"].swatches.keys()
    assets.written(kit / "pond.glb", pack_files.block((1, 0.1, 1), (0, 0.1, 0.9)).binary())
    second = tonewright.import_files(first, [kit])
    assert second.things[:4] == first.things and [thing.model for thing in second.things[4:]] == ["pond"]
    assert list(second.packs["Town"].swatches.items())[:-1] == list(first.packs["Town"].swatches.items())
    assert list(second.packs["Town"].swatches)[-1] == "blue"


def test_a_piece_in_two_formats_comes_once_and_two_folders_are_two_packs(kit, tmp_path):
    (kit.parent / "OBJ format").mkdir()
    assets.written(kit.parent / "OBJ format" / "house.obj", assets.PYRAMID)
    project = tonewright.import_files(tonewright.load("empty"), [kit.parents[1], pack_files.kit(tmp_path / "Farm")])
    assert [model.pack for model in project.models.values()] == ["Town"] * 4 + ["Farm"] * 4
    assert project.models["house"].file.path.suffix == ".glb" and not overlap(project)


@pytest.mark.parametrize(("scale", "packs"), [(1.5, {("kits", 3)}), (4, {("Farm", 4), ("Keep", 1)})])
def test_subfolders_are_one_pack_unless_they_are_made_to_different_scales(tmp_path, scale, packs):
    pack_files.kit(tmp_path / "kits" / "Farm")
    pack_files.kit(tmp_path / "kits" / "Keep", scale)
    assert scales(tonewright.import_file(tonewright.load("empty"), tmp_path / "kits")) == packs


def test_the_sample_kits_come_at_a_believable_size(samples):
    project = tonewright.import_file(tonewright.load("empty"), samples / "kits")
    assert scales(project) == {("dungeon", 1), ("village", 5)} and len(project.things) == 26 and not overlap(project)


def test_a_bad_file_is_named_and_the_rest_arrive(kit, tmp_path):
    assets.written(kit / "broken.glb", b"glTF" + bytes(9))
    with pytest.warns(TonewrightWarning, match=r"broken\.glb.*left out"):
        assert len(tonewright.import_files(tonewright.load("empty"), [kit]).things) == 4
    (tmp_path / "bare").mkdir()
    for files, cause in (([kit / "broken.glb"], "broken"), ([tmp_path / "bare"], "bare: .*no file"), ([], "files")):
        with pytest.raises(TonewrightError, match=cause):
            tonewright.import_files(tonewright.load("empty"), files)


def test_a_level_keeps_its_layout_and_brings_its_lamps_and_cameras(tmp_path):
    project = tonewright.import_file(
        tonewright.load("empty", {"light.hour": 22}), pack_files.level(tmp_path / "yard.glb")
    )
    whole, lamp = project.things
    assert boxes(project)[0].tolist() == [[-10, 0, 4], [12, 3, 6]]
    assert (lamp.kind, lamp.name, lamp.x, lamp.lift, lamp.z, lamp.light) == ("lamp", "Torch", 3, 2, 5, 7)
    assert whole.group == lamp.group == "yard"
    camera = project.bookmarks["Gate"]
    assert (camera.projection, camera.yaw, camera.pitch, camera.fov) == ("perspective", 0, 30, 40)
    eye = np.array(camera.target) + camera.distance * np.array([0, 0.5, 0.75**0.5])
    assert eye == pytest.approx((0, 10, 22), abs=0.01)
    lamp = tonewright.rescale_pack(project, project.models["yard"].pack, 2).things[1]
    assert (lamp.x, lamp.lift, lamp.z, lamp.light) == (6, 4, 10, 14)


def test_rescaling_keeps_what_was_built_in_proportion(kit):
    project = tonewright.import_files(tonewright.load("empty"), [kit], place=False)
    walls = [{"kind": "model", "model": "wall", "x": x} for x in (0, 4, 8)]
    project = tonewright.change(project, {"things": [*walls, {"kind": "model", "model": "crate", "x": 1, "lift": 3.2}]})
    before, after = boxes(project), boxes(tonewright.rescale_pack(project, "Town", 6))
    assert after - after[0, 0] == pytest.approx(1.5 * (before - before[0, 0]), abs=1e-3) and after[0, 0, 1] == 0
    assert tonewright.rescale_pack(project, "Town", 6, spread=False).things == project.things
    with pytest.raises(TonewrightError, match="Town"):
        tonewright.rescale_pack(project, "Towm", 2)


def test_a_rescaled_model_stays_on_its_plinth(kit):
    project = tonewright.import_file(tonewright.load("stage"), kit / "house.glb")
    assert boxes(tonewright.rescale_pack(project, "Town", 1))[1, 0, 1] == pytest.approx(boxes(project)[1, 0, 1])


@pytest.mark.parametrize(
    "options", [{"things": [7]}, {"things": [-1]}, {"things": "0"}, {"move": (1, 2)}, {"turn": np.nan}, {"resize": 0}]
)
def test_arranging_names_a_bad_argument(options):
    with pytest.raises(TonewrightError, match=next(iter(options))):
        tonewright.arrange(tonewright.load("stage"), **{"things": [0]} | options)


def test_the_command_takes_a_folder_and_sprites_with_their_own_colours(kit, tmp_path, monkeypatch, capsys):
    sprite, saved = assets.written(tmp_path / "blob.png", assets.one_of_each()["blob.png"]), tmp_path / "a.tonewright"
    assert run(monkeypatch, "import", "empty", kit, sprite, "-o", saved, "--own-colours", "--own-outline") == 0
    assert "4 models joined the pack Town, at scale 4" in capsys.readouterr().out
    project = tonewright.load(saved)
    assert (project.sprites["own_1"].colours, project.sprites["own_1"].outline) == ("own", 0)
    assert project.packs["Town"].colours == "exact"
    assert run(monkeypatch, "inspect", kit / "church.glb", "--json") == 0
    assert [(each["name"], each["share"]) for each in json.loads(capsys.readouterr().out)["swatches"]] == [("red", 1)]


def test_a_large_import_is_read_once_through_undo_and_redo_and_still_reloads(kit, monkeypatch):
    monkeypatch.setattr(linking, "_MOST_KEPT", 1)
    linker, before = linking.Linker(), tonewright.load("empty")
    after = with_batch(before, read_batch(before, [kit], linker), linker, print)
    assert [linker.linked(each) is each for each in (after, before, after, before)] == [True] * 4
    assets.written(kit / "church.glb", pack_files.block((1, 7, 1)).binary() + bytes(4))
    assert linker.linked(after).models["church"].file.content.extent[1] == 7


@pytest.mark.parametrize("names", [("Fox", "Knight"), ("Knight", "Fox")])
@pytest.mark.filterwarnings("ignore:Knight held several")
def test_characters_from_one_folder_each_come_at_a_believable_size(samples, names):
    project = tonewright.load("empty")
    for name in names:
        project = tonewright.import_files(project, [samples / f"animated/{name}.glb"])
    assert all(0.7 < model.file.content.extent[1] * model.scale < 3.5 for model in project.models.values())


def test_on_hills_a_few_pieces_stand_level_and_in_view(kit):
    valley = tonewright.load("valley")
    project = tonewright.import_files(valley, sorted(kit.glob("*.glb"))[:3])
    x, _, z = boxes(project)[-3:].T
    assert project.camera == valley.camera and np.hypot(x, z).max() < 20
    assert not np.ptp(land_of(project).surface_at(x, z), axis=0).any()
