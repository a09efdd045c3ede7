#include "math/rotation.h"

#include <cglm/struct/mat3.h>
#include <cglm/struct/quat.h>

static float angles_apart(mcam_angles a, mcam_angles b)
{
    return fabsf(angle_wrapf(a.yaw - b.yaw)) + fabsf(angle_wrapf(a.pitch - b.pitch)) +
           fabsf(angle_wrapf(a.roll - b.roll));
}

static mcam_angles twin_of(mcam_angles angles)
{
    return (mcam_angles){angles.yaw + 180, 180 - angles.pitch, angles.roll + 180};
}

/* A level view that swings right round at a pole is a tie, and stays level. */
bool angles_twin_is_nearer(mcam_angles angles, mcam_angles last)
{
    return angles_apart(twin_of(angles), last) < angles_apart(angles, last) - 1;
}

mcam_angles angles_following(mcam_angles angles, mcam_angles last)
{
    return angles_near(angles_twin_is_nearer(angles, last) ? twin_of(angles) : angles, last);
}

Basis basis_from_angles(mcam_angles angles)
{
    const float sin_yaw = sinf(angles.yaw * RADIANS_PER_DEGREE);
    const float cos_yaw = cosf(angles.yaw * RADIANS_PER_DEGREE);
    const float sin_pitch = sinf(angles.pitch * RADIANS_PER_DEGREE);
    const float cos_pitch = cosf(angles.pitch * RADIANS_PER_DEGREE);
    const Basis level = {
        .right = vec3_make(cos_yaw, 0, -sin_yaw),
        .up = vec3_make(sin_yaw * sin_pitch, cos_pitch, cos_yaw * sin_pitch),
        .back = vec3_make(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch),
    };
    if (angles.roll == 0) {
        return level;
    }
    const float sin_roll = sinf(angles.roll * RADIANS_PER_DEGREE);
    const float cos_roll = cosf(angles.roll * RADIANS_PER_DEGREE);
    return (Basis){
        .right = vec3_along(glms_vec3_scale(level.right, cos_roll), level.up, sin_roll),
        .up = vec3_along(glms_vec3_scale(level.up, cos_roll), level.right, -sin_roll),
        .back = level.back,
    };
}

mcam_angles angles_toward(vec3s direction, mcam_angles fallback)
{
    const float level = hypotf(direction.x, direction.z);
    const float tiny = 1e-5F;
    return (mcam_angles){
        .yaw = level > tiny ? atan2f(-direction.x, -direction.z) / RADIANS_PER_DEGREE : fallback.yaw,
        .pitch = level + fabsf(direction.y) > tiny ? atan2f(direction.y, level) / RADIANS_PER_DEGREE : fallback.pitch,
        .roll = fallback.roll,
    };
}

mcam_angles angles_showing(mcam_angles bearing, float x, float y)
{
    const float rise = sinf(bearing.pitch * RADIANS_PER_DEGREE) * sqrtf((1 + x * x + y * y) / (1 + y * y));
    const float pitch = asinf(glm_clamp(rise, -1, 1)) - atanf(y);
    const float ahead = glm_max(cosf(pitch) - y * sinf(pitch), 1e-3F);
    return (mcam_angles){bearing.yaw + atan2f(x, ahead) / RADIANS_PER_DEGREE, pitch / RADIANS_PER_DEGREE, bearing.roll};
}

mcam_angles basis_to_angles(Basis basis, float yaw_hint)
{
    mcam_angles angles = angles_toward(glms_vec3_negate(basis.back), (mcam_angles){.yaw = yaw_hint});
    const Basis level = basis_from_angles(angles);
    angles.roll =
        atan2f(glms_vec3_dot(basis.right, level.up), glms_vec3_dot(basis.right, level.right)) / RADIANS_PER_DEGREE;
    return angles;
}

vec3s vec3_turned(vec3s vector, float yaw)
{
    const float sine = sinf(yaw * RADIANS_PER_DEGREE);
    const float cosine = cosf(yaw * RADIANS_PER_DEGREE);
    return vec3_make(vector.x * cosine + vector.z * sine, vector.y, vector.z * cosine - vector.x * sine);
}

vec3s yaw_direction(float yaw)
{
    return vec3_make(-sinf(yaw * RADIANS_PER_DEGREE), 0, -cosf(yaw * RADIANS_PER_DEGREE));
}

versors quat_from_radians(float yaw, float pitch, float roll)
{
    const versors turned = glms_quat_mul(glms_quatv(yaw, vec3_make(0, 1, 0)), glms_quatv(pitch, vec3_make(1, 0, 0)));
    return glms_quat_mul(turned, glms_quatv(roll, vec3_make(0, 0, 1)));
}

versors quat_from_angles(mcam_angles angles)
{
    return quat_from_radians(angles.yaw * RADIANS_PER_DEGREE, angles.pitch * RADIANS_PER_DEGREE,
                             angles.roll * RADIANS_PER_DEGREE);
}

Basis quat_to_basis(versors quat)
{
    const mat3s matrix = glms_quat_mat3(quat);
    return (Basis){matrix.col[0], matrix.col[1], matrix.col[2]};
}

versors quat_from_basis(Basis basis)
{
    return glms_quat_normalize(glms_mat3_quat((mat3s){.col = {basis.right, basis.up, basis.back}}));
}

float quat_angle(versors quat)
{
    return 2 * atan2f(glms_vec3_norm(vec3_make(quat.x, quat.y, quat.z)), fabsf(quat.w)) / RADIANS_PER_DEGREE;
}

/* By way of the vector halfway between, which keeps its precision at both small and large angles. */
versors quat_between(vec3s from, vec3s to, vec3s axis)
{
    const vec3s sum = glms_vec3_add(from, to);
    if (glms_vec3_norm2(sum) < 1e-10F) {
        return (versors){{axis.x, axis.y, axis.z, 0}};
    }
    const vec3s across = glms_vec3_cross(from, sum);
    return glms_quat_normalize((versors){{across.x, across.y, across.z, glms_vec3_norm2(sum) / 2}});
}

versors quat_slerp(versors from, versors to, float amount)
{
    const float cosine = glms_quat_dot(from, to);
    float from_weight = 1 - amount;
    float to_weight = amount;
    if (fabsf(cosine) < 0.9999F) {
        const float angle = acosf(fabsf(cosine));
        from_weight = sinf(from_weight * angle);
        to_weight = sinf(to_weight * angle);
    }
    to_weight = cosine < 0 ? -to_weight : to_weight;
    versors result;
    for (int i = 0; i < 4; i++) {
        result.raw[i] = from.raw[i] * from_weight + to.raw[i] * to_weight;
    }
    return glms_quat_normalize(result);
}

/* The plain mean is on the right arc but unevenly far along it, which one step along the sphere mends. */
versors quat_mean(const versors *quats, const float *shares, uint32_t count)
{
    versor mean = {0};
    for (uint32_t i = 0; i < count; i++) {
        glm_vec4_muladds((float *)quats[i].raw, shares[i], mean);
    }
    glm_quat_normalize(mean);
    versor step = {0};
    for (uint32_t i = 0; i < count; i++) {
        const float cosine = glm_vec4_dot((float *)quats[i].raw, mean);
        const float angle = acosf(glm_clamp(cosine, -0.99F, 1));
        const float stretch = shares[i] * (angle > 1e-3F ? angle / sinf(angle) : 1);
        glm_vec4_muladds((float *)quats[i].raw, stretch, step);
        glm_vec4_muladds(mean, -cosine * stretch, step);
    }
    const float length = glm_vec4_norm(step);
    glm_vec4_muladds(step, length > 1e-3F ? tanf(glm_min(length, 1.5F)) / length : 1, mean);
    return glms_quat_normalize((versors){{mean[0], mean[1], mean[2], mean[3]}});
}
