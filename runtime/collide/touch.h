/* The exact tests, in doubles, which decide every answer. They are compiled into each kernel, whose sieves only pick
 * out what is worth testing, so all instruction sets agree. Places are relative to where the query's centre starts. */
#pragma once

#include "collide/lanes.h"
#include "collide/nearest.h"
#include "collide/query.h"

/* Metres. An axis this near a surface touches it, and a sweep this near has arrived. */
#define TOUCHING 1e-9
#define ARRIVED 1e-8

/* Fractions in this ratio are equal as far as a float can tell. */
#define TIE 2e-7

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

/* How a shape stands to a target, at some fraction of its move. */
typedef struct Touch {
    double fraction;
    double distance; /* from the shape's axis to the surface; negative inside a capsule */
    Precise point, normal;
    bool sideless; /* the shape's centre lies in the triangle's plane or on the capsule's axis, so any move leads out */
} Touch;

/* `corners` is nine numbers, `stride` apart, in the body's space. */
static ALWAYS_INLINE void load_triangle(Triangle *triangle, const Body *body, mcam_vec3 centre, const float *corners,
                                        size_t stride)
{
    const Precise offset = precise_sub(body->position, precise_from(centre));
    for (size_t i = 0; i < 3; i++) {
        const float *x = corners + 3 * i * stride;
        const Precise corner = {x[0], x[stride], x[2 * stride]};
        triangle->corners[i] = precise_add(body->turned ? body_turn(body, corner) : corner, offset);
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
        if (length > TOUCHING) {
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

/* Where the axis touches the target, the offset between them has no direction to give. */
static ALWAYS_INLINE void choose_normal(const SweepTarget *target, const Segment *axis, Touch *touch)
{
    const Triangle *triangle = target->triangle;
    double height = 0;
    if (triangle && triangle->has_area) {
        touch->normal = facing_normal(triangle, axis->centre, &height);
    } else {
        const Precise line =
            triangle ? precise_sub(triangle->corners[1], triangle->corners[0]) : precise_sub(target->to, target->from);
        touch->normal = any_normal_to(line, axis->half);
    }
    touch->sideless = height <= TOUCHING;
}

static ALWAYS_INLINE Touch measure(const SweepTarget *target, const SweptShape *mover, double fraction)
{
    const Segment axis = {precise_scale(mover->move, fraction), mover->half_axis};
    const Nearest nearest = target->triangle ? nearest_on_triangle(target->triangle, &axis)
                                             : nearest_on_segment(target->from, target->to, &axis);
    const double length = precise_length(nearest.offset);
    Touch touch = {.fraction = fraction, .distance = length - target->radius};
    if (length > TOUCHING) {
        touch.normal = precise_scale(nearest.offset, 1 / length);
    } else {
        choose_normal(target, &axis, &touch);
    }
    touch.point = precise_along(nearest.point, touch.normal, target->radius);
    return touch;
}

/* Carries a touch on to first contact; false when that is not before `limit`. The distance between convex shapes is
 * convex along a straight move, so Newton's method comes to it from below and never steps through. */
static ALWAYS_INLINE bool advance(const SweepTarget *target, const SweptShape *mover, double limit, Touch *touch)
{
    for (int i = 0; i < MAX_ADVANCES; i++) {
        const double gap = touch->distance - mover->radius;
        const double closing = -precise_dot(mover->move, touch->normal);
        if (closing <= 0 || gap > closing * (limit - touch->fraction)) {
            return false;
        }
        if (gap <= ARRIVED) {
            break;
        }
        *touch = measure(target, mover, touch->fraction + gap / closing);
    }
    return true;
}

static ALWAYS_INLINE bool is_moving_deeper(const SweepTarget *target, const SweptShape *mover, const Touch *touch)
{
    const double closing = -precise_dot(mover->move, touch->normal);
    const double to_core = touch->distance + target->radius;
    const double along = ALONG_SINE * precise_length(mover->move);
    return !touch->sideless && closing > (to_core > TOUCHING ? lesser(along, to_core / 2) : along);
}

static ALWAYS_INLINE bool is_shallow(const SweptShape *mover, Precise normal)
{
    const double closing = precise_dot(mover->move, normal);
    return closing * closing < GRAZE_SINE * GRAZE_SINE * precise_dot(mover->move, mover->move);
}

static NEVER_INLINE bool stays_within_graze(const SweepTarget *target, const SweptShape *mover, Touch touch)
{
    SweptShape thinner = *mover;
    thinner.radius -= lesser(GRAZE_DEPTH, mover->radius / 2);
    return !advance(target, &thinner, 1, &touch);
}

static NEVER_INLINE void note_passed_plane(Sweep *sweep, uint32_t feeler, const Triangle *triangle, Touch touch)
{
    if (fabs(precise_dot(touch.normal, triangle->normal)) < 1 - 1e-9 || touch.sideless) {
        return;
    }
    const PassedPlane plane = {touch.normal, precise_dot(touch.point, touch.normal), feeler};
    for (uint32_t i = 0; i < sweep->plane_count; i++) {
        const PassedPlane *known = &sweep->planes[i];
        if (known->feeler == feeler && precise_dot(known->normal, plane.normal) > 1 - 1e-9 &&
            known->height > plane.height - ARRIVED) {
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

static ALWAYS_INLINE void record(Sweep *sweep, uint32_t feeler, const Body *body, double fraction, Precise point,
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

/* Records a first contact unless it is excused. */
static ALWAYS_INLINE void offer(Sweep *sweep, uint32_t feeler, const Body *body, const SweepTarget *target,
                                const SweptShape *mover, const Touch *touch)
{
    if (mover->radius > 0 && is_shallow(mover, touch->normal) && stays_within_graze(target, mover, *touch)) {
        return;
    }
    if (sweep->plane_count > 0 && target->triangle && is_behind_passed_plane(sweep, feeler, target->triangle)) {
        return;
    }
    record(sweep, feeler, body, touch->fraction, touch->point, touch->normal);
}

/* Of several surfaces that stop a shape at its start, the one that faces the move most squarely is given. */
static ALWAYS_INLINE bool beats_other_start(const mcam_hit *hit, const SweptShape *mover, const Touch *touch)
{
    return !hit->hit || hit->fraction > 0 ||
           precise_dot(touch->normal, mover->move) < precise_dot(precise_from(hit->normal), mover->move);
}

/* The general case, from a fraction before which there can be no contact. */
static void sweep_from(Sweep *sweep, uint32_t feeler, const Body *body, const SweepTarget *target,
                       const SweptShape *mover, double fraction)
{
    const mcam_hit *hit = &sweep->hits[feeler];
    Touch touch = measure(target, mover, fraction);
    if (fraction > 0 || touch.distance > mover->radius + ARRIVED) {
        if (advance(target, mover, hit->fraction, &touch)) {
            offer(sweep, feeler, body, target, mover, &touch);
        }
    } else if (is_moving_deeper(target, mover, &touch)) {
        if (beats_other_start(hit, mover, &touch)) {
            offer(sweep, feeler, body, target, mover, &touch);
        }
    } else if (target->triangle && !(body->tags & sweep->filter->behind_tags)) {
        note_passed_plane(sweep, feeler, target->triangle, touch);
    }
}

static ALWAYS_INLINE SweptShape make_mover(const Sweep *sweep, uint32_t feeler)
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
static NEVER_INLINE void touch_rays_triangle(Sweep *sweep, Mask rays, Mask inside, const Body *body,
                                             const float *corners, size_t stride)
{
    Triangle triangle;
    load_triangle(&triangle, body, sweep->centre, corners, stride);
    double height = 0;
    const Precise normal = facing_normal(&triangle, (Precise){0}, &height);
    for (; rays && height > TOUCHING; rays = mask_rest(rays)) {
        const uint32_t ray = mask_first(rays);
        const Precise move = precise_from(sweep->feelers[ray].move);
        const double closing = -precise_dot(move, normal);
        if (height <= closing * sweep->hits[ray].fraction + TOUCHING) {
            const double fraction = height / closing;
            const Precise point = precise_scale(move, fraction);
            if ((inside >> ray & 1U) || is_within_ray_margin(body, sweep->centre, corners, stride, point)) {
                record(sweep, ray, body, fraction, point, normal);
            }
        }
    }
}

/* The end of the axis that leads toward a plane, or its centre when it lies level with the plane. */
static ALWAYS_INLINE Precise leading_end(Precise half_axis, double rise)
{
    return precise_scale(half_axis, fabs(rise) > 1e-7 ? -copysign(1, rise) : 0);
}

/* Most sweeps meet the triangle's plane on the face or too late, and need no more than that. There is no contact
 * before the fraction `earliest`. */
static NEVER_INLINE void touch_sweep_triangle(Sweep *sweep, uint32_t feeler, const Body *body, const float *corners,
                                              size_t stride, float earliest)
{
    Triangle triangle;
    load_triangle(&triangle, body, sweep->centre, corners, stride);
    const SweepTarget target = {.triangle = &triangle};
    const SweptShape mover = make_mover(sweep, feeler);
    double height = 0;
    const Precise normal = facing_normal(&triangle, (Precise){0}, &height);
    const double rise = sweep->has_axis ? precise_dot(mover.half_axis, normal) : 0;
    const double gap = height - fabs(rise) - mover.radius;
    if (gap <= ARRIVED) {
        sweep_from(sweep, feeler, body, &target, &mover, earliest);
        return;
    }
    const mcam_hit *hit = &sweep->hits[feeler];
    const double closing = -precise_dot(mover.move, normal);
    if (gap > closing * hit->fraction * (1 + TIE)) {
        return;
    }
    const double fraction = gap / closing;
    Precise point = precise_along(precise_scale(mover.move, fraction), normal, -mover.radius);
    if (sweep->has_axis) {
        point = precise_add(point, leading_end(mover.half_axis, rise));
    }
    if (triangle_is_under(&triangle, point)) {
        offer(sweep, feeler, body, &target, &mover, &(Touch){fraction, mover.radius, point, normal, false});
    } else if (!hit->hit || fraction < hit->fraction * (1 - TIE)) {
        sweep_from(sweep, feeler, body, &target, &mover, greater(fraction, earliest));
    }
}

static NEVER_INLINE void touch_sweep_capsule(Sweep *sweep, uint32_t feeler, const Body *body)
{
    const SweepTarget target = capsule_target(body, sweep->centre);
    const SweptShape mover = make_mover(sweep, feeler);
    sweep_from(sweep, feeler, body, &target, &mover, 0);
}

static void overlap_target(Overlap *overlap, const Body *body, const SweepTarget *target)
{
    const SweptShape still = {.half_axis = precise_from(overlap->shape.half_axis), .radius = overlap->shape.radius};
    const Touch touch = measure(target, &still, 0);
    double depth = still.radius - touch.distance;
    Precise face_normal = touch.normal;
    if (target->triangle && target->triangle->has_area) {
        double height = 0;
        face_normal = facing_normal(target->triangle, (Precise){0}, &height);
        if (touch.distance <= TOUCHING) {
            depth = still.radius + fabs(precise_dot(still.half_axis, face_normal)) - height;
        }
    }
    const Precise place = precise_add(touch.point, precise_from(overlap->shape.centre));
    if (depth > ARRIVED && !is_on_ignored_side(overlap->filter, body, place)) {
        overlap_add(overlap,
                    &(mcam_contact){precise_rounded(place), precise_rounded(touch.normal), precise_rounded(face_normal),
                                    (float)depth, body->id, body->actor, body->tags});
    }
}

static NEVER_INLINE void touch_overlap_triangle(Overlap *overlap, const Body *body, const float *corners, size_t stride)
{
    Triangle triangle;
    load_triangle(&triangle, body, overlap->shape.centre, corners, stride);
    overlap_target(overlap, body, &(SweepTarget){.triangle = &triangle});
}

static NEVER_INLINE void touch_overlap_capsule(Overlap *overlap, const Body *body)
{
    const SweepTarget target = capsule_target(body, overlap->shape.centre);
    overlap_target(overlap, body, &target);
}
