/* Between the host's axes and unit and the library's own: metres, right-handed, +Y up. */
#pragma once

#include "math/rotation.h"
#include "mooncam/runtime.h"

typedef struct Space {
    Basis axes; /* the library's +X, +Y and +Z in the host's terms */
    float units_per_metre;
    float handedness; /* -1 when the host's is the other one */
    bool is_own;      /* nothing needs converting */
} Space;

/* False unless the axes are unit vectors at right angles and the unit is positive. */
bool space_init(Space *space, const mcam_axes *axes);

static inline vec3s space_direction_in(const Space *space, mcam_vec3 v)
{
    return space->is_own ? vec3_from_public(v) : basis_to_local(&space->axes, vec3_from_public(v));
}

static inline mcam_vec3 space_direction_out(const Space *space, vec3s v)
{
    return vec3_to_public(space->is_own ? v : basis_to_world(&space->axes, v));
}

static inline float space_length_in(const Space *space, float length)
{
    return space->is_own ? length : length / space->units_per_metre;
}

/* A negative length stands for the fallback, which is in metres. What is not finite stays so. */
static inline float space_length_or(const Space *space, float length, float fallback)
{
    return length < 0 && isfinite(length) ? fallback : space_length_in(space, length);
}

static inline float space_length_out(const Space *space, float length)
{
    return length * space->units_per_metre;
}

/* Places, displacements and velocities. */
static inline vec3s space_vector_in(const Space *space, mcam_vec3 v)
{
    const vec3s turned = space_direction_in(space, v);
    return space->is_own ? turned : glms_vec3_divs(turned, space->units_per_metre);
}

static inline mcam_vec3 space_vector_out(const Space *space, vec3s v)
{
    return space_direction_out(space, glms_vec3_scale(v, space->units_per_metre));
}

versors space_quat_in(const Space *space, mcam_quat quat);
mcam_quat space_quat_out(const Space *space, versors quat);
