#include "math/upright.h"

#include "math/transform.h"

static Upright space_of_rotation(versors rotation)
{
    rotation = glms_quat_normalize(rotation);
    return (Upright){true, rotation, quat_to_basis(rotation)};
}

Basis upright_basis_out(const Upright *space, Basis basis)
{
    return (Basis){upright_out(space, basis.right), upright_out(space, basis.up), upright_out(space, basis.back)};
}

mcam_angles upright_angles_in(const Upright *space, mcam_angles angles)
{
    if (!space->is_turned) {
        return angles;
    }
    const Basis basis = basis_from_angles(angles);
    return basis_to_angles(
        (Basis){upright_in(space, basis.right), upright_in(space, basis.up), upright_in(space, basis.back)},
        angles.yaw);
}

mcam_angles upright_angles_out(const Upright *space, mcam_angles angles)
{
    return space->is_turned ? basis_to_angles(upright_basis_out(space, basis_from_angles(angles)), angles.yaw) : angles;
}

versors upright_rotation_out(const Upright *space, versors rotation)
{
    return space->is_turned ? glms_quat_mul(space->rotation, rotation) : rotation;
}

Upright upright_from_quat(mcam_quat rotation)
{
    const bool turns = rotation.x != 0 || rotation.y != 0 || rotation.z != 0;
    return turns ? space_of_rotation(glms_quat_init(rotation.x, rotation.y, rotation.z, rotation.w)) : (Upright){0};
}

mcam_quat upright_to_quat(const Upright *space)
{
    return quat_to_public(upright_rotation(space));
}

Upright upright_toward(const Upright *space, vec3s up, float yaw)
{
    if (glms_vec3_norm2(up) == 0 || glms_vec3_eqv(up, upright_up(space))) {
        return *space;
    }
    /* Measured from the rotation and not from the up that was last given, so that rounding does not add up. */
    const versors rotation = upright_rotation(space);
    const vec3s own = glms_quat_rotatev(glms_quat_conjugate(rotation), up);
    Upright turned =
        space_of_rotation(glms_quat_mul(rotation, quat_between(vec3_make(0, 1, 0), own, yaw_direction(yaw))));
    turned.axes.up = up;
    return turned;
}

Upright upright_along(vec3s up)
{
    return upright_toward(&(Upright){0}, up, 0);
}

Upright upright_between(const Upright *from, const Upright *to, float fraction)
{
    return space_of_rotation(quat_slerp(upright_rotation(from), upright_rotation(to), fraction));
}

bool upright_equal(const Upright *a, const Upright *b)
{
    versors first = upright_rotation(a);
    versors second = upright_rotation(b);
    return glm_vec4_eqv(first.raw, second.raw);
}

float upright_twist(const Upright *from, const Upright *to)
{
    if (upright_equal(from, to)) {
        return 0;
    }
    const versors turn = glms_quat_mul(glms_quat_conjugate(upright_rotation(to)), upright_rotation(from));
    return angle_wrapf(2 * atan2f(turn.y, turn.w) / RADIANS_PER_DEGREE);
}
