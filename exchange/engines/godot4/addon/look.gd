extends Node3D
## Draws all that is under it in a Tonewright look, as the viewport's current camera sees it.

const Air := preload("air.gd")
const Clock := preload("clock.gd")
const Framing := preload("framing.gd")
const GrassMaps := preload("grass_maps.gd")
const Lamps := preload("lamps.gd")
const Layout := preload("layout.gd")
const LookData := preload("look_data.gd")
const Passes := preload("passes.gd")
const Probe := preload("probe.gd")
const Roster := preload("roster.gd")
const Scenery := preload("scenery.gd")
const Sun := preload("sun.gd")
const Uniforms := preload("uniforms.gd")
const BOUNDS_STEP := 16.0  # metres

@export var data: LookData = preload("look.tres")
## One of the project's variants, or empty for the project itself. If it has another hour, that comes with it.
@export var variant := "":
	set(chosen):
		_hour = _hour if data.hour_of(chosen) == data.hour_of(variant) else -1.0
		variant = chosen
## From 0 to 24, and round again. -1 goes back to the project's own.
@export_range(-1, 24, 0.01) var hour := -1.0:
	get:
		return data.hour_of(variant) if _hour < 0.0 else _hour
	set(chosen):
		_hour = chosen if chosen in [-1.0, 24.0] else fposmod(chosen, 24.0)
## Off, colours change in steps through the day, and always keep to a palette that Tonewright made.
@export var blends_hours := true
## Off, what Godot draws with its own materials keeps its own colours.
@export var effects_keep_to_palette := true
@export var shows_overlays := true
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
var _roster := Roster.new(self, _uniforms)
var _stages := Node.new()
var _sun := Sun.new(_uniforms)
var _lamps := Lamps.new(_uniforms)
var _air := Air.new(_uniforms)
var _grass_maps := GrassMaps.new(_uniforms)
var _passes: Passes
var _hour := -1.0
var _chosen := []
var _was_3d_disabled := false


func _init() -> void:
	process_priority = 1000  # after the game has moved its things
	var probe := Probe.new(_uniforms)
	probe.changed.connect(func() -> void: _roster.stills_changed = true)
	for stage: Node in [probe, _sun, _lamps, _air, _grass_maps]:
		_stages.add_child(stage)
	add_child(_stages, false, INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	_was_3d_disabled = get_viewport().disable_3d
	get_tree().node_added.connect(_roster.add)
	get_tree().node_removed.connect(_roster.remove)
	get_tree().process_frame.connect(_draw_if_paused)


func _exit_tree() -> void:
	get_viewport().disable_3d = _was_3d_disabled
	get_tree().node_added.disconnect(_roster.add)
	get_tree().node_removed.disconnect(_roster.remove)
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


func variant_names() -> Array[String]:
	return Array(data.variants.keys().slice(1), TYPE_STRING, &"", null)


func _draw_if_paused() -> void:
	if not can_process():
		_update()


func _choose_values() -> void:
	var own := {"wind_strength": wind_strength, "weather_rain": rain, "weather_snowfall": snowfall, "weather_leaves": leaves, "weather_fireflies": fireflies, "weather_mist": mist}
	var chosen := [data, variant, _roster.scenery.is_empty(), hour, wind_direction, own]
	if chosen == _chosen:
		return
	var is_new := chosen.slice(0, 3) != _chosen.slice(0, 3)  # other sprites may then cast shadows
	_chosen = chosen
	if is_new and not data.variants.has(variant):
		push_warning("Tonewright: there is no variant named '%s'" % variant)
	var values := data.values(variant if data.variants.has(variant) else "", hour)
	if _roster.scenery.is_empty():
		values.merge(data.without_scene, true)
	for key: String in own:
		if own[key] >= 0.0:
			values[key] = own[key]
	if wind_direction >= 0.0:
		values.wind_heading = Vector2(sin(deg_to_rad(wind_direction)), cos(deg_to_rad(wind_direction)))
		values.wind_velocity = values.wind_heading * values.wind_speed
	var was_grey: bool = _uniforms.now.get("is_grey", values.is_grey)
	_roster.stills_changed = _roster.stills_changed or is_new
	_uniforms.put_all(values)
	if was_grey != values.is_grey:
		_roster.remake_twins()


## The exported scene's, or else round the things that keep still and the camera's target.
func _bounds(framing: Framing) -> AABB:
	for scenery: Scenery in _roster.scenery:
		return scenery.bounds
	var box := _roster.still_box().grow(BOUNDS_STEP)
	if not box.has_point(framing.target):  # shadows' texels shift whenever this changes
		box = box.merge(AABB(framing.target, Vector3.ZERO).grow(BOUNDS_STEP))
	var low := (box.position / BOUNDS_STEP).floor() * BOUNDS_STEP
	return AABB(low, (box.end / BOUNDS_STEP).ceil() * BOUNDS_STEP - low)


## Which passes a frame needs.
func _plan() -> Dictionary:
	var now := _uniforms.now
	var rains: bool = now.weather_rain > 0.0 or "rain" in now.painted_weather
	return {
		"shader": now.look_shader, "has_halftone": now.has_halftone, "is_grey": now.is_grey, "glows": now.has_glows,
		"has_palette": now.has_palette, "lines": now.has_lines or _roster.surfaces.has("drawn"), "rays": now.ray_strength > 0.0,
		"rain": rains, "mist": now.weather_mist > 0.0 or "mist" in now.painted_weather,
		"mirrors": now.water_reflection > 0.0 and (_roster.surfaces.has("water") or rains and now.weather_puddles > 0.0),
		"drifts": blends_hours and _hour >= 0.0 and not now.is_grey, "overlays": shows_overlays and not now.overlay_pieces.is_empty(),
		"effects": _roster.surfaces.has("effect"), "dithers_effects": now.has_palette and effects_keep_to_palette,
	}


func _update() -> void:
	var camera := get_viewport().get_camera_3d()
	var is_shown := camera != null and is_visible_in_tree()
	get_viewport().disable_3d = is_shown or _was_3d_disabled
	if not is_shown:
		_drop_passes()
		return
	for scenery: Scenery in _roster.scenery.keys():
		scenery.show_variant(variant)
	_choose_values()
	if _uniforms.now.get("cull_mask") != camera.cull_mask:
		_uniforms.put("cull_mask", camera.cull_mask)
		_roster.remake_twins()
	_roster.take_arrivals()
	var now := _uniforms.now
	var size := Layout.size_of(get_viewport())
	var framing := Framing.new(camera, size, pixels_to_a_texel if pixels_to_a_texel else Framing.natural_scale(now.rows, size.y), pan, now.camera_snap)
	var clock := Clock.new(time, now.time_loop)
	var stepping := Clock.new(clock.stepped(now.creatures_rate), clock.loop)
	_uniforms.put_all({"seconds": clock.seconds, "water_seconds": clock.stepped(now.water_rate)})
	for mover: Node in _roster.movers:
		mover.follow_clock(clock, stepping, framing)
	_draw(framing, clock, stepping)


func _draw(framing: Framing, clock: Clock, stepping: Clock) -> void:
	var now := _uniforms.now
	var movers := _roster.refresh_twins(framing)
	var plan := _plan()
	var bounds := _bounds(framing)
	_uniforms.put_all(Layout.fit(framing, now, plan, _roster.surfaces.has("water")))
	if _roster.stills_changed:
		_sun.is_stale = true
		_lamps.forget_shadows()
	_roster.stills_changed = false
	plan.movers = not movers.is_empty() and now.light_shadows * now.light_sun_strength * now.sun_presence > 0.0
	plan.lamps = _lamps.update(_roster.lights.keys(), framing, movers)
	if now.has_focus:
		_lamps.update_pools(_roster.lights.keys(), framing, clock)
	_sun.update(framing, bounds, plan.movers)
	_air.update(framing, bounds, _roster.emitters.keys())
	if _roster.surfaces.has("grass"):
		_update_grass(framing, bounds, stepping)
	if not _passes or plan != _passes.plan:
		_drop_passes()
		_passes = Passes.new(_uniforms, plan)
		_stages.add_child(_passes)
	_passes.update(framing)


func _drop_passes() -> void:
	if _passes:
		_passes.free()
		_passes = null
		_uniforms.forget_unused()


func _update_grass(framing: Framing, bounds: AABB, stepping: Clock) -> void:
	var stamps := {"wakes": _grass_maps.wakes_of(get_tree().get_nodes_in_group(&"tonewright_wakes"), time), "glades": PackedFloat32Array()}
	for mover: Node in _roster.movers:
		if mover.has_method(&"wake"):
			stamps.wakes += mover.wake(stepping, _uniforms.now.grass_wake)
	for scenery: Scenery in _roster.scenery:
		stamps.glades = scenery.glades
	_grass_maps.update(framing, bounds, stamps)
