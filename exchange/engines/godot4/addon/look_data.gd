extends Resource
## All that a project's look is made of.

const Daylight := preload("daylight.gd")

## By name, with "" for the project itself. Each has its `values`, lists of `changes`, and the `hours` that use them.
@export var variants := {}
## What stands in for the land's values when the exported scene is not used.
@export var without_scene := {}


func hour_of(variant: String) -> float:
	return variants.get(variant, variants[""]).values.light_hour


## The colours of the nearest stored hour, how they drift toward the next, and the sun at this very hour.
func values(variant: String, hour: float) -> Dictionary:
	var own: Dictionary = variants[variant]
	var stops: Array = own.hours
	var next := maxi(stops.find_custom(func(stop: Dictionary) -> bool: return stop.hour >= hour), 1)
	var share := inverse_lerp(stops[next - 1].hour, stops[next].hour, hour)
	var is_late := share > 0.5
	var nearest: Dictionary = stops[next - int(not is_late)]
	var found: Dictionary = own.changes[nearest.changes].merged(own.values)
	var drift := PackedVector4Array()
	for row: Vector4 in nearest.drifts[int(not is_late)]:
		drift.append(row * minf(share, 1.0 - share))
	found.hour_drift = drift
	found.merge(Daylight.at(hour, found), true)
	return found
