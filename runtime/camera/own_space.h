/* The space that a camera's scripts and stages work in, where the subject always stands along +Y. When up changes it
 * turns by the shortest way about the subject's feet, as if the level were unrolled under them. Bodies, actors and
 * markers stay in the world, and are converted as they are read. Until a host gives an up, the two are the same. */
#pragma once

#include "core/value.h"
#include "math/transform.h"

#define OWN_UP vec3_make(0, 1, 0)

typedef struct OwnSpace {
    bool is_turned; /* false while it is the world's own, when only `up` is read */
    vec3s up;       /* the last that the host gave, or zero */
    Basis axes;     /* in the world */
    versors rotation;
    vec3s in_world, in_own; /* one place, near the subject */
} OwnSpace;

static inline bool own_has_up(const OwnSpace *space)
{
    return !glms_vec3_eq(space->up, 0);
}

/* From the camera's own space to the world. */
static inline versors own_rotation(const OwnSpace *space)
{
    return space->is_turned ? space->rotation : glms_quat_identity();
}

/* That rotation after the shortest turn to a unit `up`. A turn right over is a roll about the direction of `yaw`. */
versors own_rotation_toward(const OwnSpace *space, vec3s up, float yaw);

void own_space_place(OwnSpace *space, versors rotation, vec3s in_world, vec3s in_own);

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

/* Converts the vectors of a copy. One whose key ends in "position" is a place. */
void own_value_in(const OwnSpace *space, mcam_value *value);
void own_value_out(const OwnSpace *space, mcam_value *value);
