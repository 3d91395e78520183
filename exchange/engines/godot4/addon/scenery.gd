extends Node3D
## The root of an exported scene. It must stay at the origin, since the ground's maps lie there.

## What the sun's shadows cover.
@export var bounds := AABB()
## Where grass is cut: eight numbers for each place.
@export var glades := PackedFloat32Array()
## By name, the scenes of the variants that have land or things of their own.
@export var variant_files := {}

var _shown := ""
var _sets: Dictionary[String, Dictionary] = {}  # by file: its bounds, glades and parts


## Swaps the exported nodes for a variant's. The camera, the start and what a game has added here all stay.
func show_variant(variant: String) -> void:
	var file: String = variant_files.get(variant, "")
	if file == _shown:
		return
	if _sets.is_empty():
		_sets[""] = _set_of(self)
	if not _sets.has(file):
		var other: Node3D = load(file).instantiate()
		_sets[file] = _set_of(other)
		_sets[file].parts.map(other.remove_child)
		other.free()
	_parts_left(_sets[_shown]).map(remove_child)
	_parts_left(_sets[file]).map(add_child)
	bounds = _sets[file].bounds
	glades = _sets[file].glades
	_shown = file


static func _set_of(root: Node3D) -> Dictionary:
	var parts := root.get_children().filter(func(child: Node) -> bool: return child.owner == root and child.name not in [&"Camera", &"Start"])
	for part: Node in parts:
		part.owner = null
	return {"bounds": root.bounds, "glades": root.glades, "parts": parts}


static func _parts_left(own: Dictionary) -> Array:
	return own.parts.filter(func(part: Variant) -> bool: return is_instance_valid(part))


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for file in _sets:
			for part: Node in _parts_left(_sets[file]) if file != _shown else []:
				part.free()
