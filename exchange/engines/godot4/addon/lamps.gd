extends Node
## Gathers omni and spot lights into the table that shaders read, and keeps a cube of shadows for those that cast.

const Clock := preload("clock.gd")
const Framing := preload("framing.gd")
const Lamp := preload("lamp.gd")
const Shaders := preload("shaders/index.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const FACES: Array[Vector3] = [Vector3.RIGHT, Vector3.LEFT, Vector3.UP, Vector3.DOWN, Vector3.BACK, Vector3.FORWARD]
const MOST_CUBES := 64
const WARM := Color("ffc878")
const FAR_TINT := 0.75  # between two colours


class Cube:
	var light := 0  # its instance id
	var drawn := []  # what it was last drawn for
	var cameras: Array[Camera3D] = []
	var had_movers: Array[bool] = [false, false, false, false, false, false]


var _uniforms: Uniforms
var _atlas: SubViewport
var _has_warned := false
var _cubes: Array[Cube] = []


func _init(uniforms: Uniforms) -> void:
	_uniforms = uniforms


func _ready() -> void:
	_atlas = Viewports.canvas(self, Vector2i(2, 2))
	_atlas.use_hdr_2d = true
	Viewports.redraw(_atlas)
	_uniforms.put("lamp_shadows", _atlas.get_texture())


static func reach_of(light: Light3D) -> float:
	return light.get_param(Light3D.PARAM_RANGE)


func forget_shadows() -> void:
	for cube in _cubes:
		cube.drawn = []


## Whether any lamp shines. `movers` are the boxes of the casters that move.
func update(lights: Array, framing: Framing, movers: Array[AABB]) -> bool:
	var now := _uniforms.now
	var shining := lights.filter(func(light: Light3D) -> bool:
		var is_on: bool = light is not Lamp or light.shines_at(now.light_hour)
		return is_on and light.is_visible_in_tree() and light.light_energy > 0.0 and not now.prints_pools)
	var seen := shining.filter(func(light: Light3D) -> bool: return framing.sees(light.global_position, reach_of(light)))
	var ids := seen.map(func(light: Light3D) -> int: return light.get_instance_id())
	var rows := PackedFloat32Array()
	var listed := PackedFloat32Array([seen.size(), 0, 0, 0])
	for index in seen.size():
		var light: Light3D = seen[index]
		var place := light.global_position
		var aim := -light.global_basis.z.normalized()
		var cone := cos(deg_to_rad(light.spot_angle)) if light is SpotLight3D else -3.0
		var flicker: Vector2 = Vector2(light.flicker, light.phase) if light is Lamp else Vector2.ZERO
		var cube := _cube_for(light, ids, movers) if light.shadow_enabled else -1
		rows.append_array([place.x, place.y, place.z, reach_of(light), aim.x, aim.y, aim.z, cone])
		rows.append_array([light.light_energy, flicker.x, flicker.y, _tint(light.light_color) + Shaders.TINT_CODES * (cube + 1)])
		listed.append_array([index, 0, 0, 0])
	_uniforms.put("lamp_table", _uniforms.table("lamps", rows if rows else PackedFloat32Array([0, 0, 0, 0]), 3 if rows else 1))
	_uniforms.put("lamp_grid", _uniforms.table("lamp grid", listed, seen.size() + 1))
	return not shining.is_empty()


## A print shows lamps as pools of light and of focus.
func update_pools(lights: Array, framing: Framing, clock: Clock) -> void:
	var pools: Array[Vector4] = []
	var target := Vector2(framing.target.x, framing.target.z)
	for light: Light3D in lights.filter(func(each: Light3D) -> bool: return each.is_visible_in_tree()):
		var place := light.global_position
		var pool: Vector4 = light.pool(clock) if light is Lamp else Vector4(place.x, place.z, reach_of(light), 2.0 * reach_of(light))
		pools.append(pool * Vector4(1, 1, float(_uniforms.now.prints_pools), 1))
	pools.sort_custom(func(a: Vector4, b: Vector4) -> bool: return target.distance_to(Vector2(a.x, a.y)) < target.distance_to(Vector2(b.x, b.y)))
	_uniforms.put("pools", PackedVector4Array(pools.slice(0, Shaders.MAX_POOLS)))
	_uniforms.put("pool_count", mini(pools.size(), Shaders.MAX_POOLS))


## The look has a few tints, and a light takes the nearest. White counts as warm.
func _tint(own: Color) -> int:
	var colour := WARM if own.s < 0.05 and not _uniforms.now.lamp_colours.has("#" + own.to_html(false)) else own
	var tints: Dictionary = _uniforms.now.lamp_colours
	var nearest := 0
	var least := INF
	for other: String in tints:
		var apart := Color(other) - colour
		var cost := Vector3(apart.r, apart.g, apart.b).length()
		if cost < least:
			least = cost
			nearest = tints[other]
	if least > FAR_TINT and own.s > 0.5 and not _has_warned:
		_has_warned = true
		push_warning("Tonewright: the look has no tint near #%s. Put a lamp of that colour in the project." % colour.to_html(false))
	return nearest


static func _is_on_face(box: AABB, lamp: Vector3, face: int) -> bool:
	var ahead := (box.get_support(FACES[face]) - lamp).dot(FACES[face])
	var aside := (lamp.clamp(box.position, box.end) - lamp).abs()
	return ahead * 1.05 >= aside[aside.max_axis_index()]


func _cube_for(light: Light3D, in_view: Array, movers: Array[AABB]) -> int:
	var place := _cubes.find_custom(func(each: Cube) -> bool: return each.light == light.get_instance_id())
	if place < 0:
		place = _cubes.find_custom(func(each: Cube) -> bool: return each.light not in in_view)
	if place < 0 and _cubes.size() == MOST_CUBES:
		return -1
	if place < 0:
		place = _cubes.size()
		_cubes.append(_new_cube(place))
	var cube := _cubes[place]
	var reached := AABB(light.global_position, Vector3.ZERO).grow(reach_of(light))
	var near := movers.filter(reached.intersects)
	var is_carried: bool = light.has_body if light is Lamp else near.any(func(box: AABB) -> bool: return box.has_point(light.global_position))
	var is_stale := cube.drawn != [light.get_instance_id(), reached, is_carried]
	cube.light = light.get_instance_id()
	cube.drawn = [cube.light, reached, is_carried]
	for face in FACES.size():
		var camera := cube.cameras[face]
		var has_movers := near.any(_is_on_face.bind(light.global_position, face))
		if is_stale or has_movers or cube.had_movers[face]:
			camera.position = light.global_position
			camera.set_perspective(92.0, 0.01, reach_of(light) + 0.1)
			camera.cull_mask = Viewports.LAMP_CASTERS | (int(is_carried) << Viewports.FIRST_MARK)
			Viewports.redraw(camera.get_viewport())
			Viewports.redraw(_atlas)
		cube.had_movers[face] = has_movers
	return place


func _new_cube(place: int) -> Cube:
	var cube := Cube.new()
	var side := Vector2i(Shaders.LAMP_SHADOW_SIDE, Shaders.LAMP_SHADOW_SIDE)
	for face in FACES.size():
		var camera := Viewports.camera(_atlas, side, Viewports.LAMP_CASTERS)
		var copy := Viewports.cover(_atlas, _uniforms.material("lamp_atlas", {"face": camera.get_viewport().get_texture()}))
		camera.basis = Basis.looking_at(FACES[face], FACES[(face + 2) % 6])
		copy.position = side * Vector2i(place % Shaders.LAMP_SHADOWS_ACROSS * 6 + face, floori(float(place) / Shaders.LAMP_SHADOWS_ACROSS))
		copy.size = side
		_atlas.size = _atlas.size.max(Vector2i(copy.position) + side)
		cube.cameras.append(camera)
	return cube
