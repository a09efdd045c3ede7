/* Geometry helpers that only drawing needs. */
#pragma once

#include <cglm/struct/mat4.h>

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

static inline Bounds bounds_joined(Bounds a, Bounds b)
{
    return (Bounds){glms_vec3_minv(a.low, b.low), glms_vec3_maxv(a.high, b.high)};
}

static inline bool bounds_are_empty(Bounds bounds)
{
    return bounds.low.x > bounds.high.x;
}

/* The bounds of a box after an affine transform. */
static inline Bounds bounds_through(mat4s matrix, Bounds bounds)
{
    const vec3s centre = glms_mat4_mulv3(matrix, middle_of(bounds), 1);
    vec3s reach = glms_vec3_zero();
    for (int axis = 0; axis < 3; axis++) {
        reach = vec3_along(reach, glms_vec3_abs(glms_vec3(matrix.col[axis])), half_size_of(bounds).raw[axis]);
    }
    return (Bounds){glms_vec3_sub(centre, reach), glms_vec3_add(centre, reach)};
}

/* Whether a transform turns anticlockwise triangles clockwise. */
static inline bool matrix_mirrors(mat4s matrix)
{
    const vec3s across = glms_vec3_cross(glms_vec3(matrix.col[0]), glms_vec3(matrix.col[1]));
    return glms_vec3_dot(across, glms_vec3(matrix.col[2])) < 0;
}

static inline mat4s matrix_of_pose(Transform pose)
{
    mat4s matrix = glms_quat_mat4(pose.rotation);
    matrix.col[3] = glms_vec4(pose.position, 1);
    return matrix;
}
