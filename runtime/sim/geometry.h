/* The game's angles, in degrees with +Y up. math/ has near relatives of several of these, but they round differently,
 * and a take that is replayed with those drifts from the path that it was recorded on. */
#pragma once

#include "core/pool.h"
#include "math/transform.h"
#include "math/upright.h"

/* The horizontal directions ahead of a yaw and to its right. */
static inline vec3s ahead_of(float yaw)
{
    return vec3_make(-sinf(glm_rad(yaw)), 0, -cosf(glm_rad(yaw)));
}

static inline vec3s right_of(float yaw)
{
    return vec3_make(cosf(glm_rad(yaw)), 0, -sinf(glm_rad(yaw)));
}

static inline float yaw_of(vec3s direction)
{
    return glm_deg(atan2f(-direction.x, -direction.z));
}

/* The short way from one angle to another, in degrees. */
static inline float turn_between(float from, float to)
{
    return remainderf(to - from, 360);
}

/* The share of a gap that an approach at this speed closes in `dt` seconds. */
static inline float approach_fraction(float speed, float dt)
{
    return 1 - expf(-speed * dt);
}

/* Ry(yaw) Rx(pitch) Rz(roll). */
static inline versors rotation_of(mcam_angles angles)
{
    return quat_from_radians(glm_rad(angles.yaw), glm_rad(angles.pitch), glm_rad(angles.roll));
}

/* A unit vector after a fraction of a turn. */
static inline vec3s turned_partly(versors turn, float fraction, vec3s direction)
{
    return glms_vec3_normalize(glms_quat_rotatev(quat_slerp(glms_quat_identity(), turn, fraction), direction));
}

/* `corner` is from 0 to 7. */
static inline vec3s bounds_corner(Bounds bounds, unsigned corner)
{
    return vec3_make(corner & 1U ? bounds.high.x : bounds.low.x, corner & 2U ? bounds.high.y : bounds.low.y,
                     corner & 4U ? bounds.high.z : bounds.low.z);
}

static inline bool same_body(mcam_body_id a, mcam_body_id b)
{
    return ID_EQUAL(a, b);
}

/* To a thousandth, for a number in an event. */
static inline double rounded(float number)
{
    return round((double)number * 1000) / 1000;
}
