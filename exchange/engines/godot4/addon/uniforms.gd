extends RefCounted
## The values that the shaders read, by name. One is sent only when it changes, and only to materials that use it.

const Texels := preload("texels.gd")
const Shaders := preload("shaders/index.gd")

var now := {}
var _users: Dictionary[String, Array] = {}
var _shared: Dictionary[Array, WeakRef] = {}
var _tables: Dictionary[String, ImageTexture] = {}
var _shaders: Dictionary[String, Shader] = {}  # held, or Godot would compile them again at each change of weather
var _most_shared := 64


func put(key: String, value: Variant) -> void:
	if typeof(now.get(key)) == typeof(value) and now.get(key) == value:
		return
	now[key] = value
	for user: WeakRef in _users.get(key, []):
		var found: ShaderMaterial = user.get_ref()
		if found:
			_send(found, key, value)


func put_all(values: Dictionary) -> void:
	for key: String in values:
		put(key, values[key])


## A new material. Its `own` values never change.
func material(program: String, own := {}) -> ShaderMaterial:
	var made := ShaderMaterial.new()
	made.shader = load(Shaders.path_of(program))
	_shaders[program] = made.shader
	for key: String in Shaders.UNIFORMS[program]:
		if own.has(key):
			_send(made, key, own[key])
			continue
		_users.get_or_add(key, []).append(weakref(made))
		if now.has(key):
			_send(made, key, now[key])
	return made


## One for all that ask alike, for as long as any holds it.
func shared(program: String, own: Dictionary) -> ShaderMaterial:
	var key: Array = [program]
	for uniform: String in own:
		if uniform in Shaders.UNIFORMS[program]:
			key.append_array([uniform, own[uniform]])
	var found: ShaderMaterial = _shared[key].get_ref() if _shared.has(key) else null
	if not found:
		if _shared.size() > _most_shared:
			forget_unused()
		found = material(program, own)
		_shared[key] = weakref(found)
	return found


func forget_unused() -> void:
	for key: Array in _shared.keys():
		if not _shared[key].get_ref():
			_shared.erase(key)
	for key: String in _users:
		_users[key] = _users[key].filter(func(user: WeakRef) -> bool: return user.get_ref() != null)
	_most_shared = 2 * _shared.size() + 64


## A texture of four floats to a texel, which is the same object for the same key.
func table(key: String, numbers := PackedFloat32Array(), columns := 1) -> ImageTexture:
	var texture: ImageTexture = _tables.get_or_add(key, ImageTexture.new())
	if not numbers.is_empty() and numbers != texture.get_meta(&"numbers", PackedFloat32Array()):
		texture.set_meta(&"numbers", numbers)
		var rows := roundi(numbers.size() / 4.0 / columns)
		var image := Image.create_from_data(columns, rows, false, Image.FORMAT_RGBAF, numbers.to_byte_array())
		if texture.get_size() == Vector2(columns, rows):
			texture.update(image)
		else:
			texture.set_image(image)
	return texture


static func _send(to: ShaderMaterial, key: String, value: Variant) -> void:
	to.set_shader_parameter(key, value.texture() if value is Texels else value)
