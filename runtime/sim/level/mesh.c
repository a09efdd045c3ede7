#include "sim/level/mesh.h"

#include <stdlib.h>

#define CYLINDER_SIDES 32U
#define BALL_DIVISIONS 8U /* along each edge of the cube that a sphere or a rock is blown up from */
#define ROCK_DIVISIONS 10U
#define ROCK_WAVES 10

void mesh_free(LevelMesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh->colours);
    *mesh = (LevelMesh){0};
}

Bounds mesh_bounds(const LevelMesh *mesh)
{
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        bounds = bounds_with(bounds, vec3_from_public(mesh->vertices[mesh->indices[i]]));
    }
    return bounds;
}

LevelMesh mesh_with_room(size_t vertices, size_t triangles)
{
    return (LevelMesh){.vertices = must_allocate(vertices, sizeof(mcam_vec3)),
                       .indices = must_allocate(3 * triangles, sizeof(uint32_t))};
}

static LevelMesh with_room(uint32_t triangles)
{
    LevelMesh mesh = mesh_with_room(3 * (size_t)triangles, triangles);
    mesh.closed = true;
    return mesh;
}

static void add_triangle(LevelMesh *mesh, vec3s a, vec3s b, vec3s c)
{
    const vec3s corners[] = {a, b, c};
    for (size_t i = 0; i < 3; i++) {
        mesh->indices[mesh->vertex_count] = mesh->vertex_count;
        mesh->vertices[mesh->vertex_count++] = vec3_to_public(corners[i]);
    }
    mesh->triangle_count++;
}

static void add_quad(LevelMesh *mesh, vec3s a, vec3s b, vec3s c, vec3s d)
{
    add_triangle(mesh, a, b, c);
    add_triangle(mesh, a, c, d);
}

/* Shapes are built from -1 to 1 on each axis. */
static LevelMesh sized(LevelMesh mesh, vec3s size)
{
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.vertices[i] =
            vec3_to_public(glms_vec3_scale(glms_vec3_mul(vec3_from_public(mesh.vertices[i]), size), 0.5F));
    }
    return mesh;
}

/* A point on one of a cube's six faces; `u` and `v` run from -1 to 1, anticlockwise seen from outside. */
static vec3s on_cube(uint32_t face, float u, float v)
{
    const float side = face < 3 ? 1.0F : -1.0F;
    vec3s point;
    point.raw[face % 3] = side;
    point.raw[(face + 1) % 3] = u * side;
    point.raw[(face + 2) % 3] = v;
    return point;
}

static LevelMesh divided_cube(uint32_t divisions)
{
    LevelMesh mesh = with_room(12 * divisions * divisions);
    for (uint32_t i = 0; i < 6 * divisions * divisions; i++) {
        const uint32_t face = i / (divisions * divisions);
        const uint32_t row = i / divisions % divisions;
        const float count = (float)divisions;
        const float column = 2 * (float)(i % divisions) - count;
        const float u[] = {column / count, (column + 2) / count};
        const float v[] = {(2 * (float)row - count) / count, (2 * (float)row + 2 - count) / count};
        add_quad(&mesh, on_cube(face, u[0], v[0]), on_cube(face, u[1], v[0]), on_cube(face, u[1], v[1]),
                 on_cube(face, u[0], v[1]));
    }
    return mesh;
}

LevelMesh mesh_box(vec3s size)
{
    return sized(divided_cube(1), size);
}

/* The band across the whole width between two points of an outline in y and z. */
static void add_band(LevelMesh *mesh, float from_y, float from_z, float to_y, float to_z)
{
    add_quad(mesh, vec3_make(-1, from_y, from_z), vec3_make(1, from_y, from_z), vec3_make(1, to_y, to_z),
             vec3_make(-1, to_y, to_z));
}

static void add_back_and_bottom(LevelMesh *mesh)
{
    add_band(mesh, 1, -1, -1, -1);
    add_band(mesh, -1, -1, -1, 1);
}

LevelMesh mesh_ramp(vec3s size)
{
    LevelMesh mesh = with_room(8);
    add_band(&mesh, -1, 1, 1, -1);
    add_back_and_bottom(&mesh);
    add_triangle(&mesh, vec3_make(1, -1, 1), vec3_make(1, -1, -1), vec3_make(1, 1, -1));
    add_triangle(&mesh, vec3_make(-1, -1, 1), vec3_make(-1, 1, -1), vec3_make(-1, -1, -1));
    return sized(mesh, size);
}

LevelMesh mesh_stairs(vec3s size, uint32_t steps)
{
    LevelMesh mesh = with_room(8 * steps + 4);
    for (uint32_t i = 0; i < steps; i++) {
        const float low = 2 * (float)i / (float)steps - 1;
        const float high = 2 * (float)(i + 1) / (float)steps - 1;
        add_band(&mesh, low, -low, high, -low);
        add_band(&mesh, high, -low, high, -high);
        add_quad(&mesh, vec3_make(1, -1, -low), vec3_make(1, -1, -high), vec3_make(1, high, -high),
                 vec3_make(1, high, -low));
        add_quad(&mesh, vec3_make(-1, -1, -high), vec3_make(-1, -1, -low), vec3_make(-1, high, -low),
                 vec3_make(-1, high, -high));
    }
    add_back_and_bottom(&mesh);
    return sized(mesh, size);
}

LevelMesh mesh_cylinder(vec3s size)
{
    LevelMesh mesh = with_room(4 * CYLINDER_SIDES);
    for (uint32_t i = 0; i < CYLINDER_SIDES; i++) {
        const vec3s from = ahead_of(360.0F * (float)i / CYLINDER_SIDES);
        const vec3s to = ahead_of(360.0F * (float)((i + 1) % CYLINDER_SIDES) / CYLINDER_SIDES);
        add_quad(&mesh, vec3_raised(from, -1), vec3_raised(to, -1), vec3_raised(to, 1), vec3_raised(from, 1));
        add_triangle(&mesh, vec3_make(0, 1, 0), vec3_raised(from, 1), vec3_raised(to, 1));
        add_triangle(&mesh, vec3_make(0, -1, 0), vec3_raised(to, -1), vec3_raised(from, -1));
    }
    return sized(mesh, size);
}

LevelMesh mesh_sphere(vec3s size)
{
    LevelMesh mesh = divided_cube(BALL_DIVISIONS);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.vertices[i] = vec3_to_public(glms_vec3_normalize(vec3_from_public(mesh.vertices[i])));
    }
    return sized(mesh, size);
}

/* From -1 to 1. */
static float next_random(uint32_t *state)
{
    *state = *state * 1664525U + 1013904223U;
    return (float)(*state >> 8U) / (1 << 23) - 1;
}

/* A sum of waves in seeded directions, from -1 to 1, the shorter ones weaker. */
static float lumpiness(vec3s point, uint32_t seed)
{
    uint32_t state = seed * 2654435761U;
    float sum = 0;
    float total = 0;
    for (int wave = 0; wave < ROCK_WAVES; wave++) {
        vec3s direction;
        for (size_t axis = 0; axis < 3; axis++) {
            direction.raw[axis] = next_random(&state);
        }
        const float frequency = 2.5F + 1.2F * (float)wave;
        sum += sinf(frequency * glms_vec3_dot(point, direction) + GLM_PIf * next_random(&state)) / frequency;
        total += 1 / frequency;
    }
    return sum / total;
}

LevelMesh mesh_rock(vec3s size, uint32_t seed)
{
    LevelMesh mesh = divided_cube(ROCK_DIVISIONS);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        /* Between a cube and a ball, so that it has sides to climb and a top to stand on. */
        const vec3s point = vec3_from_public(mesh.vertices[i]);
        const vec3s squares = glms_vec3_mul(point, point);
        const vec3s rounded = glms_vec3_scale(point, 1 / sqrtf(glms_vec3_norm(squares)));
        mesh.vertices[i] = vec3_to_public(glms_vec3_scale(rounded, 0.87F + 0.13F * lumpiness(rounded, seed)));
    }
    return sized(mesh, size);
}

LevelMesh mesh_floor(float width)
{
    LevelMesh mesh = with_room(2);
    add_band(&mesh, 0, 1, 0, -1);
    mesh.closed = false;
    return sized(mesh, vec3_make(width, 0, width));
}
