/* The space that a camera's scripts and stages work in, where the subject always stands along +Y. When up changes it
 * turns by the shortest way about the subject's feet, as if the level were unrolled under them. Bodies, actors and
 * markers stay in the world, and are converted as they are read. Until a host gives an up, the two are the same. */
#pragma once

#include "math/rotation.h"

typedef struct OwnSpace {
    bool is_turned; /* false while it is the world's own, when the rest is not read */
    Basis axes;     /* in the world */
    versors rotation;
    vec3s in_world, in_own; /* one place, near the subject */
} OwnSpace;

/* "In" is from the world to the camera's own space, and "out" is back. A vector is a direction or a displacement. */
static inline vec3s own_vector_in(const OwnSpace *space, vec3s vector)
{
    return space->is_turned ? basis_to_local(&space->axes, vector) : vector;
}

static inline vec3s own_vector_out(const OwnSpace *space, vec3s vector)
{
    return space->is_turned ? basis_to_world(&space->axes, vector) : vector;
}

static inline vec3s own_point_in(const OwnSpace *space, vec3s point)
{
    return space->is_turned ? glms_vec3_add(space->in_own, own_vector_in(space, glms_vec3_sub(point, space->in_world)))
                            : point;
}

static inline vec3s own_point_out(const OwnSpace *space, vec3s point)
{
    return space->is_turned ? glms_vec3_add(space->in_world, own_vector_out(space, glms_vec3_sub(point, space->in_own)))
                            : point;
}

static inline Basis own_basis_in(const OwnSpace *space, Basis basis)
{
    return (Basis){own_vector_in(space, basis.right), own_vector_in(space, basis.up), own_vector_in(space, basis.back)};
}

static inline Basis own_basis_out(const OwnSpace *space, Basis basis)
{
    return (Basis){own_vector_out(space, basis.right), own_vector_out(space, basis.up),
                   own_vector_out(space, basis.back)};
}

static inline mcam_angles own_angles_in(const OwnSpace *space, mcam_angles angles)
{
    return space->is_turned ? basis_to_angles(own_basis_in(space, basis_from_angles(angles)), angles.yaw) : angles;
}

static inline mcam_angles own_angles_out(const OwnSpace *space, mcam_angles angles)
{
    return space->is_turned ? basis_to_angles(own_basis_out(space, basis_from_angles(angles)), angles.yaw) : angles;
}
