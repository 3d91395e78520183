"""Clips that a model takes from other files."""

from dataclasses import replace

import numpy as np
import pytest
from puppets import download_gltf, puppet_models, puppets

import tonewright
from assets import written
from tonewright.exchange import linking
from tonewright.exchange.borrowing import with_borrowed_clips
from tonewright.exchange.formats.models.reader import read_clip_file, read_model
from tonewright.exchange.linking import Linker
from tonewright.projects.asset_edits import without_asset
from tonewright.projects.links import KITS
from tonewright.world.animation.clips import borrowed, clips_of
from tonewright.world.assets.asset import Asset, Channel, Clip, Nodes
from tonewright.world.assets.posing import pose
from tonewright.world.assets.retargeting import Retargeting
from tonewright.world.assets.transforms import composed, decomposed, quaternion_product, unit_length

BONES = 9
PARENTS = np.array([-1, 0, 1, 2, 3, 1, 5, 1, 7])


def download(folder, name="Wave", **more):
    return written(folder / f"{name}.gltf", download_gltf(**more).text())


def test_a_download_with_no_mesh_plays_under_its_files_name_in_the_models_units(tmp_path):
    files = [download(tmp_path), download(tmp_path, "Walk")]
    project = with_borrowed_clips(puppets(tmp_path), "puppet", [*files, files[0]], Linker(pytest.fail))
    settings = project.models["puppet"]
    clips = clips_of(settings)
    assert list(clips) == ["Idle", "Walk", "Dash", "Wave", "Walk 2"]
    assert all(again is clips[name] for name, again in clips_of(settings.model_copy()).items())
    hand = pose(settings.file.content.asset, clips["Wave"], 0.5).matrices[3, :3, 3]
    assert hand == pytest.approx((1.9, 2.75, 0), abs=1e-5)
    fewer = without_asset(project, ("models", "puppet", "clip_files", "0"))
    assert list(clips_of(fewer.models["puppet"]))[3:] == ["Walk 2"]


def skeleton(matrices, prefix=""):
    names = tuple(f"{prefix}bone{index}" for index in range(BONES))
    return Asset(Nodes(names, PARENTS, *decomposed(matrices), matrices), (), (), ())


@pytest.mark.parametrize("interpolation", ["step", "linear", "cubic"])
@pytest.mark.parametrize("difference", ["axes", "rest pose"])
def test_bones_go_where_their_namesakes_do(difference, interpolation):
    random = np.random.default_rng(4)

    def turns(count=BONES):
        return unit_length(random.normal(size=(count, 4)))

    offsets, ones, times = random.normal(size=(BONES, 3)), np.ones((1, 3)), np.arange(4, dtype=np.float32)
    rotations, rows = turns(), (4, 3) if interpolation == "cubic" else (4,)
    source = skeleton(composed(offsets, rotations, ones), "mixamorig1:")
    channels = [
        Channel(node, "rotation", interpolation, times, turns(np.prod(rows)).reshape(*rows, 4))
        for node in range(1, BONES)
    ]
    channels.append(Channel(1, "translation", interpolation, times, random.normal(size=(*rows, 3))))
    source = replace(source, clips=(clip := Clip("a", 3, tuple(channels)),))
    if difference == "axes":
        changes = np.vstack([composed(offsets * 0, turns(), ones * 50), np.eye(4)[None]])
        matrices = np.linalg.inv(changes[PARENTS]) @ source.nodes.matrices @ changes[:-1]
    else:
        rotations[1:] = quaternion_product(rotations[1:], turns(BONES - 1))
        matrices = composed(offsets, rotations, ones)
    matrices[:, :3, 3] *= 3
    target = skeleton(matrices)
    fitted = Retargeting(source, target).fitted(clip)
    for seconds in (0, 0.4, 2.7):
        expected = 3 * pose(source, clip, seconds).matrices[:, :3, 3]
        assert pose(target, fitted, seconds).matrices[:, :3, 3] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["Knight.glb", "quaternius-wolf.fbx", "kenney-platformer/character.glb"])
def test_a_sample_borrows_its_own_clips_unchanged(samples, name):
    model = read_model(samples / "animated" / name)
    for own, copy in zip(
        model.asset.clips, borrowed(model, read_clip_file(samples / "animated" / name)).clips, strict=True
    ):
        first, second = (pose(model.asset, clip, 0.3).matrices for clip in (own, copy))
        assert np.abs(first - second).max() < 1e-4 * np.abs(first).max()


@pytest.mark.parametrize("order", [1, -1])
def test_two_downloaded_characters_of_other_builds_swap_a_run(samples, order):
    files = [samples / "animated" / f"quaternius-{name}.glb" for name in ("character", "astronaut-draco")]
    lender, taker = (read_model(file).asset for file in files[::order])
    run = next(clip for clip in lender.clips if clip.name.endswith("Run"))
    fitted = Retargeting(lender, taker).fitted(run)

    def limbs(asset, clip):
        names = [f"{end}{limb}.{side}" for limb in ("Arm", "Leg") for side in "LR" for end in ("Upper", "Lower")]
        nodes = [asset.nodes.names.index(name) for name in names]
        places = np.array([pose(asset, clip, seconds).matrices[nodes, :3, 3] for seconds in (0, 0.15, 0.3)])
        return places[:, 1::2] - places[:, ::2]

    theirs, ours, at_rest = limbs(lender, run), limbs(taker, fitted), limbs(taker, None)
    assert np.degrees(np.arccos((unit_length(theirs) * unit_length(ours)).sum(-1).clip(-1, 1))).max() < 0.01
    assert np.linalg.norm(ours, axis=-1) == pytest.approx(np.linalg.norm(at_rest, axis=-1), rel=1e-3)


def test_files_that_do_not_fit_are_refused_or_noted(tmp_path):
    project, notes = puppets(tmp_path), []
    linker, stranger = Linker(notes.append), download(tmp_path, names=("Hips", "Tail", "Tip"))
    with pytest.raises(tonewright.TonewrightError, match=r"puppet.gltf has none of the 2 bones.*'Hips', 'Tail'"):
        with_borrowed_clips(project, "puppet", [stranger], linker)
    with pytest.raises(tonewright.TonewrightError, match=r"ball.gltf: it has no clips"):
        with_borrowed_clips(project, "puppet", [tmp_path / "ball.gltf"], linker)
    with pytest.raises(tonewright.TonewrightError, match="import the character first"):
        tonewright.import_file(project, stranger)
    project = linker.linked(tonewright.change(project, {"models.puppet.clip_files": [stranger, tmp_path / "no.fbx"]}))
    assert len(clips_of(project.models["puppet"])) == 3
    assert "Its clips are left out" in notes[0] and "has none of the 2 bones" in notes[1]


def test_a_folder_of_downloads_is_imported_watched_saved_and_bundled(tmp_path):
    (folder := tmp_path / "hero").mkdir()
    puppet_models(folder)
    file, linker = download(folder), Linker(pytest.fail)
    assert tonewright.inspect(file)["clips"] == [{"name": "Wave", "seconds": 1}]
    project = tonewright.import_files(tonewright.load("empty"), [folder])
    assert {name: len(model.clip_files) for name, model in project.models.items()} == {"ball": 0, "puppet": 1}
    assert file in linker.watched(project)
    tonewright.save(project, tmp_path / "a.tonewright")
    assert '"hero/Wave.gltf"' in (tmp_path / "a.tonewright").read_text()
    tonewright.export(project, "bundle", tmp_path / "a.zip")
    file.unlink()
    assert "Wave" in clips_of(linker.linked(tonewright.load(tmp_path / "a.zip")).models["puppet"])


def test_borrowed_keys_count_toward_the_memory_limit(tmp_path, monkeypatch):
    project, notes = puppets(tmp_path), []
    memory = linking._ModelMemory()
    assert all(memory.admit(each.file.content) for each in project.models.values())
    monkeypatch.setattr(linking, "MAX_MODEL_BYTES", memory.used + 10)
    project = tonewright.change(project, {"models.ball.clip_files": [download(tmp_path)]})
    assert Linker(notes.append).linked(project).models["ball"].clip_files[0].content is None
    assert notes[0].endswith("which is the limit. Its clips are left out.")


def test_a_model_with_no_fingers_still_fits(tmp_path):
    project = tonewright.import_file(tonewright.load("empty"), KITS / "village/villager.glb")
    file = download_gltf()
    names = [*read_model(KITS / "village/villager.glb").asset.nodes.names[6:], *(f"finger{n}" for n in range(30))]
    file.json |= {"nodes": [{"name": f"mixamorig:{name}"} for name in names]}
    file.json["animations"][0]["channels"] = [
        {"sampler": 0, "target": {"node": node, "path": "rotation"}} for node in range(len(names))
    ]
    project = tonewright.import_file(project, written(tmp_path / "Wave.gltf", file.text()))
    assert "Wave" in clips_of(Linker(pytest.fail).linked(project).models["villager"])
