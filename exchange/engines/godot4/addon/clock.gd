extends RefCounted
## Time for animation, wrapped to the project's loop.

var time: float
var loop: float
var seconds: float


func _init(at: float, length: float) -> void:
	time = at
	loop = length
	var period := loop if loop > 0.0 else 65536.0
	seconds = fposmod(snappedf(fposmod(time, period), 1e-6), period)


## The nearest rate, in cycles a second, that repeats with the loop.
func fitted(rate: float) -> float:
	return maxf(floorf(rate * loop + 0.5), 1.0) / loop if loop > 0.0 and rate > 0.0 else rate


## The time of the latest pose, at `rate` poses a second; 0 is smooth.
func stepped(rate: float) -> float:
	var steps := fitted(rate)
	return floorf(seconds * steps + 1e-6) / steps if steps > 0.0 else seconds
