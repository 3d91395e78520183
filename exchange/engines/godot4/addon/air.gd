extends Node
## The sky of a perspective view, and particles: weather over the ground in view, and what emitters give off.

const Emitter := preload("emitter.gd")
const Framing := preload("framing.gd")
const Shaders := preload("shaders/index.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const MOST_CELLS := 80.0  # to each side of the target

var _uniforms: Uniforms
var _instances: Dictionary[String, MeshInstance3D] = {}


func _init(uniforms: Uniforms) -> void:
	_uniforms = uniforms


func update(framing: Framing, bounds: AABB, emitters: Array) -> void:
	var now := _uniforms.now
	var tables := {}
	for instance: MeshInstance3D in _instances.values():
		instance.visible = false
	if framing.is_perspective:
		_show("sky", 1, {})
	for kind: String in Shaders.AIR:
		if now["weather_" + kind] > 0.0 or kind in now.painted_weather:
			_show_weather(kind, framing, bounds)
	for emitter: Emitter in emitters:
		if emitter.is_visible_in_tree():
			tables[emitter.kind] = tables.get(emitter.kind, PackedFloat32Array()) + emitter.row()
	for kind: String in tables:
		_show(kind, (tables[kind].size() >> 3) * Shaders.EMITTER_SLOTS, {"emitters": _uniforms.table(kind, tables[kind], 2)})


func _show(kind: String, count: int, own: Dictionary) -> void:
	if not _instances.has(kind):
		_instances[kind] = Viewports.bare_instance(self, _uniforms.material(kind))
	var instance: MeshInstance3D = _instances[kind]
	if instance.mesh.surface_get_array_len(0) < 3 * count:
		instance.mesh = Viewports.bare_mesh(3 * nearest_po2(count))
	instance.visible = true
	own.particle_count = count
	for key: String in own:
		instance.material_override.set_shader_parameter(key, own[key])


## Cells grow as the camera draws back, so that a picture holds about as many particles at any zoom.
func _show_weather(kind: String, framing: Framing, bounds: AABB) -> void:
	var now := _uniforms.now
	var own: Dictionary = Shaders.AIR[kind]
	var side: float = own.side * 2.0 ** maxf(roundf(log(Shaders.SPRITE_TEXELS_PER_METRE / framing.texels_per_metre) / log(2.0)), -1.0)
	var drift: float = own.drift + (framing.headroom + 16) / framing.texels_per_metre / maxf(-framing.forward.y, 0.2)
	var seen := framing.seen_between(bounds.position.y, bounds.end.y + own.top).grow(drift)
	var low := seen.position
	var high := seen.end
	if not (now.has_horizon or now.is_isolated):
		low = low.max(bounds.position)
		high = high.min(bounds.end - Vector3.ONE * 1e-3)
	var middle := (framing.target / side).floor()
	var first := Vector3i((low / side).floor().max(middle - Vector3.ONE * MOST_CELLS))
	var counts := Vector3i((high / side).floor().min(middle + Vector3.ONE * MOST_CELLS)) + Vector3i.ONE - first
	if counts.x > 0 and counts.z > 0:
		_show(kind, counts.x * counts.z * Shaders.AIR_SLOTS, {
			"air_cells": Vector3i(first.x, first.z, counts.x), "air_cell_size": side,
			"air_paintable": own.paintable, "air_amount": now["weather_" + kind],
		})
