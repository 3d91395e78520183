"""Lights in imported models, and lamps in exported ones."""

import numpy as np
import pack_files
import pytest

import tonewright
from assets import written
from tonewright.projects.errors import TonewrightWarning

NIGHT, LIGHTS = {"light.hour": 23}, "KHR_lights_punctual"


def lit_block(path, *lights, size=(1, 2, 1)):
    """Each light is a place, and its entry."""
    model = pack_files.block(size)
    model.json["nodes"] += [
        {"translation": list(place), "extensions": {LIGHTS: {"light": index}}}
        for index, (place, _) in enumerate(lights)
    ]
    model.json["scenes"] = [{"nodes": list(range(len(lights) + 1))}]
    model.json["extensions"] = {LIGHTS: {"lights": [{"type": "point", **light} for _, light in lights]}}
    return written(path, model.binary())


def lamps(project):
    return [thing for thing in project.things if thing.kind == "lamp"]


def test_a_light_brings_its_colour_strength_and_cone(tmp_path):
    spot = {"type": "spot", "spot": {"outerConeAngle": np.radians(20)}, "intensity": 225, "range": 8}
    lights = [{"color": [0.5, 0.108, 0], "intensity": 200, "range": 8}, spot, {"intensity": 49, "range": 8}]
    path = lit_block(tmp_path / "hall.glb", *(((n, 3, 0), each) for n, each in enumerate(lights)), size=(9, 2, 9))
    warm, spot, dim = lamps(tonewright.import_file(tonewright.load("empty", NIGHT), path))
    assert (warm.light_colour, warm.light_cone) == ("#ff8000", 360)
    assert (spot.light_cone, spot.turn, spot.light_pitch) == (40, 180, 0)
    assert [lamp.light_strength for lamp in (warm, spot, dim)] == [1, 1.5, 0.7]
    with pytest.warns(TonewrightWarning, match="faint by day"):
        tonewright.import_file(tonewright.load("empty"), path)


@pytest.mark.parametrize("example", ["empty", "stage"])
def test_a_lone_model_brings_its_light_but_not_blenders(example, tmp_path):
    path = lit_block(tmp_path / "post.glb", ((0.5, 2, 0.5), {"range": 3}), ((4.076, 5.904, -1.005), {}))
    project = tonewright.import_file(tonewright.load(example, NIGHT), path)
    (lamp,), post = lamps(project), next(thing for thing in project.things if thing.model == "post")
    scale = project.models["post"].scale * post.size
    assert lamp.group == post.group == "post"
    assert (lamp.lift - post.lift, lamp.light) == pytest.approx((2 * scale, 3 * scale), abs=0.01)
    if example == "stage":
        other = written(tmp_path / "plain.glb", pack_files.block((1, 2, 1)).binary())
        assert not lamps(tonewright.import_file(project, other))


def test_of_too_many_lights_the_faintest_are_left_out(tmp_path):
    path = lit_block(
        tmp_path / "city.glb", *(((n / 10, 3, 0), {"range": 1 + n / 10}) for n in range(300)), size=(30, 2, 9)
    )
    with pytest.warns(TonewrightWarning, match="44 of the 300 lights"):
        kept = lamps(tonewright.import_file(tonewright.load("empty", NIGHT), path))
    assert len(kept) == 256 and min(lamp.light for lamp in kept) == 5.4


def test_exported_lamps_come_back_as_they_were(tmp_path):
    random = np.random.default_rng(1)
    things = [
        {"kind": "lamp", "name": f"Lamp {n}", "x": 3 * n, "lift": 2, "light": 4 + n, "light_colour": colour}
        | {"light_cone": 20 + 30 * n, "turn": int(random.integers(360)), "light_pitch": int(random.integers(-80, 80))}
        for n, colour in enumerate(("#ffb45a", "#40ff80", "#8090ff"))
    ]
    things[0]["light_strength"] = 1.5
    others = [
        {"kind": "campfire", "light": 5},
        {"kind": "lamp", "light": 5, "light_hours": (8, 9)},
        {"kind": "cottage"},
    ]
    project = tonewright.load("empty", NIGHT | {"things": things + others})
    tonewright.export(project, "gltf", tmp_path / "out.glb")
    *back, fire = lamps(tonewright.import_file(tonewright.load("empty", NIGHT), tmp_path / "out.glb"))
    assert [lamp.model_copy(update={"group": ""}) for lamp in back] == lamps(project)[:3]
    assert (fire.lift, fire.light, fire.light_cone) == (0.8, 5, 360)
