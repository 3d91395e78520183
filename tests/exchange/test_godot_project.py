"""What a Godot export writes. tests/engines runs it."""

import re
from pathlib import Path

import pytest
from houses import box, boxes_gltf
from puppets import puppets

import tonewright
from tonewright.exchange.engines.godot4.glsl_source import declarations
from tonewright.exchange.engines.godot4.programs import REWRITES
from tonewright.exchange.engines.godot4.resources import bone_names, distinct_names, written
from tonewright.exchange.engines.godot4.scene import scene_file
from tonewright.exchange.engines.godot4.start import start_of
from tonewright.exchange.engines.godot4.translation import Shader, Stage
from tonewright.exchange.linking import Linker
from tonewright.render.camera import Framing, Shot
from tonewright.world.build import Blueprint, WorldBuilder
from tonewright.world.cache import Cache
from tonewright.world.scene.build import scene_of

NAME = 'a"] [node name="x"] \\'


def test_exporting_again_keeps_the_users_files_and_names_stay_text(tmp_path):
    changes = {
        "things": [{"kind": "lamp", "light": 4, "name": NAME}],
        "output.game": [320, 180],
        "variants": {NAME: {"camera.yaw": 10}},
    }
    (tmp_path / "demo.gd").write_text("mine")
    (tmp_path / "project.godot").write_text("mine too")
    with pytest.warns(UserWarning) as warned:
        tonewright.export(tonewright.load("empty", changes), "godot", tmp_path)
    said = " ".join(str(each.message) for each in warned)
    assert "its camera is not carried" in said and "set its viewport to 320×180" in said
    assert [(tmp_path / name).read_text("utf-8") for name in ("demo.gd", "project.godot")] == ["mine", "mine too"]
    scene = (tmp_path / "scene.tscn").read_text("utf-8")
    assert '[node name="a_] _node name=_x_] \\\\" type="OmniLight3D" parent="Lamps"]' in scene
    assert '"a\\"] [node name=\\"x\\"] \\\\": {' in (tmp_path / "addons/tonewright/look.tres").read_text("utf-8")
    for script in tmp_path.glob("addons/tonewright/*.gd"):
        assert all(
            (script.parent / name).is_file() for name in re.findall(r'preload\("(.*?)"', script.read_text("utf-8"))
        )


def test_only_cycles_loop_and_hiding_a_thing_renames_no_other(tmp_path):
    project = puppets(tmp_path, [{"hidden": True}, {"clip": "Idle"}])
    scene = scene_of(project, WorldBuilder().build(Blueprint.of(project)), Cache())
    text = scene_file(project, scene, Shot((320, 180)), {}).decode()
    modes = dict(re.findall(r'id="(\d+)"\]\nlength = .*\nloop_mode = (\d)', text))
    loops = [modes[re.search(rf'"{clip}": SubResource\("(\d+)', text)[1]] for clip in ("Idle", "Walk", "Dash")]
    assert loops == ["1", "1", "0"] and 'name="puppet 2" type="Node3D" parent="Characters"' in text


def test_names_are_distinct_and_quoted():
    assert distinct_names(["a/b", "a:b", "", "a_b 2"]) == ["a_b", "a_b 2", "Unnamed", "a_b 2 2"]
    assert bone_names(["hand.R", "rig:Arm"]) == ["hand.R", "rig_Arm"]
    assert written({'"\n': [True, 0.5]}) == '{"\\"\\u000a": [true, 0.5]}'


def test_translation_converts_types_renames_locals_and_drops_what_is_not_reached():
    source = """uniform int rows;
uniform float unused;
out vec2 out_place;
void main() { ivec2 unused = ivec2(rows, 0.5) & 3; out_place = vec2(unused.x, 1.0); }
"""
    Stage(shader := Shader({}), "fragment", declarations(source)).call("main")
    assert list(shader.parts) == ["rows", "fragmentMain"]
    assert "ivec2 unused_ = ivec2(rows, int(0.5)) & ivec2(3);" in shader.parts["fragmentMain"]
    assert "stage.out_place = vec2(float(unused_.x), 1.0);" in shader.parts["fragmentMain"]


@pytest.mark.parametrize("pattern", [pattern for pattern, _ in REWRITES])
def test_each_rewrite_for_godot_still_finds_its_line(pattern):
    sources = (Path(__file__).parents[2] / "shaders").rglob("*")
    assert any(re.search(pattern, path.read_text("utf-8")) for path in sources if path.suffix in (".glsl", ".frag"))


def test_the_hero_starts_on_a_floor_and_not_behind_a_wall(tmp_path):
    boxes = {"floor": ((-9, 0, -9), (9, 0.2, 9)), "wall": ((-9, 0, 1), (2.5, 4, 2))}
    files = {name: tmp_path / f"{name}.gltf" for name in boxes}
    for name, corners in boxes.items():
        files[name].write_text(boxes_gltf(box(*corners, "#808080")).text(), "utf-8")
    changes = {
        "models": {name: {"file": file, "origin": "file"} for name, file in files.items()},
        "things": [{"kind": "model", "model": name} for name in files],
        "camera": {"yaw": 0, "pitch": 30, "target": (0, 0, -1)},
    }
    project = Linker().linked(tonewright.load("empty", changes))
    scene = scene_of(project, WorldBuilder().build(Blueprint.of(project)), Cache())
    assert start_of(scene, Framing.of(project, Shot((320, 180)))) == pytest.approx((3, 0.2, -1))
