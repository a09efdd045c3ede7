#include "camera/blend/route.h"

#include <cglm/struct/quat.h>

/* From 0 at `foot` to 1 at `top`, where it is level. */
static float arch(float share, float foot, float top)
{
    const float along = top == foot ? 1 : glm_clamp((share - foot) / (top - foot), 0, 1);
    return sinf(along * GLM_PI_2f);
}

static void add_detour(const BlendRoute *route, float share, vec3s focus, Pose *pose)
{
    const float width = arch(share, share < route->peak ? route->start : 1, route->peak);
    const vec3s eye = vec3_along(pose->eye, route->detour, width);
    if (route->holds) {
        pose_move_aiming(pose, eye, focus);
    } else {
        pose->eye = eye;
    }
}

static void add_leftover(const Leftover *leftover, float amount, Pose *pose)
{
    pose->eye = vec3_along(pose->eye, leftover->move, amount);
    pose_turn_level(pose, quat_slerp(glms_quat_identity(), leftover->turn, amount), leftover->roll * amount);
}

static float pull_at(const BlendRoute *route, float along)
{
    const int step = (int)glm_min(along * STEP_COUNT, STEP_COUNT - 1);
    return glm_lerp(route->pulls[step], route->pulls[step + 1], along * STEP_COUNT - (float)step);
}

/* The edge gives way if the goal itself lets the focus go, and soon holds nothing. */
void route_hold(Pose *pose, const Pose *goal, vec3s focus, float aspect, float slack)
{
    const vec3s seen = pose_project(goal, aspect, focus);
    const float reach = glm_max(fabsf(seen.x), fabsf(seen.y));
    const float edge = glm_max(ROUTE_EDGE + slack, reach + glm_max(slack, 0)) + 4 * glm_max(reach - 1, 0);
    /* Levelling the horizon moves the focus a little, which later tries take up. */
    for (int i = 0; i < 3 && seen.z > 0; i++) {
        const vec3s local = pose_to_local(pose, focus);
        const float depth = glm_max(-local.z, ROUTE_NEAREST / 4);
        const float high = edge * lens_half_height(&pose->lens, depth);
        const float wide = high * aspect;
        const vec3s held = vec3_make(glm_clamp(local.x, -wide, wide), glm_clamp(local.y, -high, high), -depth);
        if (glms_vec3_eqv(held, local)) {
            return;
        }
        if (pose->lens.orthographic > 0) {
            const Basis basis = basis_from_angles(pose->rotation);
            pose->eye = glms_vec3_sub(focus, basis_to_world(&basis, held));
        } else {
            pose_aim(pose, focus, held);
        }
    }
}

Pose route_pose(const BlendRoute *route, const RouteScene *scene, float share)
{
    const vec3s focus = scene->body[route->focus];
    Pose pose = mix_pose(scene->stack, share, route->mix, focus);
    const float along = glm_clamp((share - route->start) / glm_max(1 - route->start, 1e-6F), 0, 1);
    if (route->leftover.is_there) {
        add_leftover(&route->leftover, smoothstep(1 - along), &pose);
    }
    if (route->is_bent) {
        add_detour(route, share, focus, &pose);
        pose.eye = vec3_mix(pose.eye, focus, pull_at(route, along));
    }
    mix_lens(scene->stack, share, focus, &pose);
    if (route->holds) {
        route_hold(&pose, &stack_top(scene->stack)->view.pose, focus, scene->aspect, 0);
    }
    return pose;
}

void route_restart(BlendRoute *route, const RouteScene *scene, float share, const Pose *shown)
{
    const Pose bare = mix_pose(scene->stack, share, route->mix, scene->body[route->focus]);
    const versors from = quat_from_angles(bare.rotation);
    const versors to = quat_from_angles(shown->rotation);
    Leftover *leftover = &route->leftover;
    leftover->move = glms_vec3_sub(shown->eye, bare.eye);
    leftover->turn = glms_quat_mul(glms_quat_conjugate(from), to);
    leftover->roll = angle_wrapf(quat_to_angles(to, 0).roll - quat_to_angles(from, 0).roll);
    leftover->is_there = glms_vec3_norm(leftover->move) > 1e-4F || quat_angle(leftover->turn) > 1e-3F;
    route->start = share;
    route->detour = glms_vec3_zero();
    memset(route->pulls, 0, sizeof route->pulls);
    route->is_bent = false;
}
