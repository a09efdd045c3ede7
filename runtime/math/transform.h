/* A place and a rotation together, and boxes along the axes. */
#pragma once

#include <cglm/struct/quat.h>

#include "math/rotation.h"

typedef struct Transform {
    vec3s position;
    versors rotation;
} Transform;

typedef struct Bounds {
    vec3s low, high;
} Bounds;

static inline mcam_quat quat_to_public(versors q)
{
    return (mcam_quat){q.x, q.y, q.z, q.w};
}

static inline vec3s transform_to_world(Transform pose, vec3s local)
{
    return glms_vec3_add(pose.position, glms_quat_rotatev(pose.rotation, local));
}

static inline vec3s transform_to_local(Transform pose, vec3s world)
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

static inline Bounds bounds_of(const vec3s *points, size_t count)
{
    Bounds bounds = bounds_empty();
    for (size_t i = 0; i < count; i++) {
        bounds = bounds_with(bounds, points[i]);
    }
    return bounds;
}
