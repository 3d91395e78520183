"""Sprite sheets of clips: their frames, and their files."""

import json
import re

import numpy as np
import pytest
from houses import PLASTER, ROOF, TIMBER, box, boxes_gltf
from PIL import Image, ImageSequence
from puppets import armed_gltf, puppet_gltf, puppets
from scipy import ndimage

import tonewright
from assets import written
from model_files import animate
from tonewright.exchange.exports.job import ExportJob, export_shot
from tonewright.exchange.exports.kinds import run_export
from tonewright.exchange.exports.palettes import palette_of
from tonewright.exchange.exports.sheets.frames import SheetPlan, sheet_frames
from tonewright.exchange.formats.sprites.aseprite import read_aseprite
from tonewright.exchange.formats.sprites.aseprite_frames import aseprite_timeline
from tonewright.exchange.formats.sprites.reader import read_sheet
from tonewright.exchange.linking import Linker
from tonewright.projects.errors import TonewrightError, TonewrightWarning
from tonewright.projects.settings.life import Indexing
from tonewright.render.figures.steadying import without_twinkles
from tonewright.world.colour.spaces import LUMA, packed_colours

HOSTILE = '../<b>"it\'s" & \\ ${x}, é'
EIGHT_WAYS = np.ones((3, 3))


@pytest.fixture
def job(renderer, tmp_path):
    def job(setup, changes=(), things=({},), model=None, example="empty"):
        changes = {"export.sheets.hero": {"directions": 4, "frame": 40, "rate": 6} | setup} | dict(changes)
        if model:
            changes["models.puppet.file"] = written(tmp_path / "other.gltf", model.text())
        project = puppets(tmp_path, things, changes, example)
        return ExportJob(project, tmp_path / "out", export_shot(project), renderer.image, True, Linker())

    return job


@pytest.fixture
def draw(job):
    def draw(setup, *arguments, **keywords):
        own = job(setup, *arguments, **keywords)
        return sheet_frames(own, own.project.export.sheets["hero"])

    return draw


def solid(sheet, run=0, layer="final"):
    return sheet.runs[run].layers[layer][..., 3] > 0


def cut(picture, entry):
    place, kept, size = entry["frame"], entry["spriteSourceSize"], entry["sourceSize"]
    frame = Image.new("RGBA", (size["w"], size["h"]))
    frame.paste(
        picture.crop((place["x"], place["y"], place["x"] + place["w"], place["y"] + place["h"])), (kept["x"], kept["y"])
    )
    return np.asarray(frame)


@pytest.mark.parametrize(("side", "pitch", "directions"), [(16, 0, 3), (33, 30, 8), (48, 90, 5)])
def test_every_clip_fits_at_one_scale_about_one_pivot(draw, side, pitch, directions):
    setup = {"clips": ["all"], "frame": side, "pitch": pitch, "directions": directions, "rate": 3, "in_place": False}
    sheet = draw(setup | {"shadow": True, "bones": ["Root"]})
    frames = np.concatenate([solid(sheet, run, layer) for run in range(3) for layer in ("final", "shadow")], 1)
    assert frames.shape[2:] == (side, side) and not (frames[:, :, [0, -1]].any() or frames[..., [0, -1]].any())
    assert np.ptp(np.nonzero(frames.any((0, 1))), axis=1).max() >= side - 7
    for run in sheet.runs:  # they all begin in one pose
        assert np.array_equal(run.layers["final"][:, 0, ..., 3], sheet.runs[0].layers["final"][:, 0, ..., 3])
        np.testing.assert_allclose(run.bones[:, 0, 0, :2], [sheet.pivot] * directions, atol=1e-3)


def test_what_keeps_still_keeps_its_pixels(draw):
    sheet = draw(
        {"clips": ["Walk"], "frame": 64}, {"look.pixel.dither": 1, "light.clouds.cover": 0.5}, example="valley"
    )
    legs = sheet.runs[0].layers["final"][0, :, sheet.pivot[1] - 8 :]
    assert legs[0, ..., 3].any() and (legs == legs[0]).all()
    assert (solid(sheet)[0, 0] != solid(sheet)[0, 3]).sum() > 50


def test_a_slow_bob_moves_the_same_pixels_by_whole_steps(draw):
    def shapes(steady):
        frames = draw({"clips": ["Idle"], "turn": 30, "steady": steady}).runs[0].layers["final"][0]
        tops = [frame[..., 3].any(1).argmax() for frame in frames]
        return len(set(tops)), len({np.roll(frame, -top, 0).tobytes() for frame, top in zip(frames, tops, strict=True)})

    assert shapes(True)[0] > 2 and shapes(True)[1] == 1 < shapes(False)[1]


def test_a_faint_bump_does_not_twinkle_onto_an_edge_nor_linger_on_one():
    straight = np.zeros((16, 16, 4), np.uint8)
    straight[1:-1, 1:-1], straight[1:8, 1:-1] = 200, 230
    bumped = straight.copy()
    bumped[8, 8] = 230
    for frames in ((straight, bumped), (bumped, straight)):
        assert np.array_equal(without_twinkles(np.array([frames]), False)[0, 1], straight)


def test_a_breath_of_under_half_a_pixel_still_shows(draw):
    model = animate(puppet_gltf(), 1, "translation", [0, 1, 2], [(0, 0, 0), (0, 0.04, 0), (0, 0, 0)], name="Breathe")
    frames = solid(draw({"clips": ["Breathe"], "frame": 0, "zoom": 10}, model=model))[0]
    assert len({frame.any(1).argmax() for frame in frames}) == 2


def test_a_blade_a_third_of_a_pixel_wide_is_whole_at_every_angle(draw):
    model = boxes_gltf(box((-0.017, 0, -0.017), (0.017, 2, 0.017), PLASTER))
    turns = [(0, 0, np.sin(half), np.cos(half)) for half in (0, 0.8, 1.6)]
    animate(model, 0, "rotation", [0, 1, 2], turns, name="Swing")
    setup = {"clips": ["Swing"], "frames": 23, "directions": 1, "frame": 0, "zoom": 10, "pitch": 0, "outline": "none"}
    for frame in solid(draw(setup, model=model))[0]:
        assert ndimage.label(frame, EIGHT_WAYS)[1] == 1 and 13 <= frame.sum() <= 30


def test_the_outline_is_closed_dark_and_in_the_worlds_palette(job, draw):
    bare, inner, outer = (
        draw({"frame": 0, "zoom": 12, "turn": 20, "outline": each}, example="valley")
        for each in ("none", "inner", "outer")
    )
    body = np.pad(solid(bare)[:, 0], ((0, 0), (1, 1), (1, 1)))
    grown = np.array([ndimage.binary_dilation(each) for each in body])
    assert np.array_equal(solid(outer)[:, 0], grown) and np.array_equal(solid(inner), solid(bare))
    pixels = outer.runs[0].layers["final"][:, 0, ..., :3]
    assert (pixels[grown & ~body] @ LUMA).max() < 70 < np.median(pixels[body] @ LUMA)
    assert inner.runs[0].layers["final"].sum() < bare.runs[0].layers["final"].sum()
    palette = palette_of(job({}, example="valley").project).colours
    assert np.isin(packed_colours(pixels[grown]), packed_colours(palette)).all()


def test_clean_up_takes_a_speck_and_leaves_an_eye(draw):
    marks = [box((x, 1, 0), (x + 0.1, 1.1, 0.31), colour) for x, colour in ((-0.5, "#f0e040"), (0.4, "#050505"))]
    model = boxes_gltf(box((-1, 0, -0.3), (1, 2, 0.3), ROOF), *marks)
    setup = {"frame": 0, "zoom": 10, "pitch": 0, "directions": 1, "outline": "none"}
    rough, clean = (
        draw(setup | {"clean_up": each}, model=model).runs[0].layers["final"][0, 0] for each in (False, True)
    )
    speck, eye, plain = (10, 6), (10, 15), (10, 10)
    assert (rough[speck] != rough[plain]).any() and (clean[speck] == clean[plain]).all()
    assert clean[eye][:3].sum() < clean[plain][:3].sum() / 2


FACE_ON = {"frame": 0, "zoom": 10, "pitch": 0, "directions": 1}


def test_a_ledge_gets_one_unbroken_line_and_studs_too_fine_to_draw_get_none(draw):
    wall, visor = box((-1, 0, -0.3), (1, 2, 0.3), ROOF), box((-1, 1.4, 0.3), (1, 2, 0.4), ROOF)
    corners = [(x / 10, y / 10) for x in range(-6, 6, 2) for y in range(2, 10, 2)]
    studs = [box((x, y, 0.3), (x + 0.1, y + 0.1, 0.4), ROOF) for x, y in corners]
    sheet = draw(FACE_ON | {"outline": "none"}, model=boxes_gltf(wall, visor, *studs))
    light = sheet.runs[0].layers["final"][0, 0, 2:-2, 2:-2, :3] @ LUMA
    assert np.argwhere(light < 0.8 * np.median(light)).tolist() == [[5, x] for x in range(18)]


def test_thin_dark_legs_are_their_own_outline_and_do_not_clot(draw):
    legs = [box((x, 0, -0.05), (x + 0.1, 1, 0.05), "#30200f") for x in (-0.2, 0.1)]
    sheet = draw(FACE_ON, model=boxes_gltf(box((-0.6, 1, -0.3), (0.6, 1.6, 0.3), ROOF), *legs))
    (x, y), frame = sheet.pivot, solid(sheet)[0, 0]
    assert np.flatnonzero(frame[y - 5]).tolist() == [x - 2, x + 1] and frame[y - 13].sum() == 14


def test_a_weapon_is_paler_than_armour_of_the_same_colour(draw):
    model = armed_gltf()
    model.primitive["attributes"].pop("COLOR_0")
    model.json["materials"], model.primitive["material"] = (
        [{"pbrMetallicRoughness": {"baseColorFactor": [0.2] * 3 + [1]}}],
        0,
    )
    sheet = draw(FACE_ON | {"zoom": 20, "hidden": ["Dagger"]}, model=model)
    (x, y), light = sheet.pivot, sheet.runs[0].layers["final"][0, 0, ..., :3] @ LUMA
    assert light[y - 44, x + 31] > 1.1 * light[y - 12, x] > 0


def test_placed_eyes_are_a_pair_that_moves_with_the_skin_and_turns_out_of_sight(job, draw):
    setup = {"clips": ["Idle"], "frame": 0, "zoom": 20, "pitch": 0}
    own = job(setup)
    plan = SheetPlan(own, own.project.export.sheets["hero"])
    bare = plan.drawn()
    x, y = bare.pivot
    assert plan.eyes_at(bare, 0, 0, (x - 20, y - 5)) == []
    np.testing.assert_allclose(plan.eyes_at(bare, 0, 6, (x - 5.5, y - 42.5))[0], (-0.275, 1.825, 0.3), atol=1e-3)
    eyed = draw(setup | {"eyes": [(-0.275, 1.825, 0.3), (0.275, 1.825, 0.31)]}).runs[0].layers["final"]
    changed = (eyed != bare.runs[0].layers["final"]).any(-1)
    assert not changed[1:].any() and (eyed[changed][:, :3] @ LUMA).max() < 45
    for frame, rise in ((0, 0), (3, 3), (6, 6)):
        assert np.argwhere(changed[0, frame]).tolist() == [[y - 37 - rise, x - 6], [y - 37 - rise, x + 5]]


@pytest.mark.parametrize(("axis", "middle"), [(0, 0), (2, 0.5)])
def test_the_other_eye_is_opposite_whichever_way_the_model_faces(job, axis, middle):
    order = [0, 1, 2] if axis == 0 else [2, 1, 0]
    boxes = (((-0.4, 0, -1), (0.4, 1, 1)), ((-0.2, 0.5, 1), (0.2, 1.5, 1.6)))
    model = boxes_gltf(*(box(*(np.add(end, (middle, 0, 0))[order] for end in ends), ROOF) for ends in boxes))
    own = job({"frame": 0, "zoom": 10, "pitch": 0}, model=model)
    plan = SheetPlan(own, own.project.export.sheets["hero"])
    sheet = plan.drawn()
    eyes = plan.eyes_at(sheet, int(axis == 0), 0, (sheet.pivot[0] + 13, sheet.pivot[1] - 12))
    np.testing.assert_allclose(sorted(np.array(eyes)[:, order].tolist()), [(middle + x, 1.2, 1.3) for x in (-0.2, 0.2)])


def test_an_import_puts_spare_weapons_away_and_a_sheet_can_swap_them(tmp_path, draw):
    with pytest.warns(TonewrightWarning, match="hidden parts are Pike"):
        project = tonewright.import_file(tonewright.load("empty"), written(tmp_path / "a.gltf", armed_gltf().text()))
    assert project.models["a"].hidden == ("Pike",)
    setup, swap = {"frame": 0, "zoom": 10}, {"hidden": ["Dagger"], "shown": ["Pike"]}
    dagger, pike = (draw(setup | each, {"models.puppet.hidden": ["Pike"]}, model=armed_gltf()) for each in ({}, swap))
    assert pike.size[1] > dagger.size[1] + 6 and not (pike.notes or dagger.notes)


def test_timing_trims_loops_and_travel(draw):
    cuts = {"walk": {"start": 0.25, "end": 0.75, "frames": 4, "plays": "once"}}
    sheet = draw({"clips": ["walk", "Idle", "Dash", "Walk"], "cuts": cuts, "bones": ["Root"], "steady": False})
    walk, idle, dash = (run.timing for run in sheet.runs)
    assert (walk.name, walk.loops, walk.milliseconds, walk.seconds[::3]) == ("Walk", False, 125, (0.25, 0.75))
    assert (idle.loops, idle.milliseconds, len(idle.seconds)) == (True, 167, 12) and idle.seconds[-1] < 2
    assert dash.loops and np.ptp(sheet.runs[2].bones, axis=1).max() < 1e-3
    moving = draw({"clips": ["Dash"], "in_place": False, "bones": ["Root"], "cuts": {"Dash": {"plays": "once"}}})
    assert np.ptp(moving.runs[0].bones[0, :, 0, 0]) == pytest.approx(3 * moving.pixels_per_metre, abs=0.51)


def test_one_who_falls_over_keeps_his_feet_where_they_were(draw):
    model = animate(puppet_gltf(), 1, "translation", [0, 1], [(0, 0, 0), (1, -1, 0)], name="Fall")
    sheet = draw({"clips": ["Fall"], "bones": ["Root"], "steady": False}, model=model)
    assert not sheet.runs[0].timing.loops
    assert np.ptp(sheet.runs[0].bones[0, :, 0, 0]) == pytest.approx(sheet.pixels_per_metre)


@pytest.mark.parametrize("changes", [{}, {"export.scale": 2}, {"look.kind": "print", "export.scale": 1}])
def test_a_bone_is_where_the_thing_that_it_holds_is_drawn(draw, changes):
    setup = {"clips": ["Walk"], "bones": ["Hand"], "frames": 3, "directions": 2, "frame": 0, "zoom": 12, "pitch": 10}
    sheet = draw(setup, changes, [{"turn": 70, "attachments": [{"model": "ball", "bone": "Hand", "size": 1.5}]}])
    for frame, (x, y, _) in zip(
        solid(sheet).reshape(6, *sheet.size[::-1]), sheet.runs[0].bones.reshape(6, 3), strict=True
    ):
        assert ndimage.distance_transform_edt(frame)[int(y), int(x)] > 0.3 * sheet.pixels_per_metre


@pytest.mark.parametrize("changes", [{}, {"look.kind": "print", "export.scale": 1}])
def test_the_matching_sheets_match(draw, changes):
    model = boxes_gltf(box((-1, 0, -0.5), (1, 2, 0.5), TIMBER), emissiveFactor=[1, 0.5, 0])
    extras = dict.fromkeys(("normals", "depth", "emission", "shadow"), True)
    sheet = draw(extras | {"frame": 0, "zoom": 10, "pitch": 30}, changes, model=model)
    (x, y), layers = sheet.pivot, {name: each[0, 0] for name, each in sheet.runs[0].layers.items()}
    assert all(
        np.array_equal(layers[name][..., 3], layers["final"][..., 3]) for name in ("normals", "depth", "emission")
    )
    np.testing.assert_allclose(layers["normals"][y - 6, x, :3], (128, 64, 238), atol=3)
    np.testing.assert_allclose(layers["emission"][y - 6, x, :3], (255, 188, 0), atol=2)
    nearness = (layers["depth"][y - 6, x, 0] / 255 - 0.5) * sheet.metres_deep
    assert nearness == pytest.approx(0.5 * np.cos(np.pi / 6) + 0.5 * (0.55 + 0.25) / np.cos(np.pi / 6), abs=0.08)
    rows, columns = np.nonzero(layers["shadow"][..., 3])
    np.testing.assert_allclose((rows.mean() + 0.5, columns.mean() + 0.5, np.ptp(columns) + 1), (y, x, 20), atol=0.6)


def test_a_morph_is_fitted_and_drawn(draw, samples):
    file = samples / "animated/AnimatedMorphCube/AnimatedMorphCube.gltf"
    frames = solid(draw({"clips": ["all"], "rate": 2}, {"models.puppet.file": file}))
    assert np.ptp(frames[0].sum((1, 2))) > 50 and not frames[..., [0, -1]].any()


@pytest.mark.parametrize("layout", ["grid", "packed"])
def test_every_file_holds_the_same_frames_whatever_a_clip_is_called(job, layout):
    model = puppet_gltf()
    model.json["animations"][1]["name"] = HOSTILE
    files = dict.fromkeys(("godot", "aseprite", "gifs", "numbered", "normals", "shadow"), True)
    cuts = {HOSTILE: {"plays": "once"}}
    own = job(
        files | {"clips": [HOSTILE, "Dash"], "cuts": cuts, "layout": layout, "padding": 2, "frames": 4}, model=model
    )
    sheet, paths = sheet_frames(own, own.project.export.sheets["hero"]), run_export("sheets", own)
    frames = np.concatenate([run.layers["final"].reshape(-1, 40, 40, 4) for run in sheet.runs])
    assert {path.parent for path in paths} == {own.path}
    data, picture = json.loads((own.path / "hero.json").read_text("utf-8")), Image.open(own.path / "hero.png")
    names = [f"{clip}_{angle}" for clip in (HOSTILE, "Dash") for angle in (0, 90, 180, 270)]
    assert [(tag["name"], "repeat" in tag) for tag in data["meta"]["frameTags"]] == [(n, HOSTILE in n) for n in names]
    assert [(each["filename"], each["duration"]) for each in data["frames"]] == [(str(n), 250) for n in range(32)]
    assert np.array_equal([cut(picture, each) for each in data["frames"]], frames)
    normals = Image.open(own.path / data["meta"]["normals"])
    assert np.array_equal(cut(normals, data["frames"][5]), sheet.runs[0].layers["normals"][1, 1])
    assert np.array_equal(read_sheet(own.path / "hero.json", Indexing(tag=names[1])).frames, frames[4:8])

    places = {tuple(each["frame"].values()) for each in data["frames"]}
    cover = np.zeros((picture.height, picture.width), int)
    for x, y, width, height in places:
        cover[y : y + height + 2, x : x + width + 2] += 1
    assert cover.max() == 1 and not (cover[:2].any() or cover[:, :2].any())
    assert len(places) == 32 if layout == "grid" else len(places) <= 20

    timeline = aseprite_timeline(own.path / "hero.aseprite")
    assert list(timeline.tags) == names and timeline.milliseconds == [250] * 32
    assert np.array_equal(timeline.draw(list(range(32))), frames)
    layers = read_aseprite(own.path / "hero.aseprite").layers
    assert [layer.is_shown for layer in layers] == [False, True, True, False]

    resource = (own.path / "hero.tres").read_text("utf-8")
    assert [json.loads(each) for each in re.findall(r'"name": &(".*"),\n', resource)] == names
    assert [tuple(json.loads(f"[{each}]")) for each in re.findall(r"region = Rect2\((.*)\)", resource)] == [
        tuple(each["frame"].values()) for each in data["frames"]
    ]
    assert np.array_equal(Image.open(own.path / "hero_Dash_90_002.png"), frames[22])
    (gif,) = own.path.glob("hero_b_*.gif")
    shown = [np.asarray(each.convert("RGBA")) for each in ImageSequence.Iterator(Image.open(gif))]
    shown = [each * (each[..., 3:] > 0) for each in shown]
    assert np.array_equal(shown[0], np.hstack(frames[:16:4])) and np.array_equal(shown[-1], np.hstack(frames[3:16:4]))


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        ({"clips": ["Wlak"]}, r"sheets\.zero\.clips: 'Wlak'.*did you mean Walk"),
        ({"clips": ["all"], "subject": "ball"}, "ball has no clips"),
        ({"clips": ["all"], "subject": "plinth"}, "plinth has no clips"),
        ({"clips": ["Walk"], "cuts": {"Walk": {"start": 2}}}, "only 1 s long"),
        ({"bones": ["Hnad"]}, "did you mean Hand"),
        ({"hidden": ["Cape"]}, "not a part"),
        ({"hidden": ["Puppet"]}, "every part hidden"),
        ({"shown": ["Cape"]}, r"shown: .Cape. is not a part"),
        ({"clips": ["all"], "frames": 600, "directions": 16, "frame": 48, "layout": "packed", "padding": 64}, "a side"),
        ({"frame": 4}, "needs at least 6 pixels"),
        ({"frame": 16, "zoom": 30}, "needs over"),
        ({"clips": ["all"], "frames": 1000, "directions": 16}, "48,000 frames"),
        ({"clips": ["all"], "frame": 1024, "directions": 16}, "pixels, and the limit"),
        ({"frame": 0, "zoom": 4096}, "along a frame"),
    ],
)
def test_a_bad_set_up_is_refused_before_any_is_drawn(job, setup, message):
    own = job({}, {"export.sheets.zero": setup})
    own.draw = pytest.fail
    with pytest.raises(TonewrightError, match=message):
        run_export("sheets", own)
    assert not own.path.exists()


def test_a_character_drawn_at_rest_by_default_is_told_of_its_clips(job):
    own = job({}, {"export.sheet": {"directions": 1, "frame": 16}})
    own.path = own.path.with_suffix(".png")
    run_export("sheet", own)
    assert own.warnings == ["puppet is drawn at rest. Choose among its 3 clips with --clips"]


def test_two_sheets_cannot_write_one_file(job):
    with pytest.raises(TonewrightError, match=r"hero_depth\.png: two sheets"):
        run_export("sheets", job({"depth": True}, {"export.sheets.hero_depth": {}}))


def test_saved_sheets_replace_their_own_files_but_not_one_that_was_touched_up(job):
    for _ in range(2):
        picture, *_ = run_export("sheets", job({"directions": 1}))
    picture.write_bytes(b"touched up")
    with pytest.raises(TonewrightError, match=r"would replace hero\.png"):
        run_export("sheets", job({"directions": 2}))
    assert picture.read_bytes() == b"touched up"


def test_the_knight_is_told_of_his_weapons_until_they_are_hidden(draw, samples):
    changes = {"models.puppet.file": samples / "animated/Knight.glb"}
    setup = {"clips": ["Idle"], "frames": 1, "frame": 0, "zoom": 16}
    laden = draw(setup, changes)
    assert "1H_Sword, 2H_Sword" in laden.notes[0]
    spare = {"models.puppet.hidden": ["Badge_Shield", "Rectangle_Shield", "Spike_Shield"]}
    light = draw(setup | {"hidden": ["1H_Sword_Offhand", "2H_Sword"]}, changes | spare)
    assert not light.notes and solid(light).sum() < 0.95 * solid(laden).sum()


def test_the_command_takes_clips_and_a_rate(run, tmp_path):
    tonewright.save(puppets(tmp_path), tmp_path / "a.tonewright")
    result = run(
        "export", "a.tonewright", "sheet", "-o", "a.png", "--clips", "Walk, idle", "--fps", 2, "--directions", 2
    )
    assert (result.returncode, result.stderr) == (0, "")
    tags = json.loads((tmp_path / "a.json").read_text("utf-8"))["meta"]["frameTags"]
    assert [(tag["name"], tag["to"]) for tag in tags] == [
        ("Walk_0", 1),
        ("Walk_180", 3),
        ("Idle_0", 7),
        ("Idle_180", 11),
    ]


def test_front_light_stands_in_for_a_sun_that_is_off(draw):
    def brightness(front_light, sun):
        setup = {"clips": ["Walk"], "frames": 1, "front_light": front_light}
        sheet = draw(setup, {"light.sun.strength": sun})
        return (sheet.runs[0].layers["final"][solid(sheet)][:, :3] @ LUMA).mean()

    assert brightness(0, 0) < 0.9 * brightness(0, 1)
    assert brightness(0.4, 0) == pytest.approx(brightness(0.4, 1), rel=0.03)  # the palette differs a little
