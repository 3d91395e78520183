"""With what docs/exporting.md says to set, a surface that faces the glTF's sun shows its own colour."""

import numpy as np
import pytest
from houses import box, boxes_gltf
from running_godot import run_godot

import tonewright
from assets import written
from browsing import PICTURE, browse
from tonewright.world.colour.spaces import to_linear

WHITE = "#ffffff"  # any other would be darker in Godot's Compatibility renderer, which takes vertex colours as sRGB
GODOT = """var state := GLTFState.new()
var document := GLTFDocument.new()
document.append_from_file("res://scene.glb", state)
main.add_child(document.generate_scene(state))
say("height", main.find_child("Sun", true, false).global_basis.z.y)
await shoot("slab")"""
THREE = """const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
const { scene, cameras } = await new GLTFLoader().loadAsync("scene.glb");
scene.getObjectByName("Sun").intensity *= 3;
renderer.render(scene, cameras[0]);"""


def test_the_sun_is_as_strong_as_the_docs_say(tmp_path):
    slab = written(tmp_path / "slab.gltf", boxes_gltf(box((-9, 0, -9), (9, 0.1, 9), WHITE)).text())
    changes = {"models": {"slab": {"file": slab}}, "things": [{"kind": "model", "model": "slab"}], "light.hour": 12}
    tonewright.export(tonewright.load("empty", changes), "kit", kit := tmp_path / "kit")
    (in_three,) = browse(kit, "size=320x180&scale=1&time=0", THREE + PICTURE)
    (game := tmp_path / "game").mkdir()
    (kit / "scene.glb").rename(game / "scene.glb")
    (game / "project.godot").write_text('config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n')
    (game / "main.tscn").write_text('[gd_scene format=3]\n[node name="Main" type="Node"]\n')
    found = run_godot(game, GODOT)
    ratios = [np.mean(to_linear(picture[90, 160] / 255) / found["height"]) for picture in (found["slab"], in_three)]
    print("Godot {:.2f}, three.js {:.2f}".format(*ratios))
    assert ratios == pytest.approx([1, 1], abs=0.1)
