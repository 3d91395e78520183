extends Resource
## A texture kept as compressed bytes, which no import setting can change.

@export var size := Vector3i.ONE  ## Columns, rows and layers.
@export var format := Image.FORMAT_RGBA8
@export var is_layered := false
@export var byte_count := 0
@export var data := PackedByteArray()

var _texture: Texture


func images() -> Array[Image]:
	var bytes := data.decompress(byte_count, FileAccess.COMPRESSION_DEFLATE)
	var each := roundi(float(byte_count) / size.z)
	var layers: Array[Image] = []
	for layer in size.z:
		layers.append(Image.create_from_data(size.x, size.y, false, format, bytes.slice(layer * each, (layer + 1) * each)))
	return layers


func texture() -> Texture:
	if not _texture and is_layered:
		_texture = Texture2DArray.new()
		_texture.create_from_images(images())
	elif not _texture:
		_texture = ImageTexture.create_from_image(images()[0])
	return _texture
