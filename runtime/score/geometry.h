/* The exact tests behind a score. They use doubles and none of the library's collision or vector maths, so that a fault
 * there cannot hide itself. */
#pragma once

#include "sim/level/mesh.h"

typedef struct Point {
    double x, y, z;
} Point;

static inline Point point_from(vec3s v)
{
    return (Point){v.x, v.y, v.z};
}

static inline Point point_sub(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_scaled(Point vector, double factor)
{
    return (Point){vector.x * factor, vector.y * factor, vector.z * factor};
}

/* from + direction * amount */
static inline Point point_along(Point from, Point direction, double amount)
{
    return (Point){from.x + direction.x * amount, from.y + direction.y * amount, from.z + direction.z * amount};
}

static inline double point_dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b)
{
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double point_length(Point vector)
{
    return sqrt(point_dot(vector, vector));
}

static inline double point_distance(Point a, Point b)
{
    return point_length(point_sub(a, b));
}

/* By a rotation, and by its inverse. With no rotation the result is exact. */
Point point_turned(versors rotation, Point point);
Point point_unturned(versors rotation, Point point);

/* The base's corners are in order round it. */
typedef struct Pyramid {
    Point apex;
    Point base[4];
} Pyramid;

/* A mesh is scaled, then turned, then moved. */
typedef struct Placement {
    Point scale;
    versors rotation;
    Point position;
} Placement;

static inline Placement placement_of(Transform pose)
{
    return (Placement){{1, 1, 1}, pose.rotation, point_from(pose.position)};
}

Point placement_to_local(const Placement *placement, Point world);

/* Triangles and instances in a tree of boxes: add them, then build it. A zeroed one is empty. */
typedef struct ExactTree {
    struct ExactTriangle *triangles;
    struct ExactNode *nodes;
    size_t triangle_count, triangle_capacity, node_count, node_capacity;
} ExactTree;

typedef struct ExactInstance {
    const ExactTree *mesh; /* which is built; null for one that is no longer there */
    Placement placement;
} ExactInstance;

void exact_add_mesh(ExactTree *tree, const LevelMesh *mesh, Transform pose);

/* The tree keeps the pointer. */
void exact_add_instance(ExactTree *tree, const ExactInstance *instance);
void exact_build(ExactTree *tree);

/* Leaves it empty. */
void exact_free(ExactTree *tree);

bool exact_blocks_line(const ExactTree *tree, Point from, Point to);
bool exact_touches_pyramid(const ExactTree *tree, Pyramid pyramid);
bool exact_instance_touches_pyramid(const ExactInstance *instance, Pyramid pyramid);
