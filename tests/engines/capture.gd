# Shows picture.png through look.shader as job.json asks, and saves what Godot drew as drawn.png.
extends SceneTree


func _initialize():
	var file = File.new()
	file.open("res://job.json", File.READ)
	var job = parse_json(file.get_as_text())

	var image = Image.new()
	image.load(ProjectSettings.globalize_path("res://picture.png"))
	var texture = ImageTexture.new()
	texture.create_from_image(image, 0)
	var shown = TextureRect.new()
	shown.texture = texture

	if job.in_viewport:
		var game = Viewport.new()
		game.size = image.get_size()
		game.add_child(shown)
		shown = ViewportContainer.new()
		shown.add_child(game)

	shown.material = ShaderMaterial.new()
	shown.material.shader = load("res://look.shader")
	for key in job.uniforms:
		shown.material.set_shader_param(key, str2var(job.uniforms[key]))

	var screen = Viewport.new()
	screen.size = image.get_size()
	screen.usage = Viewport.USAGE_2D
	screen.render_target_v_flip = true
	screen.render_target_update_mode = Viewport.UPDATE_ALWAYS
	screen.add_child(shown)
	root.add_child(screen)

	for _frame in 2:
		yield(VisualServer, "frame_post_draw")
	screen.get_texture().get_data().save_png("res://drawn.png")
	quit()
