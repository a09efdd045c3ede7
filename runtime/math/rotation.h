/* Angles in degrees, and rotations made of them: Ry(yaw) Rx(pitch) Rz(roll), looking along -Z at zero. */
#pragma once

#include "math/vector.h"

#define RADIANS_PER_DEGREE 0.017453292519943295F

/* Degrees of pitch beyond which a view has little horizon to keep level. */
#define POLAR_PITCH 60.0F

/* A rotation as the directions of its own axes. */
typedef struct Basis {
    vec3s right, up, back;
} Basis;

/* Into (-180, 180]. */
static inline double angle_wrap(double degrees)
{
    if (degrees > -180 && degrees <= 180) {
        return degrees;
    }
    const double wrapped = remainder(degrees, 360);
    return wrapped <= -180 ? wrapped + 360 : wrapped;
}

static inline float angle_wrapf(float degrees)
{
    return (float)angle_wrap(degrees);
}

/* The angle equal to `degrees` that is nearest to `near`. */
static inline float angle_near(float degrees, float near)
{
    return fabsf(degrees - near) < 180 ? degrees : near + angle_wrapf(degrees - near);
}

static inline mcam_angles angles_near(mcam_angles angles, mcam_angles near)
{
    return (mcam_angles){angle_near(angles.yaw, near.yaw), angle_near(angles.pitch, near.pitch),
                         angle_near(angles.roll, near.roll)};
}

/* Beyond a pole, or leaning so near to one that a small turn can change yaw and roll by much. */
static inline bool angles_are_polar(mcam_angles angles)
{
    const float pitch = fabsf(angle_wrapf(angles.pitch));
    const float roll = fabsf(angle_wrapf(angles.roll));
    return pitch > 90.01F || (pitch > POLAR_PITCH && roll > 25) || (pitch > 85 && roll > 0.01F);
}

/* Every rotation has twin angles, with the pitch beyond 90. These say which follow on better from `last`, and give
 * them. */
bool angles_twin_is_nearer(mcam_angles angles, mcam_angles last);
mcam_angles angles_following(mcam_angles angles, mcam_angles last);

Basis basis_from_angles(mcam_angles angles);

/* Looking straight up or down, yaw and roll turn about one axis; `yaw_hint` then says how to share the turn. */
mcam_angles basis_to_angles(Basis basis, float yaw_hint);

/* From the basis' own right, up and back to the world, and back. */
static inline vec3s basis_to_world(const Basis *basis, vec3s local)
{
    return vec3_along(vec3_along(glms_vec3_scale(basis->right, local.x), basis->up, local.y), basis->back, local.z);
}

static inline vec3s basis_to_local(const Basis *basis, vec3s world)
{
    return vec3_make(glms_vec3_dot(world, basis->right), glms_vec3_dot(world, basis->up),
                     glms_vec3_dot(world, basis->back));
}

/* The yaw and pitch that look along a direction. What the direction leaves open is taken from `fallback`. */
mcam_angles angles_toward(vec3s direction, mcam_angles fallback);

/* The level rotation that shows what lies along `bearing` at `x` and `y`, given as slopes from the view's axis. */
mcam_angles angles_showing(mcam_angles bearing, float x, float y);

/* A vector turned to the left about the up axis. */
vec3s vec3_turned(vec3s vector, float yaw);

/* The horizontal direction in which a yaw looks. */
vec3s yaw_direction(float yaw);

versors quat_from_angles(mcam_angles angles);
versors quat_from_radians(float yaw, float pitch, float roll);
Basis quat_to_basis(versors quat);
versors quat_from_basis(Basis basis);

static inline mcam_angles quat_to_angles(versors quat, float yaw_hint)
{
    return basis_to_angles(quat_to_basis(quat), yaw_hint);
}

/* How far it turns, from 0 to 180 degrees. */
float quat_angle(versors quat);

/* The shortest turn from one unit vector to another. Between opposites it is about `axis`, a unit vector across them.
 */
versors quat_between(vec3s from, vec3s to, vec3s axis);

/* The short way, and of unit length even where cglm's own slerp is not. */
versors quat_slerp(versors from, versors to, float amount);

/* For two, this is their slerp. The shares add up to 1, and the quaternions' signs say which way round. */
versors quat_mean(const versors *quats, const float *shares, uint32_t count);
