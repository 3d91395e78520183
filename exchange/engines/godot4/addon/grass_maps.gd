extends Node
## Maps round the camera of where grass is pushed aside, and where it is cut.

const Framing := preload("framing.gd")
const Shaders := preload("shaders/index.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const STRIDE := 32.0  # texels by which they move
const FINEST := 0.25  # metres to a texel

var _uniforms: Uniforms
var _maps: Dictionary[String, SubViewport] = {}
var _drawn := {}
var _trails := {}  # by a node's instance id, where it has been: x, z and the time


func _init(uniforms: Uniforms) -> void:
	_uniforms = uniforms


func _ready() -> void:
	for key: String in ["wakes", "glades"]:
		_maps[key] = Viewports.canvas(self, Vector2i(2, 2), _uniforms.material(key))
		Viewports.redraw(_maps[key])
		_uniforms.put(key, _maps[key].get_texture())


## Capsules along four places, the latest first.
static func wake_along(places: Array[Vector2], radius: float) -> PackedFloat32Array:
	var capsules := PackedFloat32Array()
	for age in 3:
		capsules.append_array([places[age].x, places[age].y, places[age + 1].x, places[age + 1].y])
		capsules.append_array([0.55 + 1.2 * radius, 1.0 - (age / 3.0) ** 2, 1.0 - ((age + 1) / 3.0) ** 2, 0.0])
	return capsules


## Of a game's own nodes, which have no route to look back along.
func wakes_of(nodes: Array[Node], time: float) -> PackedFloat32Array:
	var capsules := PackedFloat32Array()
	var lasting: float = _uniforms.now.grass_wake
	var kept := {}
	for node in nodes.filter(func(each: Node) -> bool: return each is Node3D):
		var trail: Array = _trails.get(node.get_instance_id(), []).filter(func(step: Vector3) -> bool: return step.z < time and step.z >= time - lasting)
		var places: Array[Vector2] = []
		trail.push_front(Vector3(node.global_position.x, node.global_position.z, time))
		kept[node.get_instance_id()] = trail
		for age in 4:
			var step: Vector3 = trail[trail.find_custom(func(each: Vector3) -> bool: return each.z <= time - age / 3.0 * lasting + 1e-3)]
			places.append(Vector2(step.x, step.y))
		capsules += wake_along(places, node.get_meta(&"tonewright_radius", 0.3))
	_trails = kept
	return capsules


func update(framing: Framing, bounds: AABB, stamps: Dictionary) -> void:
	var side := Shaders.GRASS_MAP_SIDE
	var radius: float = _uniforms.now.grass_radius
	var seen := framing.seen_between(0.0, bounds.end.y)
	var span := minf(snappedf(maxf(seen.size.x, seen.size.z), 0.01), 2.0 * radius)
	var texel := FINEST * nearest_po2(ceili(maxf(span / (side - STRIDE) / FINEST, 1.0)))
	var middle := (seen.get_center().clampf(span / 2.0 - radius, radius - span / 2.0) / texel / STRIDE).round() * STRIDE / side
	var placing := Vector4(1.0 / (texel * side), 1.0 / (texel * side), 0.5 - middle.x, 0.5 - middle.z)
	_uniforms.put("wake_placing", placing)
	for key: String in _maps:
		var wanted := [placing, stamps[key], _uniforms.now.grass_furrow]
		if wanted != _drawn.get(key, []):
			var material: ShaderMaterial = _maps[key].get_child(0).material
			_drawn[key] = wanted
			_maps[key].size = Vector2i(side, side) if stamps[key] else Vector2i(2, 2)
			material.set_shader_parameter("stamps", _uniforms.table(key, stamps[key], 2) if stamps[key] else null)
			material.set_shader_parameter("stamp_count", stamps[key].size() >> 3)
			Viewports.redraw(_maps[key])
