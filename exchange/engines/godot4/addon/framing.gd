extends RefCounted
## A game's camera as a window on one endless grid of texels. It snaps to that grid, and the picture is shifted by the
## pixels that are left over.

const FAR := 60.0  # metres past the target, beyond which shadows and wakes are too small to miss

var right: Vector3
var up: Vector3
var forward: Vector3
var eye: Vector3
var target: Vector3
var size: Vector2i  ## In pixels.
var scale: int
var is_perspective: bool
var snaps: bool
var texels_per_metre: float
var centre := Vector3.ZERO
var convergence := 0.0
var headroom := 0
var buffer_origin: Vector2
var buffer_size: Vector2i
var _distance: float
var _corner: Vector2i


func _init(camera: Camera3D, pixels: Vector2i, pixels_to_a_texel: int, pan: Vector2i, keeps_to_grid: bool) -> void:
	var place := camera.get_camera_transform()
	right = place.basis.x
	up = place.basis.y
	forward = -place.basis.z
	eye = place.origin
	size = pixels
	scale = pixels_to_a_texel
	snaps = keeps_to_grid
	is_perspective = camera.projection == Camera3D.PROJECTION_PERSPECTIVE
	_distance = camera.get_meta(&"tonewright_distance", eye.y / -forward.y if forward.y < -0.05 and eye.y > 0.5 else 20.0)
	target = eye + forward * _distance
	var span := size.y if camera.keep_aspect == Camera3D.KEEP_HEIGHT else size.x
	_corner = Vector2i(pan.x - (size.x >> 1), -pan.y - (size.y >> 1))
	if is_perspective:
		texels_per_metre = span / (2.0 * _distance * tan(deg_to_rad(camera.fov / 2.0))) / scale
		centre = Vector3(right.dot(target), up.dot(target), forward.dot(target))
		convergence = 1.0 / _distance
		return
	texels_per_metre = _zoom_of(camera, float(span) / scale)
	_corner += Vector2i((Vector2(right.dot(target), up.dot(target)) * texels_per_metre * scale + Vector2(0.501, 0.501)).floor())


## A camera that has its own texels to a metre keeps them at any size of window, until the game changes its `size`.
static func _zoom_of(camera: Camera3D, texels: float) -> float:
	if not camera.has_meta(&"tonewright_texels_per_metre"):
		return texels / camera.size
	if not is_equal_approx(camera.size, camera.get_meta(&"_tonewright_size", camera.size)):
		camera.set_meta(&"tonewright_texels_per_metre", texels / camera.size)
	camera.size = texels / camera.get_meta(&"tonewright_texels_per_metre")
	camera.set_meta(&"_tonewright_size", camera.size)
	return camera.get_meta(&"tonewright_texels_per_metre")


## The whole number of pixels to a texel that comes nearest to a count of rows.
static func natural_scale(rows: int, height: int) -> int:
	var lower := maxi(floori(float(height) / rows), 1)
	return lower if absf(float(height) / lower - rows) <= absf(height / (lower + 1.0) - rows) else lower + 1


## Sizes the buffer, with `margin` texels on each side and `above` more at the top. Returns what shaders are told.
func fit(margin: int, above: int) -> Dictionary:
	var start := _corner if snaps else Vector2i.ZERO
	var grid_origin := Vector2i(floori(float(start.x) / scale) - margin, floori(float(start.y) / scale) - margin)
	var shift := start - grid_origin * scale
	headroom = above
	buffer_origin = Vector2(_corner - shift) / scale
	buffer_size = Vector2i((Vector2(size) / scale).ceil()) + Vector2i(1 + 2 * margin, 1 + 2 * margin + above)
	return {
		"camera_right": right, "camera_up": up, "camera_forward": forward, "camera_eye": eye,
		"camera_texels_per_metre": texels_per_metre, "camera_centre": centre, "camera_convergence": convergence,
		"buffer_origin": buffer_origin, "buffer_size": Vector2(buffer_size), "grid_origin": grid_origin,
		"scale": float(scale), "pixel_shift": Vector2(shift), "window_size": Vector2(size),
	}


## Shaders place every vertex themselves, so one of our cameras only decides what Godot culls.
func aim(camera: Camera3D, reach: float) -> void:
	var place := eye
	if is_perspective:
		var most := buffer_origin.abs().max((buffer_origin + Vector2(buffer_size)).abs()) / texels_per_metre * convergence
		camera.set_perspective(rad_to_deg(2.0 * atan(maxf(most.y, most.x / buffer_size.aspect()))), 0.1, 8.0 * reach)
	else:
		var middle := (buffer_origin + buffer_size / 2.0) / texels_per_metre
		place = right * middle.x + up * middle.y - forward * reach
		camera.set_orthogonal((buffer_size.y + 4) / texels_per_metre, 0.1, 2.0 * reach)
	camera.transform = Transform3D(right, up, -forward, place)


## For Godot's own materials, which must land on the buffer's texels.
func aim_exactly(camera: Camera3D, reach: float) -> void:
	aim(camera, reach)
	var metres := (convergence * camera.near if is_perspective else 1.0) / texels_per_metre
	if is_perspective:
		camera.set_frustum(buffer_size.y * metres, (buffer_origin + buffer_size / 2.0) * metres, camera.near, camera.far)
	else:
		camera.size = buffer_size.y * metres


## Round all that the picture sees between two heights, along the rows of `axes`.
func seen_between(low: float, high: float, axes := Basis.IDENTITY) -> AABB:
	var points: Array[Vector3] = []
	for corner: Vector2i in [Vector2i.ZERO, Vector2i(size.x, 0), Vector2i(0, size.y), size]:
		var metres := Vector2(corner + _corner) / texels_per_metre / scale
		var across := right * metres.x + up * metres.y
		var start := eye if is_perspective else across
		var sight := (forward + across * convergence).normalized()
		for height: float in [low, high]:
			var along := (height - start.y) / minf(sight.y, -1e-3)
			points.append(axes * (start + sight * (clampf(along, 0.0, _distance + FAR) if is_perspective else along)))
	var box := AABB(points[0], Vector3.ZERO)
	for point in points:
		box = box.expand(point)
	return box


func sees(point: Vector3, reach: float) -> bool:
	var spread := 1.0 + convergence * (forward.dot(point) + reach - centre.z)
	var place := Vector2(right.dot(point) - centre.x, up.dot(point) - centre.y)
	var middle := (buffer_origin + buffer_size / 2.0) / texels_per_metre
	var half := buffer_size / 2.0 / texels_per_metre
	var beyond := (place.abs() - (middle.abs() + half) * spread) if is_perspective else (place - middle).abs() - half
	return spread > 0.0 and maxf(beyond.x, beyond.y) < reach


## The nearest place at the same height that lies on a whole texel.
func on_grid(place: Vector3) -> Vector3:
	if is_perspective or not snaps or forward.y > -0.17:
		return place
	var texels := Vector2(right.dot(place), up.dot(place)) * texels_per_metre
	var to_texels := Transform2D(Vector2(right.x, up.x), Vector2(right.z, up.z), Vector2.ZERO)
	var moved := to_texels.affine_inverse() * ((texels.round() - texels) / texels_per_metre)
	return place + Vector3(moved.x, 0.0, moved.y)
