extends RefCounted
## One of each kind of thing that a game may have: white, a metre across, and centred on its origin.


func _painted(colour: Color) -> StandardMaterial3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = colour
	return material


func _box(material: Material, size := Vector3.ONE) -> MeshInstance3D:
	var instance := MeshInstance3D.new()
	instance.mesh = BoxMesh.new()
	instance.mesh.size = size
	instance.mesh.material = material
	return instance


func wall() -> Node3D:
	var made := _box(_painted(Color.BLACK), Vector3(18, 1.1, 0.1))
	made.position = Vector3(0, 0.55, 0.8)
	return made


func animated_sprite() -> Node3D:
	var made := AnimatedSprite3D.new()
	var sheet := Image.create_empty(20, 10, false, Image.FORMAT_RGBA8)
	sheet.fill_rect(Rect2i(0, 0, 10, 10), Color.WHITE)
	made.sprite_frames = SpriteFrames.new()
	made.pixel_size = 0.1
	for left in [0, 10]:
		var frame := AtlasTexture.new()
		frame.atlas = ImageTexture.create_from_image(sheet)
		frame.region = Rect2(left, 0, 10, 10)
		made.sprite_frames.add_frame(&"default", frame)
	return made


func fading_sprite() -> Node3D:
	var made := animated_sprite()
	made.modulate.a = 0.45
	return made


func csg() -> Node3D:
	var made := CSGBox3D.new()
	var stripes := Image.create_empty(2, 1, false, Image.FORMAT_RGB8)
	stripes.set_pixel(0, 0, Color.WHITE)
	made.material = _painted(Color.WHITE)
	made.material.albedo_texture = ImageTexture.create_from_image(stripes)
	made.material.uv1_triplanar = true
	made.material.uv1_scale = Vector3.ONE * 0.2  # only the white stripe is on it
	made.material.uv1_offset = Vector3.ONE * 0.25
	return made


func grid_map() -> Node3D:
	var made := GridMap.new()
	made.mesh_library = MeshLibrary.new()
	made.mesh_library.create_item(0)
	made.mesh_library.set_item_mesh(0, BoxMesh.new())
	made.mesh_library.get_item_mesh(0).material = _painted(Color.WHITE)
	made.cell_center_x = false
	made.cell_center_y = false
	made.cell_center_z = false
	made.set_cell_item(Vector3i.ZERO, 0)
	return made


func label() -> Node3D:
	var made := Label3D.new()
	made.text = "I"
	made.outline_modulate = Color.WHITE
	made.outline_size = 30
	made.pixel_size = 0.03
	return made


func particles() -> Node3D:
	var made := CPUParticles3D.new()
	made.mesh = BoxMesh.new()
	made.mesh.material = _painted(Color.WHITE)
	made.gravity = Vector3.ZERO
	made.preprocess = 1.0
	return made


func glass() -> Node3D:
	var material := _painted(Color(1, 1, 1, 0.45))
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	return _box(material)


func shader() -> Node3D:
	var material := ShaderMaterial.new()
	material.shader = Shader.new()
	material.shader.code = "shader_type spatial; render_mode unshaded; void fragment() { ALBEDO = vec3(1.0); }"
	return _box(material)


## It is a speck until its shape is blended.
func blend_shape() -> Node3D:
	var made := MeshInstance3D.new()
	var mesh := ArrayMesh.new()
	var speck := BoxMesh.new().get_mesh_arrays()
	var whole := speck.slice(0, Mesh.ARRAY_COLOR)
	whole.resize(Mesh.ARRAY_MAX)
	speck[Mesh.ARRAY_VERTEX] = Transform3D().scaled(Vector3.ONE * 0.05) * speck[Mesh.ARRAY_VERTEX]
	mesh.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	mesh.add_blend_shape(&"whole")
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, speck, [whole])
	mesh.surface_set_material(0, _painted(Color.WHITE))
	made.mesh = mesh
	made.set_blend_shape_value(0, 1.0)
	return made
