/* The exact tests behind a score. They use doubles and none of the library's collision or vector maths, so that a fault
 * there cannot hide itself. */
#pragma once

#include "sim/level/level.h"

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

/* The triangles of a level that a camera must not enter or be hidden by. */
typedef struct Scenery Scenery;

/* The level must outlast the scenery, which reads each moving solid's pose from it at every test. */
Scenery *scenery_create(const Level *level);
void scenery_destroy(Scenery *scenery);

bool scenery_touches_pyramid(const Scenery *scenery, const Pyramid *pyramid);
bool scenery_blocks_line(const Scenery *scenery, Point from, Point to);

/* Where the moving solids are now. `poses` is null or the result of an earlier call; free the last. */
Transform *scenery_note_poses(const Scenery *scenery, Transform *poses);

/* Whether a step crosses a triangle, as each solid sees it while it moves from `poses_before` to where it is now. */
bool scenery_blocks_step(const Scenery *scenery, Point from, Point to, const Transform *poses_before);
