extends Node
## The sun's two shadow maps: one of what keeps still, drawn only when that changes, and one of what moves.

const Framing := preload("framing.gd")
const Shaders := preload("shaders/index.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")

var is_stale := true
var _uniforms: Uniforms
var _cameras: Array[Camera3D] = []


func _init(uniforms: Uniforms) -> void:
	_uniforms = uniforms


func _ready() -> void:
	for layer: int in [Viewports.STILL_CASTERS, Viewports.MOVING_CASTERS]:
		_cameras.append(Viewports.camera(self, Vector2i(2, 2), layer))
	_uniforms.put("shadow_map", _cameras[0].get_viewport().get_texture())
	_uniforms.put("actor_shadows", _cameras[1].get_viewport().get_texture())
	_uniforms.put("actor_patch", Vector4(0, 0, Shaders.SHADOW_SIZE, Shaders.SHADOW_SIZE))


## Along the sun's axes: the whole scene, or in a large one a window that moves by whole texels.
static func _fitted(axes: Basis, bounds: AABB, framing: Framing) -> AABB:
	var low := minf(bounds.position.y, -8.0)
	var high := (floorf(bounds.end.y / 8.0) + 2.0) * 8.0
	var world := bounds.grow(4.0)
	world.position.y = low
	world.size.y = high - low
	var fit := Transform3D(axes) * world
	var seen := framing.seen_between(low, high, axes)
	for axis in 2:
		var span := ceilf(snappedf(seen.size[axis], 1e-3) * (1.0 + 2.0 / Shaders.STOPS) / 16.0) * 16.0
		if span > 0.0 and fit.size[axis] > maxf(span, Shaders.WHOLE_WORLD):
			fit.position[axis] = snappedf(seen.get_center()[axis], span / Shaders.STOPS) - span / 2.0
			fit.size[axis] = span
	return fit


func update(framing: Framing, bounds: AABB, has_movers: bool) -> void:
	var axes: Basis = _uniforms.now.sun_axes
	var fit := _fitted(axes, bounds, framing)
	var to_map := Projection(Transform3D(axes, -fit.get_center()).scaled(Vector3(2, 2, 2) / fit.size))
	is_stale = is_stale or to_map != _uniforms.now.get("sun_matrix", Projection.ZERO)
	_uniforms.put("sun_matrix", to_map)
	var back := axes.transposed()
	var middle := fit.get_center()
	for index in 2:
		var viewport: SubViewport = _cameras[index].get_viewport()
		if has_movers if index else is_stale:
			viewport.size = Vector2i(Shaders.SHADOW_SIZE, Shaders.SHADOW_SIZE)
			_cameras[index].set_orthogonal(maxf(fit.size.x, fit.size.y), 0.1, fit.size.z + 2.0)
			_cameras[index].transform = Transform3D(back.x, back.y, -back.z, back * Vector3(middle.x, middle.y, fit.position.z - 1.0))
			Viewports.redraw(viewport)
		else:
			viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	is_stale = false
