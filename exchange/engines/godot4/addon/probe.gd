extends Node
## Finds out how this renderer stores a surface's colour, and says so if it cannot keep our numbers at all.

const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const WRITTEN := Vector3(1.0009765625, 42.65625, 65472.0)

signal changed

var _uniforms: Uniforms


func _init(uniforms: Uniforms) -> void:
	_uniforms = uniforms
	_uniforms.put("undoes_curves", RenderingServer.get_current_rendering_method() == "gl_compatibility")


func _ready() -> void:
	var viewport: SubViewport = Viewports.camera(self, Vector2i(2, 2), Viewports.SURFACES).get_viewport()
	viewport.own_world_3d = true
	Viewports.bare_instance(viewport, _uniforms.material("probe"))
	await RenderingServer.frame_post_draw
	var drawn := viewport.get_texture().get_image()
	print("PROBE ", drawn.get_format(), drawn.get_pixel(0,0), drawn.get_pixel(1,0))
	var kept := [0, 1].filter(func(x: int) -> bool:
		var stored := drawn.get_pixel(x, 0)
		return Vector3(stored.r, stored.g, stored.b) == WRITTEN)
	if kept.is_empty():
		push_error("Tonewright: this renderer changes the numbers that surfaces write. Try the Compatibility renderer.")
	elif _uniforms.now.undoes_curves != (kept[0] == 1):
		_uniforms.put("undoes_curves", kept[0] == 1)
		changed.emit()
	queue_free()
