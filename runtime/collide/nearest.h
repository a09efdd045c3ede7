/* Nearest points between a shape's axis and a triangle or a segment. */
#pragma once

#include "collide/lanes.h"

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

static ALWAYS_INLINE Nearest segment_to_point(Precise from, Precise to, Precise point)
{
    const Precise edge = precise_sub(to, from);
    const double along = precise_dot(precise_sub(point, from), edge) / greater(precise_dot(edge, edge), 1e-60);
    const Precise nearest = precise_along(from, edge, clamped(along, 0, 1));
    return (Nearest){nearest, precise_sub(point, nearest)};
}

/* Finds the place on the axis for the two lines, then the nearest to it on the segment, then the nearest to that on the
 * axis. Parallel lines start from the axis' centre. */
static ALWAYS_INLINE Nearest nearest_on_segment(Precise from, Precise to, const Segment *axis)
{
    const Precise edge = precise_sub(to, from);
    const Precise gap = precise_sub(axis->centre, from);
    const double edge_edge = greater(precise_dot(edge, edge), 1e-60);
    const double half_half = greater(precise_dot(axis->half, axis->half), 1e-60);
    const double per_edge = 1 / edge_edge;
    const double per_half = 1 / half_half;
    const double edge_half = precise_dot(edge, axis->half);
    const double edge_gap = precise_dot(edge, gap);
    const double half_gap = precise_dot(axis->half, gap);
    const double skew = edge_edge * half_half - edge_half * edge_half;
    const bool parallel = skew <= 1e-13 * edge_edge * half_half;
    const double guess = parallel ? 0 : clamped((edge_half * edge_gap - edge_edge * half_gap) / skew, -1, 1);
    const double on_edge = clamped((edge_gap + guess * edge_half) * per_edge, 0, 1);
    const double on_axis = clamped((on_edge * edge_half - half_gap) * per_half, -1, 1);
    const Precise nearest = precise_along(from, edge, on_edge);
    return (Nearest){nearest, precise_sub(precise_along(axis->centre, axis->half, on_axis), nearest)};
}

static ALWAYS_INLINE void keep_nearer(Nearest *best, double *least, Nearest other)
{
    const double squared = precise_dot(other.offset, other.offset);
    if (squared < *least) {
        *least = squared;
        *best = other;
    }
}

static ALWAYS_INLINE Nearest face_to_point(const Triangle *triangle, Precise point)
{
    const double height = precise_dot(precise_sub(point, triangle->corners[0]), triangle->normal);
    const Precise offset = precise_scale(triangle->normal, height);
    return (Nearest){precise_sub(point, offset), offset};
}

static ALWAYS_INLINE Nearest triangle_to_point(const Triangle *triangle, Precise point)
{
    Nearest best = {0};
    double least = INFINITY;
    for (int from = 2, to = 0; to < 3; from = to++) {
        if (triangle_is_outside(triangle, from, to, point)) {
            keep_nearer(&best, &least, segment_to_point(triangle->corners[from], triangle->corners[to], point));
        }
    }
    return least < INFINITY ? best : face_to_point(triangle, point);
}

/* If the axis' nearest point to the plane lies over the face, that is the answer. If not, the answer is on an edge:
 * any other point over the face could come nearer by moving along the axis. */
static ALWAYS_INLINE Nearest triangle_to_axis(const Triangle *triangle, const Segment *axis)
{
    const double height = precise_dot(precise_sub(axis->centre, triangle->corners[0]), triangle->normal);
    const double rise = precise_dot(axis->half, triangle->normal);
    const double place = fabs(rise) > 1e-7 ? clamped(-height / rise, -1, 1) : 0;
    const Precise lowest = precise_along(axis->centre, axis->half, place);
    if (triangle_is_under(triangle, lowest)) {
        return face_to_point(triangle, lowest);
    }
    Nearest best = {0};
    double least = INFINITY;
    for (int from = 2, to = 0; to < 3; from = to++) {
        keep_nearer(&best, &least, nearest_on_segment(triangle->corners[from], triangle->corners[to], axis));
    }
    return best;
}

static ALWAYS_INLINE Nearest nearest_on_triangle(const Triangle *triangle, const Segment *axis)
{
    return precise_dot(axis->half, axis->half) > 0 ? triangle_to_axis(triangle, axis)
                                                   : triangle_to_point(triangle, axis->centre);
}
