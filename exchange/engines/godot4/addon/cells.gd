extends Node3D
## Stands unseen under a GridMap, and holds its cells as MultiMeshes, which the look can draw.

var _cells := {}
var _library: Resource


func _process(_delta: float) -> void:
	refresh()


func refresh() -> void:
	var grid: Node = get_parent()
	if grid.data == _cells and grid.mesh_library == _library:
		return
	_cells = grid.data
	_library = grid.mesh_library
	for old in get_children():
		old.free()
	var listed: Array = grid.get_meshes()
	var places: Dictionary[Mesh, Array] = {}
	for index in range(0, listed.size(), 2):
		places.get_or_add(listed[index + 1], []).append(listed[index])
	for mesh in places:
		add_child(_copies_of(mesh, places[mesh]))


static func _copies_of(mesh: Mesh, places: Array) -> MultiMeshInstance3D:
	var copies := MultiMeshInstance3D.new()
	copies.layers = 0
	copies.set_meta(&"tonewright_moves", false)
	copies.multimesh = MultiMesh.new()
	copies.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	copies.multimesh.mesh = mesh
	copies.multimesh.instance_count = places.size()
	for index in places.size():
		copies.multimesh.set_instance_transform(index, places[index])
	return copies
