extends Node3D
## Stands unseen under a mesh or a sprite, and shows it to our cameras with our materials. The original is not changed.

signal still_changed  ## What it cast into the stored shadows is out of date.

const Framing := preload("framing.gd")
const Materials := preload("materials.gd")
const Shaders := preload("shaders/index.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const CARD_REACH := 4.0  # metres that a card may stand out of its mesh's box

static var _unknown_ramps: Array[String] = []  # each is warned of once

var source: GeometryInstance3D
var is_moving := false  ## Its shadow is then drawn every frame.
var casts := false
var surfaces: Dictionary[String, bool] = {}  ## The kinds that it has had.
var _uniforms: Uniforms
var _copies: Dictionary[String, GeometryInstance3D] = {}  # by the ending of their shaders' names
var _box_from: GeometryInstance3D
var _shown := []
var _place: Transform3D


static func can_follow(node: Node) -> bool:
	return node is MeshInstance3D or node is MultiMeshInstance3D or node is SpriteBase3D or node.is_class("CSGShape3D")


func _init(of: GeometryInstance3D, uniforms: Uniforms) -> void:
	source = of
	_uniforms = uniforms
	set_notify_transform(true)


func _ready() -> void:
	_place = global_transform
	var may_change := source is MultiMeshInstance3D or source is SpriteBase3D or _skeleton() != null or _morphs() > 0
	is_moving = source.get_meta(&"tonewright_moves", may_change or inherited(source, &"tonewright_snaps", false))
	refresh()


func _notification(what: int) -> void:
	if is_moving or not is_node_ready():
		return
	if what == NOTIFICATION_TRANSFORM_CHANGED and is_inside_tree() and global_transform != _place:
		is_moving = true
		still_changed.emit()
	elif what in [NOTIFICATION_VISIBILITY_CHANGED, NOTIFICATION_EXIT_TREE]:
		still_changed.emit()


func box() -> AABB:
	return global_transform * (_box_from.get_aabb() if _box_from else AABB())


## A Mesh or a MultiMesh, if it has one.
func _base() -> Resource:
	if source is MeshInstance3D:
		return source.mesh
	if source is MultiMeshInstance3D:
		return source.multimesh
	var carved: Array = source.call(&"get_meshes")  # only the root of a CSG shape has any
	return carved[1] if carved else null


## Moves it by as much as brings the node that has `tonewright_snaps` to a whole texel.
func snap(framing: Framing) -> void:
	var anchor: Node = source
	while anchor and not anchor.has_meta(&"tonewright_snaps"):
		anchor = anchor.get_parent()
	if anchor is Node3D and anchor.get_meta(&"tonewright_snaps") and source.global_basis.determinant() != 0.0:
		global_position = source.global_position + framing.on_grid(anchor.global_position) - anchor.global_position
	else:
		position = Vector3.ZERO


func _skeleton() -> Skeleton3D:
	return source.get_node_or_null(source.skeleton) as Skeleton3D if source is MeshInstance3D else null


func _morphs() -> int:
	return source.get_blend_shape_count() if source is MeshInstance3D else 0


## The nearest of a node and its ancestors to have this metadata decides.
static func inherited(node: Node, key: StringName, otherwise: Variant) -> Variant:
	while node and not node.has_meta(key):
		node = node.get_parent()
	return node.get_meta(key) if node else otherwise


func _style() -> Dictionary:
	var now := _uniforms.now
	var exported: Dictionary = source.get_meta(&"tonewright_copy", {})
	var ramp: String = inherited(source, &"tonewright_ramp", "")
	if ramp and not now.ramp_rows.has(ramp) and ramp not in _unknown_ramps:
		_unknown_ramps.append(ramp)
		push_warning("Tonewright: there is no ramp named '%s'; try %s" % [ramp, ", ".join(now.ramp_rows.keys())])
	return {
		"copy_ramp": now.ramp_rows.get(ramp, exported.get("copy_ramp", now.no_ramp)),
		"copy_style": now.pack_styles.get(inherited(source, &"tonewright_pack", ""), exported.get("copy_style", Vector3(0, -1, 1))),
		"copy_outline": float(inherited(source, &"tonewright_outline", exported.get("copy_outline", 1.0))),
		"copy_object": exported.get("copy_object", -1.0),
	}


## Takes up any change to the original's mesh or materials.
func refresh(is_forced := false) -> void:
	var base: Resource
	var mesh: Mesh
	var described: Array[Dictionary] = []
	var is_seen: bool = source.layers == 0 or source.layers & _uniforms.now.cull_mask != 0
	is_seen = is_seen and not inherited(source, &"tonewright_ignore", false)
	if source is SpriteBase3D:
		var is_fading: bool = is_seen and source.modulate.a < 1.0  # which only its own material can do
		RenderingServer.instance_set_layer_mask(source.get_instance(), source.layers | Viewports.EFFECTS * int(is_fading))
		described.append(Materials.of_sprite(source) if is_seen and not is_fading else {})
		if is_fading:
			surfaces["effect"] = true
	elif is_seen:
		var keeps_materials: bool = inherited(source, &"tonewright_own_material", false) or Materials.is_unshaded(source.material_override)
		base = _base()
		mesh = base.mesh if base is MultiMesh else base
		for surface in mesh.get_surface_count() if mesh else 0:
			var own: Material = source.get_active_material(surface) if source is MeshInstance3D else mesh.surface_get_material(surface)
			described.append(Materials.described(source.material_override if source.material_override else own, keeps_materials))
	var shown := [base, mesh, described, _style(), is_moving, source.cast_shadow, source.material_overlay]
	if is_forced or shown != _shown:
		if source is SpriteBase3D and described[0]:
			mesh = Materials.card_mesh(described[0])
		_shown = shown
		_show(mesh, described)
		if not is_moving:
			still_changed.emit()
	if base is MultiMesh and described.size() > 1:
		_copy_instances(base)
	for morph in _morphs():
		for copy: MeshInstance3D in _copies.values():
			copy.set_blend_shape_value(morph, source.get_blend_shape_value(morph))


## By the ending of a shader's name, the layers of the cameras that draw it.
func _roles(described: Array[Dictionary]) -> Dictionary[String, int]:
	var roles: Dictionary[String, int] = {}
	if source.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY:
		if Shaders.UNIFORMS.has(described[0].surface + "_0"):
			roles.assign({"_0": Viewports.CAMERAS[0], "_1": Viewports.CAMERAS[1], "_2": Viewports.CAMERAS[2]})
		else:
			roles[""] = Viewports.SURFACES
		if described.any(func(each: Dictionary) -> bool: return each.has("effect")):
			roles["effect"] = Viewports.EFFECTS
		if source.material_overlay:
			roles["overlay"] = Viewports.EFFECTS
	if casts:
		roles["_sun"] = Viewports.MOVING_CASTERS if is_moving else Viewports.STILL_CASTERS
		roles["_lamp"] = Viewports.LAMP_CASTERS
	return roles


func _show(mesh: Mesh, described: Array[Dictionary]) -> void:
	var is_empty := mesh == null or described.is_empty()
	var roles: Dictionary[String, int] = {}
	var style := _style()
	casts = not is_empty and source.cast_shadow != GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	if not is_empty:
		roles = _roles(described)
	_box_from = null
	for role: String in _copies.keys().filter(func(each: String) -> bool: return not roles.has(each)):
		_copies[role].free()
		_copies.erase(role)
	for role in roles:
		var copy := _copies[role] if _copies.has(role) else _new_copy(role)
		var materials: Array[Material] = []
		for surface in described.size():
			materials.append(_material(style.merged(described[surface]), role, surface))
		copy.layers = roles[role]
		copy.custom_aabb = source.custom_aabb
		copy.extra_cull_margin = source.extra_cull_margin + (CARD_REACH if source is SpriteBase3D else 0.0)
		_box_from = copy
		if copy is MeshInstance3D:
			_show_mesh(copy, mesh, materials)
		else:
			_show_instances(copy, materials)


func _new_copy(role: String) -> GeometryInstance3D:
	var copy: GeometryInstance3D = MultiMeshInstance3D.new() if source is MultiMeshInstance3D else MeshInstance3D.new()
	copy.set_meta(&"tonewright_ignore", true)
	copy.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	copy.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(copy)
	_copies[role] = copy
	return copy


func _material(own: Dictionary, role: String, surface: int) -> Material:
	var program: String = own.surface
	if role == "overlay":
		surfaces["effect"] = true
		return source.material_overlay
	if role == "effect" or own.has("effect") and not (role in ["_sun", "_lamp"] and own.casts):
		surfaces["effect"] = true
		return own.effect if role == "effect" and own.has("effect") else _uniforms.shared("nothing", {})
	surfaces[program] = true
	if program == "game":
		own.part = float(surface)
	if not source.has_meta(&"tonewright_copy") and program in ["game", "model"]:
		surfaces["drawn"] = true
	if role in ["_sun", "_lamp"]:
		own.setback = own.get("light_setback", 0.0)
		return _uniforms.shared(program + role if own.get("casts", true) else "nothing", own)
	if program in ["model", "game"]:
		program += ("_is_rigged" if is_moving else "") + ("_is_one_sided" if own.get("is_one_sided") else "")
	elif program == "ground" and _uniforms.now.is_grey:
		program = "ground_printed"
	return _uniforms.shared(program + role, own)


func _show_mesh(copy: MeshInstance3D, mesh: Mesh, materials: Array[Material]) -> void:
	copy.mesh = mesh
	if _skeleton():
		copy.skin = source.skin
		copy.skeleton = copy.get_path_to(_skeleton())
	for surface in materials.size():
		copy.set_surface_override_material(surface, materials[surface])


## Godot can override only all of a MultiMesh's materials at once, so one with several needs a mesh of its own.
func _show_instances(copy: MultiMeshInstance3D, materials: Array[Material]) -> void:
	var original: MultiMesh = source.multimesh
	copy.material_override = materials[0] if materials.size() == 1 else null
	copy.multimesh = original if materials.size() == 1 else MultiMesh.new()
	if materials.size() > 1:
		copy.multimesh.transform_format = original.transform_format
		copy.multimesh.use_colors = original.use_colors
		copy.multimesh.use_custom_data = original.use_custom_data
		copy.multimesh.mesh = original.mesh.duplicate()
		for surface in materials.size():
			copy.multimesh.mesh.surface_set_material(surface, materials[surface])


func _copy_instances(original: MultiMesh) -> void:
	for copy: MultiMeshInstance3D in _copies.values():
		if is_moving or copy.multimesh.instance_count != original.instance_count:
			copy.multimesh.instance_count = original.instance_count
			copy.multimesh.visible_instance_count = original.visible_instance_count
			if original.instance_count:
				copy.multimesh.buffer = original.buffer
