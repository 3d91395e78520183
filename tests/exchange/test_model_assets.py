"""What an asset keeps of its file, and how it is posed."""

import numpy as np
import pytest
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial.transform import Rotation, Slerp

import tonewright
from assets import PYRAMID, QUAD, Gltf, corners_of, vox_scene, written
from model_files import CUBE, animate, rigged_gltf
from tonewright.exchange.formats.models.polygons import triangulated
from tonewright.exchange.formats.models.reader import read_model
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.world.assets.asset import Camera, Channel, Light, distinct_names
from tonewright.world.assets.posing import pose
from tonewright.world.assets.posing import sampled as sampled_at
from tonewright.world.assets.transforms import composed, decomposed


def sampled(channel, seconds):
    return sampled_at(channel, np.array([seconds]))[0]


@pytest.fixture
def saved(tmp_path):
    return lambda content, name="a.glb": written(
        tmp_path / name, content.binary() if isinstance(content, Gltf) else content
    )


def test_an_asset_keeps_what_its_file_has(saved):
    asset = read_model(saved(rigged_gltf())).asset
    assert asset.nodes.names == ("Sail", "Foot", "Top", "Lamp", "Eye")
    assert asset.nodes.parents.tolist() == [-1, -1, 1, -1, -1]
    assert (asset.skins[0].joints.tolist(), asset.meshes[0].morph_names) == ([1, 2], ("wide",))
    assert asset.lights == (Light("Lamp", 3, "point", (1, 0.5, 0), 1, 7),)
    assert asset.cameras == (Camera("Eye", 4, True, 0.5, 0.25, None),)


def test_inspect_lists_parts_and_clips_and_measures_a_pose(saved):
    facts = tonewright.inspect(path := saved(rigged_gltf()))
    assert facts["parts"] == ["Sail"]
    assert facts["clips"] == [{"name": "rise", "seconds": 1}, {"name": "animation_1", "seconds": 2}]
    sizes = {
        ("rise", None): (1, 1, 0),
        ("rise", 0.25): (1, 1.5, 0),
        ("rise", 9): (1, 3, 0),
        ("animation_1", 1): (2.5, 1, 0),
    }
    assert {key: tonewright.inspect(path, clip=key[0], time=key[1])["size"] for key in sizes} == sizes


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"clip": "walk"}, "a.glb: no clip is named 'walk'; its clips are rise, animation_1"),
        ({"time": 1}, "name the clip"),
        ({"clip": "rise", "time": np.nan}, "time: should be within"),
        ({"clip": 0}, "clip: should be text"),
        ({"clip": "rise", "kind": "sprite"}, "only a model has clips"),
    ],
)
def test_a_pose_that_cannot_be_had_is_explained(saved, options, cause):
    with pytest.raises(TonewrightError, match=cause):
        tonewright.inspect(saved(rigged_gltf()), **options)


@pytest.mark.parametrize(("times", "cause"), [([0, np.nan], "not finite"), ([1, 0], "out of order"), ([0], "reshape")])
def test_a_damaged_clip_is_left_out(saved, times, cause):
    with pytest.warns(TonewrightWarning, match=f"its clip 'bad' is damaged.*{cause}"):
        facts = tonewright.inspect(saved(animate(rigged_gltf(), 1, "scale", times, QUAD[:2], name="bad")))
    assert [clip["name"] for clip in facts["clips"]] == ["rise", "animation_1"]


@pytest.mark.parametrize(
    ("joints", "cause"), [([1], "a joint that its skin lacks"), ([1, 9], "joint that is not there")]
)
def test_a_missing_joint_is_named(saved, joints, cause):
    model = rigged_gltf()
    model.json["skins"][0]["joints"] = joints
    with pytest.raises(TonewrightError, match=cause):
        read_model(saved(model))


def test_each_interpolation_agrees_with_scipy():
    random = np.random.default_rng(0)
    times, keys, turns = np.cumsum(random.random(6)), random.normal(size=(6, 3, 3)), Rotation.random(6, rng=random)
    for moment in random.uniform(times[0], times[-1], 30):
        key = np.searchsorted(times, moment) - 1
        step, line = (sampled(Channel(0, "scale", kind, times, keys[:, 1]), moment) for kind in ("step", "linear"))
        assert step.tolist() == keys[key, 1].tolist()
        assert line == pytest.approx([np.interp(moment, times, each) for each in keys[:, 1].T], abs=1e-12)
        spline = CubicHermiteSpline(times[key : key + 2], keys[key : key + 2, 1], [keys[key, 2], keys[key + 1, 0]])
        assert sampled(Channel(0, "scale", "cubic", times, keys), moment) == pytest.approx(spline(moment), abs=1e-12)
        turn = sampled(Channel(0, "rotation", "linear", times, turns.as_quat()), moment)
        assert Rotation.from_quat(turn).approx_equal(Slerp(times, turns)(moment), atol=1e-9)


def test_a_matrix_comes_apart_and_together():
    random = np.random.default_rng(1)
    turns = np.vstack([Rotation.random(200, rng=random).as_quat(), np.eye(4)])
    matrices = composed(random.normal(size=(204, 3)), turns, random.normal(size=(204, 3)))
    assert composed(*decomposed(matrices)) == pytest.approx(matrices, abs=1e-12)


@pytest.mark.parametrize("seed", range(5))
def test_a_random_tree_is_placed_and_wound_outward_however_it_is_mirrored(saved, seed):
    random, model = np.random.default_rng(seed), Gltf(CUBE)
    nodes, worlds, numbers = [{"mesh": 0, "children": []} for _ in range(12)], [], random.permutation(12).tolist()
    for index, number in enumerate(numbers):
        turn, shift = Rotation.random(rng=random), random.normal(size=3)
        scale = random.choice([-1, 1], 3) * random.uniform(0.7, 1.4, 3)
        nodes[number] |= {"rotation": turn.as_quat().tolist(), "scale": scale.tolist(), "translation": shift.tolist()}
        world = np.vstack([np.column_stack([turn.as_matrix() * scale, shift]), (0, 0, 0, 1)])
        if index:
            nodes[numbers[parent := random.integers(index)]]["children"].append(number)
            world = worlds[parent] @ world
        worlds.append(world)
    model.json |= {"nodes": nodes, "scenes": [{"nodes": numbers[:1]}]}
    read = read_model(saved(model))
    assert pose(read.asset).matrices[numbers] == pytest.approx(np.array(worlds), abs=1e-12)
    corners, centres = corners_of(read), np.array(worlds)[np.argsort(numbers), :3, 3] + read.origin
    fronts = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    assert (np.einsum("ni,ni->n", fronts, corners[:, 0] - centres[read.triangle_parts]) > 0).all()
    assert (np.einsum("ni,nci->nc", fronts, read.vertices["normal"][read.triangles]) > 0).all()
    assert read.casting == len(read.triangles) == 144


def test_vertices_are_shared_and_the_origin_is_kept(saved):
    square = Gltf(QUAD[[0, 1, 2, 5]] + (2, 3, 4))
    square.primitive["indices"] = square.accessor([0, 1, 2, 0, 2, 3], "u1")
    model = read_model(saved(square))
    assert (len(model.vertices), model.triangles.dtype, model.origin.tolist()) == (4, np.uint32, [-2.5, -3, -4])


def test_obj_and_vox_have_parts(saved):
    lines = PYRAMID.splitlines(keepends=True)
    for word in "og":
        text = "".join([*lines[:5], f"{word} Roof #1\n", *lines[5:8], f"{word} Door\n", lines[8]])
        model = read_model(saved(text, "a.obj"))
        assert [model.asset.parts[index].name for index in model.triangle_parts] == ["Roof #1"] * 3 + ["Door"]
    assert np.bincount(read_model(saved(vox_scene(), "a.vox")).triangle_parts).tolist() == [28, 28]


def test_names_are_made_distinct():
    assert distinct_names(["a", "a 2", "a", "", "a"], "part") == ["a", "a 2", "a 3", "part_3", "a 4"]


def test_a_surveyed_model_keeps_its_detail(saved):
    text = "v 500000 0 5400000\nv 500000.2 0 5400000\nv 500000 0.2 5400000.2\nf 1 2 3"
    model = read_model(saved(text, "a.obj"))
    assert model.size == pytest.approx((0.2, 0.2, 0.2), abs=1e-7)
    assert model.origin == pytest.approx((-500000.1, 0, -5400000.1), abs=1e-6)


@pytest.mark.parametrize("count", [5, 9, 60, 1500])
def test_a_random_star_keeps_its_area_and_its_front(count):
    random = np.random.default_rng(count)
    points = random.uniform(0.2, 1, count) * np.exp(2j * np.pi * np.arange(count) / count)
    area = (points.conj() * np.roll(points, -1)).imag.sum() / 2
    for turn in Rotation.random(6, rng=random):
        star = turn.apply(np.column_stack([points.real, points.imag, np.zeros(count)]))
        a, b, c = star[triangulated(star, np.array([count])).T]
        areas = np.cross(b - a, c - a) @ turn.apply((0, 0, 1)) / 2
        assert areas.min() > -1e-12 and areas.sum() == pytest.approx(area, rel=1e-9)
