extends Node3D
## Draws all that is under it in a Tonewright look, as the viewport's current camera sees it.

const Air := preload("air.gd")
const Clock := preload("clock.gd")
const Emitter := preload("emitter.gd")
const Framing := preload("framing.gd")
const GrassMaps := preload("grass_maps.gd")
const Lamps := preload("lamps.gd")
const LookData := preload("look_data.gd")
const Passes := preload("passes.gd")
const Probe := preload("probe.gd")
const Scenery := preload("scenery.gd")
const Shaders := preload("shaders/index.gd")
const Sun := preload("sun.gd")
const Twin := preload("twin.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")
const CHECKED_A_FRAME := 32  # of the things that keep still, for a new mesh or material
const BOUNDS_STEP := 16.0  # metres

@export var data: LookData = preload("look.tres")
## One of the project's variants, or empty for the project itself.
@export var variant := ""
## From 0 to 24; the nearest that was exported is shown. Below 0, the project's own.
@export_range(-1, 24, 0.25) var hour := -1.0
## Seconds, for wind, water and all that follows a path.
@export var time := 0.0
@export var is_playing := true
## 0 takes the whole number that suits the window's height.
@export_range(0, 16) var pixels_to_a_texel := 0
## Pixels by which the picture is moved, right and down.
@export var pan := Vector2i.ZERO
@export_group("Wind and weather (below 0, the project's own)")
@export_range(-1, 2, 0.01) var wind_strength := -1.0
@export_range(-1, 360, 1) var wind_direction := -1.0
@export_range(-1, 1, 0.01) var rain := -1.0
@export_range(-1, 1, 0.01) var snowfall := -1.0
@export_range(-1, 1, 0.01) var leaves := -1.0
@export_range(-1, 1, 0.01) var fireflies := -1.0
@export_range(-1, 1, 0.01) var mist := -1.0

var _uniforms := Uniforms.new()
var _stages := Node.new()
var _sun := Sun.new(_uniforms)
var _lamps := Lamps.new(_uniforms)
var _air := Air.new(_uniforms)
var _grass_maps := GrassMaps.new(_uniforms)
var _passes: Passes
var _arrivals: Array[Node] = []
var _twins := {}  # by the node that each follows
var _moving := {}
var _groups := {"lights": {}, "emitters": {}, "movers": {}, "scenery": {}}
var _unchecked := []
var _surfaces := {}
var _still_box := AABB()
var _stills_changed := true
var _chosen := []
var _was_3d_disabled := false


func _init() -> void:
	process_priority = 1000  # after the game has moved its things
	var probe := Probe.new(_uniforms)
	probe.changed.connect(_on_still_changed)
	for stage: Node in [probe, _sun, _lamps, _air, _grass_maps]:
		_stages.add_child(stage)
	add_child(_stages, false, INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	_was_3d_disabled = get_viewport().disable_3d
	get_viewport().disable_3d = true
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)
	get_tree().process_frame.connect(_draw_if_paused)


func _exit_tree() -> void:
	get_viewport().disable_3d = _was_3d_disabled
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().node_removed.disconnect(_on_node_removed)
	get_tree().process_frame.disconnect(_draw_if_paused)


func _process(delta: float) -> void:
	if is_playing:
		time += delta
	_update()


## The physics body under a point of the window, as `intersect_ray` gives it; empty if there is none.
func pick(point: Vector2, mask := 0xFFFFFFFF) -> Dictionary:
	var camera := get_viewport().get_camera_3d()
	var start := camera.project_ray_origin(point + Vector2(pan))
	var end := start + camera.project_ray_normal(point + Vector2(pan)) * camera.far
	return get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(start, end, mask))


## A setting as it is now, such as "light_hour" for `light.hour`.
func setting(key: String) -> Variant:
	_choose_values()
	return _uniforms.now.get(key)


func variant_names() -> Array:
	return data.variants.keys().slice(1)


func _draw_if_paused() -> void:
	if not can_process():
		_update()


func _on_node_added(node: Node) -> void:
	if node is Node3D and not node.has_meta(&"tonewright_ignore") and is_ancestor_of(node):
		_arrivals.append(node)


func _on_node_removed(node: Node) -> void:
	for group: Dictionary in _groups.values():
		group.erase(node)
	if _twins.has(node):
		_moving.erase(_twins[node])
		_twins[node].queue_free()
		_twins.erase(node)


func _on_still_changed(twin: Twin = null) -> void:
	_stills_changed = true
	if twin and twin.is_moving and _twins.has(twin.source):
		_moving[twin] = true


func _take_arrivals() -> void:
	var arrivals := _arrivals.filter(func(node: Variant) -> bool: return is_instance_valid(node) and is_ancestor_of(node))
	_arrivals.clear()
	for node: Node in arrivals:
		var belongs := {
			"lights": node is OmniLight3D or node is SpotLight3D, "emitters": node is Emitter,
			"movers": node.has_method(&"follow_clock"), "scenery": node is Scenery,
		}
		for group: String in belongs:
			if belongs[group]:
				_groups[group][node] = true
	_choose_values()
	for node: Node in arrivals:
		if Twin.can_follow(node) and not _twins.has(node):
			var twin := Twin.new(node, _uniforms)
			_twins[node] = twin
			twin.still_changed.connect(_on_still_changed.bind(twin))
			node.add_child(twin, false, INTERNAL_MODE_BACK)
			_surfaces.merge(twin.surfaces)
			if twin.is_moving:
				_moving[twin] = true


func _choose_values() -> void:
	var own := {"wind_strength": wind_strength, "weather_rain": rain, "weather_snowfall": snowfall, "weather_leaves": leaves, "weather_fireflies": fireflies, "weather_mist": mist}
	var chosen := [data, variant, hour, _groups.scenery.is_empty(), wind_direction, own]
	if chosen == _chosen:
		return
	_chosen = chosen
	if not data.variants.has(variant):
		push_warning("Tonewright: there is no variant named '%s'" % variant)
	var values := data.values(variant if data.variants.has(variant) else "", hour)
	if _groups.scenery.is_empty():
		values.merge(data.without_scene, true)
	for key: String in own:
		if own[key] >= 0.0:
			values[key] = own[key]
	if wind_direction >= 0.0:
		values.wind_heading = Vector2(sin(deg_to_rad(wind_direction)), cos(deg_to_rad(wind_direction)))
		values.wind_velocity = values.wind_heading * values.wind_speed
	var before := _uniforms.now.duplicate()
	_uniforms.put_all(values)
	if before.get("is_grey") != values.is_grey:
		for twin: Twin in _twins.values():
			twin.forget()
			twin.refresh()
	if before.get("state") != values.state or before.get("world_reach") != values.world_reach or not is_same(before.get("palette"), values.get("palette")):
		_stills_changed = true


func _window_size() -> Vector2i:
	var viewport := get_viewport()
	var size := viewport.get_visible_rect().size
	if viewport is Window and viewport.content_scale_mode != Window.CONTENT_SCALE_MODE_VIEWPORT:
		size *= viewport.get_final_transform().get_scale()
	return Vector2i(size.round()).maxi(2)


## The exported scene's, or else round the things that keep still and the camera's target.
func _bounds(framing: Framing) -> AABB:
	for scenery: Scenery in _groups.scenery:
		return scenery.bounds
	if _stills_changed:
		_still_box = AABB()
		for twin: Twin in _twins.values():
			_still_box = _still_box if twin.is_moving else _still_box.merge(twin.box())
	var box := _still_box.merge(AABB(framing.target, Vector3.ZERO).grow(BOUNDS_STEP))
	var low := (box.position / BOUNDS_STEP).floor() * BOUNDS_STEP
	return AABB(low, (box.end / BOUNDS_STEP).ceil() * BOUNDS_STEP - low)


func _check_twins() -> Array[AABB]:
	var boxes: Array[AABB] = []
	if _unchecked.is_empty():
		_unchecked = _twins.values()
	for count in mini(CHECKED_A_FRAME, _unchecked.size()):
		var twin: Variant = _unchecked.pop_back()
		if is_instance_valid(twin) and not twin.is_queued_for_deletion() and not twin.is_moving:
			twin.refresh()
			_surfaces.merge(twin.surfaces)
	for twin: Twin in _moving:
		twin.refresh()
		_surfaces.merge(twin.surfaces)
		if twin.casts and twin.is_visible_in_tree():
			boxes.append(twin.box())
	return boxes


## Returns how many texels its blur may borrow from.
func _lay_out_print(framing: Framing) -> int:
	var now := _uniforms.now
	var short := mini(framing.size.x, framing.size.y)
	var size := Vector2i(short, short) if now.look_print_square else framing.size
	var dots: float = short / now.print_dots
	var cell := clampi(int(snappedf(dots, 2.0) if dots - floorf(dots) == 0.5 else roundf(dots)), 2, now.print_screens.size() + 1)
	var reach := int(now.print_blur_cells * cell * sqrt(2.0) + 0.51)
	_uniforms.put_all({
		"print_frame": Vector4((framing.size.x - size.x) >> 1, (framing.size.y - size.y) >> 1, size.x, size.y),
		"print_corner": now.look_print_corner * short, "print_blur": now.print_blur_cells * cell,
		"print_reach": float(reach), "print_screen": now.print_screens[cell - 2],
	})
	return ceili(float(reach) / framing.scale)


func _frame_view(framing: Framing, plan: Dictionary) -> void:
	var now := _uniforms.now
	var margin: int = Shaders.MARGIN + (_lay_out_print(framing) if plan.has_halftone else 0) + (Shaders.RIPPLE_REACH if plan.mirrors else 0)
	var rows := clampi(ceili(2.0 * now.water_reflection_height * framing.texels_per_metre * framing.up.y) + 1, 1, Shaders.MIRRORED_ROWS.x)
	var reach := Vector2i(rows, mini(rows, Shaders.MIRRORED_ROWS.y))
	var fog_start: float = snappedf(framing.forward.dot(framing.target), 1e-3) + now.sky_fog_start
	var above := (reach.x if _surfaces.has("water") else reach.y) if plan.mirrors else 0
	_uniforms.put_all(framing.fit(margin + (Shaders.HALO_REACH if plan.lines or plan.glows else 0), above))
	_uniforms.put_all({
		"fog_depths": Vector2(fog_start, fog_start + now.sky_fog_depth), "reflection_reach": reach,
		"rim_direction": Vector2(0.6 * framing.right.dot(now.sun_heading), 0.8),
	})


func _plan() -> Dictionary:
	var now := _uniforms.now
	var rains: bool = now.weather_rain > 0.0 or "rain" in now.painted_weather
	return {
		"shader": now.look_shader, "has_halftone": now.has_halftone, "is_grey": now.is_grey, "glows": now.has_glows,
		"lines": now.has_lines or _surfaces.has("drawn"), "rays": now.ray_strength > 0.0,
		"rain": rains, "mist": now.weather_mist > 0.0 or "mist" in now.painted_weather,
		"mirrors": now.water_reflection > 0.0 and (_surfaces.has("water") or rains and now.weather_puddles > 0.0),
	}


func _update() -> void:
	var camera := get_viewport().get_camera_3d()
	_take_arrivals()
	if not camera:
		return
	var now := _uniforms.now
	var size := _window_size()
	var framing := Framing.new(camera, size, pixels_to_a_texel if pixels_to_a_texel else Framing.natural_scale(now.rows, size.y), pan, now.camera_snap)
	var clock := Clock.new(time, now.time_loop)
	var stepping := Clock.new(clock.stepped(now.creatures_rate), clock.loop)
	_uniforms.put_all({"seconds": clock.seconds, "water_seconds": clock.stepped(now.water_rate)})
	for mover: Node in _groups.movers:
		mover.follow_clock(clock, stepping, framing)
	var movers := _check_twins()
	var plan := _plan()
	var bounds := _bounds(framing)
	_frame_view(framing, plan)
	if _stills_changed:
		_sun.is_stale = true
		_lamps.forget_shadows()
	plan.movers = not movers.is_empty() and now.light_shadows * now.light_sun_strength * now.sun_presence > 0.0
	plan.lamps = _lamps.update(_groups.lights.keys(), framing, movers)
	if now.has_focus:
		_lamps.update_pools(_groups.lights.keys(), framing, clock)
	_sun.update(framing, bounds, plan.movers)
	_air.update(framing, bounds, _groups.emitters.keys())
	if _surfaces.has("grass"):
		_update_grass(framing, bounds, stepping)
	if not _passes or plan != _passes.plan:
		if _passes:
			_passes.free()
			_uniforms.forget_unused()
		_passes = Passes.new(_uniforms, plan)
		_stages.add_child(_passes)
	_passes.update(framing, _stills_changed)
	_stills_changed = false


func _update_grass(framing: Framing, bounds: AABB, stepping: Clock) -> void:
	var stamps := {"wakes": _grass_maps.wakes_of(get_tree().get_nodes_in_group(&"tonewright_wakes"), time), "glades": PackedFloat32Array()}
	for mover: Node in _groups.movers:
		if mover.has_method(&"wake"):
			stamps.wakes += mover.wake(stepping, _uniforms.now.grass_wake)
	for scenery: Scenery in _groups.scenery:
		stamps.glades = scenery.glades
	_grass_maps.update(framing, bounds, stamps)
