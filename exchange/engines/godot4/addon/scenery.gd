extends Node3D
## The root of an exported scene. It must stay at the origin, since the ground's maps lie there.

## What the sun's shadows cover.
@export var bounds := AABB()
## Where grass is cut: eight numbers for each place.
@export var glades := PackedFloat32Array()
