"""`export gltf` keeps skins, morphs, clips and attachments."""

import numpy as np
import pytest
from puppets import puppets, rigged_scenes
from scipy.spatial import KDTree

import tonewright
from assets import written
from tonewright.exchange.formats.models.reader import read_model
from tonewright.exchange.linking import Linker
from tonewright.world.animation.clips import clips_of
from tonewright.world.assets.posing import pose
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.clock import Clock
from tonewright.world.scene.build import scene_of


def exported(project, folder):
    tonewright.export(project, "gltf", folder / "out.glb")
    return read_model(folder / "out.glb").asset


def scene_for(project):
    return scene_of(project, WorldBuilder().build(Blueprint.of(project)), Cache())


def triangles(asset, clip, seconds, parts=None):
    posed = (
        each for each in pose(asset, clip, seconds).primitives() if not parts or asset.parts[each.part].name in parts
    )
    return np.vstack([each.positions[each.triangles] for each in posed])


def assert_alike(found, wanted):
    """The same triangles in any order, facing the same way."""

    def marks(corners):
        fronts = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
        return np.hstack([corners.mean(1), fronts])

    assert len(found) == len(wanted)
    for first, second in ((found, wanted), (wanted, found)):
        assert KDTree(marks(first)).query(marks(second))[0].max() < 1e-3


def assert_same_poses(project, folder, every=1):
    (settings,), (copy,) = [project.models[project.things[0].model]], scene_for(project).models_at_rest.copies
    model, back = settings.file.content.without(settings.hidden), exported(project, folder)
    clips = list(clips_of(settings).values())
    assert [clip.name for clip in back.clips] == [clip.name for clip in clips] != []
    for own, again in [(None, None), *zip(clips, back.clips, strict=True)][::every]:
        for seconds in (0.13, 0.55):
            wanted = (triangles(model.asset, own, seconds) + model.origin) @ copy["model_matrix"] + copy["model_root"]
            assert_alike(triangles(back, again, seconds), wanted)


@pytest.mark.parametrize("name", ["morphs", "fbx", "borrowed", "mirrored", "untidy"])
def test_reading_it_back_gives_the_same_poses(tmp_path, name):
    assert_same_poses(rigged_scenes(tmp_path)[name], tmp_path)


@pytest.mark.parametrize(
    "name", ["Knight.glb", "Fox-meshopt.glb", "quaternius-wolf.fbx", "InterpolationTest/InterpolationTest.gltf"]
)
@pytest.mark.filterwarnings("ignore:Knight held several")
def test_so_it_does_for_the_samples(samples, tmp_path, name):
    project = tonewright.import_file(tonewright.load("empty"), samples / "animated" / name)
    assert_same_poses(Linker().linked(project), tmp_path, 19 if name == "Knight.glb" else 1)


def test_an_attachment_is_where_the_renderer_has_it(tmp_path):
    project = rigged_scenes(tmp_path)["carrying"]
    back, ball = exported(project, tmp_path), project.models["ball"].file.content
    for seconds in (0, 0.25, 0.5):
        held = scene_for(project).actors.at(Clock(seconds, 0), Clock(seconds, 0), None)[0][1]
        wanted = ball.vertices["position"][ball.triangles] @ held["model_matrix"] + held["model_root"]
        assert_alike(triangles(back, back.clip_named("Walk"), seconds, ["ball"]), wanted)


def test_copies_share_meshes_and_only_the_first_has_every_clip(tmp_path):
    back = exported(puppets(tmp_path, [{}, {"x": 3, "clip": "Walk"}, {"x": 6}, {"x": 9}]), tmp_path)
    assert {clip.name: len(clip.channels) for clip in back.clips} == {"Idle": 1, "Walk": 2, "Dash": 1}
    assert (len(back.parts), len(back.meshes), len(back.skins)) == (4, 2, 2)


def test_two_models_clips_of_one_name_are_told_apart(tmp_path):
    project = puppets(tmp_path)
    other = written(tmp_path / "other.gltf", (tmp_path / "puppet.gltf").read_bytes())
    project = tonewright.place(tonewright.change(project, {"models.other.file": other}), "model", 3, 0, model="other")
    assert [clip.name for clip in exported(project, tmp_path).clips][2:5] == ["Dash", "other|Idle", "other|Walk"]
