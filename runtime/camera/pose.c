#include "camera/pose.h"

#include "math/ease.h"

#include <cglm/struct/quat.h>

float lens_reach(const Lens *lens, float aspect)
{
    const float slope = lens_slope(lens);
    return lens->near_plane * sqrtf(1 + slope * slope * (1 + aspect * aspect));
}

float lens_half_height(const Lens *lens, float depth)
{
    return lens->orthographic > 0 ? lens->orthographic / 2 : fmaxf(fabsf(depth), 1e-6F) * lens_slope(lens);
}

vec3s pose_to_local(const Pose *pose, vec3s point)
{
    const Basis basis = basis_from_angles(pose->rotation);
    return basis_to_local(&basis, glms_vec3_sub(point, pose->eye));
}

vec3s pose_project(const Pose *pose, float aspect, vec3s point)
{
    const vec3s local = pose_to_local(pose, point);
    const float half_height = lens_half_height(&pose->lens, -local.z);
    return vec3_make(local.x / (half_height * aspect), local.y / half_height, -local.z);
}

bool pose_equal(const Pose *a, const Pose *b)
{
    return glms_vec3_eqv(a->eye, b->eye) && a->rotation.yaw == b->rotation.yaw &&
           a->rotation.pitch == b->rotation.pitch && a->rotation.roll == b->rotation.roll &&
           a->lens.fov == b->lens.fov && a->lens.near_plane == b->lens.near_plane &&
           a->lens.orthographic == b->lens.orthographic;
}

void pose_add_difference(Pose *pose, const Pose *plus, const Pose *minus, float amount)
{
    pose->eye = vec3_along(pose->eye, glms_vec3_sub(plus->eye, minus->eye), amount);
    pose->rotation.yaw += (plus->rotation.yaw - minus->rotation.yaw) * amount;
    pose->rotation.pitch += (plus->rotation.pitch - minus->rotation.pitch) * amount;
    pose->rotation.roll += (plus->rotation.roll - minus->rotation.roll) * amount;
    pose->lens.fov += (plus->lens.fov - minus->lens.fov) * amount;
    pose->lens.near_plane += (plus->lens.near_plane - minus->lens.near_plane) * amount;
    if (plus->lens.orthographic > 0 && minus->lens.orthographic > 0 && pose->lens.orthographic > 0) {
        pose->lens.orthographic += (plus->lens.orthographic - minus->lens.orthographic) * amount;
    }
}

void pose_turn_about(Pose *pose, vec3s point, versors turn)
{
    const versors turned = glms_quat_mul(turn, quat_from_angles(pose->rotation));
    pose->eye = glms_vec3_add(point, glms_quat_rotatev(turn, glms_vec3_sub(pose->eye, point)));
    pose->rotation = quat_to_angles(turned, pose->rotation.yaw);
}

void pose_turn_level(Pose *pose, versors turn, float roll)
{
    const versors rotation = quat_from_angles(pose->rotation);
    const mcam_angles before = quat_to_angles(rotation, pose->rotation.yaw);
    mcam_angles after = quat_to_angles(glms_quat_mul(rotation, turn), before.yaw);
    const float steepness = (glm_max(fabsf(before.pitch), fabsf(after.pitch)) - POLAR_PITCH) / (85 - POLAR_PITCH);
    after.roll += angle_wrapf(before.roll + roll - after.roll) * (1 - smoothstep(glm_clamp(steepness, 0, 1)));
    pose->rotation = angles_following(after, pose->rotation);
}

void pose_aim(Pose *pose, vec3s point, vec3s local)
{
    const vec3s now = pose_to_local(pose, point);
    if (glms_vec3_norm2(now) > 1e-8F && glms_vec3_norm2(local) > 1e-8F) {
        pose_turn_level(pose, quat_between(glms_vec3_normalize(local), glms_vec3_normalize(now), vec3_make(0, 1, 0)),
                        0);
    }
}

void pose_move_aiming(Pose *pose, vec3s eye, vec3s point)
{
    const vec3s local = pose_to_local(pose, point);
    pose->eye = eye;
    pose_aim(pose, point, local);
}

static vec3s turn_within(const Basis *space, const Basis *turn, vec3s direction)
{
    return basis_to_world(space, basis_to_world(turn, basis_to_local(space, direction)));
}

void pose_add_offset(Pose *pose, const Offset *offset, float scale, const Basis *space)
{
    const Basis own = basis_from_angles(pose->rotation);
    const mcam_angles angles = {offset->turn.yaw * scale, offset->turn.pitch * scale, offset->turn.roll * scale};
    pose->eye = vec3_along(pose->eye, basis_to_world(space ? space : &own, offset->move), scale);
    pose->lens.fov += offset->fov * scale;
    if (angles.yaw == 0 && angles.pitch == 0 && (!space || angles.roll == 0)) {
        pose->rotation.roll += angles.roll;
        return;
    }
    space = space ? space : &own;
    const Basis turn = basis_from_angles(angles);
    const Basis turned = {
        turn_within(space, &turn, own.right),
        turn_within(space, &turn, own.up),
        turn_within(space, &turn, own.back),
    };
    pose->rotation = basis_to_angles(turned, pose->rotation.yaw);
}
