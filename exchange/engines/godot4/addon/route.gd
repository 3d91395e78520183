extends Resource
## Where something is, as a function of time.

const Clock := preload("clock.gd")
const GrassMaps := preload("grass_maps.gd")
const MOST_SPEED_UP := 1.4  # to fit a loop; past that it walks only part of its path

@export var times := PackedFloat64Array()  ## From 0.
@export var points := PackedVector2Array()
@export var headings := PackedFloat32Array()  ## Degrees from +z.
@export var heights := PackedFloat32Array()  ## Of the ground or the water, at even steps of time.
@export var wades := PackedByteArray()  ## Likewise, 1 where it is water.
@export var is_recorded := false
@export var start := 0.0


## How far along its own times it is.
func along(clock: Clock, seconds: float) -> float:
	var length := times[-1] + 2.0 ** -20
	var gone := seconds - start if is_recorded else fposmod(seconds, length)
	if clock.loop > 0.0:
		var laps := maxf(roundf(clock.loop / length), 1.0)
		if not is_recorded and laps * length < clock.loop * MOST_SPEED_UP:
			gone = fposmod(seconds * laps / clock.loop, 1.0) * length
		else:
			gone = clock.loop / 2.0 - absf(fposmod(seconds, clock.loop) - clock.loop / 2.0) - (start if is_recorded else 0.0)
	return clampf(gone, 0.0, times[-1])


func between(values: Variant, gone: float) -> Variant:
	var next := mini(times.bsearch(gone, false), times.size() - 1)
	var last := maxi(next - 1, 0)
	return lerp(values[last], values[next], (gone - times[last]) / maxf(times[next] - times[last], 1e-9))


func at(clock: Clock, seconds: float) -> Vector2:
	return between(points, along(clock, seconds))


func _step(clock: Clock) -> float:
	return along(clock, clock.time) / maxf(times[-1], 1e-9) * (heights.size() - 1)


## On the ground or the water.
func place(clock: Clock) -> Vector3:
	var ground := at(clock, clock.time)
	var step := _step(clock)
	var is_cliff := absf(heights[floori(step)] - heights[ceili(step)]) > 0.2
	var height := heights[roundi(step)] if is_cliff else lerpf(heights[floori(step)], heights[ceili(step)], step - floorf(step))
	return Vector3(ground.x, height, ground.y)


func is_wading(clock: Clock) -> bool:
	return wades[roundi(_step(clock))] > 0


func wake(clock: Clock, lasting: float, radius: float) -> PackedFloat32Array:
	var places: Array[Vector2] = []
	for age in 4:
		places.append(at(clock, clock.time - age / 3.0 * lasting))
	return GrassMaps.wake_along(places, radius)
