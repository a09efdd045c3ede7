"""Moves a camera into Blender or out of it, and writes what Blender sees in each frame as JSON Lines.

blender -b -P cameras.py -- import FILE VIEWS FPS LAST_FRAME [SCRIPT]
blender -b -P cameras.py -- export FILE VIEWS sampled|curves
"""
import json
import math
import sys

import bpy
import mathutils
import numpy

if "bool" not in dir(numpy):
    numpy.bool = bool  # Blender 3.4's glTF add-on still uses it

way, path, views, *rest = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene


def key(thing, name, values):
    for frame, value in values.items():
        setattr(thing, name, value)
        thing.keyframe_insert(name, frame=frame)


def animate():
    """A camera on a crane that turns, with Blender's own eased curves. Sampled, it also tracks an empty."""
    bpy.ops.object.empty_add(location=(2, 3, 4))
    crane = bpy.context.active_object
    bpy.ops.object.camera_add(rotation=(math.radians(75), math.radians(10), 0))
    camera = bpy.context.active_object
    camera.name, camera.parent = "Fly", crane
    camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", math.radians(35)
    key(camera, "location", {1: (0, -8, 1), 40: (3, -5, 4), 97: (-2, -12, 2)})
    if rest[0] == "sampled":
        key(crane, "rotation_euler", {1: (0, 0, 0), 97: (0, 0, math.radians(400))})
        key(camera, "rotation_euler", {1: (0, 0, 0), 97: (0, 0, 0)})  # a constraint is baked only between keys
        bpy.ops.object.empty_add(location=(1, 1, 1))
        camera.constraints.new("TRACK_TO").target = bpy.context.active_object
    else:
        key(crane, "location", {1: (2, 3, 4), 60: (-9, 5, 6)})
    scene.frame_start, scene.frame_end = 1, 97
    bpy.ops.export_scene.gltf(filepath=path, export_cameras=True, export_force_sampling=rest[0] == "sampled")


if way == "export":
    animate()
else:
    scene.render.fps, scene.frame_start, scene.frame_end = int(rest[0]), 0, int(rest[1])
    bpy.ops.import_scene.gltf(filepath=path)
camera = next(thing for thing in scene.objects if thing.type == "CAMERA")
if way == "import" and len(rest) > 2:
    bpy.context.view_layer.objects.active = camera
    exec(rest[2])

with open(views, "w") as file:
    for frame in range(scene.frame_start, scene.frame_end + 1):
        scene.frame_set(frame)
        graph = bpy.context.evaluated_depsgraph_get()
        seen = camera.evaluated_get(graph)
        world = mathutils.Matrix.Rotation(-math.pi / 2, 4, "X") @ seen.matrix_world
        right, _, back, eye = (list(column)[:3] for column in world.col)
        slope = 1 / seen.calc_matrix_camera(graph, x=1920, y=1080)[1][1]
        lens = {"orthographic": 2 * slope} if seen.data.type == "ORTHO" else {"fov": math.degrees(2 * math.atan(slope))}
        print(json.dumps({"eye": eye, "right": right, "back": back, **lens}), file=file)
