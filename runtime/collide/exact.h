/* The narrow phase: exact tests in doubles, which decide every result. The prefilter only chooses what to test, so all
 * instruction sets agree. Positions are relative to the query's starting centre. */
#pragma once

#include "collide/lanes.h"
#include "collide/nearest.h"
#include "collide/query.h"

/* Metres. Below ZERO_DISTANCE an axis lies on a surface. Below CONTACT_TOLERANCE a sweep has reached it. */
#define ZERO_DISTANCE 1e-9
#define CONTACT_TOLERANCE 1e-8

/* Fractions that differ by this relative amount are equal as floats. */
#define FRACTION_TOLERANCE 2e-7

enum { MAX_ADVANCES = 48 };

/* A triangle or, where there is none, a capsule body. */
typedef struct SweepTarget {
    const Triangle *triangle;
    Precise from, to; /* the capsule's axis */
    double radius;
} SweepTarget;

typedef struct SweptShape {
    Precise half_axis, move;
    double radius;
} SweptShape;

/* The distance and direction from a target to a shape, at one fraction of its move. */
typedef struct Separation {
    double fraction;
    double distance; /* from the shape's axis to the surface; negative inside a capsule */
    Precise point, normal;
    bool is_on_surface; /* the shape's centre lies in the triangle's plane or on the capsule's axis, so any move leads
                           out */
} Separation;

/* `corners` is nine numbers, `stride` apart, in the body's space. */
static ALWAYS_INLINE void load_triangle(Triangle *triangle, const Body *body, mcam_vec3 centre, const float *corners,
                                        size_t stride)
{
    const Precise offset = precise_sub(body->position, precise_from(centre));
    for (size_t i = 0; i < 3; i++) {
        const float *x = corners + 3 * i * stride;
        const Precise corner = {x[0], x[stride], x[2 * stride]};
        triangle->corners[i] = precise_add(body->is_rotated ? body_rotate(body, corner) : corner, offset);
    }
    triangle_find_normal(triangle);
}

static SweepTarget capsule_target(const Body *body, mcam_vec3 centre)
{
    const Precise middle = precise_sub(body->position, precise_from(centre));
    return (SweepTarget){.from = precise_along(middle, body->axes[1], -body->half_length),
                         .to = precise_along(middle, body->axes[1], body->half_length),
                         .radius = body->radius};
}

static NEVER_INLINE Precise any_normal_to(Precise first, Precise second)
{
    const Precise line = precise_dot(first, first) > precise_dot(second, second) ? first : second;
    const Precise tries[] = {precise_cross(first, second), precise_cross(line, (Precise){0, 0, 1}),
                             precise_cross(line, (Precise){1, 0, 0})};
    for (size_t i = 0; i < COUNT_OF(tries); i++) {
        const double length = precise_length(tries[i]);
        if (length > ZERO_DISTANCE) {
            return precise_scale(tries[i], 1 / length);
        }
    }
    return (Precise){0, 1, 0};
}

/* The face's normal on the side of a place, and the place's height above the face. */
static ALWAYS_INLINE Precise facing_normal(const Triangle *triangle, Precise place, double *height)
{
    const double signed_height = precise_dot(precise_sub(place, triangle->corners[0]), triangle->normal);
    *height = fabs(signed_height);
    return precise_scale(triangle->normal, copysign(1, signed_height + 0.0));
}

/* For when the axis touches the target, so that the offset between them gives no normal. */
static ALWAYS_INLINE void choose_normal(const SweepTarget *target, const Segment *axis, Separation *separation)
{
    const Triangle *triangle = target->triangle;
    double height = 0;
    if (triangle && triangle->has_area) {
        separation->normal = facing_normal(triangle, axis->centre, &height);
    } else {
        const Precise line =
            triangle ? precise_sub(triangle->corners[1], triangle->corners[0]) : precise_sub(target->to, target->from);
        separation->normal = any_normal_to(line, axis->half);
    }
    separation->is_on_surface = height <= ZERO_DISTANCE;
}

static ALWAYS_INLINE Separation measure_separation(const SweepTarget *target, const SweptShape *shape, double fraction)
{
    const Segment axis = {precise_scale(shape->move, fraction), shape->half_axis};
    const Nearest nearest = target->triangle ? nearest_on_triangle(target->triangle, &axis)
                                             : nearest_on_segment(target->from, target->to, &axis);
    const double length = precise_length(nearest.offset);
    Separation separation = {.fraction = fraction, .distance = length - target->radius};
    if (length > ZERO_DISTANCE) {
        separation.normal = precise_scale(nearest.offset, 1 / length);
    } else {
        choose_normal(target, &axis, &separation);
    }
    separation.point = precise_along(nearest.point, separation.normal, target->radius);
    return separation;
}

/* Conservative advancement to the first contact; false when there is none before `limit`. The distance between convex
 * shapes is a convex function along a straight move, so Newton's method never overshoots. */
static ALWAYS_INLINE bool advance(const SweepTarget *target, const SweptShape *shape, double limit,
                                  Separation *separation)
{
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const double gap = separation->distance - shape->radius;
        const double closing = -precise_dot(shape->move, separation->normal);
        if (closing <= 0 || gap > closing * (limit - separation->fraction)) {
            return false;
        }
        if (gap <= CONTACT_TOLERANCE) {
            break;
        }
        *separation = measure_separation(target, shape, separation->fraction + gap / closing);
    }
    return true;
}

static ALWAYS_INLINE bool is_moving_deeper(const SweepTarget *target, const SweptShape *shape,
                                           const Separation *separation)
{
    const double closing = -precise_dot(shape->move, separation->normal);
    const double to_core = separation->distance + target->radius;
    const double along = ALONG_SINE * precise_length(shape->move);
    return !separation->is_on_surface && closing > (to_core > ZERO_DISTANCE ? lesser(along, to_core / 2) : along);
}

static ALWAYS_INLINE bool is_shallow(const SweptShape *shape, Precise normal)
{
    const double closing = precise_dot(shape->move, normal);
    return closing * closing < GRAZE_SINE * GRAZE_SINE * precise_dot(shape->move, shape->move);
}

static NEVER_INLINE bool stays_within_graze(const SweepTarget *target, const SweptShape *shape, Separation separation)
{
    SweptShape thinner = *shape;
    thinner.radius -= lesser(GRAZE_DEPTH, shape->radius / 2);
    return !advance(target, &thinner, 1, &separation);
}

static NEVER_INLINE void note_passed_plane(Sweep *sweep, uint32_t feeler, const Triangle *triangle,
                                           Separation separation)
{
    if (fabs(precise_dot(separation.normal, triangle->normal)) < 1 - 1e-9 || separation.is_on_surface) {
        return;
    }
    const PassedPlane plane = {separation.normal, precise_dot(separation.point, separation.normal), feeler};
    for (uint32_t i = 0; i < sweep->plane_count; i++) {
        const PassedPlane *known = &sweep->planes[i];
        if (known->feeler == feeler && precise_dot(known->normal, plane.normal) > 1 - 1e-9 &&
            known->height > plane.height - CONTACT_TOLERANCE) {
            return;
        }
    }
    if (sweep->plane_count < MAX_PASSED_PLANES) {
        sweep->planes[sweep->plane_count++] = plane;
        sweep->must_repeat = sweep->must_repeat || sweep->hits[feeler].hit;
    }
}

static NEVER_INLINE bool is_behind_passed_plane(const Sweep *sweep, uint32_t feeler, const Triangle *triangle)
{
    for (uint32_t i = 0; i < sweep->plane_count; i++) {
        const PassedPlane *plane = &sweep->planes[i];
        /* The margin never reaches the shape's centre. */
        const double top = plane->height + lesser(GRAZE_DEPTH, -plane->height / 2);
        if (plane->feeler == feeler && precise_dot(triangle->corners[0], plane->normal) <= top &&
            precise_dot(triangle->corners[1], plane->normal) <= top &&
            precise_dot(triangle->corners[2], plane->normal) <= top) {
            return true;
        }
    }
    return false;
}

static ALWAYS_INLINE bool is_on_ignored_side(const mcam_filter *filter, const Body *body, Precise place)
{
    return (body->tags & filter->behind_tags) &&
           precise_dot(precise_sub(place, precise_from(filter->plane_point)), precise_from(filter->plane_normal)) > 0;
}

static ALWAYS_INLINE void record_hit(Sweep *sweep, uint32_t feeler, const Body *body, double fraction, Precise point,
                                     Precise normal)
{
    const Precise place = precise_add(point, precise_from(sweep->centre));
    if (!is_on_ignored_side(sweep->filter, body, place)) {
        mcam_hit *hit = &sweep->hits[feeler];
        hit->hit = true;
        hit->fraction = sweep->limits[feeler] = lesserf((float)fraction, hit->fraction);
        hit->point = precise_rounded(place);
        hit->normal = precise_rounded(normal);
        hit->body = body->id;
        hit->actor = body->actor;
        hit->tags = body->tags;
    }
}

/* Records a first contact, unless it is a graze or lies behind a passed plane. */
static ALWAYS_INLINE void record_unless_ignored(Sweep *sweep, uint32_t feeler, const Body *body,
                                                const SweepTarget *target, const SweptShape *shape,
                                                const Separation *separation)
{
    if (shape->radius > 0 && is_shallow(shape, separation->normal) && stays_within_graze(target, shape, *separation)) {
        return;
    }
    if (sweep->plane_count > 0 && target->triangle && is_behind_passed_plane(sweep, feeler, target->triangle)) {
        return;
    }
    record_hit(sweep, feeler, body, separation->fraction, separation->point, separation->normal);
}

/* When several surfaces stop a shape at fraction 0, the one that opposes the move most directly wins. */
static ALWAYS_INLINE bool beats_hit_at_start(const mcam_hit *hit, const SweptShape *shape, const Separation *separation)
{
    return !hit->hit || hit->fraction > 0 ||
           precise_dot(separation->normal, shape->move) < precise_dot(precise_from(hit->normal), shape->move);
}

/* The general case. The caller knows that there is no contact before `fraction`. */
static void sweep_from(Sweep *sweep, uint32_t feeler, const Body *body, const SweepTarget *target,
                       const SweptShape *shape, double fraction)
{
    const mcam_hit *hit = &sweep->hits[feeler];
    Separation separation = measure_separation(target, shape, fraction);
    if (fraction > 0 || separation.distance > shape->radius + CONTACT_TOLERANCE) {
        if (advance(target, shape, hit->fraction, &separation)) {
            record_unless_ignored(sweep, feeler, body, target, shape, &separation);
        }
    } else if (is_moving_deeper(target, shape, &separation)) {
        if (beats_hit_at_start(hit, shape, &separation)) {
            record_unless_ignored(sweep, feeler, body, target, shape, &separation);
        }
    } else if (target->triangle && !(body->tags & sweep->filter->behind_tags)) {
        note_passed_plane(sweep, feeler, target->triangle, separation);
    }
}

static ALWAYS_INLINE SweptShape swept_shape_make(const Sweep *sweep, uint32_t feeler)
{
    return (SweptShape){precise_from(sweep->half_axis), precise_from(sweep->feelers[feeler].move),
                        sweep->feelers[feeler].radius};
}

static NEVER_INLINE bool is_within_ray_margin(const Body *body, mcam_vec3 centre, const float *corners, size_t stride,
                                              Precise point)
{
    Triangle triangle;
    load_triangle(&triangle, body, centre, corners, stride);
    const Nearest nearest = triangle_to_point(&triangle, point);
    return precise_dot(nearest.offset, nearest.offset) <= RAY_MARGIN * RAY_MARGIN;
}

/* Of the `rays` that may hit a triangle, those that are `inside` are known to point at its face. */
static NEVER_INLINE void exact_rays_triangle(Sweep *sweep, Mask rays, Mask inside, const Body *body,
                                             const float *corners, size_t stride)
{
    Triangle triangle;
    load_triangle(&triangle, body, sweep->centre, corners, stride);
    double height = 0;
    const Precise normal = facing_normal(&triangle, (Precise){0}, &height);
    for (; rays && height > ZERO_DISTANCE; rays = mask_rest(rays)) {
        const uint32_t ray = mask_first(rays);
        const Precise move = precise_from(sweep->feelers[ray].move);
        const double closing = -precise_dot(move, normal);
        if (height <= closing * sweep->hits[ray].fraction + ZERO_DISTANCE) {
            const double fraction = height / closing;
            const Precise point = precise_scale(move, fraction);
            if ((inside >> ray & 1U) || is_within_ray_margin(body, sweep->centre, corners, stride, point)) {
                record_hit(sweep, ray, body, fraction, point, normal);
            }
        }
    }
}

/* The end of the axis that leads toward a plane, or its centre when it lies level with the plane. */
static ALWAYS_INLINE Precise leading_end(Precise half_axis, double rise)
{
    return precise_scale(half_axis, fabs(rise) > 1e-7 ? -copysign(1, rise) : 0);
}

/* Has a fast path for the usual cases: the shape reaches the triangle's plane inside the face, or after the best hit so
 * far. The caller knows that there is no contact before the fraction `earliest`. */
static NEVER_INLINE void exact_sweep_triangle(Sweep *sweep, uint32_t feeler, const Body *body, const float *corners,
                                              size_t stride, float earliest)
{
    Triangle triangle;
    load_triangle(&triangle, body, sweep->centre, corners, stride);
    const SweepTarget target = {.triangle = &triangle};
    const SweptShape shape = swept_shape_make(sweep, feeler);
    double height = 0;
    const Precise normal = facing_normal(&triangle, (Precise){0}, &height);
    const double rise = sweep->has_axis ? precise_dot(shape.half_axis, normal) : 0;
    const double gap = height - fabs(rise) - shape.radius;
    if (gap <= CONTACT_TOLERANCE) {
        sweep_from(sweep, feeler, body, &target, &shape, earliest);
        return;
    }
    const mcam_hit *hit = &sweep->hits[feeler];
    const double closing = -precise_dot(shape.move, normal);
    if (gap > closing * hit->fraction * (1 + FRACTION_TOLERANCE)) {
        return;
    }
    const double fraction = gap / closing;
    Precise point = precise_along(precise_scale(shape.move, fraction), normal, -shape.radius);
    if (sweep->has_axis) {
        point = precise_add(point, leading_end(shape.half_axis, rise));
    }
    if (triangle_is_under(&triangle, point)) {
        record_unless_ignored(sweep, feeler, body, &target, &shape,
                              &(Separation){fraction, shape.radius, point, normal, false});
    } else if (!hit->hit || fraction < hit->fraction * (1 - FRACTION_TOLERANCE)) {
        sweep_from(sweep, feeler, body, &target, &shape, greater(fraction, earliest));
    }
}

static NEVER_INLINE void exact_sweep_capsule(Sweep *sweep, uint32_t feeler, const Body *body)
{
    const SweepTarget target = capsule_target(body, sweep->centre);
    const SweptShape shape = swept_shape_make(sweep, feeler);
    sweep_from(sweep, feeler, body, &target, &shape, 0);
}

static void overlap_target(Overlap *overlap, const Body *body, const SweepTarget *target)
{
    const SweptShape still = {.half_axis = precise_from(overlap->shape.half_axis), .radius = overlap->shape.radius};
    const Separation separation = measure_separation(target, &still, 0);
    double depth = still.radius - separation.distance;
    Precise face_normal = separation.normal;
    if (target->triangle && target->triangle->has_area) {
        double height = 0;
        face_normal = facing_normal(target->triangle, (Precise){0}, &height);
        if (separation.distance <= ZERO_DISTANCE) {
            depth = still.radius + fabs(precise_dot(still.half_axis, face_normal)) - height;
        }
    }
    const Precise place = precise_add(separation.point, precise_from(overlap->shape.centre));
    if (depth > CONTACT_TOLERANCE && !is_on_ignored_side(overlap->filter, body, place)) {
        overlap_add(overlap,
                    &(mcam_contact){precise_rounded(place), precise_rounded(separation.normal),
                                    precise_rounded(face_normal), (float)depth, body->id, body->actor, body->tags});
    }
}

static NEVER_INLINE void exact_overlap_triangle(Overlap *overlap, const Body *body, const float *corners, size_t stride)
{
    Triangle triangle;
    load_triangle(&triangle, body, overlap->shape.centre, corners, stride);
    overlap_target(overlap, body, &(SweepTarget){.triangle = &triangle});
}

static NEVER_INLINE void exact_overlap_capsule(Overlap *overlap, const Body *body)
{
    const SweepTarget target = capsule_target(body, overlap->shape.centre);
    overlap_target(overlap, body, &target);
}
