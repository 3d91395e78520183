extends Marker3D
## Gives off smoke, embers or sparkles.

@export_enum("smoke", "embers", "sparkles") var kind := "smoke"
@export var size := 1.0
@export var amount := 0.5
## The row of its ramp, and its tone there.
@export var paint := Vector2.ZERO
@export var pattern := 0.0


func row() -> PackedFloat32Array:
	return PackedFloat32Array([global_position.x, global_position.y, global_position.z, size, amount, paint.x, paint.y, pattern])
