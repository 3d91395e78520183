extends Node
## The frame's three cameras, and the passes that turn what they draw into the picture. It is made for one `plan`.

const Effects := preload("effects.gd")
const Framing := preload("framing.gd")
const Layout := preload("layout.gd")
const Shaders := preload("shaders/index.gd")
const Uniforms := preload("uniforms.gd")
const Viewports := preload("viewports.gd")

var plan: Dictionary
var _uniforms: Uniforms
var _cameras: Array[Camera3D] = []
var _effects: Effects
var _sized: Dictionary[SubViewport, String] = {}  # by viewport, which size it has
var _once: Array[SubViewport] = []  # those that only a change of look or of size redraws
var _frame := {}  # what the next pass reads
var _drawn_for := []


func _init(uniforms: Uniforms, wanted: Dictionary) -> void:
	_uniforms = uniforms
	plan = wanted


func _ready() -> void:
	var codes: Array[Texture2D] = []
	for mark in 3:
		_cameras.append(Viewports.camera(self, Vector2i(2, 2), Viewports.CAMERAS[mark], mark))
		_sized[_cameras[mark].get_viewport() as SubViewport] = "buffer"
		codes.append(_cameras[mark].get_viewport().get_texture())
	_frame = {"first_codes": codes[0], "second_codes": codes[1], "frame_depth": codes[2]}
	_add("unpack", ["frame_colour", "frame_surface", "frame_strengths"])
	if plan.has_palette:
		_add("palette_candidates", ["palette_candidates"], "volume")
		if plan.lamps or plan.effects:
			_add("lamplit_candidates", ["lamplit_candidates"], "volume")
	_add_lighting()
	_add(_lit(plan.shader), ["post_processed"])
	if plan.effects:
		_effects = Effects.new(_uniforms, _frame.frame_depth)
		add_child(_effects)
		_frame.effects = _effects.texture()
		_add("effects" + ("_has_palette" if plan.dithers_effects else "_is_grey" if plan.is_grey else ""), ["post_processed"])
	if plan.drifts:
		_frame.undrifted = _frame.post_processed
		_add(_lit("drift"), ["post_processed"])
	_frame.overlays = _uniforms.table("overlays") if plan.overlays else _uniforms.table("clear", [0, 0, 0, 0])
	var shown := "print" if plan.has_halftone else "upscale" if plan.overlays else "upscale_bare"
	if plan.has_halftone:
		_add("print_screen", ["screened"], "screen")
	else:
		_add_flat_layers()
	var layer := CanvasLayer.new()
	layer.layer = -100
	add_child(layer)
	Viewports.cover(layer, _uniforms.material(shown, _frame)).set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)


func _add_lighting() -> void:
	var shaded := ["frame_colour", "frame_strengths"]
	var grey := "_is_grey" if plan.is_grey else ""
	if plan.movers:
		_add("actor_shadows", shaded)
	if plan.lines:
		_add("marks", ["frame_marks"])
		_add("lines", shaded)
	if plan.rays:
		_add("rays", ["frame_colour"])
	if plan.rain or plan.mist:
		_add("wet" + ("_is_raining" if plan.rain else "") + ("_is_misty" if plan.mist else ""), ["frame_colour", "frame_surface", "frame_strengths"])
	if plan.glows:
		_add("glow_rows", ["glow_rows"])
		_add("halo" + grey, shaded)
	if plan.mirrors:
		_add("reflection", shaded + (["frame_mirrored"] if plan.lamps else []))
	if plan.lamps:
		_add("lamplight" + ("_is_mirrored" if plan.mirrors else "") + ("_has_palette" if plan.has_palette else grey), ["frame_lamplit"])


## The overlays, and the strip of sky behind an orthographic view, go through the look as plain pictures do.
func _add_flat_layers() -> void:
	var frame := _frame
	_frame = frame.duplicate()
	_frame.merge({
		"frame_surface": _uniforms.table("no surface", [128 / 255.0, 128 / 255.0, 248 / 255.0, 1]),
		"frame_depth": _uniforms.table("clear", [0, 0, 0, 0]),
		"frame_strengths": _uniforms.table("even strengths"),
		"grid_origin": Vector2i.ZERO,
	}, true)
	_add("backdrop", ["frame_colour"], "strip")
	_add(plan.shader, ["backdrop"], "strip")
	if plan.drifts:
		_frame.undrifted = _frame.backdrop
		_add("drift", ["backdrop"], "strip")
	if plan.overlays:
		_frame.frame_colour = _frame.overlays
		_add(plan.shader, ["overlays"], "sheet")
	_frame = frame.merged({"backdrop": _frame.backdrop, "overlays": _frame.overlays}, true)


func _lit(program: String) -> String:
	return program + ("_is_lamplit" if plan.lamps else "")


func _add(program: String, outputs: Array, size := "buffer") -> void:
	var made := {}
	for attachment in outputs.size():
		var viewport := Viewports.canvas(self, Vector2i(2, 2), _uniforms.material(program, _frame.merged({"attachment": attachment})))
		_sized[viewport] = size
		made[outputs[attachment]] = viewport.get_texture()
		if size in ["volume", "sheet"]:
			_once.append(viewport)
	_frame.merge(made, true)


func update(framing: Framing) -> void:
	var now := _uniforms.now
	var rows := maxi(ceili(float(framing.size.y) / framing.scale), 2)
	var sizes := {
		"buffer": framing.buffer_size,
		"volume": Vector2i(Shaders.LOOKUP_SIZE, Shaders.LOOKUP_SIZE * Shaders.LOOKUP_SIZE),
		"strip": Vector2i(Shaders.PATTERN_SIZE, rows),
		"sheet": Vector2i((Vector2(framing.size) / framing.scale).ceil()).maxi(2),
		"screen": framing.size + Vector2i.ONE * 2 * int(now.print_reach),
	}
	_uniforms.put("backdrop_rows", float(rows))
	_uniforms.table("even strengths", [roundf(now.look_pixel_dither * 255.0) / 255.0, 0, 1, 0])
	for viewport: SubViewport in _sized:
		if viewport.size != sizes[_sized[viewport]]:
			viewport.size = sizes[_sized[viewport]]
	for camera in _cameras:
		framing.aim(camera, now.depth_reach)
	if _effects:
		_effects.update(framing)
	var wanted := [framing.size, framing.scale, now.get("palette"), now.get("lamplit_palette"), now.look_pixel_chroma_weight, now.overlay_pieces]
	if wanted != _drawn_for:
		_drawn_for = wanted
		if plan.overlays:
			_uniforms.table("overlays").set_image(Layout.overlay_sheet(framing, now))
		_once.map(Viewports.redraw)
