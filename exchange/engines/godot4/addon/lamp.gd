extends Light3D
## What Tonewright's lamps have beyond Godot's own. Any omni or spot light can take this script.

const Clock := preload("clock.gd")
const Framing := preload("framing.gd")
const Route := preload("route.gd")

## From when, and until when, it shines.
@export var hours := Vector2(0, 24)
@export_range(0, 1) var flicker := 0.0
@export_range(0, 1) var phase := 0.0
## Whether what stands at its foot carries it, and so casts no shadow from it.
@export var has_body := false
@export var route: Route
@export var lift := 0.0
@export_group("In a print")
@export var focus_reach := 8.0
@export var swell := 0.0


func shines_at(hour: float) -> bool:
	var is_on := hours.x <= hour and hour <= hours.y if hours.x <= hours.y else not (hours.y < hour and hour < hours.x)
	return is_on and get_param(PARAM_RANGE) > 0.0


func follow_clock(_clock: Clock, stepping: Clock, _framing: Framing) -> void:
	if not route:
		return
	var stride := route.at(stepping, stepping.time + 0.2) - route.at(stepping, stepping.time - 0.2)
	position = route.place(stepping) + Vector3.UP * lift
	if stride.length() > 1e-3:
		rotation.y = atan2(-stride.x, -stride.y)


func pool(clock: Clock) -> Vector4:
	var ground := route.at(clock, clock.seconds) if route else Vector2(global_position.x, global_position.z)
	var size := 1.0 + swell * sin(TAU * clock.fitted(1.7) * clock.stepped(7.0) + global_position.x)
	return Vector4(ground.x, ground.y, get_param(PARAM_RANGE) * size, focus_reach)
