/* cglm's struct vectors, and the few helpers that it lacks. */
#pragma once

#include <cglm/struct/vec3.h> /* all of cglm would double the time to compile and lint most files */
#include <math.h>

#include "mooncam/base.h"

static inline vec3s vec3_make(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

static inline vec3s vec3_from_public(mcam_vec3 v)
{
    return vec3_make(v.x, v.y, v.z);
}

static inline mcam_vec3 vec3_to_public(vec3s v)
{
    return (mcam_vec3){v.x, v.y, v.z};
}

/* from + direction * amount */
static inline vec3s vec3_along(vec3s from, vec3s direction, float amount)
{
    return glms_vec3_add(from, glms_vec3_scale(direction, amount));
}

/* Not clamped, unlike cglm's. */
static inline vec3s vec3_mix(vec3s from, vec3s to, float amount)
{
    return vec3_along(from, glms_vec3_sub(to, from), amount);
}

static inline vec3s vec3_raised(vec3s v, float height)
{
    return vec3_make(v.x, v.y + height, v.z);
}

/* The part of `v` that lies in the plane with this unit normal. */
static inline vec3s vec3_on_plane(vec3s v, vec3s normal)
{
    return vec3_along(v, normal, -glms_vec3_dot(v, normal));
}

/* `v` as a unit vector, or the fallback when it is too short to have a direction. */
static inline vec3s vec3_direction(vec3s v, vec3s fallback)
{
    const float length = glms_vec3_norm(v);
    return length > 1e-6F ? glms_vec3_scale(v, 1 / length) : fallback;
}

static inline vec3s vec3_limited(vec3s v, float longest)
{
    const float length = glms_vec3_norm(v);
    return length > longest ? glms_vec3_scale(v, longest / length) : v;
}

static inline bool vec3_is_finite(vec3s v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* The horizontal part of a vector. */
static inline vec3s vec3_flat(vec3s v)
{
    return vec3_make(v.x, 0, v.z);
}

/* `from`, moved toward `to` by at most `reach`. */
static inline vec3s vec3_move_toward(vec3s from, vec3s to, float reach)
{
    const vec3s gap = glms_vec3_sub(to, from);
    const float length = glms_vec3_norm(gap);
    return length > reach ? vec3_along(from, gap, reach / length) : to;
}
