extends Node3D
## A model that plays a clip or follows a route, by the look's time.

const Clock := preload("clock.gd")
const Framing := preload("framing.gd")
const Route := preload("route.gd")
const GLANCE := 0.02  # seconds over which its pace is measured

## Turn this off to move it and to play its AnimationPlayer yourself.
@export var follows_clock := true
@export var route: Route
@export var lift := 0.0
@export var radius := 0.3
## The point among its vertices that it is placed by.
@export var anchor := Vector3.ZERO
@export var keeps_to_grid := false
@export_group("Clips, as it stands and as it moves")
@export var clips := PackedStringArray()
@export var cycles_a_second := Vector2.ZERO
@export var pose_counts := Vector2i.ONE
@export var phase := 0.0
@export var poses_a_second := 0.0
## Seconds into its clip, if it holds one pose.
@export var held_at := -1.0

@onready var _standing := transform
@onready var _player: AnimationPlayer = $AnimationPlayer


func follow_clock(clock: Clock, stepping: Clock, framing: Framing) -> void:
	if not follows_clock:
		_player.speed_scale = 1.0 if _player.speed_scale == 0.0 else _player.speed_scale
		return
	var place := _standing * anchor
	var gait := 0
	if route:
		var gone := [-GLANCE, 0.0, GLANCE].map(func(by: float) -> float: return route.along(stepping, stepping.time + by))
		var steps := gone.map(func(each: float) -> Vector2: return route.between(route.points, each))
		var is_retracing: bool = gone[2] < gone[1] and gone[1] < gone[0]
		gait = int(maxf(steps[1].distance_to(steps[0]), steps[1].distance_to(steps[2])) > 0.03 * GLANCE)
		place = route.place(stepping) + Vector3.UP * lift
		basis = _standing.basis.rotated(Vector3.UP, deg_to_rad(route.between(route.headings, gone[1]) + 180.0 * float(is_retracing)))
	if route or keeps_to_grid:
		position = framing.on_grid(place) - basis * anchor
	var cycles := clock.stepped(poses_a_second) * clock.fitted(cycles_a_second[gait]) + phase
	var pose := int(cycles * pose_counts[gait] + 1e-3) % pose_counts[gait]
	_player.speed_scale = 0.0
	_player.play(clips[gait])
	_player.seek(held_at if held_at >= 0.0 else _player.current_animation_length * pose / pose_counts[gait], true)


func wake(stepping: Clock, lasting: float) -> PackedFloat32Array:
	return route.wake(stepping, lasting, radius) if route and follows_clock else PackedFloat32Array()
