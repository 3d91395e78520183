extends MeshInstance3D
## A sprite that follows a route. A child named Shadow is the blob under it.

const Clock := preload("clock.gd")
const Framing := preload("framing.gd")
const Route := preload("route.gd")
const WADING := 0.45  # metres

@export var route: Route
## Facing right and then left; and for what walks, the same two in motion.
@export var cards: Array = []
@export var lift := 0.0
@export var radius := 0.3
@export var flies := false


func follow_clock(clock: Clock, stepping: Clock, framing: Framing) -> void:
	if not route:
		return
	var own := Clock.new(clock.seconds, 0.0) if flies else stepping
	var ground := route.at(own, own.time)
	var stride := ground - route.at(own, own.time - 0.1)
	var is_moving := stride.length() > 1e-3
	var heading := stride if is_moving else ground - route.at(own, own.time - 3.0)
	var wades := route.is_wading(own)
	position = route.place(own) + Vector3.UP * (lift - WADING * float(wades))
	mesh = cards[int(heading.dot(Vector2(framing.right.x, framing.right.z)) < -1e-6) + 2 * int(is_moving and not flies)]
	var shadow: Node3D = get_node_or_null(^"Shadow")
	if shadow:
		shadow.position.y = -lift
		shadow.visible = not wades


func wake(stepping: Clock, lasting: float) -> PackedFloat32Array:
	return route.wake(stepping, lasting, radius) if route and not flies else PackedFloat32Array()
