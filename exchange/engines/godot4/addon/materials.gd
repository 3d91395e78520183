extends RefCounted
## Reads what our shaders need from a game's materials and sprites.

const NO_TEXTURE := {"albedo_texture": null, "emission_texture": null}
const PLAIN := {
	"surface": "game", "albedo_colour": Vector3(0.6, 0.6, 0.6), "emission_colour": Vector3.ZERO, "alpha_gain": 0.0,
	"has_emission_texture": false, "vertex_colours": 0, "uv_placing": Vector4(1, 1, 0, 0), "billboard": 0, "setback": 0.0,
	"is_picture": false, "triplanar": 0,
}


static func _linear(colour: Color) -> Vector3:
	var linear := colour.srgb_to_linear()
	return Vector3(linear.r, linear.g, linear.b)


static func is_unshaded(material: Material) -> bool:
	return material is BaseMaterial3D and material.shading_mode == BaseMaterial3D.SHADING_MODE_UNSHADED


static func _is_see_through(material: BaseMaterial3D) -> bool:
	var is_blended := material.transparency in [BaseMaterial3D.TRANSPARENCY_ALPHA, BaseMaterial3D.TRANSPARENCY_ALPHA_DEPTH_PRE_PASS]
	return material.blend_mode != BaseMaterial3D.BLEND_MODE_MIX or is_blended and material.albedo_color.a < 1.0


## One that our shaders cannot stand in for is kept as an `effect`, which Godot draws.
static func described(material: Material, is_kept: bool) -> Dictionary:
	if material and material.has_meta(&"tonewright"):
		return material.get_meta(&"tonewright").duplicate()
	var found := PLAIN.merged(NO_TEXTURE)
	if material is BaseMaterial3D:
		found.merge(_standard(material), true)
		found.casts = not _is_see_through(material)
		is_kept = is_kept or not found.casts
	elif material is ShaderMaterial:  # its code cannot be run here, but it may use the usual names
		for key: String in ["albedo", "albedo_color", "texture_albedo", "albedo_texture"]:
			var value: Variant = material.get_shader_parameter(key)
			if value is Color:
				found.albedo_colour = _linear(value)
			elif value is Texture2D:
				found.albedo_texture = value
				found.albedo_colour = Vector3.ONE if found.albedo_colour == PLAIN.albedo_colour else found.albedo_colour
		found.casts = true
		is_kept = is_kept or found.albedo_colour == PLAIN.albedo_colour
	if is_kept and material:
		found.effect = material
	return found


static func _standard(material: BaseMaterial3D) -> Dictionary:
	var is_cut := material.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	var threshold := maxf(material.alpha_scissor_threshold, 1e-3) if is_cut else 0.5
	var is_solid := material.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED
	var glow := material.emission_texture if material.emission_enabled else null
	var adds := glow and material.emission_operator == BaseMaterial3D.EMISSION_OP_ADD
	var emission := (Vector3.ONE if adds else _linear(material.emission)) * material.emission_energy_multiplier
	return {
		"albedo_colour": _linear(material.albedo_color),
		"albedo_texture": material.albedo_texture,
		"emission_colour": emission if material.emission_enabled else Vector3.ZERO,
		"emission_texture": glow,
		"has_emission_texture": glow != null,
		"alpha_gain": 0.0 if is_solid else maxf(material.albedo_color.a * 0.5 / threshold, 1e-3),
		"vertex_colours": (2 if material.vertex_color_is_srgb else 1) if material.vertex_color_use_as_albedo else 0,
		"uv_placing": Vector4(material.uv1_scale.x, material.uv1_scale.y, material.uv1_offset.x, material.uv1_offset.y),
		"triplanar": (2 if material.uv1_world_triplanar else 1) if material.uv1_triplanar else 0,
		"triplanar_scale": material.uv1_scale,
		"billboard": mini(material.billboard_mode, 2),
		"is_one_sided": material.cull_mode == BaseMaterial3D.CULL_BACK and not material.billboard_mode,
	}


## A sprite's material, with its `card` in metres and that card's `part_shown` of the texture.
static func of_sprite(sprite: SpriteBase3D) -> Dictionary:
	var texture: Texture2D
	var shown: Rect2
	if sprite is Sprite3D and sprite.texture:
		texture = sprite.texture
		shown = sprite.region_rect if sprite.region_enabled else Rect2(Vector2.ZERO, texture.get_size())
		shown.size /= Vector2(sprite.hframes, sprite.vframes)
		shown.position += shown.size * Vector2(sprite.frame_coords)
	elif sprite is AnimatedSprite3D and sprite.sprite_frames and sprite.sprite_frames.has_animation(sprite.animation):
		texture = sprite.sprite_frames.get_frame_texture(sprite.animation, sprite.frame)
		shown = Rect2(Vector2.ZERO, texture.get_size() if texture else Vector2.ZERO)
	if not texture:
		return {}
	var kept := shown
	if texture is AtlasTexture and texture.atlas:
		shown.position += texture.region.position - texture.margin.position
		kept = shown.intersection(texture.region)
		texture = texture.atlas
	var before := kept.position - shown.position
	var after := shown.end - kept.end
	var corner := sprite.offset - shown.size * (0.5 if sprite.centered else 0.0)
	corner += Vector2(after.x if sprite.flip_h else before.x, before.y if sprite.flip_v else after.y)
	var part := Rect2(kept.position / texture.get_size(), kept.size / texture.get_size())
	if sprite.flip_h:
		part = Rect2(part.end.x, part.position.y, -part.size.x, part.size.y)
	if sprite.flip_v:
		part = Rect2(part.position.x, part.end.y, part.size.x, -part.size.y)
	return {
		"card": Rect2(corner * sprite.pixel_size, kept.size * sprite.pixel_size),
		"part_shown": part,
		"axis": sprite.axis,
		"albedo_texture": texture,
		"albedo_colour": _linear(sprite.modulate),
		"alpha_gain": 1.0,
		"is_picture": not sprite.shaded,
		"billboard": mini(sprite.billboard, 2),
		"light_setback": 0.5 * shown.size.length() * sprite.pixel_size,
	}.merged(PLAIN).merged(NO_TEXTURE)


static func card_mesh(sprite: Dictionary) -> ArrayMesh:
	var axes: Basis = [Basis(Vector3.FORWARD, Vector3.UP, Vector3.RIGHT), Basis(Vector3.RIGHT, Vector3.FORWARD, Vector3.UP), Basis()][sprite.axis]
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	tool.set_normal(axes.z)
	for corner: Vector2 in [Vector2(0, 0), Vector2(0, 1), Vector2(1, 1), Vector2(0, 0), Vector2(1, 1), Vector2(1, 0)]:
		var place: Vector2 = sprite.card.position + corner * sprite.card.size
		tool.set_uv(sprite.part_shown.position + Vector2(corner.x, 1.0 - corner.y) * sprite.part_shown.size)
		tool.add_vertex(axes.x * place.x + axes.y * place.y)
	return tool.commit()
