"""What no example has, in Godot 4: overlays, morphs, a game resolution, and a variant with its own land and things."""

import numpy as np
import pytest
from PIL import Image
from puppets import puppets
from running_godot import run_godot

import tonewright
from assets import written
from model_files import rigged_gltf
from tonewright.exchange.linking import Linker

SIZE = (480, 270)
OTHER = {"seed": 5, "things.1.x": 1, "things.1.turn": 30}
SCRIPT = """await shoot("start")
main.look.variant = "other"
await shoot("other")
main.look.variant = ""
await shoot("again")
await get_tree().physics_frame
var house: Node3D = main.get_node("Look/Scene/Models/House")
say("picked", main.look.pick(main.camera.unproject_position(house.position + Vector3.UP)).collider.get_parent().name)
var flash := StandardMaterial3D.new()
flash.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
var top: Vector3 = house.position + Vector3.UP * 1.8
var middle: Vector2 = get_viewport().get_final_transform() * main.camera.unproject_position(top)
say("house", [int(middle.y), int(middle.x)])
for property in ["material_overlay", "material_override"]:
    house.set(property, flash)
    await shoot(property, 3)
    house.set(property, null)
house.set_meta("tonewright_ramp", "water")
await shoot("ramp", 3)
var own_hour: float = main.look.hour
main.look.hour -= own_hour + 0.25
say("hours", [own_hour, main.look.setting("light_hour")])
main.look.variant = "night"
say("night", main.look.hour)
main.look.variant = ""
main.look.shows_overlays = false
for hour in [17.5, 17.6, 17.74, 17.76, 17.9, 18.0]:
    main.look.hour = hour
    await shoot("at %s" % hour, 1)
var walker := Node3D.new()
walker.add_to_group("tonewright_wakes")
walker.position = main.get_node("Look/Scene/Start").position + Vector3(0, 0, 2)
walker.set_meta("tonewright_radius", 0.6)
main.look.add_child(walker)
await shoot("parted")
var pixel: Vector2 = get_viewport().get_final_transform() * main.camera.unproject_position(walker.position)
say("walker", [pixel.y, pixel.x])
main.camera.size /= 2.0
await frames(2)
say("zoom", main.look.setting("camera_texels_per_metre"))"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    changes = {
        "models.puppet.file": written(folder / "sail.gltf", rigged_gltf().text()),
        "things.0.clip": "animation_1",
        "overlays": [{"text": "<b>Dusk</b>", "y": 0.15}, {"kind": "text", "text": 'a "b"', "x": 0.2, "y": 0.9}],
        "output": {"width": SIZE[0], "height": SIZE[1], "game": (240, 135)},
        "variants": {"other": OTHER, "night": {"light.hour": 22}},
        "terrain.cells": 24,
        "camera.texels_per_metre": 12,
        "grass.blades": 20000,
    }
    things = [{"x": 2, "size": 2}, {"model": "ball", "name": "House", "x": -4, "size": 6}]
    return Linker(pytest.fail).linked(tonewright.change(puppets(folder, things, example="stage"), changes))


@pytest.fixture(scope="module")
def found(project, tmp_path_factory):
    tonewright.export(project, "godot", game := tmp_path_factory.mktemp("scene") / "game")
    return run_godot(game, SCRIPT, SIZE, ["--time=0.6"])


@pytest.mark.parametrize(("shot", "changes"), [("start", {}), ("other", OTHER), ("again", {})])
def test_it_agrees_with_render(found, project, draw, shot, changes, tmp_path):
    wanted = draw(changes, SIZE, 2, project, time=0.6, frame=SIZE)
    Image.fromarray(np.hstack([wanted, found[shot]])).save(tmp_path / "both.png")
    print(shot, f"{(share := (np.abs(found[shot].astype(int) - wanted).max(-1) <= 8).mean()):.2%}")
    assert share >= 0.99


def test_a_model_can_be_picked(found):
    assert found["picked"] == "House"


def test_an_exported_model_can_flash_and_take_a_ramp(found):
    row, column = found["house"]
    before, overlaid, overridden, ramped = (
        found[shot][row - 8 : row + 8, column - 8 : column + 8].astype(int)
        for shot in ("again", "material_overlay", "material_override", "ramp")
    )
    assert min(overlaid.min(), overridden.min()) > 190 > before.min()
    assert (ramped[..., 2] > ramped[..., 0]).all() and (before[..., 2] < before[..., 0]).all()


def test_the_hour_wraps_and_follows_a_variant_and_the_camera_zooms(found, project):
    assert found["hours"] == pytest.approx([project.light.hour, 23.75]) and found["night"] == 22
    assert found["zoom"] == pytest.approx(2 * project.camera.texels_per_metre)


def test_colours_do_not_jump_between_the_stored_hours(found):
    means = np.array([picture.mean((0, 1)) for name, picture in found.items() if name.startswith("at ")])
    steps = np.linalg.norm(np.diff(means, axis=0), axis=1)
    print(steps.round(1))
    assert steps[2] < 0.25 * np.linalg.norm(means[-1] - means[0])


def test_a_games_node_parts_the_grass(found):
    places = np.argwhere((found["parted"] != found["at 18.0"]).any(-1))
    assert len(places) > 100 and np.linalg.norm(places - found["walker"], axis=1).max() < 70
