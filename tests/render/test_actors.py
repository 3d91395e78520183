"""Models that play clips, follow paths and carry others."""

import json

import numpy as np
import pytest
from puppets import puppets

import tonewright
from assets import written
from model_files import rigged_fbx, rigged_gltf
from tonewright.exchange.linking import Linker
from tonewright.render.camera import Framing, Shot
from tonewright.world.animation.clips import clips_of
from tonewright.world.assets.posing import pose
from tonewright.world.colour.spaces import luma

SIZE = (160, 120)
BARE = {"grass.blades": 0}


@pytest.fixture
def show(draw):
    return lambda project, changes=None, **shot: draw(changes, SIZE, project=project, **shot).astype(int)


@pytest.fixture
def mask(show):
    return lambda project, changes=None, **shot: (
        show(project, changes, view="mask", is_isolated=True, **shot)[..., 0] == 255
    )


def span(mask):
    rows, columns = np.nonzero(mask)
    return np.array([columns.min(), rows.min(), columns.max() + 1, rows.max() + 1])


def assert_drawn_as_posed(mask, file, clip, seconds):
    project = Linker(pytest.fail).linked(tonewright.load("empty", {"models.a": {"file": file, "origin": "file"}}))
    model, own = project.models["a"].file.content, [*clips_of(project.models["a"]).values()][clip]
    posed = pose(model.asset, own, seconds)
    scale = 4 / np.ptp(posed.bounds(), axis=0).max()
    thing = {"kind": "model", "model": "a", "clip": own.name, "clip_time": seconds}
    camera = {"yaw": 25, "pitch": 20, "texels_per_metre": 18, "target": (posed.bounds().mean(0) * scale).tolist()}
    project = tonewright.change(project, {"models.a.scale": scale, "things": [thing], "camera": camera})
    pixels = Framing.of(project, Shot(SIZE, scale=1)).pixel_of(
        np.vstack([each.positions for each in posed.primitives()]) * scale
    )
    wanted, found = np.r_[pixels.min(0), pixels.max(0)], span(mask(project))
    assert ((found - wanted) * (1, 1, -1, -1) > -0.6).all() and np.abs(
        found - wanted
    ).max() < 2.6  # a thin tip may miss a texel


@pytest.mark.parametrize(
    ("name", "clip", "seconds"), [("a.gltf", 0, 0.4), ("a.gltf", 0, 9), ("a.gltf", 1, 1.5), ("a.fbx", 0, 0.7)]
)
def test_skins_and_morphs_are_drawn_as_the_cpu_poses_them(mask, tmp_path, name, clip, seconds):
    assert_drawn_as_posed(
        mask, written(tmp_path / name, rigged_gltf().text() if name == "a.gltf" else rigged_fbx()), clip, seconds
    )


@pytest.mark.parametrize(
    "name", ["Fox.glb", "Knight.glb", "RiggedSimple.glb", "quaternius-wolf.fbx", "kenney-platformer/character.glb"]
)
def test_real_characters_are_too(mask, samples, name):
    for each in json.loads((samples / "animated/expected.json").read_text("utf-8"))[name]["poses"][-2:]:
        assert_drawn_as_posed(mask, samples / "animated" / name, each["clip"], each["time"])


@pytest.mark.parametrize(
    ("settings", "time", "held_at"),
    [
        ({}, 1.25, 0.25),
        ({"clip_speed": 2}, 0.2, 0.4),
        ({"clip_phase": 0.25}, 0.1, 0.35),
        ({"clip_speed": 0, "clip_phase": 0.5}, 7.3, 0.5),
        ({"clip_rate": 4}, 0.45, 0.25),
        ({"clip": "WALK"}, 0.3, 0.3),
    ],
)
def test_a_clip_plays_at_its_speed_phase_and_steps(show, tmp_path, settings, time, held_at):
    playing, held = (puppets(tmp_path, [{"clip": "Walk"} | each]) for each in (settings, {"clip_time": held_at}))
    assert np.array_equal(show(playing, time=time), show(held))
    assert not np.array_equal(show(held), show(held, {"things.0.clip_time": held_at - 0.1}))


def test_a_clip_is_fitted_to_the_loop(show, tmp_path):
    project = puppets(tmp_path, [{"clip": "Walk"}], {"time.loop": 2.4})
    assert np.array_equal(show(project, time=0.6), show(project, {"things.0.clip_time": 0.5}))
    assert np.array_equal(show(project, time=0.6), show(project, time=1.8))


def test_root_motion_can_be_taken_out(mask, tmp_path):
    project = puppets(tmp_path, [{"clip": "Dash"}])
    assert (span(mask(project, time=0.5)) - span(mask(project)))[::2].tolist() == [24, 24]
    assert np.array_equal(mask(project, {"things.0.in_place": True}, time=0.5), mask(project))


@pytest.mark.parametrize(("step", "turn"), [((1, 0), 90), ((0, -1), 180), ((-1, 0), 270)])
def test_on_a_path_it_faces_its_way_and_walks_and_then_idles(show, tmp_path, step, turn):
    (x, z), above = step, {"camera.pitch": 90}
    walker = puppets(tmp_path, [{"path": [(0, 0), (2 * x, 2 * z), (2 * x, 2 * z)], "times": [0, 2, 9]}], above)
    for time, gone, clip, held_at in ((0.5, 0.5, "Walk", 0.5), (5, 2, "Idle", 1)):
        placed = {"x": gone * x, "z": gone * z, "turn": turn, "clip": clip, "clip_time": held_at}
        assert np.array_equal(
            show(walker, time=time, view="normals"), show(puppets(tmp_path, [placed], above), view="normals")
        )


def test_a_walker_keeps_to_the_texel_grid(show, tmp_path):
    project = puppets(tmp_path, [{"path": [(0, 0), (2, 0.7)], "times": [0, 2], "clip_speed": 0}], {"light.shadows": 0})
    backdrop = show(project)[0, 0]

    def cut_out(time):
        picture = show(project, time=time)
        left, top, right, bottom = span((picture != backdrop).any(-1))
        return picture[top:bottom, left:right]

    assert all(np.array_equal(cut_out(0.3), cut_out(time)) for time in (0.47, 1.01, 1.63))


@pytest.mark.parametrize("light", [{}, {"light.hour": 23, "light.sun.strength": 0}])
def test_its_shadow_is_that_of_a_still_copy_and_moves_with_it(show, tmp_path, light):
    lamp = [{"kind": "lamp", "x": -2, "z": -2, "lift": 2.5, "light": 14}] * bool(light)
    still = puppets(tmp_path, [{}, *lamp], BARE | light, "stage")
    posed = {"things.0.clip": "Walk"}
    assert (show(still) != show(still, posed)).any(-1).mean() < 0.004
    off = {"light.shadows": 0} | ({"things.1.light_shadows": False} if light else {})
    first, later = (luma(show(still, posed | off, time=time) - show(still, posed, time=time)) > 8 for time in (0, 0.5))
    assert first.sum() > 300 and (first != later).sum() > 10


def test_an_attachment_follows_its_bone(show, tmp_path):
    held = {"model": "ball", "bone": "hand", "offset": (0.5, 0, 0)}
    project = puppets(tmp_path, [{"clip": "Walk", "size": 1.2, "attachments": [held]}], {"camera.target": (0, 2, 0)})
    for time, place in ((0, (2.1, 1.55, 0)), (0.5, (0.4, 3.25, 0))):
        picture = show(project, time=time)
        green = span(picture[..., 1] > picture[..., ::2].max(-1) + 25)
        wanted = Framing.of(project, Shot(SIZE, scale=1)).pixel_of(np.multiply(place, 1.2))
        assert np.abs((green[:2] + green[2:]) / 2 - wanted).max() < 1.6


def test_a_walker_parts_the_grass(show, tmp_path):
    field = {"grass": {"blades": 9000, "height": 0.7}, "light.shadows": 0, "wind": {"strength": 0, "sway": 0}}
    project = puppets(tmp_path, [{"path": [(-3, 0), (3, 0)], "times": [0, 1]}], field, "stage")
    assert (show(project, time=0.9) != show(project, {"things": []}, time=0.9)).any(-1)[:, 60:90].sum() > 30


@pytest.mark.parametrize("pan", [(9, 5), (-70, 31)])
def test_a_pan_is_a_pure_shift_with_actors_in_and_out_of_view(show, tmp_path, pan):
    things = [{"x": x, "z": x / 2, "clip": "Walk", "path": [(0, 0), (2, 1)] * (x > 0)} for x in (-7, -3, 1, 6)]
    project, (x, y) = puppets(tmp_path, things, {"light.hour": 17}, "stage"), pan
    before, after = (show(project, time=0.3, pan=each) for each in ((0, 0), pan))
    rows, columns = (np.arange(max(-by, 0), side - max(by, 0)) for by, side in ((y, SIZE[1]), (x, SIZE[0])))
    assert np.array_equal(after[np.ix_(rows, columns)], before[np.ix_(rows + y, columns + x)])


def test_a_wrong_name_is_reported_and_the_model_is_drawn_at_rest(mask, tmp_path):
    notes = []
    project = puppets(
        tmp_path, [{"clip": "Wlak", "attachments": [{"model": "ball", "bone": "Hnad"}]}], warn=notes.append
    )
    assert notes == [
        "things.0.clip: 'Wlak' is not a clip of puppet.gltf; did you mean Walk?",
        "things.0.attachments.0.bone: 'Hnad' is not a bone of puppet.gltf; did you mean Hand?",
    ]
    assert np.array_equal(mask(project, time=0.5), mask(puppets(tmp_path)))
