extends RefCounted
## Makes the add-on's own viewports. They draw in the order that they were added, each after its children.

# Render layers beyond the twenty that a game has.
const CAMERAS: Array[int] = [1 << 20, 1 << 21, 1 << 22]
const SURFACES := 7 << 20  # all three of those
const STILL_CASTERS := 1 << 23
const MOVING_CASTERS := 1 << 24
const LAMP_CASTERS := 1 << 25
const EFFECTS := 1 << 26
const FIRST_MARK := 28  # the bits from here up tell shaders which camera is drawing
const EVERYWHERE := AABB(Vector3(-1e4, -1e4, -1e4), Vector3(2e4, 2e4, 2e4))


static func _added(parent: Node, size: Vector2i) -> SubViewport:
	var viewport := SubViewport.new()
	viewport.size = size
	viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	viewport.positional_shadow_atlas_size = 0
	viewport.gui_disable_input = true
	parent.add_child(viewport)
	return viewport


## A camera in a viewport of half floats, which nothing of the game's environment reaches.
static func camera(parent: Node, size: Vector2i, layers: int, mark := 0) -> Camera3D:
	var viewport := _added(parent, size)
	var made := Camera3D.new()
	viewport.use_hdr_2d = true
	made.cull_mask = layers | (mark << FIRST_MARK)
	made.attributes = CameraAttributesPractical.new()
	made.environment = Environment.new()
	made.environment.background_mode = Environment.BG_COLOR
	made.environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	made.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	viewport.add_child(made)
	return made


## One that a canvas shader fills.
static func canvas(parent: Node, size: Vector2i, material: Material = null) -> SubViewport:
	var viewport := _added(parent, size)
	viewport.disable_3d = true
	viewport.transparent_bg = true
	if material:
		cover(viewport, material).set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	return viewport


static func cover(parent: Node, material: Material) -> ColorRect:
	var rectangle := ColorRect.new()
	rectangle.material = material
	rectangle.mouse_filter = Control.MOUSE_FILTER_IGNORE
	parent.add_child(rectangle)
	return rectangle


static func redraw(viewport: SubViewport) -> void:
	viewport.render_target_update_mode = SubViewport.UPDATE_ONCE


## For a shader that needs only each vertex's number.
static func bare_mesh(vertex_count: int) -> ArrayMesh:
	var vertices := PackedVector3Array()
	var arrays := []
	var mesh := ArrayMesh.new()
	vertices.resize(vertex_count)
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.custom_aabb = EVERYWHERE
	return mesh


static func bare_instance(parent: Node, material: Material) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = bare_mesh(3)
	instance.material_override = material
	instance.layers = SURFACES
	instance.set_meta(&"tonewright_ignore", true)
	parent.add_child(instance)
	return instance
