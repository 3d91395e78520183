extends Node
## Finds out how this renderer stores a surface's colour, and says so if it cannot keep our numbers at all.

const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")

signal changed

var _uniforms: Uniforms


func _init(uniforms: Uniforms) -> void:
	_uniforms = uniforms
	_uniforms.put("undoes_curves", RenderingServer.get_current_rendering_method() == "gl_compatibility")


func _ready() -> void:
	var viewport: SubViewport = Viewports.camera(self, Vector2i(2, 2), Viewports.SURFACES).get_viewport()
	viewport.own_world_3d = true
	Viewports.bare_instance(viewport, _uniforms.material("probe"))
	var reading := Viewports.canvas(self, Vector2i(2, 2), _uniforms.material("probe_reading", {"probe": viewport.get_texture()}))
	await RenderingServer.frame_post_draw
	var drawn := reading.get_texture().get_image()
	var kept := [0, 1].filter(func(x: int) -> bool: return drawn.get_pixel(x, 0).r > 0.5)
	if kept.is_empty():
		push_error("Tonewright: this renderer changes the numbers that surfaces write. Try the Compatibility renderer.")
	elif _uniforms.now.undoes_curves != (kept[0] == 1):
		_uniforms.put("undoes_curves", kept[0] == 1)
		changed.emit()
	queue_free()
