/* Converts queries and results between the host's axes and unit and the library's: "in" is from the host. */
#pragma once

#include "math/space.h"
#include "mooncam/collision.h"

static inline mcam_vec3 convert_vector_in(const Space *space, mcam_vec3 v)
{
    return vec3_to_public(space_vector_in(space, v));
}

static inline mcam_vec3 convert_vector_out(const Space *space, mcam_vec3 v)
{
    return space_vector_out(space, vec3_from_public(v));
}

static inline mcam_vec3 convert_direction_in(const Space *space, mcam_vec3 v)
{
    return vec3_to_public(space_direction_in(space, v));
}

static inline mcam_vec3 convert_direction_out(const Space *space, mcam_vec3 v)
{
    return space_direction_out(space, vec3_from_public(v));
}

static inline mcam_capsule convert_capsule_in(const Space *space, const mcam_capsule *shape)
{
    return (mcam_capsule){convert_vector_in(space, shape->centre), convert_vector_in(space, shape->half_axis),
                          space_length_in(space, shape->radius)};
}

static inline mcam_capsule convert_capsule_out(const Space *space, const mcam_capsule *shape)
{
    return (mcam_capsule){convert_vector_out(space, shape->centre), convert_vector_out(space, shape->half_axis),
                          space_length_out(space, shape->radius)};
}

static inline void convert_hit_out(const Space *space, mcam_hit *hit)
{
    hit->point = convert_vector_out(space, hit->point);
    hit->normal = convert_direction_out(space, hit->normal);
}
