"""A game's own things under the add-on, the demo, sheets and the canvas shaders, in Godot 4."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from running_godot import run_godot

import tonewright
from tonewright.exchange.engines.godot import godot_files
from tonewright.exchange.engines.lookup import pixel_palette

NAME = 'a "b"/\\c] [node name="x"] <b>%d</b>'
FRESH = """var look: Node3D = load("res://addons/tonewright/look.gd").new()
main.add_child(look)
"""
# A floor, a column on two bones with a material for each half, a MultiMesh, a sprite and a light.
GAME = """var camera := Camera3D.new()
camera.set_orthogonal(9.0, 0.1, 100.0)
main.add_child(camera)
camera.look_at_from_position(Vector3(0, 12, 20), Vector3.ZERO)
var paint := func(colour: Color) -> Material:
    var made := StandardMaterial3D.new()
    made.albedo_color = colour
    return made
var ground := MeshInstance3D.new()
ground.mesh = PlaneMesh.new()
ground.mesh.size = Vector2(60, 60)
ground.set_meta("tonewright_ramp", "ground")
look.add_child(ground)
ground.create_trimesh_collision()
var skeleton := Skeleton3D.new()
skeleton.add_bone("foot")
skeleton.add_bone("head")
look.add_child(skeleton)
var column := MeshInstance3D.new()
column.mesh = ArrayMesh.new()
for bone in 2:
    var arrays := BoxMesh.new().get_mesh_arrays()
    arrays[Mesh.ARRAY_VERTEX] = Transform3D(Basis(), Vector3(0, bone + 0.5, 0)) * arrays[Mesh.ARRAY_VERTEX]
    arrays[Mesh.ARRAY_BONES] = PackedInt32Array()
    arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array()
    for vertex in arrays[Mesh.ARRAY_VERTEX]:
        arrays[Mesh.ARRAY_BONES] += PackedInt32Array([bone, 0, 0, 0])
        arrays[Mesh.ARRAY_WEIGHTS] += PackedFloat32Array([1, 0, 0, 0])
    column.mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
    column.mesh.surface_set_material(bone, paint.call([Color.SADDLE_BROWN, Color.WHITE][bone]))
column.skeleton = ^".."
skeleton.add_child(column)
var crowd := MultiMeshInstance3D.new()
crowd.multimesh = MultiMesh.new()
crowd.multimesh.transform_format = MultiMesh.TRANSFORM_3D
crowd.multimesh.mesh = column.mesh
crowd.multimesh.instance_count = 2
for index in 2:
    crowd.multimesh.set_instance_transform(index, Transform3D(Basis(), Vector3(-6 + 3 * index, 0, 0)))
look.add_child(crowd)
var sprite := Sprite3D.new()
var picture := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
picture.fill_rect(Rect2i(0, 0, 16, 8), Color.WHITE)
sprite.texture = ImageTexture.create_from_image(picture)
sprite.pixel_size = 0.1
sprite.billboard = BaseMaterial3D.BILLBOARD_ENABLED
sprite.position = Vector3(5, 1, 0)
look.add_child(sprite)
look.is_playing = false
await shoot("day")
var heads := [Vector3(0, 1.5, 0.5), Vector3(-6, 1.5, 0.5), Vector3(-3, 1.5, 0.5), Vector3(5, 1.4, 0)]
for place in heads + [Vector3(0, 0.5, 0.5), Vector3(5, 0.6, 0)]:
    var pixel := camera.unproject_position(place)
    say("%s %s" % [place.x, snappedf(place.y, 0.1)], [int(pixel.y), int(pixel.x)])
await get_tree().physics_frame
say("missed by", look.pick(camera.unproject_position(Vector3(2, 0, 3))).position.distance_to(Vector3(2, 0, 3)))
skeleton.set_bone_pose_position(1, Vector3(2, 0, 0))
await shoot("posed")
camera.position.x += 0.35
await shoot("moved", 1)
look.hour = 0.0
await shoot("night", 1)
var lamp := OmniLight3D.new()
lamp.position = Vector3(0, 2, 2)
look.add_child(lamp)
await shoot("lit")
column.queue_free()
say("material kept", column.get_surface_override_material(0) == null and column.get_child_count() == 0)
await frames(2)
"""
KINDS = ["animated_sprite", "csg", "grid_map", "label", "particles", "glass", "shader", "blend_shape", "fading_sprite"]
# Each is white, and stands with its lower half behind a black wall.
THINGS = f"""for node in [crowd, sprite, lamp]:
    node.free()
look.hour = 12.0
var things: RefCounted = load("res://things.gd").new()
var row := Node3D.new()
look.add_child(row)
look.add_child(things.wall())
for kind in {KINDS}:
    var thing: Node3D = things.call(kind)
    thing.position = Vector3(1.6 * row.get_child_count() - 6.4, 1, 0)
    row.add_child(thing)
camera.look_at_from_position(Vector3(0.33, 3, 20), Vector3(0.33, 1, 0))
for lens in ["deep", "flat"]:
    camera.projection = Camera3D.PROJECTION_PERSPECTIVE if lens == "deep" else Camera3D.PROJECTION_ORTHOGONAL
    camera.fov = 25.0
    row.hide()
    await shoot("bare " + lens)
    row.show()
    await shoot("things " + lens, 3)
    for index in row.get_child_count():
        var pixel := camera.unproject_position(row.get_child(index).position)
        say({KINDS}[index] + " " + lens, [int(pixel.y), int(pixel.x)])
row.get_child(0).frame = 1
row.get_child(2).clear()
row.get_child(1).layers = 2
camera.cull_mask = 1
row.get_child(7).set_meta("tonewright_ignore", true)
await shoot("changed")
var walker: Node3D = things.csg()
walker.position = Vector3(0, 0.5, 6)
walker.rotation.y = 0.5
walker.set_meta("tonewright_snaps", true)
look.add_child(walker)
camera.look_at_from_position(Vector3(0, 12, 26), Vector3(0, 0, 6))
for step in 2:
    walker.position.x += 0.02
    await shoot("step %d" % step)
walker.free()
look.hour = 0.0
camera.look_at_from_position(Vector3(0, 12, 28), Vector3(0, 0, 8))
await shoot("dark")
var spot := SpotLight3D.new()
spot.spot_angle = 30.0
spot.spot_range = 9.0
look.add_child(spot)
spot.look_at_from_position(Vector3(3, 3, 8), Vector3(3, 0, 8), Vector3.FORWARD)
await shoot("spot")
var middle := camera.unproject_position(Vector3(3, 0, 8))
say("spot's middle", [middle.y, middle.x])
spot.free()
var carrier: Node3D = things.csg()
var torch := OmniLight3D.new()
torch.shadow_enabled = true
carrier.position = Vector3(0, 0.5, 8)
carrier.set_meta("tonewright_moves", true)
carrier.add_child(torch)
look.add_child(carrier)
await shoot("torch", 3)
carrier.material.albedo_color = Color.MAGENTA
carrier.material.albedo_texture = null
carrier.material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
carrier.set_meta("tonewright_own_material", true)
look.effects_keep_to_palette = false
await shoot("own colours", 3)"""
DEMO = """var place: Vector3 = main.hero.position
var key := InputEventKey.new()
key.physical_keycode = KEY_D
key.pressed = true
Input.parse_input_event(key)
for step in 20:
    await get_tree().physics_frame
say("walked", (main.hero.position - place).dot(main.camera.global_basis.x))
say("clip", main.hero.find_child("AnimationPlayer", true, false).current_animation)
await shoot("walking", 1)
say("stands", main.hero.is_on_floor())
say("variants", main.look.variant_names())
say("lamp", main.get_node("Look/Scene/Lamps").get_child(0).name)
main.look.is_playing = false
main.look.rain = 0.8
await shoot("rain")
main.look.free()
main.hero = null
var sprite := AnimatedSprite2D.new()
sprite.sprite_frames = load("res://sheets/hero.tres")
main.add_child(sprite)
sprite.play(Array(sprite.sprite_frames.get_animation_names()).filter(func(each): return "Walk" in each)[0])
await sprite.frame_changed
say("frame", sprite.frame)
say("frame size", sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame).get_height())
sprite.queue_free()
var white := Image.create_empty(64, 64, false, Image.FORMAT_RGB8)
white.fill(Color.WHITE)
for look in ["pixel", "print"]:
    var shown := TextureRect.new()
    shown.texture = ImageTexture.create_from_image(white)
    shown.material = ShaderMaterial.new()
    shown.material.shader = load("res://%s.gdshader" % look)
    main.add_child(shown)
    await shoot(look)
    shown.modulate = Color(1, 0.5, 0)
    await shoot(look + " modulated")"""
# With no editor nothing is imported, so this reads pictures as the editor's import would have.
PICTURE_LOADER = """extends ResourceFormatLoader
func _get_recognized_extensions() -> PackedStringArray: return ["png"]
func _handles_type(_type: StringName) -> bool: return true
func _load(path: String, _original: String, _threads: bool, _cache: int) -> Variant:
\tvar image := Image.new()
\timage.load_png_from_buffer(FileAccess.get_file_as_bytes(path))
\treturn ImageTexture.create_from_image(image)
"""


@pytest.fixture(scope="module")
def project():
    return tonewright.load("stage", {"look.pixel.rows": 90})


@pytest.fixture(scope="module")
def found(project, tmp_path_factory):
    """What a fresh project shows, which has only the add-on."""
    game = (folder := tmp_path_factory.mktemp("fresh")) / "game"
    tonewright.export(project, "godot", folder / "export")
    shutil.copytree(folder / "export/addons", game / "addons")
    shutil.copy(Path(__file__).with_name("things.gd"), game)
    (game / "project.godot").write_text('config_version=5\n[application]\nrun/main_scene="res://main.tscn"\n')
    (game / "main.tscn").write_text('[gd_scene format=3]\n[node name="Main" type="Node"]\n')
    return run_godot(game, FRESH + GAME + THINGS)


def colours_of(picture):
    return set(map(tuple, picture.reshape(-1, 3).tolist()))


def test_a_fresh_project_takes_the_look(found, project):
    def brightness(shot, place):
        return found[shot][tuple(found[place])].mean()

    assert colours_of(found["day"]) <= colours_of(pixel_palette(project))
    for white in ("0.0 1.5", "-6.0 1.5", "-3.0 1.5", "5.0 1.4"):
        assert brightness("day", white) > max(brightness("day", "0.0 0.5"), brightness("day", "5.0 0.6")) + 20, white
    assert brightness("posed", "0.0 1.5") < brightness("day", "0.0 1.5") - 20
    assert (found["posed"][:, 7:] != found["moved"][:, :-7]).any(-1).mean() < 0.002  # three texels and a half
    assert found["night"].mean() < found["moved"].mean() - 10
    assert (found["lit"].sum(-1) > found["night"].sum(-1)).mean() > 0.05
    assert found["missed by"] < 0.01 and found["material kept"]


@pytest.mark.parametrize("lens", ["flat", "deep"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_thing_is_drawn_in_its_place_on_the_palette_and_not_through_a_wall(found, project, lens, kind):
    (row, column), bare, shown = found[f"{kind} {lens}"], found[f"bare {lens}"], found[f"things {lens}"]
    above, below = ((row + rows, column) for rows in (-4, 4))
    assert shown[above].mean() > bare[above].mean() + 20
    assert np.abs(shown[below].astype(int) - bare[below]).max() < 20
    assert colours_of(shown) <= colours_of(pixel_palette(project))


def test_glass_is_see_through_and_things_can_be_taken_out_of_sight(found):
    def brightness(shot, kind):
        row, column = found[f"{kind} flat"]
        return found[shot][row - 6 : row - 2, column - 2 : column + 2].mean()

    assert brightness("things flat", "glass") < brightness("things flat", "shader") - 20
    for kind in ("animated_sprite", "grid_map", "csg", "blend_shape"):
        assert brightness("changed", kind) < brightness("things flat", kind) - 20


def test_a_thing_that_snaps_does_not_crawl(found):
    assert np.array_equal(found["step 0"], found["step 1"])


def test_a_spot_light_keeps_to_its_cone(found):
    rows, columns = np.nonzero(found["spot"].sum(-1, int) > found["dark"].sum(-1, int))
    assert (rows.mean(), columns.mean()) == pytest.approx(found["spot's middle"], abs=3)
    assert np.ptp(columns) == pytest.approx(2 * 3 * np.tan(np.radians(30)) * 20, rel=0.2)


def test_a_carried_torch_shines_and_an_effect_can_leave_the_palette(found):
    assert (found["torch"].sum(-1, int) > found["dark"].sum(-1, int)).mean() > 0.05
    assert (found["own colours"] == (255, 0, 255)).all(-1).sum() > 200


def test_the_demo_walks_and_a_sheet_plays_and_the_canvas_shaders_are_modulated(tmp_path):
    changes = {
        "models": {"villager": tonewright.load("village").models["villager"].model_dump()},
        "things": [{"kind": "lamp", "light": 4, "name": NAME}],
        "variants": {NAME: {"light.hour": 22}},
        "export.sheets": {"hero": {"subject": "villager", "clips": ["Walk"], "directions": 1}},
        "grass.blades": 0,
    }
    project, game = tonewright.load("empty", changes), tmp_path / 'the "game"'
    tonewright.export(project, "godot", game)
    for name, content in godot_files(project).items():
        (game / name).write_bytes(content)
    (game / "pictures.gd").write_text(PICTURE_LOADER)
    script = 'ResourceLoader.add_resource_format_loader(load("res://pictures.gd").new())\n' + DEMO
    found = run_godot(game, script)
    assert found["walked"] > 1 and found["stands"] and found["clip"] == "Walk"
    assert found["variants"] == list(project.variants) and "<b>" in found["lamp"]
    assert found["frame"] > 0 and found["frame size"] > 8
    for look in ("pixel", "print"):
        plain, modulated = (found[name][24:40, 24:40].mean((0, 1)) for name in (look, f"{look} modulated"))
        assert modulated == pytest.approx(plain * (1, 0.5, 0), abs=1.5) and plain[2] > 20
