extends Node
## Has Godot draw what needs its own material, such as particles, labels and glass, hidden behind the frame's surfaces.

const Framing := preload("framing.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const DARKEST := 0.35  # their light at night

var _uniforms: Uniforms
var _camera: Camera3D


func _init(uniforms: Uniforms, frame_depth: Texture2D) -> void:
	_uniforms = uniforms
	_camera = Viewports.camera(self, Vector2i(2, 2), Viewports.EFFECTS)
	_camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	var viewport: SubViewport = _camera.get_parent()
	viewport.use_hdr_2d = false
	viewport.transparent_bg = true
	var occluder := Viewports.bare_instance(self, uniforms.material("occluder", {"frame_depth": frame_depth}))
	occluder.layers = Viewports.EFFECTS
	occluder.material_override.render_priority = Material.RENDER_PRIORITY_MIN


func texture() -> Texture2D:
	return _camera.get_viewport().get_texture()


func update(framing: Framing) -> void:
	var now := _uniforms.now
	_camera.get_viewport().size = framing.buffer_size
	_camera.environment.ambient_light_color = Color.from_hsv(0.0, 0.0, lerpf(DARKEST, 1.0, now.day_share))
	framing.aim_exactly(_camera, now.depth_reach)
	_uniforms.put("effects_depths", Vector3(framing.forward.dot(_camera.position), _camera.near, _camera.far))
