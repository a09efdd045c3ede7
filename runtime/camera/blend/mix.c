#include "camera/blend/mix.h"

bool mix_must_tumble(const Stack *stack)
{
    const mcam_angles top = stack_top(stack)->view.pose.rotation;
    for (uint32_t i = 0; i < stack->count; i++) {
        const mcam_angles angles = stack->entries[i].view.pose.rotation;
        if (angles_are_polar(angles) || angles_twin_is_nearer(angles, top)) {
            return true;
        }
    }
    return false;
}

/* The stack keeps each entry's angles continuous, and so the signs of their quaternions. */
static mcam_angles mix_rotations(const Stack *stack, float top_share, float yaw_hint)
{
    versors turns[STACK_CAPACITY];
    float shares[STACK_CAPACITY];
    for (uint32_t i = 0; i < stack->count; i++) {
        turns[i] = quat_from_angles(stack->entries[i].view.pose.rotation);
        shares[i] = stack_share_at(stack, i, top_share);
    }
    return quat_to_angles(quat_mean(turns, shares, stack->count), yaw_hint);
}

static Basis axes_of(mcam_angles rotation, BlendPath path)
{
    return basis_from_angles(path == BLEND_CYLINDRICAL ? (mcam_angles){.yaw = rotation.yaw} : rotation);
}

static vec3s eye_round(const Stack *stack, float top_share, BlendPath path, vec3s focus, mcam_angles rotation)
{
    vec3s offset = glms_vec3_zero();
    for (uint32_t i = 0; i < stack->count; i++) {
        const Pose *end = &stack->entries[i].view.pose;
        const Basis axes = axes_of(end->rotation, path);
        offset = vec3_along(offset, basis_to_local(&axes, glms_vec3_sub(end->eye, focus)),
                            stack_share_at(stack, i, top_share));
    }
    const Basis axes = axes_of(rotation, path);
    return glms_vec3_add(focus, basis_to_world(&axes, offset));
}

Pose mix_pose(const Stack *stack, float top_share, Mix mix, vec3s focus)
{
    const Pose *top = &stack_top(stack)->view.pose;
    Pose pose = *top;
    for (uint32_t i = 0; i + 1 < stack->count; i++) {
        pose_add_difference(&pose, &stack->entries[i].view.pose, top, stack_share_at(stack, i, top_share));
    }
    if (mix.tumbles) {
        pose.rotation = mix_rotations(stack, top_share, pose.rotation.yaw);
    }
    if (mix.path >= BLEND_CYLINDRICAL) {
        pose.eye = eye_round(stack, top_share, BLEND_SPHERICAL, focus, pose.rotation);
    }
    if (mix.path == BLEND_CYLINDRICAL && !mix.tumbles) {
        pose_move_aiming(&pose, eye_round(stack, top_share, BLEND_CYLINDRICAL, focus, pose.rotation), focus);
    }
    return pose;
}

/* Metres. A focus that is beside, behind or at the eye has no size on screen, and gets a depth that does no harm. */
static float depth_of(const Pose *pose, vec3s focus)
{
    const vec3s local = pose_to_local(pose, focus);
    return glm_max(-local.z, glm_max(glms_vec3_norm(local) / 4, 1));
}

void mix_lens(const Stack *stack, float top_share, vec3s focus, Pose *pose)
{
    uint32_t flat_count = 0;
    for (uint32_t i = 0; i < stack->count; i++) {
        flat_count += stack->entries[i].view.pose.lens.orthographic > 0;
    }
    if (flat_count == 0 || flat_count == stack->count) {
        return;
    }
    /* The perspective views count as one, so that the first orthographic one to join them makes no jump. */
    float flat_height = 0;
    float flat_depth = 0;
    float deep_share = 0;
    float deep_fov = 0;
    float deep_depth = 0;
    for (uint32_t i = 0; i < stack->count; i++) {
        const Pose *end = &stack->entries[i].view.pose;
        const float share = stack_share_at(stack, i, top_share);
        if (end->lens.orthographic > 0) {
            flat_height += share * end->lens.orthographic;
            flat_depth += share * depth_of(end, focus);
        } else {
            deep_share += share;
            deep_fov += share * end->lens.fov;
            deep_depth += share * depth_of(end, focus);
        }
    }
    float slope = flat_height / 2 / depth_of(pose, focus);
    if (deep_share != 0) {
        slope += lens_slope(&(Lens){.fov = deep_fov / deep_share}) * deep_depth / glm_max(deep_depth + flat_depth, 1);
    }
    pose->lens.orthographic = 0;
    pose->lens.fov = lens_clamp_fov(2 * atanf(slope) / RADIANS_PER_DEGREE);
}
