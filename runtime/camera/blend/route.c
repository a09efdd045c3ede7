#include "camera/blend/route.h"

#include <cglm/struct/quat.h>

/* Metres between a hugging eye and the wall. */
#define HUG_RADIUS 0.25F

/* From 0 at `foot` to 1 at `top`, where it is level. */
static float arch(float share, float foot, float top)
{
    const float along = top == foot ? 1 : glm_clamp((share - foot) / (top - foot), 0, 1);
    return sinf(along * GLM_PI_2f);
}

static void add_detour(const Route *route, float share, vec3s focus, Pose *pose)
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

/* The sphere shrinks to nothing at both ends, which may be nearer to a wall than that. */
static void hug(const Route *route, const RouteScene *scene, float share, Pose *pose)
{
    const float radius = HUG_RADIUS * glm_clamp(8 * glm_min(share - route->start, 1 - share), 0, 1);
    pose->eye = probe_sweep(&scene->probe, scene->body[route->focus], pose->eye, radius).centre;
}

/* The edge gives way if the incoming view itself lets the focus go. */
static void hold(const RouteScene *scene, vec3s focus, Pose *pose)
{
    const vec3s goal = pose_project(&stack_top(scene->stack)->view.pose, scene->aspect, focus);
    const float edge = glm_max(ROUTE_EDGE, glm_max(fabsf(goal.x), fabsf(goal.y)));
    /* Levelling the horizon moves the focus a little, which later tries take up. */
    for (int i = 0; i < 3 && goal.z > 0; i++) {
        const vec3s local = pose_to_local(pose, focus);
        const float depth = glm_max(-local.z, ROUTE_NEAREST / 4);
        const float high = edge * lens_half_height(&pose->lens, depth);
        const float wide = high * scene->aspect;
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

Pose route_pose(const Route *route, const RouteScene *scene, float share)
{
    const vec3s focus = scene->body[route->focus];
    Pose pose = mix_pose(scene->stack, share, route->mix, focus);
    if (!glms_vec3_eq(route->detour, 0)) {
        add_detour(route, share, focus, &pose);
    }
    if (route->leftover.is_there) {
        add_leftover(&route->leftover, smoothstep(glm_clamp((1 - share) / glm_max(1 - route->start, 1e-6F), 0, 1)),
                     &pose);
    }
    if (route->hugs) {
        hug(route, scene, share, &pose);
    }
    mix_lens(scene->stack, share, focus, &pose);
    if (route->holds) {
        hold(scene, focus, &pose);
    }
    return pose;
}

void route_restart(Route *route, const RouteScene *scene, float share, const Pose *shown)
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
    route->hugs = false;
}
