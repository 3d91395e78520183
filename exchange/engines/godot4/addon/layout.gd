extends RefCounted
## Works out what depends on the window's size: the buffer and its margins, a print's dots, and the overlays' places.

const Framing := preload("framing.gd")
const Shaders := preload("shaders/index.gd")


## In pixels, whatever the window's stretch mode.
static func size_of(viewport: Viewport) -> Vector2i:
	var size := viewport.get_visible_rect().size
	if viewport is Window and viewport.content_scale_mode != Window.CONTENT_SCALE_MODE_VIEWPORT:
		size *= viewport.get_final_transform().get_scale()
	return Vector2i(size.round()).maxi(2)


## The pixels that the picture fills.
static func frame_of(size: Vector2i, now: Dictionary) -> Rect2i:
	var own := Vector2i.ONE * mini(size.x, size.y) if now.has_halftone and now.look_print_square else size
	return Rect2i((size.x - own.x) >> 1, (size.y - own.y) >> 1, own.x, own.y)


static func _print_values(size: Vector2i, now: Dictionary) -> Dictionary:
	var short := mini(size.x, size.y)
	var frame := frame_of(size, now)
	var dots: float = short / now.print_dots
	var cell := clampi(int(snappedf(dots, 2.0) if dots - floorf(dots) == 0.5 else roundf(dots)), 2, now.print_screens.size() + 1)
	return {
		"print_frame": Vector4(frame.position.x, frame.position.y, frame.size.x, frame.size.y),
		"print_corner": now.look_print_corner * short, "print_blur": now.print_blur_cells * cell,
		"print_reach": floorf(now.print_blur_cells * cell * sqrt(2.0) + 0.51), "print_screen": now.print_screens[cell - 2],
	}


## Sizes the framing's buffer, and returns what shaders are told.
static func fit(framing: Framing, now: Dictionary, plan: Dictionary, has_water: bool) -> Dictionary:
	var values := _print_values(framing.size, now) if plan.has_halftone else {"print_reach": 0.0}
	var margin: int = Shaders.MARGIN + ceili(values.print_reach / framing.scale)
	margin += (Shaders.RIPPLE_REACH if plan.mirrors else 0) + (Shaders.HALO_REACH if plan.lines or plan.glows else 0)
	var rows := clampi(ceili(2.0 * now.water_reflection_height * framing.texels_per_metre * framing.up.y) + 1, 1, Shaders.MIRRORED_ROWS.x)
	var reach := Vector2i(rows, mini(rows, Shaders.MIRRORED_ROWS.y))
	var fog_start: float = snappedf(framing.forward.dot(framing.target), 1e-3) + now.sky_fog_start
	values.merge(framing.fit(margin, (reach.x if has_water else reach.y) if plan.mirrors else 0))
	return values.merged({
		"fog_depths": Vector2(fog_start, fog_start + now.sky_fog_depth), "reflection_reach": reach,
		"rim_direction": Vector2(0.6 * framing.right.dot(now.sun_heading), 0.8),
	})


## All the overlays, on one sheet of texels. Each keeps its exported size, and is held inside the sheet.
static func overlay_sheet(framing: Framing, now: Dictionary) -> Image:
	var size := Vector2i((Vector2(framing.size) / framing.scale).ceil())
	var frame := Rect2(frame_of(framing.size, now))
	var sheet := Image.create_empty(size.x, size.y, false, Image.FORMAT_RGBA8)
	for piece: Dictionary in now.overlay_pieces:
		var picture: Image = piece.picture.images()[0]
		var corner: Vector2 = (frame.position + frame.size * piece.middle) / framing.scale - picture.get_size() / 2.0
		sheet.blend_rect(picture, Rect2i(Vector2i.ZERO, picture.get_size()), Vector2i(corner.round()).min(size - picture.get_size()).maxi(0))
	return sheet
