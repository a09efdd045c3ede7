/* The world, turned about its origin so that some way up is +Y. Code that is written for level ground runs in one of
 * these on a wall or a planet. Places and directions convert alike. */
#pragma once

#include "math/rotation.h"

/* A zeroed one is the world itself, and converts nothing, not even by rounding. */
typedef struct Upright {
    bool is_turned;
    versors rotation; /* from it to the world */
    Basis axes;       /* the same */
} Upright;

/* "In" is from the world, and "out" is back. */
static inline vec3s upright_in(const Upright *space, vec3s vector)
{
    return space->is_turned ? basis_to_local(&space->axes, vector) : vector;
}

static inline vec3s upright_out(const Upright *space, vec3s vector)
{
    return space->is_turned ? basis_to_world(&space->axes, vector) : vector;
}

static inline versors upright_rotation(const Upright *space)
{
    return space->is_turned ? space->rotation : (versors){{0, 0, 0, 1}};
}

static inline vec3s upright_up(const Upright *space)
{
    return space->is_turned ? space->axes.up : vec3_make(0, 1, 0);
}

/* How high a place or a direction in the world is. */
static inline float upright_height(const Upright *space, vec3s vector)
{
    return space->is_turned ? glms_vec3_dot(vector, space->axes.up) : vector.y;
}

mcam_angles upright_angles_in(const Upright *space, mcam_angles angles);
mcam_angles upright_angles_out(const Upright *space, mcam_angles angles);
Basis upright_basis_out(const Upright *space, Basis basis);
versors upright_rotation_out(const Upright *space, versors rotation);

/* The quaternion may have any length. One of no length gives the world. */
Upright upright_from_quat(mcam_quat rotation);
mcam_quat upright_to_quat(const Upright *space);

/* The space after the shortest turn to a unit `up`. A turn right over is a roll about the direction of `yaw`, as a
 * camera's is. An up of no length leaves it as it is. */
Upright upright_toward(const Upright *space, vec3s up, float yaw);

/* The same from the world, with a yaw of 0. */
Upright upright_along(vec3s up);

Upright upright_between(const Upright *from, const Upright *to, float fraction);
bool upright_equal(const Upright *a, const Upright *b);

/* Degrees to add to a yaw in one space to have it in another whose up is much the same. */
float upright_twist(const Upright *from, const Upright *to);
