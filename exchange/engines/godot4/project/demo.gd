extends Node
## Walks a character through the scene. This file is yours: exporting again leaves it alone.
## With the user arguments --time=S or --pan=DX,DY, it shows only what `tonewright render` draws with them.

const Look := preload("res://addons/tonewright/look.gd")
const HELP := "Arrows or WASD walk, Space jumps, a click goes there.\nH: hour   R: rain   V: variant"
const SPEED := 4.0
const JUMP := 9.0
const GRAVITY := 22.0

var hero: CharacterBody3D
var _figure: Node3D
var _camera_offset: Vector3

@onready var look: Look = $Look
@onready var camera := get_viewport().get_camera_3d()


func _ready() -> void:
	look.time = look.setting("time_moment")
	for argument in OS.get_cmdline_user_args():
		var numbers := argument.get_slice("=", 1).split_floats(",")
		if argument.begins_with("--time=") and numbers.size() == 1:
			look.time = numbers[0]
			look.is_playing = false
		elif argument.begins_with("--pan=") and numbers.size() == 2:
			look.pan = Vector2i(int(numbers[0]), int(numbers[1]))
			look.is_playing = false
	if look.is_playing:
		_add_hero()
		var help := Label.new()
		help.text = HELP
		help.position = Vector2(8, 4)
		help.add_theme_constant_override(&"outline_size", 4)
		add_child(help)


func _add_hero() -> void:
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = 0.35
	shape.position.y = shape.shape.height / 2.0
	_figure = preload("res://hero.tscn").instantiate()
	hero = CharacterBody3D.new()
	hero.name = "Hero"
	hero.add_to_group(&"tonewright_wakes")
	hero.set_meta(&"tonewright_snaps", true)
	hero.add_child(shape)
	hero.add_child(_figure)
	hero.position = $Look/Scene/Start.position + Vector3.UP * 0.1
	look.add_child(hero)
	_camera_offset = camera.global_position - hero.position


func _held(first: Key, second: Key) -> float:
	return float(Input.is_physical_key_pressed(first) or Input.is_physical_key_pressed(second))


func _physics_process(delta: float) -> void:
	if not hero:
		return
	var keys := Vector2(_held(KEY_D, KEY_RIGHT) - _held(KEY_A, KEY_LEFT), _held(KEY_S, KEY_DOWN) - _held(KEY_W, KEY_UP))
	var right := camera.global_basis.x
	var pace := (right * keys.x + right.cross(Vector3.UP) * keys.y).limit_length() * SPEED
	var jumps := hero.is_on_floor() and Input.is_physical_key_pressed(KEY_SPACE)
	hero.velocity = Vector3(pace.x, JUMP if jumps else hero.velocity.y - GRAVITY * delta, pace.z)
	hero.move_and_slide()
	_figure.get_node("AnimationPlayer").play("Walk" if pace else "Idle", 0.1, 2.0 if pace else 1.0)
	if pace:
		_figure.rotation.y = lerp_angle(_figure.rotation.y, atan2(pace.x, pace.z), 0.3)
	if hero.position.y < -30.0:
		hero.position = $Look/Scene/Start.position + Vector3.UP


func _process(delta: float) -> void:
	if hero:
		camera.global_position = camera.global_position.lerp(hero.position + _camera_offset, 1.0 - exp(-6.0 * delta))


func _unhandled_input(event: InputEvent) -> void:
	if not hero or not event.is_pressed():
		return
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		var hit := look.pick(event.position)
		if hit and hit.collider != hero:
			hero.position = hit.position + Vector3.UP * 0.1
	elif event is InputEventKey and event.physical_keycode == KEY_H:
		look.hour += 1.0
	elif event is InputEventKey and event.physical_keycode == KEY_R:
		look.rain = 0.0 if look.setting("weather_rain") > 0.0 else 0.7
	elif event is InputEventKey and event.physical_keycode == KEY_V:
		var names := PackedStringArray([""]) + PackedStringArray(look.variant_names())
		look.variant = names[(names.find(look.variant) + 1) % names.size()]
