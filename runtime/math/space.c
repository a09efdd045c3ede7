#include "math/space.h"

static bool is_about(float value, float wanted)
{
    return fabsf(value - wanted) < 1e-4F;
}

bool space_init(Space *space, const mcam_axes *axes)
{
    const vec3s right = vec3_from_public(axes->right);
    const vec3s up = vec3_from_public(axes->up);
    const vec3s back = glms_vec3_negate(vec3_from_public(axes->forward));
    const bool unit =
        is_about(glms_vec3_norm(right), 1) && is_about(glms_vec3_norm(up), 1) && is_about(glms_vec3_norm(back), 1);
    const bool square = is_about(glms_vec3_dot(right, up), 0) && is_about(glms_vec3_dot(up, back), 0) &&
                        is_about(glms_vec3_dot(back, right), 0);
    *space = (Space){
        .axes = {right, up, back},
        .units_per_metre = axes->units_per_metre,
        .handedness = glms_vec3_dot(glms_vec3_cross(right, up), back) < 0 ? -1.0F : 1.0F,
        .is_own = right.x == 1 && up.y == 1 && back.z == 1 && axes->units_per_metre == 1,
    };
    return unit && square && isfinite(axes->units_per_metre) && axes->units_per_metre > 0;
}

/* A quaternion's axis is a pseudovector: a mirror turns it round. */
versors space_quat_in(const Space *space, mcam_quat quat)
{
    const vec3s axis =
        glms_vec3_scale(space_direction_in(space, (mcam_vec3){quat.x, quat.y, quat.z}), space->handedness);
    return (versors){{axis.x, axis.y, axis.z, quat.w}};
}

mcam_quat space_quat_out(const Space *space, versors quat)
{
    const mcam_vec3 axis =
        space_direction_out(space, glms_vec3_scale(vec3_make(quat.x, quat.y, quat.z), space->handedness));
    return (mcam_quat){axis.x, axis.y, axis.z, quat.w};
}
