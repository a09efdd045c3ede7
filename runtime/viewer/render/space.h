/* Geometry helpers that only drawing needs. */
#pragma once

#include "sim/geometry.h"
#include "viewer/render/canvas.h"

/* A corner of a box. The low three bits of `index` choose the positive side of x, y and z. */
static inline vec3s box_corner(vec3s centre, vec3s half_size, versors rotation, unsigned index)
{
    const vec3s side = vec3_make(index & 1U ? 1.0F : -1.0F, index & 2U ? 1.0F : -1.0F, index & 4U ? 1.0F : -1.0F);
    return transform_to_world((Transform){centre, rotation}, glms_vec3_mul(half_size, side));
}

/* A unit vector at right angles to a unit vector. */
static inline vec3s direction_across(vec3s direction)
{
    return glms_vec3_normalize(
        glms_vec3_cross(direction, fabsf(direction.y) < 0.9F ? vec3_make(0, 1, 0) : vec3_make(1, 0, 0)));
}

static inline vec3s middle_of(Bounds bounds)
{
    return glms_vec3_center(bounds.low, bounds.high);
}

static inline vec3s half_size_of(Bounds bounds)
{
    return glms_vec3_scale(glms_vec3_sub(bounds.high, bounds.low), 0.5F);
}
