extends RefCounted
## Keeps track of the nodes under a look, and gives each mesh and sprite its twin.

const Cells := preload("cells.gd")
const Emitter := preload("emitter.gd")
const Framing := preload("framing.gd")
const Scenery := preload("scenery.gd")
const Twin := preload("twin.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const CHECKED_A_FRAME := 32  # of the things that keep still, for a new mesh or material

# Each of these is a set.
var lights: Dictionary[Node, bool] = {}
var emitters: Dictionary[Node, bool] = {}
var movers: Dictionary[Node, bool] = {}
var scenery: Dictionary[Node, bool] = {}
var surfaces: Dictionary[String, bool] = {}  ## The kinds that have been drawn.
var stills_changed := true  ## The look clears it, once it has drawn their shadows.
var _root: Node
var _uniforms: Uniforms
var _arrivals: Dictionary[Node, bool] = {}
var _effects: Dictionary[Node, bool] = {}  # what has no mesh that a twin could borrow
var _cells: Dictionary[Node, Cells] = {}  # by GridMap
var _twins: Dictionary[Node, Twin] = {}  # by the node that each follows
var _moving: Dictionary[Twin, bool] = {}
var _unchecked := []  # twins, some of which may have been freed since
var _still_box := AABB()


func _init(root: Node, uniforms: Uniforms) -> void:
	_root = root
	_uniforms = uniforms


func add(node: Node) -> void:
	if node is Node3D and not node.get_meta(&"tonewright_ignore", false) and _root.is_ancestor_of(node):
		_arrivals[node] = true
		if node is Scenery:
			scenery[node] = true


func remove(node: Node) -> void:
	for group: Dictionary in [lights, emitters, movers, scenery, _arrivals, _effects]:
		group.erase(node)
	if _cells.has(node):
		_cells[node].queue_free()
		_cells.erase(node)
	if _twins.has(node):
		_moving.erase(_twins[node])
		_twins[node].queue_free()
		_twins.erase(node)


## It waits until a frame is drawn, by when a game has given new nodes their meshes and metadata.
func take_arrivals() -> void:
	var arrivals := _arrivals.keys()
	_arrivals.clear()
	for node: Node in arrivals:
		if Twin.inherited(node, &"tonewright_ignore", false):
			continue
		if node is OmniLight3D or node is SpotLight3D:
			lights[node] = true
		if node is Emitter:
			emitters[node] = true
		if node.has_method(&"follow_clock"):
			movers[node] = true
		if Twin.can_follow(node):
			var twin := Twin.new(node, _uniforms)
			_twins[node] = twin
			twin.still_changed.connect(_on_still_changed.bind(twin))
			node.add_child(twin, false, Node.INTERNAL_MODE_BACK)
			surfaces.merge(twin.surfaces)
			if twin.is_moving:
				_moving[twin] = true
		elif node is GeometryInstance3D:
			_effects[node] = true
			surfaces["effect"] = true
		elif node.is_class("GridMap"):  # by name, since a build may leave it out
			_cells[node] = Cells.new()
			node.add_child(_cells[node], false, Node.INTERNAL_MODE_BACK)
			_cells[node].refresh()
	if not _arrivals.is_empty():
		take_arrivals()


func _on_still_changed(twin: Twin) -> void:
	stills_changed = true
	if twin.is_moving and _twins.has(twin.source):
		_moving[twin] = true


## After a change of look, or of the camera's layers.
func remake_twins() -> void:
	for twin: Twin in _twins.values():
		twin.refresh(true)


## Returns the boxes of the casters that move.
func refresh_twins(framing: Framing) -> Array[AABB]:
	var boxes: Array[AABB] = []
	for effect: GeometryInstance3D in _effects:
		var is_seen: bool = effect.layers & _uniforms.now.cull_mask != 0
		RenderingServer.instance_set_layer_mask(effect.get_instance(), effect.layers | Viewports.EFFECTS * int(is_seen))
	if _unchecked.is_empty():
		_unchecked = _twins.values()
	for count in mini(CHECKED_A_FRAME, _unchecked.size()):
		var twin: Variant = _unchecked.pop_back()
		if is_instance_valid(twin) and not twin.is_queued_for_deletion() and not twin.is_moving:
			twin.refresh()
			surfaces.merge(twin.surfaces)
	for twin in _moving:
		twin.refresh()
		twin.snap(framing)
		surfaces.merge(twin.surfaces)
		if twin.casts and twin.is_visible_in_tree():
			boxes.append(twin.box())
	return boxes


## Round all that keeps still.
func still_box() -> AABB:
	if stills_changed:
		_still_box = AABB()
		for twin: Twin in _twins.values():
			_still_box = _still_box if twin.is_moving else _still_box.merge(twin.box())
	return _still_box
