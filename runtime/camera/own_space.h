/* The space that a camera's scripts and stages work in, where the subject always stands along +Y. When up changes it
 * turns by the shortest way about the subject's feet, as if the level were unrolled under them. Bodies, actors and
 * markers stay in the world, and are converted as they are read. Until a host gives an up, the two are the same. */
#pragma once

#include "core/value.h"
#include "math/transform.h"
#include "math/upright.h"

#define OWN_UP vec3_make(0, 1, 0)

typedef struct OwnSpace {
    Upright upright;        /* how it is turned */
    vec3s in_world, in_own; /* one place, near the subject */
    vec3s up;               /* the last that the host gave, or zero */
} OwnSpace;

/* False while it is the world's own. */
static inline bool own_is_turned(const OwnSpace *space)
{
    return space->upright.is_turned;
}

static inline bool own_has_up(const OwnSpace *space)
{
    return !glms_vec3_eq(space->up, 0);
}

/* "In" is from the world to the camera's own space, and "out" is back. A vector is a direction or a displacement. */
static inline vec3s own_vector_in(const OwnSpace *space, vec3s vector)
{
    return upright_in(&space->upright, vector);
}

static inline vec3s own_vector_out(const OwnSpace *space, vec3s vector)
{
    return upright_out(&space->upright, vector);
}

static inline vec3s own_point_in(const OwnSpace *space, vec3s point)
{
    return own_is_turned(space)
               ? glms_vec3_add(space->in_own, own_vector_in(space, glms_vec3_sub(point, space->in_world)))
               : point;
}

static inline vec3s own_point_out(const OwnSpace *space, vec3s point)
{
    return own_is_turned(space)
               ? glms_vec3_add(space->in_world, own_vector_out(space, glms_vec3_sub(point, space->in_own)))
               : point;
}

static inline mcam_angles own_angles_in(const OwnSpace *space, mcam_angles angles)
{
    return upright_angles_in(&space->upright, angles);
}

static inline mcam_angles own_angles_out(const OwnSpace *space, mcam_angles angles)
{
    return upright_angles_out(&space->upright, angles);
}

/* Converts the vectors of a copy. One whose key ends in "position" is a place. */
void own_value_in(const OwnSpace *space, mcam_value *value);
void own_value_out(const OwnSpace *space, mcam_value *value);
