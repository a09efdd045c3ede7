/* Meshes for collision, and the shapes that Lua levels are built of. */
#pragma once

#include "sim/files.h"
#include "sim/geometry.h"

#define MESH_MAX_TRIANGLES 20000000U

/* How far from the origin anything may be, in metres. */
#define WORLD_REACH 1e6
/* Of whatever is given no colour: 0xRRGGBB in sRGB. */
#define SOLID_COLOUR 0xB9B4AAU
/* White, which leaves the colours that it multiplies as they are. */
#define NO_TINT 0xFFFFFFU

/* The shapes wind anticlockwise seen from outside; a file's triangles may wind either way. */
typedef struct LevelMesh {
    mcam_vec3 *vertices;
    uint32_t *indices; /* three a triangle */
    uint32_t *colours; /* 0xRRGGBB in sRGB for each triangle, for the viewer's grid; or null */
    uint32_t vertex_count, triangle_count;
    bool closed; /* one of the shapes below with an inside, so its back faces are never seen */
} LevelMesh;

/* An empty one. */
LevelMesh mesh_with_room(size_t vertices, size_t triangles);
void mesh_free(LevelMesh *mesh);
Bounds mesh_bounds(const LevelMesh *mesh);

/* Each fills a box of the full size given, about the origin. Ramps and stairs rise toward -Z. */
LevelMesh mesh_box(vec3s size);
LevelMesh mesh_ramp(vec3s size);
LevelMesh mesh_stairs(vec3s size, uint32_t steps);
LevelMesh mesh_cylinder(vec3s size);
LevelMesh mesh_sphere(vec3s size);
LevelMesh mesh_rock(vec3s size, uint32_t seed);

/* A level square at y = 0. */
LevelMesh mesh_floor(float width);
