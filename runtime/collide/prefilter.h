/* The prefilter: SIMD tests of eight triangles at once, in floats, that reject those which a shape cannot touch. They
 * are conservative, rounding included. What they keep goes to the exact tests in exact.h. */
#pragma once

#include "collide/lanes.h"
#include "collide/query.h"

/* Metres that cover the prefilter's rounding error when no coordinate or length exceeds `reach`. */
static ALWAYS_INLINE float rounding_margin(float reach)
{
    return 4 * (float)RAY_MARGIN + 2e-6F * reach;
}

/* Up to eight triangles of one body: nine rows, `stride` apart. */
typedef struct TriangleGroup {
    const float *rows;
    size_t stride;
    Mask lanes; /* those that hold a triangle */
} TriangleGroup;

/* A group's corners, relative to a shape's centre. */
typedef struct Corners {
    Vectors a, b, c;
} Corners;

static ALWAYS_INLINE Corners corners_load(TriangleGroup group, vec3s centre)
{
    const Vectors origin = vectors_splat(centre);
    return (Corners){vectors_sub(vectors_load(group.rows, group.stride), origin),
                     vectors_sub(vectors_load(group.rows + 3 * group.stride, group.stride), origin),
                     vectors_sub(vectors_load(group.rows + 6 * group.stride, group.stride), origin)};
}

/* How far three numbers lie outside a range. Negative when they reach into it. */
static ALWAYS_INLINE Lanes distance_outside(Lanes a, Lanes b, Lanes c, float low, float high)
{
    return lanes_max(lanes_sub(lanes_min(a, lanes_min(b, c)), lanes_splat(high)),
                     lanes_sub(lanes_splat(low), lanes_max(a, lanes_max(b, c))));
}

/* The triangles whose bounds meet a box. */
static ALWAYS_INLINE Mask prefilter_box(const Corners *t, vec3s low, vec3s high)
{
    const Lanes x = distance_outside(t->a.x, t->b.x, t->c.x, low.x, high.x);
    const Lanes y = distance_outside(t->a.y, t->b.y, t->c.y, low.y, high.y);
    const Lanes z = distance_outside(t->a.z, t->b.z, t->c.z, low.z, high.z);
    return lanes_at_most(lanes_max(x, lanes_max(y, z)), lanes_splat(0));
}

/* A sphere or capsule at the origin. The radius includes the rounding margin. */
typedef struct PrefilterShape {
    vec3s move, half_axis;
    float radius;
} PrefilterShape;

/* The fractions of a move between which a shape may touch each triangle. */
typedef struct FractionSpan {
    Lanes enter, leave;
} FractionSpan;

/* A plane with the whole triangle behind it. At the fraction t of the move, the shape's axis is `height + rise * t`
 * metres in front of it. */
typedef struct PrismSide {
    Lanes height, rise;
} PrismSide;

static ALWAYS_INLINE Lanes side_height_at(PrismSide side, Lanes fraction)
{
    return lanes_mul_add(side.rise, fraction, side.height);
}

/* Of two sides, the one that the axis is further in front of at this fraction. */
static ALWAYS_INLINE PrismSide higher_side(PrismSide a, PrismSide b, Lanes fraction)
{
    const Lanes lead = lanes_sub(side_height_at(a, fraction), side_height_at(b, fraction));
    return (PrismSide){lanes_select(lead, b.height, a.height), lanes_select(lead, b.rise, a.rise)};
}

/* How far the shape's axis reaches along a direction, times that direction's length. */
static ALWAYS_INLINE Lanes axis_along(const PrefilterShape *shape, bool has_axis, Vectors direction)
{
    return has_axis ? lanes_abs(vectors_dot(direction, vectors_splat(shape->half_axis))) : lanes_splat(0);
}

/* Clips the span to where the shape is not wholly outside an edge, and returns that edge's side. */
static ALWAYS_INLINE PrismSide clip_to_edge(FractionSpan *span, const PrefilterShape *shape, bool has_axis,
                                            Vectors from, Vectors to, Vectors normal)
{
    const Vectors outward = vectors_cross(vectors_sub(to, from), normal);
    const Lanes length = vectors_length(outward);
    const Lanes depth = lanes_add(vectors_dot(outward, from), axis_along(shape, has_axis, outward));
    const Lanes speed = vectors_dot(outward, vectors_splat(shape->move));
    const Lanes crossing = lanes_div(lanes_mul_add(length, lanes_splat(shape->radius), depth), speed);
    span->enter = lanes_max(lanes_select(speed, crossing, span->enter), span->enter);
    span->leave = lanes_min(lanes_select(speed, span->leave, crossing), span->leave);
    const Lanes scale = lanes_div(lanes_splat(1), length);
    return (PrismSide){lanes_mul(lanes_sub(lanes_splat(0), depth), scale), lanes_mul(speed, scale)};
}

/* Where two sides meet at a right angle, the shape must come within its radius of their corner, not just of each plane.
 * This delays the entry until it does, to infinity if it never does. So the floor triangle under a shape sorts before
 * its neighbours, and its hit skips their exact tests. */
static ALWAYS_INLINE Lanes round_corner(Lanes enter, PrismSide face, PrismSide edge, float radius)
{
    const Lanes zero = lanes_splat(0);
    const Lanes over = lanes_max(side_height_at(face, enter), zero);
    const Lanes beside = lanes_max(side_height_at(edge, enter), zero);
    const Lanes excess = lanes_mul_add(over, over, lanes_mul_sub(beside, beside, lanes_splat(radius * radius)));
    const Lanes closing = lanes_sub(zero, lanes_mul_add(over, face.rise, lanes_mul(beside, edge.rise)));
    const Lanes speed_squared = lanes_mul_add(face.rise, face.rise, lanes_mul(edge.rise, edge.rise));
    const Lanes root = lanes_sqrt(lanes_max(lanes_mul_sub(closing, closing, lanes_mul(speed_squared, excess)), zero));
    const Lanes delay = lanes_div(excess, lanes_max(lanes_add(closing, root), zero));
    const Lanes in_corner = lanes_sub(zero, lanes_min(over, beside));
    return lanes_add(enter, lanes_select(in_corner, lanes_max(delay, zero), zero));
}

/* Clips the move to a rounded prism around each triangle, and stores the entry fractions. The prism's thickness covers
 * all three corners, so a sliver's inaccurate normal does no harm. */
static ALWAYS_INLINE Mask prefilter_shape(const Corners *t, Mask lanes, const PrefilterShape *shape, bool has_axis,
                                          float limit, float *enter)
{
    const Vectors normal = vectors_cross(vectors_sub(t->b, t->a), vectors_sub(t->c, t->b));
    const Lanes a = vectors_dot(normal, t->a);
    const Lanes b = vectors_dot(normal, t->b);
    const Lanes c = vectors_dot(normal, t->c);
    const Lanes axis = axis_along(shape, has_axis, normal);
    const Lanes bottom = lanes_sub(lanes_min(a, lanes_min(b, c)), axis);
    const Lanes top = lanes_add(lanes_max(a, lanes_max(b, c)), axis);
    const Lanes length = vectors_length(normal);
    const Lanes reach = lanes_mul(length, lanes_splat(shape->radius));
    const Lanes speed = vectors_dot(normal, vectors_splat(shape->move));
    const Lanes under = lanes_div(lanes_sub(bottom, reach), speed);
    const Lanes over = lanes_div(lanes_add(top, reach), speed);
    FractionSpan span = {lanes_max(lanes_min(under, over), lanes_splat(0)),
                         lanes_min(lanes_max(under, over), lanes_splat(limit))};
    if (!(lanes & lanes_at_most(span.enter, span.leave))) {
        return 0;
    }
    const PrismSide ab = clip_to_edge(&span, shape, has_axis, t->a, t->b, normal);
    const PrismSide bc = clip_to_edge(&span, shape, has_axis, t->b, t->c, normal);
    const PrismSide ca = clip_to_edge(&span, shape, has_axis, t->c, t->a, normal);
    if (!(lanes & lanes_at_most(span.enter, span.leave))) {
        return 0;
    }
    const Lanes scale = lanes_div(lanes_splat(1), length);
    const Lanes down = lanes_sub(lanes_splat(0), scale);
    const PrismSide below = {lanes_mul(bottom, scale), lanes_mul(speed, down)};
    const PrismSide above = {lanes_mul(top, down), lanes_mul(speed, scale)};
    span.enter = round_corner(span.enter, higher_side(below, above, span.enter),
                              higher_side(higher_side(ab, bc, span.enter), ca, span.enter), shape->radius);
    lanes_store(enter, span.enter);
    return lanes & lanes_at_most(span.enter, span.leave);
}

/* The pyramid from the origin to each triangle, which all rays from that origin share. */
typedef struct Pyramids {
    Vectors sides[3]; /* normals, pointing in; they sum to the base's normal */
    Lanes side_error; /* a bound on the rounding error of a ray's dot product with one of those */
    Lanes least_base; /* a ray may have reached the base when the sum of its products is at least this */
    Mask flat;        /* seen so nearly edge on that inside cannot be told from outside */
} Pyramids;

/* `longest` is at least the length of any ray. */
static ALWAYS_INLINE Pyramids pyramids_make(const Corners *t, float margin, float longest)
{
    const Vectors ab = vectors_sub(t->b, t->a);
    const Vectors bc = vectors_sub(t->c, t->b);
    const Lanes volume = vectors_dot(vectors_cross(ab, bc), t->a);
    const Lanes size = lanes_sqrt(lanes_add(vectors_dot(ab, ab), vectors_dot(bc, bc)));
    const Lanes side_error = lanes_mul(size, lanes_splat(margin * longest));
    const Lanes sure_volume = lanes_sub(lanes_abs(volume), lanes_mul(lanes_mul(size, size), lanes_splat(margin)));
    return (Pyramids){
        .sides = {vectors_mul_sign(vectors_cross(t->a, ab), volume), vectors_mul_sign(vectors_cross(t->b, bc), volume),
                  vectors_mul_sign(vectors_cross(t->c, vectors_sub(t->a, t->c)), volume)},
        .side_error = side_error,
        .least_base = lanes_mul_add(side_error, lanes_splat(-3), sure_volume),
        .flat = lanes_at_most(sure_volume, lanes_splat(0)),
    };
}

/* For each triangle, a bit set of rays, held in a float. */
typedef struct RaySets {
    Lanes kept;   /* they may hit it */
    Lanes inside; /* they certainly point at its face, in spite of rounding */
} RaySets;

static ALWAYS_INLINE void prefilter_ray(RaySets *sets, const Pyramids *pyramids, uint32_t ray, vec3s move, float limit)
{
    const Vectors moves = vectors_splat(move);
    const Lanes a = vectors_dot(pyramids->sides[0], moves);
    const Lanes b = vectors_dot(pyramids->sides[1], moves);
    const Lanes c = vectors_dot(pyramids->sides[2], moves);
    const Lanes least = lanes_min(a, lanes_min(b, c));
    const Lanes past_base = lanes_mul_sub(lanes_add(a, lanes_add(b, c)), lanes_splat(limit), pyramids->least_base);
    const Lanes room = lanes_min(lanes_add(least, pyramids->side_error), past_base);
    const Lanes bit = lanes_splat((float)(1U << ray));
    sets->kept = lanes_add(sets->kept, lanes_select(room, lanes_splat(0), bit));
    sets->inside = lanes_add(sets->inside, lanes_select(lanes_sub(least, pyramids->side_error), lanes_splat(0), bit));
}
