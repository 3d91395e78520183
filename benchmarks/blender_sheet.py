"""Runs inside Blender: the same frames as benchmarks/sheets.py asks of Tonewright, drawn by Workbench."""

import math
import sys

import bpy
import numpy as np

np.bool = bool  # Blender 3.4's glTF importer needs it
model, clip, folder, *hidden = sys.argv[sys.argv.index("--") + 1 :]
SIDES, FRAMES, PIXELS, PITCH = 8, 12, 64, math.radians(30)

bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
for name in hidden:
    bpy.data.objects.remove(bpy.data.objects[name])
scene = bpy.context.scene
rig = next(each for each in scene.objects if each.type == "ARMATURE")
rig.animation_data.action = action = next(each for each in bpy.data.actions if each.name.startswith(clip))
scene.camera = camera = bpy.data.objects.new("camera", bpy.data.cameras.new("camera"))
scene.collection.objects.link(camera)
camera.data.type, camera.data.ortho_scale = "ORTHO", 3.4
scene.render.engine, scene.render.film_transparent = "BLENDER_WORKBENCH", True
scene.render.resolution_x = scene.render.resolution_y = PIXELS
scene.display.render_aa, scene.display.shading.color_type = "OFF", "TEXTURE"

first, last = action.frame_range
for frame in range(FRAMES):
    share, whole = math.modf(first + (last - first) * frame / FRAMES)
    scene.frame_set(int(whole), subframe=share)
    for side in range(SIDES):
        yaw, away = -math.tau * side / SIDES, 10 * math.cos(PITCH)
        camera.location = away * math.sin(yaw), -away * math.cos(yaw), 1.1 + 10 * math.sin(PITCH)
        camera.rotation_euler = math.pi / 2 - PITCH, 0, yaw
        scene.render.filepath = f"{folder}/{side}_{frame}.png"
        bpy.ops.render.render(write_still=True)
