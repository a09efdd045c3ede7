/* Nearest points between a shape's axis and a triangle or a segment. */
#pragma once

#include "collide/precise.h"

/* From centre - half to centre + half. It may be a point. */
typedef struct Segment {
    Precise centre, half;
} Segment;

typedef struct Triangle {
    Precise corners[3];
    Precise normal; /* unit, by the corners' order; zero when there is no area */
    bool has_area;
} Triangle;

typedef struct Nearest {
    Precise point;  /* on the triangle or segment */
    Precise offset; /* from there to the axis */
} Nearest;

static ALWAYS_INLINE void triangle_find_normal(Triangle *triangle)
{
    const Precise first = precise_sub(triangle->corners[1], triangle->corners[0]);
    const Precise cross = precise_cross(first, precise_sub(triangle->corners[2], triangle->corners[0]));
    const double squared = precise_dot(cross, cross);
    /* Under a nanometre in height, the normal would be mostly rounding. */
    triangle->has_area = squared > 1e-18 * precise_dot(first, first);
    triangle->normal = precise_scale(cross, triangle->has_area ? 1 / sqrt(squared) : 0);
}

/* Whether a point lies outside the edge from one corner to the next, seen along the normal. */
static ALWAYS_INLINE bool triangle_is_outside(const Triangle *triangle, int from, int to, Precise point)
{
    const Precise edge = precise_sub(triangle->corners[to], triangle->corners[from]);
    return precise_dot(precise_cross(edge, precise_sub(point, triangle->corners[from])), triangle->normal) <= 0;
}

/* Whether a point lies over the face. One that is over an edge does not. */
static ALWAYS_INLINE bool triangle_is_under(const Triangle *triangle, Precise point)
{
    return !triangle_is_outside(triangle, 0, 1, point) && !triangle_is_outside(triangle, 1, 2, point) &&
           !triangle_is_outside(triangle, 2, 0, point);
}

Nearest nearest_on_segment(Precise from, Precise to, const Segment *axis);
Nearest nearest_on_triangle(const Triangle *triangle, const Segment *axis);
