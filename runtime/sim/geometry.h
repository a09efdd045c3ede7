/* The game's vectors and poses: cglm's structs, in metres and degrees, with +Y up. */
#pragma once

#include "math/rotation.h"

typedef struct Transform {
    vec3s position;
    versors rotation;
} Transform;

typedef struct Bounds {
    vec3s low, high;
} Bounds;

static inline mcam_quat to_mcam_quat(versors q)
{
    return (mcam_quat){q.x, q.y, q.z, q.w};
}

/* The level part of a vector. */
static inline vec3s flattened(vec3s v)
{
    return vec3_make(v.x, 0, v.z);
}

/* `from`, moved toward `to` by at most `reach`. */
static inline vec3s stepped_toward(vec3s from, vec3s to, float reach)
{
    const vec3s gap = glms_vec3_sub(to, from);
    const float length = glms_vec3_norm(gap);
    return length > reach ? vec3_along(from, gap, reach / length) : to;
}

/* The level directions ahead of a yaw and to its right. */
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
static inline float approach_share(float speed, float dt)
{
    return 1 - expf(-speed * dt);
}

/* Ry(yaw) Rx(pitch) Rz(roll). */
static inline versors rotation_of(mcam_angles angles)
{
    const versors yaw = glms_quatv(glm_rad(angles.yaw), vec3_make(0, 1, 0));
    const versors pitch = glms_quatv(glm_rad(angles.pitch), vec3_make(1, 0, 0));
    return glms_quat_mul(glms_quat_mul(yaw, pitch), glms_quatv(glm_rad(angles.roll), vec3_make(0, 0, 1)));
}

static inline vec3s pose_to_world(Transform pose, vec3s local)
{
    return glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, local));
}

static inline vec3s pose_to_local(Transform pose, vec3s world)
{
    return glms_quat_rotatev(glms_quat_conjugate(pose.rotation), glms_vec3_sub(world, pose.position));
}

static inline Bounds bounds_empty(void)
{
    return (Bounds){vec3_make(INFINITY, INFINITY, INFINITY), vec3_make(-INFINITY, -INFINITY, -INFINITY)};
}

static inline Bounds bounds_with(Bounds bounds, vec3s point)
{
    return (Bounds){glms_vec3_minv(bounds.low, point), glms_vec3_maxv(bounds.high, point)};
}

static inline bool same_body(mcam_body_id a, mcam_body_id b)
{
    return a.index == b.index && a.generation == b.generation;
}

/* To a thousandth, for a figure in an event. */
static inline double rounded(float number)
{
    return round((double)number * 1000) / 1000;
}
