extends Resource
## All that a project's look is made of.

## By name, with "" for the project itself. Each has its `values`, and what differs at each of its other `hours`.
@export var variants := {}
## What stands in for the land's values when the exported scene is not used.
@export var without_scene := {}


func values(variant: String, hour: float) -> Dictionary:
	var own: Dictionary = variants[variant]
	var nearest: Dictionary = own.values
	if hour < 0.0:
		return nearest.duplicate()
	for other: Dictionary in own.hours:
		if _apart(other.light_hour, hour) < _apart(nearest.light_hour, hour):
			nearest = other
	return nearest.merged(own.values)


static func _apart(first: float, second: float) -> float:
	return absf(wrapf(first - second, -12.0, 12.0))
