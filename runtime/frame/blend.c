/* Making one view of those that the modes have made. */
#include "frame/camera.h"

static RouteScene scene_of(Camera *camera)
{
    const CameraState *state = &camera->state;
    const Probe probe = camera_probe(state, &camera->scratch, &camera->scratch.control, 0);
    const vec3s chest = camera_subject_chest(state);
    const vec3s hips = vec3_mix(state->subject.capsule.position, chest, 0.7F);
    return (RouteScene){
        &state->stack, probe_ignoring(&probe, UNSEEN_TAGS), state->input.aspect, {chest, state->subject.pivot, hips}};
}

void camera_interrupt_blend(Camera *camera)
{
    const RouteScene scene = scene_of(camera);
    route_interrupt(&camera->state.route, &scene);
}

void camera_hold_focus(Camera *camera, Pose *pose)
{
    const CameraState *state = &camera->state;
    if (state->stack.count > 1 && state->route.holds && pose->lens.orthographic == 0) {
        const RouteScene scene = scene_of(camera);
        route_hold(&state->route, &scene, pose);
    }
}

Pose camera_blend(Camera *camera)
{
    CameraState *state = &camera->state;
    Stack *stack = &state->stack;
    if (stack->count == 0) {
        return camera_start_pose(state, &stack->steer);
    }
    stack_blend_looks(stack);
    if (stack->count == 1) {
        stack->pose = stack_top(stack)->view.pose;
        return stack->pose;
    }
    if (camera->scratch.control.is_cut) {
        state->route = (Route){.mix = state->route.mix};
    }
    const RouteScene scene = scene_of(camera);
    route_plan(&state->route, &scene, stack);
    stack->pose = route_pose(&state->route, &scene, stack_top(stack)->share);
    return stack->pose;
}
