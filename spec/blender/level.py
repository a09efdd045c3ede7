"""Builds a small level as a designer would, and exports it: blender -b -P level.py -- FILE CAMERA_X FLOOR_HEIGHT"""
import math
import sys

import bpy
import numpy

if "bool" not in dir(numpy):
    numpy.bool = bool  # Blender 3.4's glTF exporter still uses it

path, camera_x, floor_height = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)


def name(text, **properties):
    added = bpy.context.active_object
    added.name = text
    for key, value in properties.items():
        added[key] = value
    return added


def box(text, at, size, **properties):
    bpy.ops.mesh.primitive_cube_add(size=1, location=at)
    added = name(text, **properties)
    added.scale = size
    return added


box("Floor", (0, 0, float(floor_height) - 0.5), (50, 50, 1))
box("Hedge", (-10, 0, 1), (2, 2, 2), tags="ignore_camera, passable")
box("Statue", (10, 0, 1.5), (2, 2, 3))
box("Statue-colonly", (10, 0, 0.5), (2, 2, 1))
box("Porch", (3, 2, 1), (4, 6, 8), tags="camera_trigger", camera="Gate", time=0.1)

bpy.ops.object.empty_add(location=(3, 2, 0), rotation=(0, 0, math.radians(30)))
name("Spawn")
bpy.ops.object.empty_add(type="CUBE", location=(-20, 5, 2), rotation=(0, 0, math.radians(20)))
name("Yard", tags=["confine", "a"]).scale = (1, 2, 3)
bpy.ops.object.empty_add(location=(0, 9, 1), rotation=(math.radians(60), 0, 0))
name("Lookout", weight=2.5, note="north")

bpy.ops.object.camera_add(location=(float(camera_x), -4, 5), rotation=(math.radians(70), 0, math.radians(45)))
lens = name("Gate", track=False).data
lens.sensor_fit, lens.angle_y = "VERTICAL", math.radians(35)
bpy.ops.object.camera_add()
name("Default")

bpy.ops.curve.primitive_bezier_circle_add(radius=4, location=(0, -10, 2))
name("Ring", tags="rail")

bpy.ops.object.light_add(type="POINT")
bpy.ops.object.armature_add(location=(20, 20, 0))
rig = name("Rig")
dummy = box("Dummy", (20, 20, 1), (1, 1, 2))
dummy.parent = rig
dummy.location = (0, 0, 1)
dummy.vertex_groups.new(name="Bone").add(range(8), 1, "REPLACE")
dummy.modifiers.new("Rig", "ARMATURE").object = rig

if path.endswith(".fbx"):
    bpy.ops.export_scene.fbx(filepath=path, use_custom_props=True, use_mesh_edges=True)
else:
    bpy.ops.export_scene.gltf(filepath=path, export_format="GLB" if path.endswith(".glb") else "GLTF_SEPARATE",
                              export_cameras=True, export_lights=True, export_extras=True, export_apply=True,
                              use_mesh_edges=True)
